// A list's sheet. All that it shows arrives as JSON, and is only ever placed as text.
#import "parts.typ": *
#import "card.typ": card
#import "glossary.typ": glossary

#let data = json(bytes(sys.inputs.data))
#let accent = rgb(data.colour)

#set document(title: data.title)
#set text(font: "Barlow", stretch: 87.5%, size: 9.5pt, number-width: "tabular")
#set strong(delta: 200)
#set par(leading: 0.5em, spacing: 0.7em)
#set page(
  paper: data.paper,
  margin: (x: 11mm, top: 11mm, bottom: 15mm),
  footer: context {
    set text(size: 7.5pt, fill: grey)
    grid(
      columns: (1fr, auto),
      gutter: 4mm,
      ("Battleline", data.rules, data.saved).filter(part => part != "").join(" · "),
      counter(page).display("1 / 1", both: true),
    )
  },
)

#let section(title) = block(sticky: true, above: 1.2em, below: 0.55em, caps(title, fill: accent))

#let masthead = {
  grid(
    columns: (auto, 1fr, auto),
    column-gutter: 4mm,
    drawing(data.emblem, width: 22mm),
    {
      caps(data.caption, fill: accent)
      block(above: 2mm, below: 2.5mm, text(size: if data.title.len() > 80 { 13pt } else { 21pt }, weight: 600, breakable(data.title)))
      block(below: 2.5mm, if data.player != "" { strong(breakable(data.player)) + " · " } + (data.headline, ..data.highlights.map(((label, value)) => label + " " + value)).join(" · "))
      let colour = if data.legal { good } else { bad }
      // Filled when it is not legal, so that the difference needs no colour.
      box(stroke: colour, fill: if not data.legal { colour }, radius: 2pt, inset: (x: 2mm, y: 1.5mm), text(fill: if data.legal { colour } else { white }, weight: 600, data.status + ": " + data.total))
      for term in data.terms {
        h(1.5mm)
        box(stroke: hairline, radius: 2pt, inset: (x: 2mm, y: 1.5mm), term)
      }
    },
    if data.link != "" {
      link(data.link, drawing(data.qr, width: 21mm))
      block(above: 1.5mm, text(size: 7pt, fill: grey, "This list, online"))
    },
  )
  for problem in data.problems {
    let label = upper(problem.severity.first()) + problem.severity.slice(1) + ". "
    par(text(weight: 600, fill: if problem.severity == "error" { bad } else { grey }, label) + problem.message + " " + problem.remedy)
  }
  if data.more_problems > 0 { par("And " + str(data.more_problems) + " more.") }
}

#let breakdown = {
  if data.boxes.len() + data.bars.len() > 0 { section(if data.boxes.len() > 0 { "Points" } else { data.bars.first().label }) }
  if data.boxes.len() > 0 { point-boxes(data.boxes) }
  for bar in data.bars { stacked-bar(bar, accent) }
  if data.charges.len() > 0 { par(text(size: 8.5pt, charges(data.charges))) }
}

// Only the top lines have a figure in the last column, so that it adds up. `holders` is how many
// there are of what holds these lines.
#let entries(lines, depth: 0, holders: 1) = {
  for line in lines {
    let title = if line.name == "" { strong(line.title) } else { strong(breakable(line.name)) + " " + line.title }
    let cost = line.cost + if line.player_priced { "†" }
    let included = if depth == 0 or line.cost == "" { "" } else { cost + " included" + if holders > 1 { " in each" } }
    let about = (line.detail, if line.summary == "" { line.stats } else { line.summary }, included).filter(part => part != "").join(" · ")
    ((
      str(line.count) + "×",
      h(depth * 3mm) + title,
      text(fill: grey, breakable(if about == none { "" } else { about })),
      if depth == 0 { cost },
    ),)
    if line.summary == "" { entries(line.children, depth: depth + 1, holders: line.count) }
  }
}

#let summary = {
  let cells = ()
  for (heading, lines) in data.groups {
    if heading != "" { cells.push(table.cell(colspan: 4, align: left, fill: wash, caps(heading))) }
    if lines.len() > 0 { cells += entries(lines).flatten() }
  }
  if cells.len() > 0 {
    section("The list")
    table(
      columns: (auto, 4fr, 5fr, auto),
      align: (right, left, left, right).map(side => side + horizon),
      inset: (x: 1.5mm, y: 0.42em),
      stroke: (_, _) => (bottom: hairline),
      ..cells,
    )
  }
}

#let worksheets = for one in data.worksheets {
  section(one.title)
  table(
    columns: (auto, ..(1fr,) * (one.columns.len() - 1)),
    rows: (auto, 8mm),
    align: (column, _) => horizon + if column == 0 { center } else { left },
    stroke: hairline,
    fill: (_, row) => if row == 0 { wash },
    table.header(..one.columns.map(caps)),
    ..one.rows.flatten(),
  )
}

#let closing = {
  if data.player_priced { par(text(size: 8pt, fill: grey, "† Player-priced: the player entered this figure, and it was not checked.")) }
  if data.reminders.len() > 0 { section("At the table") }
  for reminder in data.reminders {
    par(strong(reminder.topic + ". ") + reminder.text + if reminder.source != "" { text(fill: grey, " (" + reminder.source + ")") })
  }
  if data.notes.len() > 0 { section("Notes") }
  for (about, note) in data.notes { par(if about != "" { strong(breakable(about) + ". ") } + breakable(note)) }
}

#if data.layout == "summary" {
  let body = masthead + breakdown + summary + worksheets + closing
  // Shrink to fit one page, but never past reading: a longer list runs on.
  layout(room => {
    let fits(size) = measure(block(width: room.width, text(size: size, body))).height <= room.height
    let size = (9.5pt, 8.5pt, 7.5pt, 6.5pt).find(size => data.rows <= 120 and fits(size))
    text(size: if size == none { 8.5pt } else { size }, body)
  })
} else {
  masthead + breakdown + summary + worksheets
  // Long reference text goes last, so that the cards are near the front.
  let brief = data.reminders.map(one => one.text.len()).sum(default: 0) < 2500
  if brief { closing }
  v(5mm)
  for pair in data.cards.chunks(2) {
    let row = grid(columns: (1fr, 1fr), gutter: 3mm, ..pair.map(one => card(one, accent)))
    // Only a card that is taller than a whole page runs on, rather than lose its end.
    context {
      let too-tall = pair.any(one => one.long) and measure(row, width: page.width - 22mm).height > page.height - 26mm
      block(above: 0pt, below: 3mm, breakable: too-tall, row)
    }
  }
  if not brief { closing }
}

#if data.glossary.len() > 0 { glossary(data.glossary, accent) }

// A list's picture. All that it shows arrives as JSON, and is only ever placed as text.
#let data = json(bytes(sys.inputs.data))
#let (width, height) = data.size.map(side => side * 1pt)
#let colour = rgb(data.colour)
#let (night, ink, muted, warn) = (rgb("0c1219"), rgb("f2f6fa"), rgb("a9b8c8"), rgb("f0c064"))
#let tones = (legal: rgb("63d394"), error: rgb("ff968d"), warning: rgb("f0c060"), neutral: muted)
#let bright = colour.lighten(48%)
#let tinted(share) = color.mix((colour, share), (night, 100% - share), space: rgb)
#let (margin, side) = (40pt, 372pt)

#set page(width: width, height: height, margin: 0pt, fill: night)
#set text(font: "Barlow", stretch: 87.5%, size: 20pt, fill: ink, number-width: "tabular")
#set par(leading: 0.42em, spacing: 0pt)
#set block(spacing: 0pt)

#let caps(words, fill: muted) = text(size: 17pt, weight: 600, tracking: 0.08em, fill: fill, upper(words))

// Text at the first of `sizes` at which it fits, or else at the last and cut short.
#let fitted(words, sizes, lines: 1, ..style) = layout(room => {
  let shown(words, size) = text(size: size, ..style, if lines == 1 { words } else {
    words.replace(regex("\S{20}"), found => found.text + "\u{200b}")
  })
  let fits(words, size) = if lines == 1 { measure(shown(words, size)).width <= room.width } else {
    measure(shown(words, size), width: room.width).height <= size * 1.15 * lines
  }
  let size = sizes.find(size => fits(words, size))
  if size != none { return shown(words, size) }
  let letters = words.clusters()
  let cut(count) = letters.slice(0, count).join(default: "").trim() + "…"
  let (low, high) = (0, letters.len())
  while high - low > 1 {
    let middle = calc.quo(low + high, 2)
    if fits(cut(middle), sizes.last()) { low = middle } else { high = middle }
  }
  shown(cut(low), sizes.last())
})

#let emblem(size) = image(bytes(data.emblem), format: "svg", width: size)

#let points = grid(
  columns: data.points.map(((points, _)) => points * 1fr),
  gutter: 4pt,
  ..data.points.map(((_, state)) => rect(
    width: 100%, height: 16pt, radius: 2pt,
    fill: (spent: ink, over: tones.error, free: none).at(state),
    stroke: if state == "free" { 1pt + muted },
  )),
)

#let bar(it) = block(width: 100%, height: 16pt, fill: night, {
  for (at, span) in it.drawn.spans.enumerate() {
    place(dx: span.x * 1%, rect(width: span.width * 1%, height: 16pt, fill: (ink, bright, warn).at(calc.rem(at, 3))))
  }
  if it.drawn.limit != "" { place(dx: float(it.drawn.limit) * 1%, dy: -4pt, rect(width: 4pt, height: 24pt, fill: tones.error)) }
})

#let verdict = stack(
  spacing: 14pt,
  text(size: 44pt, weight: 600, fill: tones.at(data.tone), upper(data.status)),
  fitted(data.total, (27pt, 22pt, 18pt), weight: 600),
  ..if data.points.len() > 0 { (points,) } else { data.bars.map(bar) },
  ..data.caveats.map(words => fitted(words, (19pt,), lines: if data.caveats.len() > 3 { 2 } else { 3 }, fill: warn)),
)

// The left side: a radar's rings around the emblem, which gives way to the verdict's caveats.
#place(block(width: side, height: height, fill: tinted(30%), clip: true, inset: (x: 34pt, y: margin), grid(
  columns: 1fr,
  rows: (1fr, auto),
  row-gutter: 26pt,
  layout(room => block(width: 100%, height: room.height, {
    let size = calc.min(210pt, room.height)
    for (scale, share) in ((1.78, 36%), (1.5, 44%), (1.22, 54%)) {
      if size * scale < room.height + 44pt { place(center + horizon, circle(radius: size * scale / 2, stroke: 1.5pt + tinted(share + 20%))) }
    }
    place(center + horizon, circle(radius: size * 0.55, fill: tinted(12%)))
    place(center + horizon, emblem(size * 0.84))
  })),
  verdict,
)))
#place(dx: side, rect(width: 5pt, height: height, fill: colour))

#let count = data.rows.len() + int(data.more != "")
#let across = data.columns
#let down = calc.max(calc.ceil(count / across), 4)
#let roomy = across == 1 and down <= 6
#let large = if across == 2 { 23pt } else if down == 4 { 34pt } else if roomy { 29pt } else { 25pt }

// In two columns, a row's cost goes under its title, to leave that more room.
#let under(it) = (if across == 2 { it.cost }, it.detail).filter(part => part not in (none, "")).join(" · ")

#let row(it) = grid(
  columns: (auto, 1fr, auto),
  column-gutter: 10pt,
  align: horizon,
  context {
    let times = text(size: large, weight: 600, fill: bright, str(it.count) + "×")
    box(width: calc.max(measure(times).width, large * 1.3), times)
  },
  stack(
    spacing: if roomy { 8pt } else { 6pt },
    fitted(it.title, (large, large * 0.88), weight: 600),
    ..if under(it) != none { (fitted(under(it), if roomy { (19pt, 16pt) } else { (16pt,) }, fill: muted),) },
  ),
  if across == 1 {
    stack(dir: ltr, spacing: 16pt,
      text(size: large * 0.78, weight: 600, fill: bright, it.cost),
      ..if data.rows.any(one => one.arcs != "") {
        (box(width: large * 1.35, if it.arcs != "" { image(bytes(it.arcs), format: "svg", width: 100%) }),)
      },
    )
  },
)

#let roster = if count == 0 { align(center + horizon, text(size: 30pt, fill: muted, data.nothing)) } else {
  let cells = data.rows.map(row) + if data.more != "" { (text(size: large, fill: bright, data.more),) }
  grid(
    columns: (1fr,) * across,
    rows: (1fr,) * down,
    column-gutter: 28pt,
    align: horizon,
    ..cells.enumerate().map(((at, cell)) => grid.cell(x: calc.quo(at, down), y: calc.rem(at, down), stroke: (top: 1pt + rgb("2a3948")), cell)),
  )
}

#place(dx: side + 5pt, block(width: width - side - 5pt, height: height, inset: (x: margin, top: margin, bottom: 26pt), grid(
  columns: 1fr,
  rows: (auto, auto, 1fr, auto),
  row-gutter: (16pt, 22pt, 14pt),
  fitted(data.title, (62pt, 52pt, 44pt, 36pt), weight: 600),
  grid(
    columns: (auto, 1fr),
    align: bottom,
    if data.player != "" {
      context box(width: calc.min(300pt, measure(text(size: 24pt, weight: 600, data.player)).width + 1pt), fitted(data.player, (24pt,), weight: 600, fill: bright))
      h(16pt)
    },
    fitted(data.headline, (24pt, 20pt), fill: muted),
  ),
  roster,
  grid(
    columns: (1fr, auto),
    column-gutter: 24pt,
    align: bottom,
    fitted((data.rules, ..data.facts.map(pair => pair.join(" "))).join(" · "), (17pt, 15pt), fill: muted),
    caps("Battleline", fill: ink),
  ),
)))

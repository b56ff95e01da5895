// The page that pairings, result slips and standings share. Data is only ever placed as text.
#import "parts.typ": breakable, caps, grey, hairline, wash

#let data = json(bytes(sys.inputs.data))

#let sheet(body, margin: 14mm) = {
  set document(title: data.event + ": " + data.title)
  set text(font: "Barlow", stretch: 87.5%, size: 12pt, number-width: "tabular")
  set strong(delta: 200)
  set page(paper: data.paper, margin: margin, footer: context {
    set text(size: 8pt, fill: grey)
    "Battleline · " + data.title + h(1fr) + counter(page).display("1 / 1", both: true)
  })
  body
}

#let masthead(note: none) = block(below: 5mm, {
  set par(spacing: 3mm)
  par(caps(breakable(data.event)))
  par(text(size: 24pt, weight: 600, data.title) + h(1fr) + text(fill: grey, note))
  par(breakable(data.terms))
})

#let listing(columns, heads, cells, align: left) = table(
  columns: columns,
  align: align,
  inset: (x: 2mm, y: 2.2mm),
  stroke: (_, y) => (bottom: if y == 0 { 1pt } else { hairline }),
  table.header(..heads.map(caps)),
  ..cells.flatten().map(cell => table.cell(breakable: false, cell)),
)

// Colours and small pieces that the sheet and its cards share.
#let (good, bad, grey, wash) = (rgb("17693a"), rgb("b3261e"), luma(85), luma(238))
#let hairline = 0.4pt + luma(170)

#let drawing(svg, ..size) = image(bytes(svg), format: "svg", ..size)

#let caps(words, fill: grey) = text(size: 0.82em, weight: 600, tracking: 0.04em, fill: fill, upper(words))

// Lets a very long word wrap instead of running off the page.
#let breakable(words) = words.replace(regex("\S{30}"), found => found.text + "\u{200b}")

#let charges(lines) = (
  lines
    .map(line => breakable(line.label) + " " + str(line.points) + if line.player_priced { "†" })
    .join(" · ")
)

#let point-boxes(boxes) = grid(
  columns: (1fr,) * 5,
  gutter: 1.2mm,
  inset: 1.4mm,
  ..boxes.map(one => grid.cell(stroke: if one.over { 1pt + bad } else { hairline }, {
    set text(size: 0.88em)
    caps(one.caption, fill: if one.over { bad } else { grey })
    for label in one.bought { linebreak() + label }
    if one.spare != "" { linebreak() + text(fill: grey, one.spare) }
  })),
)

#let stacked-bar(bar, accent) = {
  // Dark, light and middling, so that they differ in black and white too.
  let fills = (accent.darken(35%), accent.lighten(65%), accent.lighten(25%))
  let fill(at) = if bar.segments.len() == 1 { accent } else { fills.at(calc.rem(at, 3)) }
  block(width: 100%, height: 4mm, fill: wash, {
    for (at, span) in bar.drawn.spans.enumerate() {
      place(dx: span.x * 1%, rect(width: span.width * 1%, height: 4mm, fill: fill(at)))
    }
    for (spot, colour) in ((bar.drawn.mark, black), (bar.drawn.limit, bad)) {
      if spot != "" { place(dx: float(spot) * 1%, dy: -0.7mm, rect(width: 0.5mm, height: 5.4mm, fill: colour)) }
    }
  })
  for (at, segment) in bar.segments.enumerate() {
    box(rect(width: 2.2mm, height: 2.2mm, fill: fill(at))) + " " + segment.label + " " + str(segment.amount) + h(4mm)
  }
  if bar.limit != none { text(fill: grey, "Limit " + str(bar.limit)) + h(4mm) }
  if bar.mark_label != "" { box(rect(width: 0.5mm, height: 2.4mm, fill: black)) + " " + bar.mark_label }
}

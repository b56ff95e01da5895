// A slip for each table, to be cut along the dashes.
#import "tournament.typ": *
#show: sheet.with(margin: 10mm)
#set block(spacing: 0pt)

#let tick = align(center, square(size: 4mm, stroke: 0.6pt))

#for game in data.games {
  block(breakable: false, width: 100%, inset: (y: 4.5mm), stroke: (bottom: (dash: "dashed", paint: grey, thickness: 0.5pt)), {
    grid(
      columns: (auto, 1fr),
      gutter: 6mm,
      align: (left + bottom, right + bottom),
      text(size: 18pt, weight: 600, "Table " + str(game.table)),
      text(size: 10pt, breakable((data.event, data.title, data.terms).join(" · "))),
    )
    v(2.5mm)
    table(
      columns: (1fr, 28mm, 14mm, 14mm, 17mm, 42mm),
      align: horizon,
      inset: (_, y) => (x: 2mm, y: if y == 0 { 1.5mm } else { 3.2mm }),
      stroke: (_, y) => if y > 0 { hairline },
      ..("Player", "Victory points", "Won", "Drew", "Forfeit", "Signature").map(head => text(size: 10pt, caps(head))),
      ..(game.first, game.second).map(name => (strong(breakable(name)), "", tick, tick, tick, "")).flatten(),
    )
  })
}

// A campaign roster. All that it shows arrives as JSON, and is only ever placed as text.
#import "parts.typ": *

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
    grid(columns: (1fr, auto), gutter: 4mm, "Battleline · " + data.rules, counter(page).display("1 / 1", both: true))
  },
)

#let section(title) = block(sticky: true, above: 1.4em, below: 0.6em, caps(title, fill: accent))
#let figure-of((label, value), size: 11pt) = box(stack(spacing: 1.3mm, caps(label), text(size: size, weight: 600, str(value))))

// A box for each point, in tens, with those that are gone filled in. A very long track is a bar.
#let boxes(meter) = if meter.most > 200 {
  box(width: 100%, height: 2mm, fill: luma(60), box(width: 100% * meter.left / meter.most, height: 2mm, fill: wash))
} else {
  set par(leading: 0.7mm)
  set text(top-edge: "bounds", size: 4pt)
  range(meter.most)
    .chunks(10)
    .map(ten => box(stack(dir: ltr, ..ten.map(at => rect(width: 2mm, height: 2mm, stroke: 0.3pt + grey, fill: if at < meter.most - meter.left { luma(60) })))))
    .join(" ")
}

#let card(ship) = {
  text(size: 12pt, weight: 600, breakable(ship.label))
  if ship.title != "" { h(2mm) + text(fill: grey, breakable(ship.title)) }
  if ship.states != () { block(text(fill: bad, weight: 600, ship.states.join(" · "))) }
  grid(
    columns: (23mm, 1fr),
    row-gutter: 1.6mm,
    ..ship.meters.map(meter => (
      text(size: 8.5pt, fill: if meter.low { bad } else { black }, meter.label + " " + strong(str(meter.left)) + "/" + str(meter.most)),
      boxes(meter),
    )).flatten(),
  )
  block(above: 2.6mm, ship.tallies.map(figure-of).join(h(5mm)))
  for note in ship.notes { block(text(size: 8.5pt, "◆ " + breakable(note))) }
}

#grid(
  columns: (auto, 1fr),
  column-gutter: 4mm,
  drawing(data.emblem, width: 24mm),
  {
    caps(breakable(data.caption), fill: accent)
    block(above: 2mm, below: 3.5mm, text(size: if data.title.len() > 80 { 13pt } else { 21pt }, weight: 600, breakable(data.title)) + h(3mm) + text(fill: grey, size: 11pt, breakable(data.player)))
    data.facts.map(figure-of.with(size: 15pt)).join(h(8mm))
  },
)
#line(length: 100%, stroke: 1pt + accent)
#if data.places != () { caps("Holds", fill: accent) + h(2mm) + data.places.map(breakable).join(" · ") }

#if data.ships != () {
  section("In service")
  grid(columns: (1fr, 1fr), gutter: 2mm, ..data.ships.map(ship => grid.cell(breakable: false, inset: 2.4mm, stroke: hairline, card(ship))))
}
#if data.lost != () {
  section("Roll of honour")
  for ship in data.lost {
    block(strong(breakable(ship.label)) + text(fill: grey, " · " + (ship.title, ..ship.states, ..ship.tallies.map(((label, value)) => label + " " + str(value))).filter(part => part != "").join(" · ")))
  }
}
#if data.caveat != "" { block(above: 1.6em, text(size: 8pt, fill: grey, data.caveat)) }

// One unit's card.
#import "parts.typ": *

#let side = 3.9mm
#let per-row = 20
// The width kept free for a ship's arcs, beside its name and stats.
#let corner = 16mm

// Boxes are ticked from the top left, in fives. The box that brings a threshold is ringed, and
// those after it are shaded. All the outlines are one curve, which keeps large fleets quick.
#let tick-boxes(total, threshold) = {
  let spot(at) = {
    let column = calc.rem(at, per-row)
    (column * side + calc.quo(column, 5) * 1.2mm, calc.quo(at, per-row) * (side + 0.8mm))
  }
  let strip(from, to) = {
    let (x, y) = spot(from)
    let right = x + (to - from) * side
    (curve.move((x, y)), curve.line((right, y)), curve.line((right, y + side)), curve.line((x, y + side)), curve.close(mode: "straight"))
  }
  let (outlines, shaded) = ((), ())
  let safe = if threshold == none { total } else { total - threshold }
  for from in range(0, total, step: 5) {
    let to = calc.min(from + 5, total)
    outlines += strip(from, to)
    for at in range(from + 1, to - 1, step: 2) { outlines += strip(at, at + 1) }
    if calc.even(to - from) { outlines += strip(to - 1, to) }
    if to > safe { shaded += strip(calc.max(from, safe), to) }
  }
  block(width: 100%, height: spot(total - 1).at(1) + side, spacing: 0pt, {
    place(curve(fill: luma(212), stroke: none, ..shaded))
    place(curve(stroke: 0.4pt + luma(70), ..outlines))
    if 0 < safe and safe < total { place(curve(stroke: 1.5pt + black, ..strip(safe - 1, safe))) }
  })
}

#let chit(it, accent) = box(width: 13mm, height: 13mm, inset: 1mm, radius: 0.8mm, stroke: 0.6pt + accent, fill: if it.flipped { wash } else { white }, {
  set text(size: 7pt, weight: 600)
  place(top + left, it.top_left)
  place(top + right, it.top_right)
  place(center + horizon, text(size: 10pt, fill: accent, it.centre))
  place(center + bottom, it.foot)
})

#let track(one) = {
  let label = strong(one.label + " " + str(one.boxes))
  if one.threshold != none {
    label += text(fill: grey, " · " + one.threshold_state + " at " + str(one.threshold) + " left (ringed)")
  }
  block(above: 2.2mm, below: 1.2mm, label)
  tick-boxes(one.boxes, one.threshold)
}

// Columns of words share what the columns of figures leave.
#let widths(one) = {
  let longest = range(one.columns.len()).map(at => calc.max(..one.rows.map(row => row.at(at).len())))
  longest.map(size => if size > 14 or (size > 6 and size == calc.max(..longest)) { calc.min(calc.max(size, 1), 18) * 1fr } else { auto })
}

#let too-wide(one) = (
  range(one.columns.len())
    .map(at => 1 + calc.max(one.columns.at(at).len(), calc.min(10, calc.max(..one.rows.map(row => row.at(at).len())))))
    .sum() > 56
)

// A run of weapons in one arc has one mark.
#let with-arcs(one) = one.rows.enumerate().map(((at, row)) => {
  let svg = one.arcs.at(at, default: "")
  if svg != "" {
    let first = at == 0 or svg != one.arcs.at(at - 1)
    let mark = if first { place(dy: -0.55mm, drawing(svg, width: 3.2mm)) }
    row.at(one.arc_column) = mark + pad(left: 3.7mm, row.at(one.arc_column))
  }
  row
})

#let stats-and-traits(it) = {
  if it.stats.len() > 0 {
    let across = if it.stats.map(pair => calc.max(..pair.map(str.len))).sum() > 48 { 4 } else { it.stats.len() }
    let short = it.stats.all(((_, value)) => value.len() < 20)
    if short {
      grid(
        columns: if it.diagram == none { (1fr,) * across } else { across },
        column-gutter: if it.diagram == none { 0pt } else { 1fr },
        align: center,
        row-gutter: 1.6mm,
        ..it.stats.map(((label, value)) => caps(label) + linebreak() + text(size: 1.2em, weight: 600, value)),
      )
    } else {
      par(it.stats.map(((label, value)) => strong(label + ": ") + breakable(value)).join(" · "))
    }
  }
  if it.traits.len() > 0 { par(breakable(it.traits.join(", "))) }
}

#let profile(it) = {
  if it.diagram == none { stats-and-traits(it) } else {
    grid(columns: (1fr, corner), stats-and-traits(it), v(9.5mm))
  }
  for one in it.tables {
    if one.title != "" { block(below: 0.8mm, caps(one.title)) }
    if too-wide(one) {
      for row in one.rows {
        par(strong(row.first() + ": ") + one.columns.zip(row).slice(1).map(pair => pair.join(" ")).join(" · "))
      }
      continue
    }
    table(
      columns: widths(one),
      inset: (x: 0.9mm, y: 0.8mm),
      stroke: none,
      fill: (_, row) => if calc.odd(row) { wash },
      ..one.columns.map(caps),
      ..with-arcs(one).flatten(),
    )
  }
  if it.remarks.len() > 0 {
    par(it.remarks.map(((label, words)) => if label != "" { strong(label + ": ") } + words).join(" · "))
  }
}

// The same for every copy of a ship, so Typst lays it out once.
#let body(it, tracks, price) = block(width: 100%, inset: (x: 2.2mm, bottom: 2.4mm, top: 1.8mm), above: 0pt, {
  profile(it)
  if price.len() > 1 or price.any(line => line.player_priced) { par(text(fill: grey, "Price of one: " + charges(price))) }
  for one in tracks.filter(one => not one.switch) { track(one) }
})

#let card(it, accent) = grid.cell(stroke: 0.6pt + luma(70), {
  set text(size: 8.5pt)
  let diagram = it.profile.diagram
  block(width: 100%, inset: (x: 2.2mm, y: 1.8mm, right: 2.2mm + if diagram != none { corner } else { 0mm }), below: 0pt, outset: -0.3pt, fill: accent.lighten(88%), grid(
    columns: (auto, 1fr, auto),
    column-gutter: (if it.chit == none { 0mm } else { 2mm }, 2mm),
    if it.chit != none { chit(it.chit, accent) } else if diagram != none { v(6.3mm) },
    {
      text(size: 10.5pt, weight: 600, breakable(if it.name == "" { it.title } else { it.name }))
      linebreak()
      (if it.name != "" { it.title }, it.group).filter(part => part not in (none, "")).join(" · ")
    },
    text(size: 9pt, weight: 600, fill: accent.darken(25%), it.cost),
  ))
  body(it.profile, it.tracks, it.charges)
  if diagram != none {
    let (svg, caption) = diagram
    place(top + right, dx: -1.8mm, dy: 1mm, block(width: 13.5mm, align(center, stack(drawing(svg, width: 100%), text(size: 6pt, fill: grey, caption)))))
  }
  if it.notes != "" { block(inset: (x: 2.2mm, bottom: 2.4mm), above: 0pt, strong("Notes: ") + breakable(it.notes)) }
})

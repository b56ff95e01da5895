// The rules that a list uses, in two columns.
#import "parts.typ": *

#let figures(it) = table(
  columns: it.columns.len(),
  inset: (x: 0.9mm, y: 0.7mm),
  stroke: none,
  fill: (_, row) => if calc.odd(row) { wash },
  table.header(..it.columns.map(caps)),
  ..it.rows.flatten(),
)

#let mark(source, sources) = "[" + str(sources.position(one => one == source) + 1) + "]"

#let term(it, sources) = block(breakable: it.text.len() > 900, above: 0.9em, below: 0.9em, width: 100%, {
  strong(breakable(it.name) + if it.name.last() in ".!?:" { " " } else { ". " }) + breakable(it.text)
  for (source, words) in it.additions { " " + strong(source + ": ") + breakable(words) }
  if it.missing != "" { " " + strong("Not recovered: ") + it.missing }
  if it.source != "" { text(fill: grey, "\u{a0}" + mark(it.source, sources)) }
  if it.readings.len() > 0 {
    block(above: 0.6em, stroke: (left: 1pt + luma(170)), inset: (left: 1.5mm, y: 0.3mm), {
      text(fill: grey, "The sources disagree. ")
      it.readings.map(((source, words)) => strong(source + ": ") + words).join(" ")
    })
  }
  if it.table != none { block(above: 0.6em, figures(it.table)) }
})

#let glossary(groups, accent) = page(columns: 2, {
  set text(size: 8.5pt)
  set par(leading: 0.45em)
  place(top, scope: "parent", float: true, clearance: 3mm, text(size: 14pt, weight: 600, "Rules for this list"))
  let sources = groups.map(group => group.at(1)).flatten().map(it => it.source).filter(one => one != "").dedup()
  if sources.len() > 0 { text(fill: grey, sources.map(one => mark(one, sources) + "\u{a0}" + breakable(one)).join("; ")) }
  for (heading, terms) in groups {
    block(sticky: true, above: 1.5em, below: 0.7em, width: 100%, stroke: (bottom: 0.5pt + accent), inset: (bottom: 1mm), caps(heading, fill: accent))
    terms.map(it => term(it, sources)).join()
  }
})

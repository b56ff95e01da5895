#import "tournament.typ": *
#show: sheet

#masthead()
#listing(
  (12mm, 1fr, auto, auto, auto, auto),
  ("", "Player", "Points", "W–D–L", "Schedule", "Victory points"),
  align: (x, _) => if x == 1 { left } else { right },
  data.rows.map(row => (
    strong(str(row.place)),
    {
      strong(breakable(row.name)) + h(2mm) + text(size: 10pt, fill: grey, breakable(row.team))
      if row.note != "" { linebreak() + text(size: 9pt, fill: grey, breakable(row.note)) }
    },
    strong(row.figures.first()),
    ..row.figures.slice(1),
  )),
)

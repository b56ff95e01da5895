// By name for the players, and then by table for the organiser.
#import "tournament.typ": *
#show: sheet

#masthead(note: "By name")
#listing((1fr, 18mm, 1fr), ("Player", "Table", "Opponent"), data.seats.map(seat => (
  strong(breakable(seat.name)),
  strong(if seat.table == none { "Bye" } else { str(seat.table) }),
  breakable(seat.opponent),
)))

#pagebreak()
#masthead(note: "By table")
#listing((18mm, 1fr, 1fr, 30mm), ("Table", "Player", "Opponent", "Result"), data.games.map(game => (
  strong(str(game.table)),
  breakable(game.first),
  breakable(game.second),
  "",
)))

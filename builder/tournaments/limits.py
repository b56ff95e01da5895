"""Fixed limits. With those of `Tournament`'s columns, they keep a matching's weights exact."""

PAIRED_PLAYERS = 512
ROUNDS = 64
CUT = 64
TABLES = 999
MINUTES = 24 * 60
BANDS = 30
#: By each player of one game, and by the organisers.
REPORTS = 50
#: In one event.
ANNULLED_GAMES = 1000

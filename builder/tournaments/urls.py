from django.urls import URLPattern, URLResolver, include, path

from builder.tournaments.views import club, desk, games, hall, rounds, setup

one_round = [
    path("", rounds.round_page, name="round"),
    path("clock/", rounds.clock, name="round-clock"),
    path("act/", desk.act, name="round-action"),
    path("details/", desk.describe, name="round-details"),
    path("seat/", desk.seat, name="round-seat"),
    path("scores/", rounds.enter_scores, name="round-scores"),
    path("pairings.pdf", hall.round_pdf, {"kind": "pairings"}, name="pairings-pdf"),
    path("slips.pdf", hall.round_pdf, {"kind": "slips"}, name="slips-pdf"),
]

one_event: list[URLPattern | URLResolver] = [
    path("rounds/", rounds.round_page, name="rounds"),
    path("rounds/now/", rounds.now, name="round-now"),
    path("rounds/pair/", desk.pair, name="pair"),
    path("rounds/finish/", desk.finish, name="finish-tournament"),
    path("rounds/<int:number>/", include(one_round)),
    path("games/<int:pairing_id>/", games.game, name="pairing"),
    path("games/<int:pairing_id>/list/", games.choose, name="choose-list"),
    path("games/<int:pairing_id>/battle/", games.battle, name="pairing-battle"),
    path("scoring/", setup.scoring, name="scoring"),
    path("field/", setup.field, name="field"),
    path("field/<int:player_id>/", setup.entrant, name="entrant"),
    path("standings/", hall.standings, name="standings"),
    path("standings.pdf", hall.standings_pdf, name="standings-pdf"),
    path("standings.csv", hall.standings_csv, name="standings-csv"),
    path("projector/", hall.projector, name="projector"),
]

urlpatterns = [
    path("clubs/<slug:club_id>/results/", club.results, name="club-results"),
    path("events/<slug:event_id>/", include(one_event)),
]

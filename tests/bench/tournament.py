"""Pairing a large Swiss round, from the press to the draft's page."""

import random

from builder.clubs.services import members
from builder.tournaments.models import Report
from builder.tournaments.services import rounds
from tests.bench.timing import Case
from tests.support.tournaments import new_event, next_round

PLAYERS, PLAYED = 256, 4


def cases(user, client, pdf):
    access = new_event(members.create(user, "Bench").club, user, walk_ins=PLAYERS)
    dice, root = random.Random(1), access.event.get_absolute_url()
    for _ in range(PLAYED):
        Report.objects.bulk_create(
            Report(pairing=game, outcome=dice.choice(["first", "second"] * 4 + ["draw"]))
            for game in next_round(access).pairings.all()
        )

    def discard(_):
        for made in access.event.rounds.filter(published_at=None):
            rounds.discard(access, made.number, made.version)

    def pair(_):
        response = client.post(f"{root}rounds/pair/", {"number": PLAYED + 1}, follow=True)
        assert access.event.rounds.last().pairings.count() == PLAYERS // 2
        assert access.event.rounds.count() == PLAYED + 1
        return response

    name = f"Pairing round {PLAYED + 1} of {PLAYERS} players, against a PDF"
    return [Case(name, pair, 10, 1, pdf, discard)]

import csv
import io
import re

import pytest

from builder.events.models import Event, Player
from tests.support.cast import queries
from tests.support.lists import pdf_text
from tests.support.tournaments import new_event, next_round, play

MARKUP = '=1+1 #panic("x") <b>'


def test_the_projector_pages_through_128_tables_and_starts_again(owner, club):
    access = new_event(club, owner.user, walk_ins=256)
    next_round(access)
    url, tables = f"/events/{access.event.pk}/projector/", []
    for _ in range(6):
        screen = owner.get(url, headers={"HX-Request": "true"}).content.decode()
        tables += map(int, re.findall(r'class="table">(\d+)<', screen))
        url = re.search('hx-get="([^"]+)"', screen)[1]
    assert (tables, url[-7:]) == (list(range(1, 129)), "?page=1")


def test_names_stay_text_on_paper_and_in_the_spreadsheet(owner, hall):
    Player.objects.filter(name="Walk-in 1").update(name=MARKUP)
    Player.objects.filter(name="Walk-in 5").delete()
    play(hall)
    root = hall.event.get_absolute_url()
    for path in ("rounds/1/pairings.pdf", "rounds/1/slips.pdf?paper=letter", "standings.pdf"):
        assert MARKUP in pdf_text(owner.get(root + path).content)
    text = owner.get(f"{root}standings.csv").content.decode("utf-8-sig")
    first = next(csv.DictReader(io.StringIO(text)))
    assert (first["Player"], first["Points"]) == (f"'{MARKUP}", "3")
    assert "on victory points" in first["Tie-break"]


def test_the_public_reads_pairings_and_standings_only_if_the_organiser_says(visitor, hall):
    play(hall)
    paths = [f"/events/{hall.event.pk}/{path}/" for path in ("rounds", "standings", "projector")]
    Event.objects.update(public=True)
    assert all(visitor.get(path).status_code != 200 for path in paths)
    Event.objects.update(public_players=True)
    assert all("Walk-in 1" in visitor.read(path) for path in paths)


@pytest.mark.parametrize("path", ["rounds/", "standings/", "projector/", "field/", "rounds/now/"])
def test_a_page_takes_as_many_queries_for_a_larger_tournament(owner, club, path):
    counts = []
    for players, rounds in ((3, 1), (9, 2)):
        access = new_event(club, owner.user, [owner.user], players)
        for _ in range(rounds):
            play(access)
        url = access.event.get_absolute_url() + path
        owner.get(url)
        counts.append(queries(lambda url=url: owner.get(url)))
    assert counts[0] == counts[1]

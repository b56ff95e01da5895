"""Nine players through three rounds, with a drop, a dispute and a correction."""

from collections import defaultdict
from fractions import Fraction

import pytest
from playwright.sync_api import expect

from tests.support.pages import DESKTOP, PHONE, fill, inspect, press
from tests.support.visitor import Visitor
from tests.support.world import find, open_event

pytestmark = pytest.mark.browser

#: The victory points that each scores in every game, so that Cy and Di would draw.
FORM = dict(ivanova=19, marcus=12, Cy=15, Di=15, Ed=9, Flo=22, Gus=4, Hal=7, Io=17)  # noqa: C408


def pairings(desk):
    rows = desk.locator(".pairings > li").all()
    return [tuple(row.locator("bdi").all_inner_texts()) for row in rows]


def type_in_the_slips(desk, games):
    for name in (name for game in games if game[1] for name in game):
        desk.get_by_label(f"Victory points of {name}", exact=True).fill(str(FORM[name]))
    press(desk, "Save the scores")
    expect(desk.locator("#now")).to_contain_text("All results are in")


def report(phone, **scores):
    phone.reload()
    phone.locator("#my-game").click()
    fill(phone, **scores)
    press(phone, "Report the score")


def by_hand(games):
    """Each player's points, strength of schedule and victory points."""
    points, scored, opponents = defaultdict(int), defaultdict(int), defaultdict(list)
    for first, second, a, b in games:
        for player, other, own, theirs in (first, second, a, b), (second, first, b, a):
            points[player] += 3 if not other or own > theirs else 1 if own == theirs else 0
            scored[player] += own
            opponents[player].append(other)
    table = {}
    for name in FORM:
        rates = [Fraction(points[one], len(opponents[one])) for one in opponents[name] if one]
        table[name] = points[name], sum(rates) / len(rates), scored[name]
    return table


def test_nine_players_play_three_rounds_to_standings_that_match_a_sum_by_hand(server, browse):
    people = [Visitor(server.url) for _ in range(3)]
    for person, name in zip(people, ("sheridan", "ivanova", "marcus"), strict=True):
        person.sign_up(name)
    club = people[0].post("/clubs/new/", {"name": "Tuesday Club"}).removesuffix("members/")
    for person in people[1:]:
        person.post(find(people[0], f"{club}members/", r"/join/[\w-]+/"), {})
    event = open_event(people[0], club, "Summer Open", people[1:], list(FORM)[2:])
    desk, ivanova, marcus = pages = browse(DESKTOP), browse(PHONE), browse(PHONE)
    marcus.clock.set_system_time("2001-01-01")
    for page, person in zip(pages, people, strict=True):
        page.context.add_cookies(person.browser_cookies())
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(f"{event}rounds/")

    press(desk, "Pair round 1")
    desk.locator("#seat_player").select_option(label="ivanova")
    desk.locator("#seat_opponent").select_option(label="marcus")
    press(desk, "Change it")
    fill(desk, Scenario="Ambush")
    desk.get_by_label("Scenario").press("Enter")
    expect(desk.locator(".messages")).to_have_text("The round is saved.")
    ivanova.reload()
    expect(ivanova.locator("main")).to_contain_text("not been published")
    press(desk, "Publish")
    press(desk, "Start the clock")
    played = pairings(desk)
    marcus.reload()
    expect(marcus.locator("#now")).to_contain_text("You play ivanova")
    expect(marcus.locator(".clock b")).to_contain_text("1:59:")
    inspect(marcus, "tournament-round")

    report(ivanova, ivanova=19, marcus=12)
    report(marcus, ivanova=12, marcus=19)
    expect(marcus.locator("main")).to_contain_text("The players disagree")
    inspect(marcus, "tournament-dispute")
    press(desk, "Pair round 2")
    expect(desk.locator("main li", has_text="ivanova")).to_contain_text("Disputed")
    press(desk, "Back to the results")
    inspect(desk, "tournament-desk")
    press(desk, "Result of table " + marcus.locator(".table-number b").inner_text())
    fill(desk, ivanova=19, marcus=12)
    press(desk, "Save as organiser")
    type_in_the_slips(desk, [game for game in played if "marcus" not in game])

    for number in 2, 3:
        if number == 3:
            marcus.goto(f"{event}rounds/")
            press(marcus, "Drop out after this round")
            expect(marcus.locator("#now")).to_contain_text("You have dropped")
        press(desk, f"Pair round {number}")
        press(desk, "Publish")
        played += (games := pairings(desk))
        type_in_the_slips(desk, games)
    assert {name for game in games for name in game} == FORM.keys() - {"marcus"}
    assert len({frozenset(game) for game in played}) == 5 + 5 + 4

    # Round one's first table was typed in wrongly: the other player won.
    scores = [(a, b, FORM[a] if b else 0, FORM.get(b, 0)) for a, b in played]
    first, second, a, b = scores[0]
    scores[0] = (first, second, 30, 31) if a > b else (first, second, 31, 30)
    press(desk, "Round 1")
    press(desk, "Result of table 1")
    fill(desk, **{first: scores[0][2], second: scores[0][3]})
    press(desk, "Save as organiser")
    press(desk, "Pairings")
    press(desk, "Finish the tournament")

    expect(desk.locator("h2")).to_have_text("Final standings")
    ivanova.goto(f"{event}standings/")
    table, shown = by_hand(scores), []
    for row in ivanova.locator(".ranking tbody tr:first-child").all():
        shown.append(name := row.locator("bdi").inner_text())
        _, points, _, schedule, scored = row.locator("td").all_inner_texts()
        assert (int(points), int(scored)) == (table[name][0], table[name][2])
        assert float(schedule) == pytest.approx(table[name][1], abs=0.0051)
    assert [table[name] for name in shown] == sorted(table.values(), reverse=True)
    inspect(ivanova, "tournament-standings")

import re
from fractions import Fraction as F

import pytest

from rules.engine.limits import Refused
from rules.games.ship_types import simulator
from tests.support.lists import document, evaluate, pick

FIRING = ["DN", "CA", "CV", "SC", "FTR"]
SHOT = re.compile(r"(\S+) fires at (\S+), rolls (\d+)(\+1)?(?:, light weapons (\d+))?: (.+)\.")


def side(*selections, name="Test list"):
    return evaluate(document("ship-types", *selections, name=name, points=1000))


def fight(ours, theirs, **given):
    return side(*ours).matchup(side(*theirs)).report(given)


def share(report):
    return float(report.figures[0][1].partition("%")[0]) / 100


def duel(first, second):
    """The odds of the ship that fires first, from each one's chance to destroy the other."""
    return first / (1 - (1 - first) * (1 - second))


def shielded_duel(first, second):
    """The same if it has a shield: it wins before it is hit, or else starts an even duel."""
    return duel(first, second) + (1 - duel(first, second)) * duel(first, second)


def cruiser_against_two_scouts():
    """A lead of 2 gives the bonus on a 1. It lasts the round, even if a scout is destroyed."""
    misses = ((F(5, 6), 1 - F(2, 6) * F(5, 6)), (F(1, 6), 1 - F(3, 6) * F(5, 6)))
    one, both = (sum(chance * miss**scouts for chance, miss in misses) for scouts in (1, 2))
    return F(1, 3) * one * F(9, 14) / (1 - F(2, 3) * both)


@pytest.mark.parametrize(
    ("ours", "theirs", "given", "exact"),
    [
        ("ca", "ca", {}, F(1, 2)),
        ("dn", "ca", {}, F(21, 25)),
        ("ca", "sc", {}, F(9, 14)),
        ("dn", "sc", {}, shielded_duel(F(1, 3), F(1, 3) * F(4, 6))),
        ("sc", "ftr", {}, duel(F(1, 3), F(1, 3))),
        ("ca", pick("sc", 2), {}, cruiser_against_two_scouts()),
        (pick("sc", 2), "ca", {}, 1 - cruiser_against_two_scouts()),
        ("ca", "sc", {"die": 10, "to_hit": 4}, duel(F(7, 10), F(7, 10) * F(9, 10))),
    ],
)
def test_the_odds_are_the_exact_ones(ours, theirs, given, exact):
    report = fight([ours], [theirs], battles=100_000, **given)
    assert share(report) == pytest.approx(float(exact), abs=0.005)


def test_a_target_is_any_ship_of_its_class_alike():
    # Two cruisers outlive the first volley. Their two sure hits fall on one ship half the time,
    # and destroy it. No other dreadnought is ever lost.
    report = fight([pick("dn", 2)], [pick("ca", 4)], to_hit=1)
    (kind, part, text), *_ = report.charts[0].bars
    assert (kind, text[-4:]) == ("DN", "of 2")
    assert part == pytest.approx(0.75, abs=0.01)


def test_a_clean_sweep_still_has_a_margin():
    report = fight(["dn"], ["ca"], to_hit=1, battles=100)
    assert report.headline == "A: Test list wins 100.0% ± 3.7"
    assert [chart.bars for chart in report.charts] == [
        (("DN", 1, "1.00 of 1"),),
        (("CA", 0, "0.00 of 1"),),
    ]


def kind(code):
    return code[2:].rstrip("0123456789")


def referee(log, order, hits, outlive):
    """Replays a log under the rules as printed, and gives the winner."""
    heading, *rounds, ending = log.split("\n\n")
    health = {
        f"{letter}-{key}{n}": hits + (key in ("DN", "CV"))
        for letter, ships in re.findall(r"^([AB]): .*\((.*)\)$", heading, re.MULTILINE)
        for size, key in map(str.split, ships.split(", "))
        for n in range(1, int(size) + 1)
    }
    for text in rounds:
        assert {code[0] for code in health} == {"A", "B"}
        lines, waiting, favoured = text.splitlines()[1:], set(health), ""
        if lead := sum(1 if code[0] == "A" else -1 for code in health if kind(code) == "SC"):
            leader, by, roll = re.search(r"([AB]) leads by (\d+).* (\d):", lines.pop(0)).groups()
            assert (leader, int(by)) == ("AB"[lead < 0], abs(lead))
            favoured = leader if int(roll) < abs(lead) else ""
        while lines:
            firer, target, roll, bonus, further, outcome = SHOT.fullmatch(lines.pop(0)).groups()
            assert kind(firer) == min(map(kind, waiting), key=FIRING.index)
            waiting.remove(firer)
            enemies = [code for code in health if code[0] != firer[0]]
            assert target in enemies
            assert kind(target) == min(map(kind, enemies), key=order.index)
            assert bool(bonus) == (firer[0] == favoured)
            hit = int(roll) + bool(bonus) >= 5
            if hit and kind(firer) == "SC" and kind(target) in ("DN", "CV", "CA"):
                hit = int(further) > (1 if kind(target) == "CA" else 2)
            health[target] -= hit
            harm = {hits: "shield down", 0: "destroyed"}.get(health[target], "damaged")
            assert outcome == (harm if hit else "miss")
            if outcome == "destroyed" and kind(target) == "CV" and not outlive:
                last = 2 * int(target[4:])
                for fighter in (f"{target[0]}-FTR{n}" for n in (last - 1, last)):
                    if health.pop(fighter, 0):
                        assert lines.pop(0) == f"{fighter} is lost with {target}."
            health = {code: left for code, left in health.items() if left}
            waiting &= set(health)
        assert not waiting or len({code[0] for code in health}) == 1
    assert set(re.findall(r"[AB]-\w+", ending)) == set(health)
    assert {code[0] for code in health} == {ending[0]}
    return ending[0]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    ("order", "hits", "fighters"),
    [("FTR SC CA DN CV", 1, "outlive"), ("CV DN CA FTR SC", 2, "lost")],
)
def test_a_referee_finds_every_line_of_the_log_by_the_rules(order, hits, fighters, seed):
    ours, theirs = [pick("sc", 6), "cv", "ca"], [pick("dn", 2), pick("cv", 2), "ca", "sc"]
    targets = {f"targets_{key.lower()}": order for key in FIRING}
    report = fight(ours, theirs, battles=100, seed=seed, hits=hits, fighters=fighters, **targets)
    assert referee(report.log, order.split(), hits, fighters == "outlive") in "AB"


def test_logged_battles_are_won_as_often_as_the_odds_say():
    calculator = side("dn").matchup(side("ca"))
    logs = (calculator.report({"battles": 100, "seed": seed}).log for seed in range(150))
    winners = [referee(log, FIRING, 1, True) for log in logs]
    assert winners.count("A") / 150 == pytest.approx(21 / 25, abs=0.08)


def test_a_seed_replays_its_log_however_many_battles_are_fought():
    ships = ["cv", pick("dn", name="Old\nGlory")]
    first, again, more, other = (
        fight(ships, ships, seed=seed, battles=battles)
        for seed, battles in ((7, 100), (7, 100), (7, 200), (8, 100))
    )
    assert first == again
    assert first.log == more.log
    assert first.log.partition("Round 1")[2] != other.log.partition("Round 1")[2]
    assert "  A-DN1 is Old Glory\n" in first.log


def test_one_fleet_of_a_list_meets_the_whole_of_it():
    both = side(pick("fleet", 1, "dn", name="Home"), pick("fleet", 2, "cv"), "sc", name="Navy")
    report = both.matchup(both).report({"fleet_a": "2", "battles": 100})
    assert "A: Navy, Fleet 2 (1 CV, 2 FTR)\nB: Navy (1 DN, 2 CV, 1 SC, 4 FTR)" in report.log
    assert ("ruling", "A shot hits on 5 or more on a d6.") in report.notes


def test_larger_fleets_fight_fewer_battles_and_the_report_says_so(monkeypatch):
    monkeypatch.setattr(simulator, "MOST_SHOTS", 6_000)
    small, large = (fight([pick("ca", n)], [pick("ca", n)], battles=1_000) for n in (1, 2))
    assert dict(small.figures)["Battles"] == "1,000"
    assert dict(large.figures)["Battles"] == "500 (capped from 1,000)"
    assert "500 battles were fought, not 1,000" in large.notes[0][1]


@pytest.mark.parametrize(
    ("ours", "given", "cause"),
    [
        (["ca"], {"to_hit": 7}, "d6 never rolls 7"),
        (["sc"], {"die": 2, "to_hit": 2}, "light weapons never harm a DN"),
        (["ca"], {"targets_ca": "ftr, sc, ca, cv"}, "targets of CA leave out DN"),
        (["ca"], {"targets_ca": "bb"}, "“bb”, which is not a class"),
        (["ca"], {"targets_ca": "ftr sc ca dn cv cv"}, "a class twice"),
        (["fleet"], {}, "A: Test list has no ships"),
        ([pick("cv", 167)], {}, "501 ships"),
        ([pick("dn", 30)], {"die": 20, "to_hit": 20, "hits": 10}, "6,820 shots"),
    ],
)
def test_a_battle_that_could_not_end_or_is_too_long_is_refused(ours, given, cause):
    with pytest.raises(Refused, match=cause):
        fight(ours, ["dn"], **given)

import pytest

from tests.rules.games.vargr.counters import fleet, squadron, troops, work_out


def test_anti_orbital_troops_travel_and_add_nothing_to_bombardment():
    evaluation = fleet(squadron(), troops(20, kind="anti-orbital"))
    ship, unit = evaluation.cards()

    assert evaluation.verdict.legal
    assert evaluation.verdict.facts["bombardment"] == 2
    assert evaluation.verdict.facts["troop_load"] == 20
    assert (ship.profile.remarks, unit.profile.remarks[0][0]) == ((), "Anti-orbital troops")
    assert dict(unit.profile.terms)["Anti-orbital troops"].source == "printed"


def test_guerrillas_win_back_a_tenth_of_full_strength_a_turn():
    report = work_out(fleet(), "guerrillas", factor=5, losses="30")

    assert report.headline == "Back to full strength in 3 turns"
    assert [text for _, _, text in report.charts[0].bars] == ["3.5", "4", "4.5", "5"]
    assert work_out(fleet(), "guerrillas", losses="100").charts == ()


@pytest.mark.parametrize(
    ("given", "answer"),
    [
        ({}, "May"),
        ({"losses": "100", "covert": False}, "May"),
        ({"covert": False}, "Cannot"),
        ({"home": False}, "Cannot"),
        ({"blockaded": True}, "Cannot"),
        ({"friend": 4}, "Cannot"),
    ],
)
def test_rebuilding_guerrillas_needs_every_condition(given, answer):
    report = work_out(fleet(), "guerrillas", **{"factor": 5, "losses": "30", "friend": 5} | given)

    assert dict(report.figures)["Replacement points"] == f"{answer} rebuild it"


MARINES = {"marines": True, "base": True, "garrisoned": True}


@pytest.mark.parametrize(
    ("faction", "given", "allowed"),
    [
        ("domain-of-deneb", {"training": True, "cadre": 25, "contested": True}, [True, False]),
        ("domain-of-deneb", {"training": True, "cadre": 24}, [False, False]),
        ("domain-of-deneb", {"cadre": 25, **MARINES}, [False, True]),
        ("new-ziru-sirka", {"training": True, "cadre": 25}, [False]),
        ("corsair-alliance", MARINES, [True]),
        ("corsair-alliance", MARINES | {"contested": True}, [False]),
        *(("corsair-alliance", MARINES | {key: False}, [False]) for key in MARINES),
    ],
)
def test_points_are_spent_at_corfinium_or_on_marines_at_a_base(faction, given, allowed):
    report = work_out(fleet(faction=faction), "spending", **given)

    assert [answer == "Yes" for _, answer in report.tables[0].rows] == allowed


def test_spending_says_what_is_left_or_lacking():
    enough, short = (
        work_out(fleet(), "spending", points=points, cost=5, **MARINES) for points in (12, 3)
    )

    assert [text for _, text in enough.figures] == ["7", "2 units"]
    assert short.headline.endswith("2 points short")
    assert "spending" not in [tool.key for tool in fleet(faction="irrgh-manifest").calculators()]

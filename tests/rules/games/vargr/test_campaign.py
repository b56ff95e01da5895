import pytest

from tests.rules.games.vargr.counters import admiral, fleet, squadron, work_out

ALL_WORLDS = {f"world_{number}": True for number in range(1, 20)}


@pytest.mark.parametrize(
    ("faction", "year", "amount"),
    [
        ("domain-of-deneb", 1117, "0"),
        ("domain-of-deneb", 1118, "2d6"),
        ("new-ziru-sirka", 1118, "2d6"),
        ("corsair-alliance", 1122, "0"),
        ("united-followers", 1122, "0"),
        ("irrgh-manifest", 1118, "6d6"),
        ("dzarrgh-federate", 1118, "4d6"),
        ("glory-of-taarskoerzn", 1118, "1"),
        ("ngath-confederation", 1121, "0"),
        ("ngath-confederation", 1122, "1"),
    ],
)
def test_each_faction_has_its_allowance(faction, year, amount):
    report = work_out(fleet(faction=faction), "replacements", year=year)

    assert report.headline.endswith(f": {amount}")


def test_worlds_add_to_the_range_and_the_mean():
    report = work_out(fleet(faction="dzarrgh-federate"), "replacements", **ALL_WORLDS)

    assert report.headline.endswith(": 4d6 + 64")
    assert dict(report.figures) == {"Range": "68 to 88", "Mean": "78"}
    assert ("Durima (CO1205)", "10", "Human", "There") in report.tables[0].rows


def compare(first, second, **given):
    return {row[0]: row[1:] for row in first.matchup(second).report(given).tables[0].rows}


@pytest.mark.parametrize(
    ("level", "shifts"), [(9, ("+1", "0")), (12, ("0", "0")), (13, ("0", "+1"))]
)
def test_the_higher_tech_level_gains_one_column(level, shifts):
    mixed = fleet(squadron(tech_level=15), squadron(tech_level=12))

    assert compare(mixed, fleet(squadron(tech_level=level)))["Column shift"] == shifts


@pytest.mark.parametrize(
    ("rivals", "modifiers"),
    [
        ([admiral(tactical=-2)], ("+1", "-1")),
        ([admiral(2, tactical=4), admiral(1, tactical=1)], ("0", "0")),
        ([admiral(tactical=2)], ("-1", "+1")),
        ([], ("0", "0")),
    ],
)
def test_the_better_commander_gains_one_whatever_the_gap(rivals, modifiers):
    ours, theirs = fleet(squadron(), admiral(tactical=1)), fleet(squadron(), *rivals)

    assert compare(ours, theirs)["Tactical modifier"] == modifiers


def test_only_vargr_gain_from_the_arms_factory():
    imperial = fleet(squadron(), admiral())
    vargr = fleet(squadron(), admiral(tactical=1), faction="irrgh-manifest")
    rows = compare(imperial, vargr, factory="second")

    assert (rows["Space combat roll"], rows["Bombardment roll"]) == (("-1", "+2"), ("0", "+1"))
    assert list(dict(imperial.matchup(vargr).fields[0].choices)) == ["neither", "second"]
    assert imperial.matchup(imperial).fields == ()


@pytest.mark.parametrize(
    ("admirals", "weeks"), [([], [5]), ([admiral(planning=2)], [2]), ([admiral(planning=0)], [])]
)
def test_the_plot_sheet_has_a_row_for_each_week_that_must_be_plotted(admirals, weeks):
    assert [len(table.rows) for table in fleet(squadron(), *admirals).worksheets()] == weeks

"""Data of BattleScribe 1.15, converted and then evaluated."""

from pathlib import Path

import pytest

from rules.archives import path_files
from rules.battlescribe.format import BattleScribe
from rules.engine.limits import Limits
from rules.engine.roster import Roster
from tests.support.battlescribe import FLEET, pick

FORMAT = BattleScribe()


def tag(element, *inner, **attributes):
    written = "".join(f' {key}="{value}"' for key, value in attributes.items())
    return f"<{element}{written}>{''.join(inner)}</{element}>"


def entry(id, *inner, **more):
    return tag("entry", *inner, id=id, name=id, **{"points": "10.0", "type": "unit"} | more)


def modifier(type, field, value, *inner, **more):
    return tag("modifiers", tag("modifier", *inner, type=type, field=field, value=value, **more))


def when(type, value, field="selections", **more):
    return tag("conditions", tag("condition", type=type, value=value, field=field, **more))


def files(*contents, force=None, line=None, inside=""):
    old = {"battleScribeVersion": "1.15", "revision": 1}
    categories = tag(
        "categories",
        tag("category", inside, id="line", name="Line", **line or {}),
        tag("category", id="scout", name="Scout"),
    )
    forces = [tag("forceType", categories, id=i, name=i, **force or {}) for i in ("fleet", "raid")]
    return {
        "a.gst": tag("gameSystem", tag("forceTypes", *forces), id="g", name="G", **old).encode(),
        "a.cat": tag("catalogue", *contents, id="navy", name="N", gameSystemId="g", **old).encode(),
    }


def ships(*inner, **more):
    ship = entry("ship", *inner, categoryId="line", **more)
    return tag("entries", ship, entry("tug", categoryId="scout"))


def load(given):
    [package] = FORMAT.read_data(given, Limits())
    return FORMAT.unpack(package.packed)


def judge(given, *forces, points=100):
    system = load(given)
    assert system.warnings == system.unsupported == ()
    chosen = tuple(pick(FLEET, *force) for force in forces)
    roster = Roster("g", settings={"points": points}, selections=chosen)
    verdict = FORMAT.evaluator(system, "G").evaluate(roster, None).verdict
    return not verdict.errors, verdict.as_json()["costs"]["pts"]


def legal_counts(given, *others):
    return [n for n in range(5) if judge(given, [*[pick("ship")] * n, *others])[0]]


def test_a_lone_old_game_system_is_converted():
    system = load(dict(path_files(Path(__file__).parent / "inputs/format-1.15/data", Limits())))
    assert [force.name for force in system.catalogues["old"].forces] == ["Fleet"]
    assert system.warnings == system.unsupported == ()


@pytest.mark.parametrize(
    ("name", "low", "high"),
    [("Selections", 2, 3), ("Points", 20, 30), ("InForce", 2, 3), ("InRoster", 2, 3)],
)
def test_an_entrys_limits(name, low, high):
    given = files(ships(**{f"min{name}": low, f"max{name}": high}))
    assert legal_counts(given, pick("tug")) == [2, 3]
    assert judge(given, *[[pick("ship", count=2)]] * 2) == (name != "InRoster", 40)


@pytest.mark.parametrize(("owner", "counts"), [("line", [2, 3]), ("force", [1, 2])])
@pytest.mark.parametrize(
    ("name", "low", "high"), [("Selections", 2, 3), ("Points", 20, 30), ("Percentage", 20, 30)]
)
def test_limits_of_categories_and_force_types(owner, counts, name, low, high):
    given = files(ships(), **{owner: {f"min{name}": low, f"max{name}": high}})
    assert legal_counts(given, pick("tug")) == counts
    assert judge(given, *[[pick("ship", count=2)]] * 2) == (True, 40)


def test_a_category_grows_with_another():
    each = {"incrementParentId": "scout", "incrementField": "selections", "incrementValue": 2}
    more = modifier("increment", "maxSelections", 1, repeat="true", numRepeats=1, **each)
    given = files(ships(), line={"maxSelections": 0}, inside=more)
    assert legal_counts(given, pick("tug", count=5)) == [0, 1, 2]


@pytest.mark.parametrize(
    "test",
    [
        when("at least", 2, parentId="scout"),
        when("at least", 20, "points", parentId="scout"),
        when("at least", 20, "percent", parentId="scout"),
        when("at least", 3, "total selections", parentId="roster"),
    ],
)
def test_conditions_on_a_category(test):
    given = files(ships(), inside=modifier("set", "maxSelections", 0, test))
    assert [judge(given, [pick("ship"), pick("tug", count=n)])[0] for n in (1, 2)] == [True, False]


@pytest.mark.parametrize(
    ("test", "total"),
    [
        (when("equal to", 1, parentId="force type", childId="tug"), 35),
        (when("greater than", 1, parentId="roster", childId="tug"), 20),
        (when("at least", 1, parentId="category", childId="tug"), 20),
        (when("at least", 1, parentId="category", childId="ship"), 35),
        (when("at most", 100, "points limit", parentId="roster"), 35),
        (when("less than", 100, "points limit", parentId="roster"), 20),
        (when("instance of", 0, parentId="force type", childId="fleet"), 35),
        (when("instance of", 0, parentId="force type", childId="raid"), 20),
    ],
)
def test_conditions_on_a_price(test, total):
    group = tag("conditionGroups", tag("conditionGroup", test, type="or"))
    given = files(ships(modifier("set", "points", 25, group)))
    assert judge(given, [pick("ship"), pick("tug")]) == (True, total)


def test_a_link_modifies_a_limit_that_its_group_leaves_unset():
    guns = tag("entryGroup", tag("entries", entry("gun")), id="guns", name="Guns", minSelections=1)
    cap = modifier("set", "maxSelections", 2)
    link = tag("link", cap, id="to", targetId="guns", linkType="entry group")
    given = files(ships(tag("links", link)), tag("sharedEntryGroups", guns))
    found = [judge(given, [pick("ship", *[pick("to::gun")] * n)]) for n in range(4)]
    assert found == [(False, 10), (True, 20), (True, 30), (False, 40)]


def test_a_hidden_entry_is_an_error():
    hide = modifier("hide", "points", 0, when("at least", 1, parentId="roster", childId="tug"))
    assert legal_counts(files(ships(hide)), pick("tug")) == [0]


def test_what_has_no_counterpart_is_listed_and_survives_an_export():
    odd = modifier("set", "points", 1, when("at least", 1, parentId="roster", childId="no child"))
    given = files(ships(odd, maxInFleet=1), line={"countTowardsParentMaxPoints": "true"})
    listed = " ".join(load(given).unsupported)
    assert all(word in listed for word in ("no child", "maxInFleet", "a parent's limits"))
    [package] = FORMAT.read_data(given, Limits())
    [again] = FORMAT.read_data({"out.zip": FORMAT.write_data(package.packed)}, Limits())
    assert again.digest == package.digest


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        (files(ships(points="many")), "“points” is “many”"),
        (files(ships(tag("quotas", tag("quota", id="q")))), "“quotas” is out of place"),
        (files(ships()) | {"a.gst": b'<gameSystem id="g"/>'}, "other cost types"),
        (files(ships()) | {"b.cat": b'<catalogue id="navy" gameSystemId="g"/>'}, "has its id"),
    ],
)
def test_a_file_that_cannot_be_converted_soundly_is_passed_over(given, cause):
    system = load(given)
    assert system.warnings[0].startswith("a.cat is passed over")
    assert cause in system.warnings[0]
    assert not any(catalogue.contents.entries for catalogue in system.catalogues.values())


@pytest.mark.parametrize(("category", "legal"), [("line", False), ("formation", True)])
def test_a_root_minimum_holds_only_in_a_force_that_has_the_category(category, legal):
    link = tag("link", id="to", targetId="flag", linkType="entry", categoryId=category)
    shared = tag("sharedEntries", entry("flag", minSelections=1, categoryId="(No Category)"))
    given = files(ships(), tag("links", link), shared)
    formation = tag("categories", tag("category", id="formation", name="Formation"))
    other = "<forceTypes>" + tag("forceType", formation, id="other", name="Other")
    given["a.gst"] = given["a.gst"].replace(b"<forceTypes>", other.encode())
    assert judge(given, [pick("tug")])[0] == legal


@pytest.mark.parametrize("name", ["maxInForce", "maxInRoster"])
def test_a_nested_entry_is_counted_across_its_parents(name):
    given = files(ships(tag("entries", entry("relic", **{name: 1}))))
    found = [judge(given, [pick("ship", pick("relic"))] * n) for n in (1, 2)]
    assert found == [(True, 20), (False, 40)]

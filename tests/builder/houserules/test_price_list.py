"""A club's prices for what players would otherwise price themselves."""

import pytest

from builder.core import spreadsheets as sheets
from builder.houserules.services import drafts, spreadsheets
from rules import store
from rules.engine import listfile
from rules.engine.advice import Wishes
from rules.engine.catalogue import Constraint
from rules.engine.limits import Limits, Refused
from rules.engine.rule import build
from tests.support.lists import army, bundled, pick

PRICES = b"""Kind,Name,Price,Tech level,Firepower,Protection,Pricing,Morale
Weapon,Gauss rifle,3,2,+1D,,per figure,
body armour,Light,2,1,,1D,,
Attribute,Stealthy,0,,,,,
Morale,Steady,4,,,,,D10
"""
KIT = ("weapon/gauss-rifle", "body-armour/light", "attribute/stealthy")


def upload(war, data):
    drafts.edit(war.member, war.ruleset, lambda old: spreadsheets.apply(old, data, old.digest))


def test_a_price_list_counts_as_the_clubs_and_overrides_a_players_morale_price(war):
    upload(war, PRICES)
    squad = pick("infantry", 1, *KIT, figures=5, morale="d10", morale_cost=1)
    verdict = war.verdict(army(squad, tech_level=2))

    assert (verdict.facts["fielded"], verdict.player_priced) == (35 + 5 * (3 + 2 + 4), 0)
    assert verdict.terms == ("House rules: Club rules, version 1",)
    assert "tech-level" in war.errors(army(squad))
    assert war.verdict(army(pick("leader", morale="d8", morale_cost=1))).player_priced == 1


@pytest.mark.parametrize("extension", ["csv", "xlsx"])
def test_a_downloaded_price_list_changes_nothing(war, extension):
    upload(war, PRICES)
    data = war.person.get(f"{war.url}entries.{extension}?prices").content
    found = spreadsheets.preview(war.catalogue, data)
    assert (found.faults, found.entries, found.unchanged) == ([], [], 4)


def test_a_row_changes_the_line_of_its_name_and_keeps_the_columns_left_out(war):
    upload(war, PRICES)
    upload(war, b"Name,Kind,Cost\ngauss rifle,weapon,5")
    presets = war.catalogue.entry["weapon/gauss-rifle"].presets
    assert presets == {"cost": 5, "tech_level": 2, "firepower": "+1D", "per": "figure"}


@pytest.mark.parametrize(
    ("row", "column"),
    [
        (["Wepon", "B", 1], "Kind (A)"),
        (["Weapon", "", 1], "Name (B)"),
        (["Weapon", "a", 1], "Name (B)"),
        (["Weapon", "B", ""], "Price (C)"),
        (["Weapon", "B", "dear"], "Price (C)"),
        (["Weapon", "B", 1, 4], "Tech level (D)"),
        (["Attribute", "B", 1, 1], "Tech level (D)"),
    ],
)
def test_a_fault_is_named_by_its_row_and_column(row, column):
    data = sheets.write_csv([["Kind", "Name", "Price", "Tech level"], ["Weapon", "A", 1], row])
    faults = spreadsheets.preview(bundled("tomorrows-war").catalogue, data).faults
    assert [(fault.row, fault.column) for fault in faults] == [(3, column)]


def test_a_morale_die_is_priced_once_by_form_or_by_file(war):
    steady = {"name": "Steady", "presets.morale": "d10", "presets.morale_cost": "4"}
    assert "needs its morale" in war.refusal("priced/morale/", steady | {"presets.morale": ""})
    war.save("priced/morale/", steady)

    assert war.verdict(army(pick("infantry", morale="d10"))).spent == 46
    assert "price the same thing" in war.refusal("priced/morale/", steady | {"name": "Firm"})
    with pytest.raises(Refused, match="price the same thing"):
        spreadsheets.preview(war.catalogue, b"Kind,Name,Price,Morale\nMorale,Firm,1,d10")


@pytest.mark.parametrize(
    ("entry", "name"),
    [("weapon", "Gauss rifle"), ("weapon", " gauss-rifles"), ("extra", "GAUSS RIFLE")],
)
def test_a_players_line_named_as_a_listed_one_is_an_error_that_mend_swaps(war, entry, name):
    upload(war, PRICES)
    own = pick(entry, 5, name=name, cost=1)
    document = army("leader", pick("infantry", 1, own, figures=5), "cram", tech_level=2)
    (problem,) = (p for p in war.verdict(document).errors if p.code == "listed-price")
    assert "price of 1 point, but the house rules list Gauss rifle at 3 points a figure" in (
        problem.message
    )
    evaluation = store.evaluator(war.ruleset).evaluate(listfile.parse(document, Limits()))
    mended = evaluation.adviser().mend(Wishes()).suggestions[0].roster
    parts = [(part.entry, part.count) for unit in mended.selections for part in unit.selections]
    assert parts == [("weapon/gauss-rifle", 1)]


def test_the_move_to_house_rules_says_that_a_players_price_is_listed(war, owner):
    upload(war, PRICES)
    rules = drafts.publish(war.member, war.ruleset, war.catalogue.digest)
    own = (pick("weapon", name=name, cost=1) for name in ("Gauss rifle", "Gauss cannon"))
    mine = owner.start(army(pick("infantry", 1, *own)))
    preview = owner.read(f"/lists/{mine.pk}/rules/", to=f"{rules.key}.1")
    assert preview.count("the house rules list") == 1


@pytest.mark.parametrize(("figures", "broken"), [(4, False), (5, True)])
def test_a_limit_counts_a_weapon_on_every_figure_as_its_card_does(war, figures, broken):
    upload(war, PRICES)
    params = {"match": {"entries": KIT[:1]}, "maximum": 4}
    row = Constraint(key="few", kind="count", name="Few", params=params)
    drafts.edit(
        war.member,
        war.ruleset,
        lambda old: old.model_copy(update={"constraints": (*old.constraints, row)}),
    )
    assert ("few" in war.errors(army(pick("infantry", 1, KIT[0], figures=figures)))) == broken
    assert list(build(row).sentences(war.catalogue)) == [
        "A list may have at most 4 \u00d7 Gauss rifle.",
        "What every figure of a unit has counts once for each figure.",
    ]


@pytest.mark.parametrize("kind", ["Armour", "armor", "Body-armour"])
def test_armour_is_body_armour(kind):
    data = f"Kind,Name,Price\n{kind},Light,2".encode()
    (entry,) = spreadsheets.preview(bundled("tomorrows-war").catalogue, data).entries
    assert entry.kind == "body-armour"

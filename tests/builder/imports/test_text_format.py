import pytest

from builder.accounts.viewer import Viewer
from builder.exports import text
from builder.imports.importer import open_any
from builder.lists.evaluation import pinned
from rules import files, store
from rules.engine import listfile
from rules.engine.limits import Limits, Refused
from tests.support.cast import newest
from tests.support.lists import army, bundled, pick

HOST = Viewer(host=True)
FROM_RELEASE_0_1 = """Colonial militia
500 points · Tech level 1

Fielded:
- 1x Leader "Sheriff" (10 pts · Quality: d8)
- 5x Infantry unit "Militia squad" (195 pts · Figures: 8 · Quality: d6)
- 2x Vehicle "Technical" (82 pts · Class: Soft-skin · Movement: Wheeled · Quality: d6 · Transport: 4)

Support:
- 2x Light mortar salvo (54 pts · Tech level: 1)
- 1x Medium mortar salvo (56 pts · Tech level: 1)
- 2x Infantry unit "Neighbours" (78 pts · Figures: 8 · Quality: d6 · Reinforcement)

Legal: 475 of 500 points
Facts: Initiative: d6 · Supply: Normal · The Grid: no · Air control: Low
Notes: Weapons and traits are left out: add them as extras from the book.
Settings: Points: 500
Rules: Tomorrow's War Balance Project, version 1
"""  # noqa: E501


def published(key, **changes):
    rules = bundled("tomorrows-war").catalogue.model_dump() | {"key": key, **changes}
    store.publish(ruleset := store.create_draft(files.checked(rules)), public=True)
    return ruleset


def exported(ruleset, **settings):
    roster = listfile.parse(army("leader", **settings), Limits())
    return text.write(pinned(roster, ruleset), text.STYLES["txt"]).encode()


def test_a_text_from_the_first_release_reads_back_whole(db):
    evaluated = open_any(FROM_RELEASE_0_1.encode(), HOST)

    again = text.write(evaluated, text.STYLES["txt"])
    # The headline's tech level has become a setting.
    same = FROM_RELEASE_0_1.replace("Points: 500", "Points: 500 · Tech level: 1").strip()
    assert again == f"{same} ({evaluated.ruleset.digest[:8]})\n"


def test_two_rule_sets_with_one_title_are_told_apart(db):
    twins = [published(key, name="Club rules", credits=key) for key in ("north", "south")]

    assert [open_any(exported(ruleset), HOST).ruleset for ruleset in twins] == twins


def test_a_text_finds_its_rules_under_another_title_but_not_other_rules_under_its_own(db):
    ruleset = published("north", name="Club rules", credits="North")
    data = exported(ruleset)

    assert open_any(data.replace(b"Club rules", b"Their name"), HOST).ruleset == ruleset
    with pytest.raises(Refused, match="not the rules in use"):
        open_any(data.replace(ruleset.digest[:8].encode(), b"00000000"), HOST)


@pytest.mark.parametrize("label", ["Scarce (not valid)", "Low · very"])
def test_a_choice_reads_back_whatever_it_is_called(db, label):
    options = [option.model_dump() for option in bundled("tomorrows-war").catalogue.options]
    supply = next(option for option in options if option["key"] == "supply")
    supply["choices"] = [("poor", label), *supply["choices"][1:]]
    settings = {"points": 500, "tech_level": 2, "supply": "poor"}

    data = exported(published("north", options=options), **settings)

    assert open_any(data, HOST).roster.settings == settings


@pytest.mark.parametrize("style", text.STYLES)
def test_weapons_armour_and_morale_read_back(db, style):
    rifle = pick("weapon", 2, name="Rifle", firepower="+1D", cost=1, per="figure", effect="A · b")
    kit = (rifle, pick("body-armour", name="Light", cost=2), pick("attribute", name="X", cost=0))
    squad = pick("infantry", 3, *kit, morale="d10", morale_cost=7, morale_per="unit")
    before = pinned(listfile.parse(army(squad), Limits()), newest("tomorrows-war"))
    after = open_any(text.write(before, text.STYLES[style]).encode(), HOST)

    assert after.verdict.total == before.verdict.total
    assert [c.profile for c in after.evaluation.cards()] == [
        c.profile for c in before.evaluation.cards()
    ]

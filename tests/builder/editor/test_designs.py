"""A design means the same in every list that it is added to."""

from builder.lists.models import Design
from tests.support.cast import counts, now
from tests.support.lists import army, document, pick

SQUAD = {**pick("infantry", 1, pick("extra", name="Railgun", cost=8), name="Rifles"), "id": "s"}


def errors(fleet_list):
    return {problem.code for problem in now(fleet_list).verdict.errors}


def reuse(owner, source, target):
    owner.edit(owner.start(source), op="save-design", id="s")
    target = owner.start(target)
    owner.edit(target, op="add-design", design=owner.user.designs.get().pk)
    return target


def test_an_extra_keeps_the_tech_level_of_the_army_that_it_was_saved_from(owner):
    assert "tech-level" in errors(reuse(owner, army(SQUAD, tech_level=3), army(tech_level=1)))


def test_a_salvo_keeps_its_price_in_an_army_of_a_higher_level(owner):
    source = army({**pick("salvo/light-mortar"), "id": "s"}, tech_level=1)
    target = reuse(owner, source, army(tech_level=3))
    assert now(target).verdict.lines[0].cost == now(owner.start(source)).verdict.lines[0].cost


def test_a_squadron_keeps_its_allegiance(owner):
    figures = {"jump": 3, "attack": 4, "bombardment": 2, "defence": 6, "tech_level": 14}
    squadron = {**pick("squadron", type="battle", **figures), "id": "s"}
    source = document("vargr", squadron, faction="domain-of-deneb")
    target = reuse(owner, source, document("vargr", faction="irrgh-manifest"))
    assert "(Domain of Deneb) cannot join" in now(target).verdict.errors[0].message


def test_a_line_used_before_keeps_its_tech_level(owner):
    owner.start(army(SQUAD, tech_level=3))
    target = owner.start(army({**pick("leader"), "id": "l"}, tech_level=1))
    owner.edit(target, op="add-again", id="l", name="Railgun")
    assert "tech-level" in errors(target)


def test_a_design_holds_the_defaults_that_other_rules_might_change(owner):
    reuse(owner, army(SQUAD), army())
    assert owner.user.designs.get().selection.options["quality"] == "d8"


def test_a_design_stacks_with_the_unit_that_it_was_saved_from(owner):
    plain = army({**pick("infantry", name="Rifles", figures=6), "id": "s"})
    assert counts(reuse(owner, plain, plain)) == [("infantry", 2)]


def test_a_wrong_value_stays_wrong_in_a_design(owner):
    source = army({**pick("infantry", figures=99), "id": "s"})
    assert "invalid-option" in errors(reuse(owner, source, army()))


def test_a_design_without_its_defaults_takes_those_of_the_list(owner):
    saved = Design.objects.create(
        owner=owner.user, game="tomorrows-war", name="Old", document=SQUAD
    )
    target = owner.start(army(tech_level=2))
    owner.edit(target, op="add-design", design=saved.pk)
    assert counts(target) == [("infantry", 1)]
    assert "tech-level" not in errors(target)

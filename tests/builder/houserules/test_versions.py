"""What members and organisers are told of a club's versions."""

import importlib

import pytest
from django.apps import apps

from builder.games.services import newer
from builder.houserules.models import Origin
from builder.houserules.services import drafts, imports, uploads
from builder.houserules.services.differences import differences
from rules import files
from rules.engine.limits import Refused
from rules.models import RuleSet
from tests.support.cast import text_of
from tests.support.datafiles import data
from tests.support.lists import bundled


def sentences(draft):
    found = differences(bundled(draft.ruleset.game.key).catalogue, draft.catalogue)
    return [(change.subject, change.text) for change in found]


def revise(draft, version):
    """Point `draft` at a new draft, made from that version."""
    source = RuleSet.objects.get(key=draft.ruleset.key, version=version)
    draft.ruleset = drafts.revise(draft.member, source)
    draft.url = f"/clubs/{draft.member.club_id}/rules/{draft.ruleset.pk}/"


def changes_page(ruleset):
    return f"/rules/{ruleset.key}/{ruleset.version}/changes/"


def test_each_kind_of_change_is_put_in_words(war):
    assert sentences(war) == []
    war.save("entries/dropship/", {"cost": 175})
    war.save("new/?like=cram", {"name": "Our C-RAM"})
    war.save("entries/air/light-pgm/", {"delete": ""})
    war.save("ban/", {"entries": ["salvo/missile"]})
    war.save("constraints/support-share/", {"denominator": 4, "row.severity": "warning"})
    war.save("constraints/needs-leader/", {"delete": ""})
    war.save("prices/grid/", {"amount": 60})
    war.save("rates/air-control/", {"rate-0.points": 7})
    war.save("settings/supply_adjustment/", {"default": -3, "fixed": "on"})
    assert sentences(war) == [
        ("Strategic dropship", "Price is now 175 (was 100)."),
        ("Our C-RAM", "Added to Defences."),
        ("Light PGM strike", "Removed."),
        ("The support share", "Breaking it now gives a warning (was an error)."),
        (
            "The support share",
            "At least 1/4 of the points spent must go to the Support section. "
            "Before: At least 1/3 of the points spent must go to the Support section.",
        ),
        ("Banned: Missile salvo", "A list with Missile salvo gets an error."),
        ("A leader", "Removed."),
        ("The whole list: The Grid", "The Grid adds 60 points. Before: The Grid adds 100 points."),
        ("Air control", "The price for Low is now 7 (was 0)."),
        ("Supply adjustment", "Default is now -3 (was not set)."),
        ("Supply adjustment", "Players can no longer change it."),
    ]


@pytest.mark.sqlite
def test_a_ships_changes_name_only_what_differs(acta):
    gun = acta.catalogue.entry["narn/gquan"].weapons[0]
    acta.save("entries/narn/gquan/", {"level": "war", "weapons.0.range": 99})
    level, weapon = (text for _, text in sentences(acta))
    assert level == "Level is now War (was Battle)."
    assert weapon.startswith(f"The weapon {gun.name} now has range 99, ")
    assert f"(was range {gun.range}, " in weapon


def test_a_member_is_told_of_each_version_until_they_read_it(war, owner, clubmate, outsider):
    war.save("prices/grid/", {"amount": 60})
    assert "has published" not in clubmate.read("/lists/")
    war.save("publish/")
    first = war.ruleset
    for page in ("/lists/", f"/clubs/{war.member.club_id}/"):
        assert "Test club has published Club rules, version 1" in clubmate.read(page)
        assert "has published" not in owner.read(page)
    assert "adds 60 points" in clubmate.read(changes_page(first))
    assert "has published" not in clubmate.read("/lists/")
    assert outsider.get(changes_page(first)).status_code == 404

    revise(war, 1)
    war.save("entries/dropship/", {"cost": 175})
    assert clubmate.get(changes_page(war.ruleset)).status_code == 404
    war.save("publish/")
    clubmate.read(changes_page(first))
    assert "has published Club rules, version 2" in clubmate.read("/lists/")
    since, in_all = clubmate.read(changes_page(war.ruleset)).split("All changes to Tomorrow")
    assert ("is now 175" in since, "adds 60" in since) == (True, False)
    assert ("is now 175" in in_all, "adds 60" in in_all) == (True, True)


def test_a_draft_from_an_older_version_warns_of_what_it_would_drop(war):
    war.save("publish/")
    revise(war, 1)
    war.save("prices/grid/", {"amount": 60})
    war.save("entries/dropship/", {"cost": 175})
    assert "would drop" not in war.person.read(war.url + "publish/")
    war.save("publish/")
    revise(war, 1)
    assert "would drop 2 later changes" in war.person.read(war.url)
    war.save("prices/grid/", {"amount": 60})
    dropped = war.person.get(war.url + "publish/").context["overtaken"].changes
    assert [change.text for change in dropped] == ["Price is now 175 (was 100)."]


def test_rules_from_an_earlier_release_find_their_base(war):
    Origin.objects.all().delete()
    migration = importlib.import_module("builder.houserules.migrations.0002_origins")
    migration.find_bases(apps, None)
    assert Origin.objects.get(ruleset=war.ruleset).base.key == "tomorrows-war"


def test_no_two_rule_sets_of_a_club_have_one_name(war, member):
    source = RuleSet.objects.filter(key="gothic").first()
    for name in ("club  RULES", source.name):
        with pytest.raises(Refused, match="is called"):
            drafts.copy(member, source, name)
        with pytest.raises(Refused, match="is called"):
            uploads.upload(member, data(), name)
    assert "is called" in war.refusal("name/", {"name": source.name})
    war.save("name/", {"name": "Our rules"})
    war.save("publish/")
    revise(war, 1)
    war.save("publish/")


def added(version, credits, key="elsewhere"):
    changed = {"key": key, "version": version, "credits": credits}
    catalogue = bundled("gothic").catalogue.model_copy(update=changed)
    return imports.add({"rules.yaml": files.write(files.checked(catalogue.model_dump()))}, None)[0][
        0
    ]


def test_added_rule_sets_get_distinct_names(db):
    names = [added(1, key, key).name for key in ("one", "two", "three")]
    assert len({*names, bundled("gothic").catalogue.name}) == 4


def test_an_added_older_version_does_not_become_the_newest(visitor):
    added(1, "first")
    second = added(2, "second")
    added(1, "another first")
    assert newer(visitor.viewer, second) is None


def test_older_data_is_not_announced_as_newer(owner, clubmate, member):
    def publish(draft):
        return drafts.publish(member, draft, draft.digest)

    first = publish(*uploads.upload(member, data(20, revision=5)))
    [draft] = uploads.upload(member, data(25, revision=4))
    page = owner.get(f"/clubs/{member.club_id}/rules/{draft.pk}/publish/")
    assert "older than the published version" in text_of(page)
    second = publish(draft)
    assert newer(clubmate.viewer, first) is None
    third = publish(*uploads.upload(member, data(30, revision=10)))
    assert newer(clubmate.viewer, first) == newer(clubmate.viewer, second) == third


def test_removing_asks_first(war):
    assert 'data-confirm="Remove Strategic dropship' in war.person.read(
        war.url + "entries/dropship/"
    )


def test_a_changed_rule_shows_its_new_figure_and_not_its_old_description(acta, clubmate):
    acta.save("constraints/flights-in-contact/", {"damage_per_flight": 5})
    assert "every full 5 points" in acta.person.read(f"{acta.url}constraints/")
    published = drafts.publish(acta.member, acta.ruleset, acta.catalogue.digest)
    page = clubmate.read(f"/rules/{published.key}/{published.version}/")
    assert "every full 5 points" in page
    assert "How many flights can touch" not in page


def test_an_old_description_that_said_more_than_the_figures_is_folded_away(acta, clubmate):
    acta.save("constraints/primus-mass-driver/", {"dice_given_up": 3})
    published = drafts.publish(acta.member, acta.ruleset, acta.catalogue.digest)
    page = clubmate.read(f"/rules/{published.key}/{published.version}/", source="house")
    shown, folded = page.split("What it said before it was changed")
    assert "may give up 3 AD" in shown
    assert ("Ion Cannon" in shown, "Ion Cannon" in folded) == (False, True)

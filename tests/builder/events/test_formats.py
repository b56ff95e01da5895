import pytest

from builder.events.models import Event, Submission
from builder.events.services import events
from builder.events.services.access import event_access
from builder.lists.models import FleetList
from rules.engine.limits import Refused
from tests.support.cast import now
from tests.support.events import add_format, new_event, post

FORM = {"name": "Round", "form-TOTAL_FORMS": 0, "form-INITIAL_FORMS": 0}


def test_only_a_change_of_terms_undoes_an_accept(owner, event, raid, entry):
    def status_after(**form):
        Submission.objects.update(status="accepted")
        post(owner, event, f"formats/{raid.pk}/", **{**FORM, "value.points": 3, **form})
        return Submission.objects.get().status

    assert status_after() == status_after(name="Renamed") == "accepted"
    assert status_after(banned_factions=["narn", "drakh"]) == "submitted"
    assert status_after(banned_factions=["drakh", "narn"]) == "accepted"


@pytest.mark.parametrize(("answer", "points"), [("mine", 5), ("scenario", 3)])
def test_a_scenario_with_other_points_asks_which_to_keep(owner, event, answer, points):
    form = {**FORM, "value.points": 5, "value.scenario": "ambush-attacker"}
    assert "sets points to 3, and you have 5" in post(owner, event, "formats/new/", **form)
    assert not event.formats.exists()
    post(owner, event, "formats/new/", **form, presets=answer)
    saved = event.formats.get()
    assert saved.settings["points"] == points
    assert "Not saved" not in post(owner, event, f"formats/{saved.pk}/", **form)


@pytest.mark.parametrize(
    ("game", "key", "text", "value"),
    [
        ("acta", "fleet", "narn", "narn"),
        ("gothic", "race", "imperial", "imperial"),
        ("tomorrows-war", "grid", "false", False),
    ],
)
def test_a_players_choice_is_locked_by_setting_it(owner, club, game, key, text, value):
    new_event(owner, club, game)
    event = Event.objects.get()
    assert add_format(owner, event, **{f"value_{key}": text}).settings[key] == value
    free = add_format(owner, event, **{f"value_{key}": ""})
    assert key not in free.settings
    shown = owner.get(f"/events/{event.pk}/formats/{free.pk}/").context["personal"]
    assert {field.value for field in shown} == {None}


def test_a_new_list_is_offered_fleets_by_name_and_none_that_is_banned(owner, clubmate, event):
    one = add_format(owner, event, banned_factions=["shadows"])
    clubmate.post(f"/events/{event.pk}/formats/{one.pk}/build/")
    built = FleetList.objects.get()
    offered = dict(now(built).evaluation.fields(None)[0].choices)
    assert ("narn" in offered, "shadows" in offered) == (True, False)
    remedy = now(built).verdict.errors[0].remedy
    assert ("Narn Regime" in remedy, "Shadows" in remedy) == (True, False)


def test_a_limit_that_nothing_could_meet_is_named_as_the_page_names_it(owner, event):
    form = {**FORM, "form-TOTAL_FORMS": 1, "form-0-minimum": 5, "form-0-maximum": 2}
    assert "at least 5 and at most 2" in post(owner, event, "formats/new/", **form)
    access, extras = event_access(owner.user, event.pk), {"quotas": [{"minimum": 5, "maximum": 2}]}
    with pytest.raises(Refused, match=r"^Limit on numbers 1: the minimum is more"):
        events.save_format(access, None, name="Round", values={}, extras=extras)

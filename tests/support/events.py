"""Running an event through its pages."""

import csv
import io
from datetime import UTC, datetime

from tests.support.cast import newest, text_of

PAST = datetime(2020, 1, 1, tzinfo=UTC)


def new_event(owner, club, game="acta", deadline="2999-06-18T09:00"):
    form = {"name": "Summer Open", "deadline": deadline, "time_zone": "Europe/London"}
    return owner.post(f"/clubs/{club.pk}/events/new/", {**form, "ruleset": newest(game).pk})


def add_format(owner, event, *quotas, **form):
    form = {key.replace("value_", "value."): value for key, value in form.items()}
    form |= {"name": "Round", "form-TOTAL_FORMS": len(quotas), "form-INITIAL_FORMS": 0}
    form |= {f"form-{n}-{key}": v for n, quota in enumerate(quotas) for key, v in quota.items()}
    assert owner.post(f"/events/{event.pk}/formats/new/", form).status_code == 302
    return event.formats.last()


def submit(person, event_format, fleet_list):
    url = f"/events/{event_format.event_id}/formats/{event_format.pk}/submit/"
    return text_of(person.post(url, {"list": fleet_list.pk}, follow=True))


def table(owner, event):
    return list(
        csv.DictReader(
            io.StringIO(owner.get(f"/events/{event.pk}/lists.csv").content.decode("utf-8-sig"))
        )
    )


def post(person, event, path, **form):
    """The page that follows."""
    return text_of(person.post(f"/events/{event.pk}/{path}", form, follow=True))


def change(owner, event, **form):
    form = {
        "name": "Summer Open",
        "starts_at": "2999-06-19T10:00",
        "time_zone": "Europe/London",
        **form,
    }
    page = post(owner, event, "change/", **form)
    event.refresh_from_db()
    return page


def states(event):
    return {str(player): player.state for player in event.players.all()}

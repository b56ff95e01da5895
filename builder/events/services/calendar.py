"""An event as an iCalendar file."""

from datetime import UTC, datetime

import icalendar
from django.utils import timezone

from builder.events.models import Event


def calendar_file(event: Event, address: str) -> bytes:
    """The event if it has a date, and the deadline if it has lists or no date."""
    calendar = icalendar.Calendar()
    calendar.add("prodid", "-//Battleline//Events//EN")
    calendar.add("version", "2.0")
    if event.starts_at:
        entry = _entry(event.pk, event.name, event.starts_at, address)
        if event.ends_at:
            entry.add("dtend", event.ends_at.astimezone(UTC))
        if event.place:
            entry.add("location", event.place)
        entry.add("description", f"{event.details}\n\n{address}".strip())
        calendar.add_component(entry)
    if event.starts_at is None or (event.deadline != event.starts_at and event.formats.exists()):
        due = _entry(f"{event.pk}-lists", f"Lists are due: {event.name}", event.deadline, address)
        calendar.add_component(due)
    return bytes(calendar.to_ical())


def _entry(key: str, summary: str, start: datetime, address: str) -> icalendar.Event:
    """Its id never changes, so a calendar that is given the file again updates the entry."""
    entry = icalendar.Event()
    entry.add("uid", f"{key}@battleline")
    entry.add("dtstamp", timezone.now())
    entry.add("summary", summary)
    entry.add("dtstart", start.astimezone(UTC))
    entry.add("url", address)
    return entry

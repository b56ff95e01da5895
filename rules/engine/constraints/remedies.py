"""Remedies that name only the settings which an event's format leaves to the player."""

from collections.abc import Iterable

from rules.engine.force import Force
from rules.engine.verdict import ASK_ORGANISER


def any_locked(force: Force, settings: Iterable[str]) -> bool:
    """Whether a row's own remedy must give way: it is free text, and may name any of these."""
    return not force.locked.keys().isdisjoint(settings)


def setting_changes(force: Force, settings: Iterable[str]) -> list[str]:
    free = (force.catalogue.settings[key] for key in settings if key not in force.locked)
    return [f"change the list's {option.label.lower()}" for option in free]


def either(ways: list[str]) -> str:
    text = ", or ".join(ways)
    return f"{text[0].upper()}{text[1:]}." if ways else ASK_ORGANISER

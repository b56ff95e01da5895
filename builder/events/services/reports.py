"""An event in words, and as downloads for its organiser."""

from builder.core.spreadsheets import write_csv
from builder.events.models import Format
from builder.events.services.access import EventAccess
from builder.events.services.events import blank
from builder.events.services.statuses import statuses
from rules import store
from rules.engine.restrictions import Extras
from rules.engine.text import listed

COLUMNS = (
    "Player",
    "Format",
    "Status",
    "Submitted",
    "Legal",
    "Problems",
    "List",
    "Settings",
    "Spent",
    "Limit",
    "Player-priced points",
    "Terms",
    "Note",
    "Late",
    "Changed after the reveal",
    "Club or team",
    "Checked in",
)


def terms(event_format: Format) -> list[str]:
    """What the format locks and restricts."""
    event, extras = event_format.event, Extras.model_validate(event_format.extras)
    found = [
        field.label
        if field.value is True
        else f"{field.label}: {dict(field.choices).get(field.value, field.value)}"
        for field in blank(event, event_format.settings).evaluation.fields(None)
        if field.key in event_format.settings
        and field.value is not None
        and field.value is not False
    ]
    # The names of all that a large game has take long to find.
    named = extras.banned_factions or extras.banned_entries or extras.quotas
    facets = store.evaluator(event.ruleset).reference.facets if named else {}
    banned = [facets["factions"][key] for key in extras.banned_factions]
    banned += [facets["entries"][key] for key in extras.banned_entries]
    if banned:
        found.append(f"No {listed(banned, 'or')}")
    if extras.entered_service_by is not None:
        found.append(f"In service by {extras.entered_service_by}")
    return [*found, *(quota.in_words(facets["kinds"]) for quota in extras.quotas)]


def table(access: EventAccess) -> bytes:
    """A CSV with a row for each player and format. Hidden lists give their verdicts only."""
    access.require_organiser()
    rows: list[tuple[object, ...]] = [COLUMNS]
    for one in statuses(access):
        row: tuple[object, ...] = (str(one.player), one.format.name, "missing")
        if one.submission:
            when, legal = (
                access.event.local(one.submission.submitted_at),
                "unchecked" if one.unchecked else "yes" if one.legal else "no",
            )
            reasons = (*one.reasons, *["Prices are missing."] * one.prices_missing)
            row = (*row[:2], one.submission.status, when, legal, " ".join(reasons))
        if one.evaluated and (verdict := one.verdict):
            row += (one.evaluated.title, verdict.headline, verdict.spent, verdict.limit)
            row += (verdict.player_priced, "; ".join(verdict.terms), one.note)
        row += ("",) * (COLUMNS.index("Late") - len(row))
        sent = one.submission
        row += (_yes(sent.late), _yes(sent.after_reveal)) if sent else ("", "")
        rows.append((*row, one.player.team, _yes(one.player.checked_in_at)))
    if len(rows) == 1:  # An event without formats still has players.
        gap = ("",) * (len(COLUMNS) - 3)
        players = access.event.players.taking_part().select_related("user")
        rows += [(str(one), *gap, one.team, _yes(one.checked_in_at)) for one in players]
    return write_csv(rows)


def _yes(value: object) -> str:
    return "yes" if value else "no"

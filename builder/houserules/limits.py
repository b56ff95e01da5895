"""The simple limits that an organiser can add to any rule set, and the constraint for each."""

from dataclasses import dataclass, field
from typing import Any, Literal

from builder.houserules.services import changes, no_effect
from rules.engine import wording
from rules.engine.catalogue import Catalogue, Condition, Constraint, Match
from rules.engine.checks import checked_rule
from rules.engine.constraints.requirements import has_limit, is_packed
from rules.engine.limits import Refused
from rules.engine.roster import Roster
from rules.games import evaluator_for

Kind = Literal["at-least", "at-most", "share-at-least", "share-at-most", "requires", "excludes"]
TITLES: dict[Kind, str] = {
    "at-least": "At least",
    "at-most": "At most",
    "share-at-least": "At least a share of the points",
    "share-at-most": "At most a share of the points",
    "requires": "Requires",
    "excludes": "Excludes",
}
#: The smallest and largest number that each kind takes.
RANGES: dict[Kind, tuple[int, int]] = {
    "at-least": (1, 1_000),
    "at-most": (0, 1_000),
    "share-at-least": (1, 100),
    "share-at-most": (0, 99),
    "requires": (1, 1_000),
}
#: For each kind with a second set of entries, the parameter that holds it.
OTHERS: dict[Kind, str] = {"requires": "needs", "excludes": "other"}
#: The kind of constraint that checks each, and the parameter for its number.
CONSTRAINTS: dict[Kind, tuple[str, str]] = {
    "at-least": ("count", "minimum"),
    "at-most": ("count", "maximum"),
    "share-at-least": ("points-share", "minimum"),
    "share-at-most": ("points-share", "maximum"),
    "requires": ("requires", "minimum"),
    "excludes": ("excludes", ""),
}


@dataclass(frozen=True)
class Limit:
    kind: Kind
    match: Match
    #: A count or a percentage. For "requires", how many are required, if not one.
    number: int | None = None
    #: What is required or excluded.
    other: Match | None = None
    when: Condition = field(default_factory=dict)


def kinds_for(catalogue: Catalogue) -> list[Kind]:
    """The kinds of limit that the game can check."""
    shares = {"share-at-most": has_limit(catalogue)}
    shares["share-at-least"] = has_limit(catalogue) and not is_packed(catalogue)
    return [kind for kind in TITLES if shares.get(kind, True)]


def constraint_for(limit: Limit, catalogue: Catalogue) -> Constraint:
    """The row for a limit. Refused if it could not be checked, or could never be broken."""
    kind, params = CONSTRAINTS[limit.kind][0], _params(limit, catalogue)
    title = TITLES[limit.kind]
    row = Constraint(key="limit", kind=kind, name=title, params=params)
    try:
        checked_rule(row, catalogue)
    except Refused as error:
        cause = str(error).removeprefix(f"The rule “{title}”: ")
        raise Refused(wording.capital(cause)) from None
    _refuse_idle(limit, catalogue)
    name = name_for(limit, catalogue)[:200]
    own = {
        "key": changes.free_key(name, {other.key for other in catalogue.constraints}),
        "code": f"limit-{limit.kind}",
        "name": name,
        "when": limit.when or _factions_that_can(limit, catalogue),
    }
    return _unless_repeated(row.model_copy(update=own), catalogue)


def _params(limit: Limit, catalogue: Catalogue) -> dict[str, Any]:
    matches = {"match": limit.match}
    if limit.kind in OTHERS:
        if limit.other is None or Match() in (limit.match, limit.other):
            raise Refused(f"Say which units, and which others they {limit.kind[:-1]}.")
        matches[OTHERS[limit.kind]] = limit.other
    for match in matches.values():
        for reason in no_effect.in_match(catalogue, match):
            raise Refused(reason)
    params: dict[str, Any] = {
        name: match.model_dump(mode="json", exclude_defaults=True)
        for name, match in matches.items()
    }
    if limit.kind in RANGES:
        low, high = RANGES[limit.kind]
        number = 1 if limit.number is None and limit.kind == "requires" else limit.number
        if number is None or not low <= number <= high:
            raise Refused(f"The number must be from {low} to {high:,}.")
        params[CONSTRAINTS[limit.kind][1]] = number
    return params


def _refuse_idle(limit: Limit, catalogue: Catalogue) -> None:
    if limit.other is None:
        return
    ours, theirs = (
        {entry.key for entry in catalogue.entries if match.covers(entry)}
        for match in (limit.match, limit.other)
    )
    if limit.kind == "excludes" and len(ours | theirs) == 1:
        raise Refused("A unit cannot exclude itself. To allow only one, use “At most”.")
    met = ours <= theirs and not limit.other.options and (limit.number or 1) == 1
    if limit.kind == "requires" and met:
        raise Refused("Each of these units is itself one of those that it would require.")


def name_for(limit: Limit, catalogue: Catalogue) -> str:
    """It has no figure, so that it stays true if the figure is changed."""
    what = wording.matched(limit.match, catalogue)
    if limit.kind in OTHERS:
        return f"What goes with {what}"
    return f"Points spent on {what}" if limit.kind.startswith("share") else f"Limit on {what}"


def _factions_that_can(limit: Limit, catalogue: Catalogue) -> Condition:
    """A minimum binds only the factions that can field it, or the rest could never be legal."""
    if not limit.kind.endswith("least"):
        return {}
    evaluator = evaluator_for(catalogue)
    for key, setting in catalogue.faction_settings.items():
        able = []
        for faction, _ in setting.choices:
            blank = evaluator.evaluate(Roster(catalogue.game.key, settings={key: faction}))
            if any(
                limit.match.covers(catalogue.entry[offer.entry])
                for offer in blank.unmarked_offers()
            ):
                able.append(faction)
        if 0 < len(able) < len(setting.choices):
            return {key: tuple(able)}
    return {}


def _unless_repeated(row: Constraint, catalogue: Catalogue) -> Constraint:
    for other in catalogue.constraints:
        same = (other.kind, other.params, other.when) == (row.kind, row.params, row.when)
        if same and not other.unless:
            raise Refused(f"There is such a limit already: “{other.name}”.")
    return row

"""The limits of a game of one's own, kept true as its units and factions change."""

from builder.houserules.limits import CONSTRAINTS, OTHERS, Limit, name_for
from builder.houserules.services import changes, own_games
from builder.houserules.services.own_games import FACTION
from rules.engine.catalogue import Catalogue, Condition, Constraint, Match

PLAIN_PARTS = {"entries", "kinds", "traits", "factions"}


def limits_of(row: Constraint) -> list[Limit]:
    """The limits that say all that the row checks. Empty if it is no simple limit."""
    params = row.params
    matches = {n: Match(**params[n]) for n in ("match", *OTHERS.values()) if params.get(n)}
    parts = {part for match in matches.values() for part in match.model_dump(exclude_defaults=True)}
    if row.unless or row.when.keys() - {FACTION} or parts - PLAIN_PARTS or params.get("but"):
        return []
    match = matches.get("match", Match())
    if row.kind == "ban":
        return [Limit("at-most", match, 0, when=row.when)]
    found = []
    for kind, (checked_by, figure) in CONSTRAINTS.items():
        number = params.get(figure, 1 if kind == "requires" else None)
        stated = number is not None and (number or kind.endswith("most"))
        if checked_by == row.kind and (stated or kind == "excludes"):
            found.append(Limit(kind, match, number, matches.get(OTHERS.get(kind, "")), row.when))
    return found


def usual_scope(limit: Limit, catalogue: Catalogue, *, mixed: bool) -> Condition:
    """A minimum binds only the factions that can field it, or the rest could never be legal."""
    if mixed or not limit.kind.endswith("least"):
        return {}
    able = fielded_by(limit.match, catalogue)
    some = tuple(key for key in catalogue.faction if key in able)
    return {FACTION: some} if "" not in able and 0 < len(some) < len(catalogue.factions) else {}


def fielded_by(match: Match, catalogue: Catalogue) -> set[str]:
    """The factions of the matching units. An empty key stands for those with none."""
    return {entry.faction for entry in catalogue.covered(match)}


def refreshed(before: Catalogue, after: Catalogue, *, mixed: bool) -> Catalogue:
    """Each limit's name and scope follow the change, unless its owner chose them.

    A unit's own limits go with it.
    """
    was_mixed, rows = own_games.basics_of(before).mixed, []
    for row in after.constraints:
        update: dict[str, object] = {}
        if len(limits := limits_of(row)) == 1:
            if _is_about_removed_units(limits[0], after):
                continue
            if row.when == usual_scope(limits[0], before, mixed=was_mixed):
                update["when"] = usual_scope(limits[0], after, mixed=mixed)
            applies = any(after.covered(limits[0].match))
            if applies and row.name == name_for(limits[0], before)[:200]:
                update["name"] = name_for(limits[0], after)[:200]
        rows.append(row.model_copy(update=update))
    changed = changes.with_parts(after, constraints=tuple(rows))
    return own_games.with_factions(changed, after.factions, mixed=mixed)


def _is_about_removed_units(limit: Limit, catalogue: Catalogue) -> bool:
    """A requirement that can no longer be met is not one of these: its owner must decide."""
    sides = (limit.match, limit.other if limit.kind == "excludes" else None)
    return any(side and side.entries and not any(catalogue.covered(side)) for side in sides)

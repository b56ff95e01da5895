"""Finds the changes to a draft that no list would notice, each with the reason to give."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache, partial

from builder.houserules.services import changes
from rules.engine import values
from rules.engine.catalogue import Catalogue, Entry, Match, Weapon
from rules.engine.constraints.bans import Ban
from rules.engine.constraints.points import Points
from rules.engine.evaluator import CatalogueEvaluator
from rules.engine.limits import Refused
from rules.engine.roster import Roster, Value
from rules.engine.rule import KINDS, Rule, build, matches_in
from rules.games import evaluator_for

#: The reference shows these for every game.
ALWAYS_SHOWN = ("key", "name", "kind", "faction", "variant_of", "confidence", "note")
#: One value of these may matter where another does not, so every entry is tried.
BY_VALUE = ("tags", "min_cost")
PRICES = ("cost", "min_cost")


def uses_points(catalogue: Catalogue) -> bool:
    return any(issubclass(KINDS[row.kind], Points) for row in catalogue.constraints)


def used_fields(catalogue: Catalogue) -> list[str]:
    """The fields of an entry that are worth offering: those that the game's entries fill in."""
    used = {
        name
        for name, info in Entry.model_fields.items()
        if any(getattr(entry, name) != info.default for entry in catalogue.entries)
    }
    used |= {"stats"} if catalogue.stats_of("entry") else set()
    used |= {"weapons"} if catalogue.stats_of("weapon") else set()
    used = used | {"cost"} if uses_points(catalogue) else used - {*PRICES}
    return [name for name in Entry.model_fields if name in used]


def weapon_fields(catalogue: Catalogue) -> list[str]:
    """Likewise for a weapon."""
    weapons = [weapon for entry in catalogue.entries for weapon in entry.weapons]
    return [
        name
        for name, info in Weapon.model_fields.items()
        if name in ("name", "stats", "traits")
        or any(getattr(weapon, name) != info.default for weapon in weapons)
    ]


def in_entries(
    after: Catalogue, before: Mapping[str, Entry | None]
) -> Iterator[tuple[str, str, str]]:
    """(Entry, field, reason). `before` has each changed entry as it was, or None if it is new.

    Each game's code decides which figures it reads, so this tries it: one field at a time is put
    back, and a list of just that entry is evaluated both ways.
    """
    now = evaluator_for(after)
    seen = cache(partial(_appearance, now))
    names = [name for name in Entry.model_fields if name not in (*ALWAYS_SHOWN, "stats")]
    for name in (*names, *(f"stats.{key}" for key in after.stats_of("entry"))):
        put_back = (_put_back(after.entry[key], name, was) for key, was in before.items())
        undone = [entry for entry in put_back if entry != after.entry[entry.key]]
        if not undone:
            continue
        try:
            then = evaluator_for(changes.put_entries(after, undone))
        except Refused:
            continue  # The rules do not hold together without this change, so it matters.
        kinds_that_show_it = set()
        for entry in undone:
            if entry.kind in kinds_that_show_it:
                continue
            if _appearance(then, entry.key) == seen(entry.key):
                yield entry.key, name, _reason(now, entry, name)
            elif name not in BY_VALUE:
                kinds_that_show_it.add(entry.kind)
    for key, was in before.items():
        if was is None and _lacks_price(after, after.entry[key]):
            reason = "It would cost nothing. Give it a price, or make it a copy of a priced unit."
            yield key, "cost", reason


def _put_back(entry: Entry, name: str, was: Entry | None) -> Entry:
    """The entry with one field as it was, or one stat, which is named as in `stats.hull`."""
    field, _, stat = name.partition(".")
    old = getattr(was, field) if was else Entry.model_fields[field].default
    if stat:
        others = {key: value for key, value in entry.stats.items() if key != stat}
        old = {**others, stat: old[stat]} if stat in old else others
    return entry.model_copy(update={field: old})


def _appearance(evaluator: CatalogueEvaluator, key: str) -> object:
    """All that the entry does to a list of its own, and the rules that pick it out."""
    catalogue, found = evaluator.catalogue, list[object]()
    entry = catalogue.entry[key]
    switches: dict[str, Value] = {
        k: True for k, o in catalogue.settings.items() if o.type == "bool"
    }
    options = catalogue.options_of[key].items()
    unusual: dict[str, Value] = {
        k: o.choices[-1][0] for k, o in options if o.type == "choice" and o.choices
    }
    for settings, chosen in (({}, {}), (switches, unusual)):
        blank = Roster(catalogue.game.key, settings=settings)
        start = evaluator.evaluate(blank).force.starting(entry)
        selection = replace(start, id="trial", options={**start.options, **chosen})
        evaluation = evaluator.evaluate(replace(blank, selections=(selection,)))
        found += [evaluation.verdict, list(evaluation.cards()), evaluation.profile("trial")]
        found += [evaluation.fields("trial"), evaluation.logic.offer_group(entry)]
    if uses_points(catalogue) and (catalogue.options_of[key] or evaluation.offers("trial")):
        found.append(entry.min_cost)  # Other choices may bring the price down to it.
    matches = [match for rule in evaluator.rules for match in matches_in(rule)]
    return found, [match.covers(entry) for match in matches], catalogue.prices_of[key]


def _reason(evaluator: CatalogueEvaluator, entry: Entry, name: str) -> str:
    if name in PRICES and not uses_points(evaluator.catalogue):
        instead = " Change its level instead." if entry.level else ""
        budget = evaluator.budget.row.name
        return (
            f"A price would not count: this game's lists go by “{budget}”, not by prices.{instead}"
        )
    if name == "tags":
        return "No rule, price or option looks for this tag, so it would change nothing."
    return "No verdict, price or card of this game depends on this, so it would change nothing."


def _lacks_price(catalogue: Catalogue, entry: Entry) -> bool:
    """Whether others of its kind have prices that name them, and it has no price at all."""
    alike = (other.key for other in catalogue.entries if other.kind == entry.kind)
    priced = entry.cost or entry.min_cost or catalogue.prices_of[entry.key]
    return uses_points(catalogue) and not priced and any(map(catalogue.prices_of.get, alike))


def in_rule(catalogue: Catalogue, before: Rule, after: Rule) -> Iterator[str]:
    """A misspelt word makes a rule catch nothing. Only what the change brings in is looked at."""
    known = list(matches_in(before))
    for match in matches_in(after):
        if match not in known:
            yield from in_match(catalogue, match)
    setting = getattr(after, "setting", "")
    if setting != getattr(before, "setting", "") and setting not in ("", *catalogue.settings):
        yield f"There is no setting “{setting}”."
    options = {option.key for option in catalogue.options if option.match}
    for key in sorted(_options_in(after) - _options_in(before) - options):
        yield f"There is no option “{key}”."


def _options_in(rule: Rule) -> set[str]:
    return {getattr(rule, "option", ""), *getattr(rule, "options", ())}


def in_match(catalogue: Catalogue, match: Match) -> Iterator[str]:
    for part, noun in (("tags", "tag"), ("traits", "trait")):
        had = {word for entry in catalogue.entries for word in getattr(entry, part)}
        yield from (f"No unit has the {noun} “{w}”." for w in getattr(match, part) if w not in had)
    covered = list(catalogue.covered(match))
    if not covered:
        yield "No unit meets all that is ticked and typed here, so it would apply to nothing."
    for key, accepted in match.options.items():
        options = [o for entry in covered if (o := catalogue.options_of[entry.key].get(key))]
        if not options:
            yield f"None of these units has the option “{key}”."
            continue
        for value in accepted:
            if value is not None and not any(values.accepts(o, value) for o in options):
                yield f"{options[0].label} cannot be “{value}”."


def banned_already(catalogue: Catalogue, match: Match) -> list[str]:
    """The names of the match's factions and entries that no list may have as it is."""
    rules = (build(row) for row in catalogue.constraints if not (row.when or row.unless))
    bans = [r for r in rules if isinstance(r, Ban) and r.binding and not (r.but or r.match.options)]
    keys = [key for key in match.factions if any(key in ban.whole_factions for ban in bans)]
    entries = (entry for entry in catalogue.entries if entry.key in match.entries)
    keys += [entry.key for entry in entries if any(ban.match.covers(entry) for ban in bans)]
    return [catalogue.name_of(key) for key in keys]

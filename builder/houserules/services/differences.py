"""What one catalogue changes against another, in sentences."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from builder.houserules import cells
from builder.houserules.services import changes
from rules.engine import pricelist, values, wording
from rules.engine.catalogue import (
    Catalogue,
    Constraint,
    Entry,
    Match,
    Option,
    Price,
    Rate,
    Stat,
    Stats,
    Weapon,
)
from rules.engine.constraints.bans import Ban
from rules.engine.rule import build
from rules.engine.text import counted, listed, titled

SEVERITIES = {"error": "an error", "warning": "a warning", "note": "a note"}
LABELS = {"cost": "Price", "min_cost": "Least price", "per_purchase": "Number in one purchase"}
#: An entry's lists, with the word for one item.
ITEMS = {
    "traits": "the trait",
    "tags": "the tag",
    "weapons": "the weapon",
    "craft": "the craft",
    "details": "the figure",
    "abilities": "the ability",
    "presets": "the fixed option",
}


@dataclass(frozen=True)
class Difference:
    topic: str
    key: object
    subject: str = field(compare=False)
    text: str


@dataclass(frozen=True)
class Part:
    """How to word one of a catalogue's tables. Rows are matched by `key`."""

    topic: str
    rows: Callable[[Catalogue], Iterable[Any]]
    key: Callable[[Any], object] = lambda row: row.key
    name: Callable[[Any, Catalogue], str] = lambda row, catalogue: row.name
    added: Callable[[Any, Catalogue], str] = lambda row, catalogue: "Added."
    #: Takes the old row and its catalogue, and then the new.
    changed: Callable[[Any, Catalogue, Any, Catalogue], Iterable[str]] = lambda *_: ["Changed."]


def differences(before: Catalogue, after: Catalogue) -> list[Difference]:
    # A copied entry joins its original's rules and a removed one leaves them, which is no news.
    one_sided = before.entry.keys() ^ after.entry.keys()
    bare_before, bare_after = (changes.unlisted(side, one_sided) for side in (before, after))
    found = []
    for part in PARTS:
        old, new = (_by_key(part, side) for side in (bare_before, bare_after))
        for key, row in _by_key(part, after).items():
            if key not in old:
                texts = [part.added(row, after)]
            elif _content(old[key]) != _content(new[key]):
                texts = list(part.changed(old[key], before, new[key], after)) or ["Changed."]
            else:
                continue
            found += [Difference(part.topic, key, part.name(row, after), text) for text in texts]
        gone = ((key, row) for key, row in old.items() if key not in new)
        found += [Difference(part.topic, k, part.name(row, before), "Removed.") for k, row in gone]
    return found


def _by_key(part: Part, catalogue: Catalogue) -> dict[object, Any]:
    return {part.key(row): row for row in part.rows(catalogue)}


def _content(row: Any) -> object:
    """Without the mark that says who last touched the row."""
    return row.model_dump(mode="json", exclude={"source", "confidence"})


def _figures(old: Mapping[str, str], new: Mapping[str, str]) -> Iterator[str]:
    for label in {**old, **new}:
        was, now = (side.get(label) or "not set" for side in (old, new))
        if was != now:
            yield f"{label} is now {now} (was {was})."


def _entry_name(entry: Entry, catalogue: Catalogue) -> str:
    return (
        f"{entry.name} ({catalogue.faction_name(entry.faction)})" if entry.faction else entry.name
    )


def _entry_added(entry: Entry, catalogue: Catalogue) -> str:
    place = entry.group and f" to {entry.group}"
    level = entry.level and f" at {entry.level} level"
    cost = entry.cost or entry.presets.get("cost")
    base = "base " if entry.cost and catalogue.prices_of[entry.key] else ""
    return f"Added{place}{level}{f', with a {base}price of {cost}' if cost else ''}."


def _entry_changed(old: Entry, before: Catalogue, new: Entry, after: Catalogue) -> Iterator[str]:
    yield from _figures(_entry_figures(old, before), _entry_figures(new, after))
    for name, noun in ITEMS.items():
        had, has = _items(old, name, before), _items(new, name, after)
        if name == "weapons":
            yield from _weapons_changed(old, had, new, has)
        for verb, these, others in (("Gains", has, had), ("Loses", had, has)):
            for item in dict.fromkeys(these):
                if (more := these.count(item) - others.count(item)) > 0:
                    times = f", {more} times" if more > 1 else ""
                    yield f"{verb} {noun} {item}{times}."


def _weapons_changed(old: Entry, had: list[str], new: Entry, has: list[str]) -> Iterator[str]:
    """Each weapon that keeps its name and changes its figures. Brings it up to date in `had`."""
    was, now = (
        {text: weapon.name for weapon, text in zip(entry.weapons, texts, strict=True)}
        for entry, texts in ((old, had), (new, has))
    )
    for text, name in now.items():
        former = next((t for t in had if was.get(t) == name and t not in now), None)
        if former and text not in was:
            had[:] = [text if one == former else one for one in had]
            figures = (t.removeprefix(name)[2:-1] or "no figures" for t in (text, former))
            yield "The weapon {} now has {} (was {}).".format(name, *figures)


def _entry_figures(entry: Entry, catalogue: Catalogue) -> dict[str, str]:
    found = {}
    for name, value in entry.model_dump(exclude={*ITEMS, "key", "confidence", "stats"}).items():
        text = cells.to_text(Entry.model_fields[name].annotation, value)
        if name in ("faction", "variant_of"):
            text = catalogue.name_of(text)
        found[LABELS.get(name, titled(name))] = titled(text) if name in ("level", "kind") else text
    return found | dict(_stats(entry.stats, catalogue.stats_of("entry")))


def _stats(values: Stats, declared: Mapping[str, Stat]) -> list[tuple[str, str]]:
    return [(stat.label, str(values[key])) for key, stat in declared.items() if key in values]


def _items(entry: Entry, name: str, catalogue: Catalogue) -> list[str]:
    match name:
        case "weapons":
            return [_weapon(weapon, catalogue) for weapon in entry.weapons]
        case "craft":
            return [f"{c.flights} × {catalogue.name_of(c.entry)}" for c in entry.craft]
        case "details":
            return [f"{label}: {text}" for label, text in entry.details]
        case "presets":
            options = catalogue.options_of[entry.key]
            return [values.phrase(options[key], value) for key, value in entry.presets.items()]
    return [f"“{item.rstrip('.')}”" for item in getattr(entry, name)]


def _weapon(weapon: Weapon, catalogue: Catalogue) -> str:
    parts = (
        "" if weapon.range is None else f"range {weapon.range}",
        weapon.arc and f"arc {weapon.arc}",
        "" if weapon.dice is None else counted(weapon.dice, "die", "dice"),
        *map(" ".join, _stats(weapon.stats, catalogue.stats_of("weapon"))),
        *weapon.traits,
        "ordnance" if weapon.ordnance else "",
    )
    figures = ", ".join(filter(None, parts))
    return f"{weapon.name} ({figures})" if figures else weapon.name


def _stat_changed(old: Stat, before: Catalogue, new: Stat, after: Catalogue) -> Iterator[str]:
    yield from _figures({"Name": old.label}, {"Name": new.label})
    if old.track != new.track:
        yield f"It {'now has' if new.track else 'no longer has'} tick boxes."


def _banned(row: Constraint, catalogue: Catalogue) -> str:
    """What a ban of plain factions or entries names. Empty for any other row."""
    rule = build(row)
    if not isinstance(rule, Ban) or rule.but or row.when or row.unless:
        return ""
    if rule.match != Match(entries=rule.match.entries) and not rule.whole_factions:
        return ""
    return listed(map(catalogue.name_of, (*rule.match.factions, *rule.match.entries)), "or")


def _rule_sentences(row: Constraint, catalogue: Catalogue) -> list[str]:
    # The severity has a sentence of its own, so it must not also change “must” to “should”.
    rule = build(row.model_copy(update={"severity": "error"}))
    scope = wording.scope(row.when, row.unless, catalogue)
    return [*rule.sentences(catalogue), *filter(None, [scope])]


def _reworded(old: Sequence[str], new: Sequence[str]) -> Iterator[str]:
    now = " ".join(sentence for sentence in new if sentence not in old)
    was = " ".join(sentence for sentence in old if sentence not in new)
    if now:
        yield f"{now} Before: {was}" if was else now
    elif was:
        yield f"This no longer holds: {was}"


def _rule_added(row: Constraint, catalogue: Catalogue) -> str:
    if banned := _banned(row, catalogue):
        return f"A list with {banned} gets {SEVERITIES[row.severity]}."
    mild = "" if row.severity == "error" else f"Breaking it gives {SEVERITIES[row.severity]}."
    return " ".join(filter(None, ("Added.", *_rule_sentences(row, catalogue), mild, row.text)))


def _rule_changed(
    old: Constraint, before: Catalogue, new: Constraint, after: Catalogue
) -> Iterator[str]:
    if old.severity != new.severity:
        yield f"Breaking it now gives {SEVERITIES[new.severity]} (was {SEVERITIES[old.severity]})."
    yield from _figures({"Name": old.name}, {"Name": new.name})
    yield from _reworded(_rule_sentences(old, before), _rule_sentences(new, after))
    if build(old).charts() != build(new).charts():
        yield "Its chart has changed."
    if old.text != new.text:
        yield f"It now reads “{new.text}”" if new.text else "It has lost its description."


def _price_changed(old: Price, before: Catalogue, new: Price, after: Catalogue) -> Iterator[str]:
    yield from _figures({"Name": old.label}, {"Name": new.label})
    yield from _reworded([pricelist.sentence(old, before)], [pricelist.sentence(new, after)])


def _rate_label(rate: Rate, catalogue: Catalogue) -> str:
    return f"The price for {pricelist.choice(rate.table, rate.value, catalogue)}"


def _rate_changed(old: Rate, before: Catalogue, new: Rate, after: Catalogue) -> Iterator[str]:
    return _figures(*({_rate_label(new, after): str(rate.points)} for rate in (old, new)))


def _option_changed(old: Option, before: Catalogue, new: Option, after: Catalogue) -> Iterator[str]:
    yield from _figures(*({"Default": values.label(one, one.default)} for one in (old, new)))
    if old.fixed != new.fixed:
        yield f"Players can {'no longer' if new.fixed else 'now'} change it."


PARTS = (
    Part("Factions", lambda catalogue: catalogue.factions),
    Part(
        "Stats",
        lambda catalogue: catalogue.stats,
        key=lambda stat: (stat.of, stat.key),
        name=lambda stat, catalogue: stat.label,
        changed=_stat_changed,
    ),
    Part(
        "Units",
        lambda catalogue: catalogue.entries,
        name=_entry_name,
        added=_entry_added,
        changed=_entry_changed,
    ),
    Part(
        "Rules", lambda catalogue: catalogue.constraints, added=_rule_added, changed=_rule_changed
    ),
    Part(
        "Prices",
        lambda catalogue: catalogue.prices,
        name=lambda price, catalogue: f"{pricelist.payer(price, catalogue)}: {price.label}",
        added=lambda price, catalogue: f"Added. {pricelist.sentence(price, catalogue)}",
        changed=_price_changed,
    ),
    Part(
        "Prices",
        lambda catalogue: catalogue.rates,
        key=lambda rate: (rate.table, rate.value),
        name=lambda rate, catalogue: pricelist.table_name(rate.table, catalogue),
        added=lambda rate, catalogue: f"{_rate_label(rate, catalogue)} is {rate.points}.",
        changed=_rate_changed,
    ),
    Part(
        "Settings and options",
        lambda catalogue: catalogue.options,
        key=lambda option: (option.key, option.match and option.match.kinds),
        name=lambda option, catalogue: option.label,
        changed=_option_changed,
    ),
    Part("Scenarios", lambda catalogue: catalogue.scenarios),
    Part(
        "Notes",
        lambda catalogue: catalogue.notes,
        key=lambda note: note.text,
        name=lambda note, catalogue: note.topic,
        added=lambda note, catalogue: f"Added: {note.text}",
    ),
)

"""A player's own prices: entered once, and written into a list when they choose the thing again."""

import hashlib
import json
from collections.abc import Callable, Iterator, Mapping, Set
from dataclasses import dataclass, replace
from itertools import islice

from django.conf import settings
from django.db.models import QuerySet

from builder.accounts.viewer import Viewer
from builder.core.counts import keep_newest
from builder.lists import designs, queries
from builder.lists.evaluation import EvaluatedList, evaluate_revision
from builder.lists.models import OwnPrice
from rules.engine import edits, listfile
from rules.engine.protocol import Field, Priceable
from rules.engine.roster import Selection, Value, check_limits, walk

LISTS_RECALLED = 50
MOST_RECALLED = 1_000


@dataclass(frozen=True)
class UsedBefore:
    """A line that the player has named before."""

    #: Tells it from a namesake, such as the same weapon at another tech level.
    key: str
    title: str
    selection: Selection
    fields: tuple[Field, ...]
    #: No list or design holds it, so that forgetting it takes it off the menu.
    forgettable: bool

    @property
    def name(self) -> str:
        return self.selection.name.strip()


def remembered(viewer: Viewer, game: str) -> QuerySet[OwnPrice]:
    return OwnPrice.objects.filter(viewer.owns(), game=game)


def used_before(viewer: Viewer, evaluated: EvaluatedList, place: str) -> list[UsedBefore]:
    """The named lines that `place` may hold, by name, and among namesakes the newest first."""
    wanted = {offer.entry for offer in evaluated.evaluation.offers(place) if offer.designed}
    earlier = _earlier(viewer, evaluated, lambda s: s.entry in wanted and bool(s.name.strip()))
    trial = _trial(evaluated, [selection for selection, _ in earlier]).evaluation
    found: dict[str, UsedBefore] = {}
    unpriced = set[str]()
    for selection, in_use in earlier:
        thing = next((one for one in trial.priceables(selection.id) if one.named), None)
        key = _key(thing.topic if thing else selection.entry, selection.name, thing)
        lacks_price = thing is not None and selection.options.get(thing.price) is None
        if key not in found or (key in unpriced and not lacks_price):
            fields = tuple(f for f in trial.fields(selection.id) if f.value is not None)
            title = trial.title(selection.id)
            found[key] = UsedBefore(key, title, trial.adopt(selection), fields, not in_use)
            unpriced = unpriced | {key} if lacks_price else unpriced - {key}
        elif in_use:
            found[key] = replace(found[key], forgettable=False)
    return sorted(found.values(), key=lambda line: line.name.casefold())


def recall(
    viewer: Viewer, before: EvaluatedList, after: EvaluatedList, target: str, typed: Set[str]
) -> tuple[EvaluatedList, bool]:
    """Bring the player's price for what an edit has chosen, and remember one that it entered.

    `typed` has the keys of the options that the edit gave. Also says whether a price was brought.
    """
    old, brought = edits.get(before.roster, target), False
    for was in before.evaluation.priceables(target):
        new = edits.get(after.roster, target)
        renamed = was.named and _folded(new.name) != _folded(old.name)
        if not renamed and typed.isdisjoint((*was.choices, was.price, *was.details)):
            continue
        now = next((p for p in after.evaluation.priceables(target) if p.topic == was.topic), was)
        # A price that was typed before the thing was chosen is meant for it.
        meant = now.price in typed or not _is_chosen(was, old)
        priced = new.options.get(now.price) is not None
        changes: dict[str, Value] = {}
        if (renamed or now.choices != was.choices) and not (meant and priced):
            if found := _figures(viewer, after, now, new):
                kept = typed | (set() if _is_chosen(was, old) else new.options.keys())
                changes = {key: value for key, value in found.items() if key not in kept}
                after, brought = _with_options(after, target, changes), True
                continue
            if now.choices != was.choices:
                changes, priced = {now.price: None}, False
        if priced and _is_chosen(now, new) and not now.settled:
            # The price is for these choices, so they no longer follow the list's settings.
            changes = dict(now.choices)
            _remember(viewer, after, now, new)
        after = _with_options(after, target, changes)
    return after, brought


def _figures(
    viewer: Viewer, evaluated: EvaluatedList, thing: Priceable, chosen: Selection
) -> Mapping[str, Value]:
    """What the player last entered for the thing. Choices that they have left open may differ."""
    if thing.settled or not _is_chosen(thing, chosen):
        return {}

    def could_be(other: Selection) -> bool:
        if other.options.get(thing.price) is None:
            return False
        if thing.named:
            return other.entry == chosen.entry and _folded(other.name) == _folded(chosen.name)
        return all(other.options.get(key) == value for key, value in thing.choices.items())

    others = [selection for selection, _ in _earlier(viewer, evaluated, could_be)]
    trial = _trial(evaluated, others).evaluation
    same = [(p, s) for s in others for p in trial.priceables(s.id) if p.topic == thing.topic]
    for keys in (thing.choices.keys(), thing.choices.keys() & chosen.options.keys()):
        for other, selection in same:
            if all(other.choices[key] == thing.choices[key] for key in keys):
                options = trial.adopt(selection).options
                return {
                    **other.choices,
                    **{k: options.get(k) for k in (thing.price, *thing.details)},
                }
    return {}


def _remember(
    viewer: Viewer, evaluated: EvaluatedList, thing: Priceable, chosen: Selection
) -> None:
    fields = {field.key: field for field in evaluated.evaluation.fields(chosen.id)}
    if not fields[thing.price].holds_number:
        return
    check_limits(evaluated.roster, settings.LIMITS)
    keys = (*thing.choices, thing.price, *thing.details)
    options = {key: fields[key].value for key in keys if fields[key].value is not None}
    line = Selection(chosen.entry, name=chosen.name.strip() * thing.named, options=options)
    game, key = evaluated.roster.game, _key(thing.topic, line.name, thing)
    remembered(viewer, game).filter(key=key).delete()
    document = listfile.dump_selection(line)
    OwnPrice.objects.create(**viewer.ownership, game=game, key=key, document=document)
    keep_newest(OwnPrice.objects.filter(viewer.owns()), settings.LIMITS.prices)


def _earlier(
    viewer: Viewer, evaluated: EvaluatedList, wanted: Callable[[Selection], bool]
) -> list[tuple[Selection, bool]]:
    """The viewer's lines under new ids, each with whether a list or a design holds it.

    What they typed comes first. Lists and designs add the prices that came in files.
    """
    game = evaluated.roster.game

    def lines() -> Iterator[tuple[Selection, bool]]:
        typed = (price.selection for price in remembered(viewer, game))
        yield from ((selection, False) for selection in filter(wanted, typed))
        recent = queries.heads().filter(viewer.owns("fleet_list__"), ruleset__game__key=game)
        for revision in recent.order_by("-created_at")[:LISTS_RECALLED]:
            source = evaluate_revision(revision)
            for selection in filter(wanted, walk(source.roster.selections)):
                whole = designs.spelled_out(source, selection)
                yield replace(whole, options={**whole.options, **selection.options}), True
        saved = walk(design.selection for design in designs.saved(viewer, game))
        yield from ((selection, True) for selection in filter(wanted, saved))

    return [(replace(s.copy(), count=1), in_use) for s, in_use in islice(lines(), MOST_RECALLED)]


def _trial(evaluated: EvaluatedList, selections: list[Selection]) -> EvaluatedList:
    """The selections under this list's rules and settings."""
    return replace(evaluated, roster=replace(evaluated.roster, selections=tuple(selections)))


def _with_options(
    evaluated: EvaluatedList, target: str, changes: Mapping[str, Value]
) -> EvaluatedList:
    options = edits.merged(edits.get(evaluated.roster, target).options, changes)
    return replace(evaluated, roster=edits.update(evaluated.roster, target, options=options))


def _is_chosen(thing: Priceable, selection: Selection) -> bool:
    return None not in thing.choices.values() and bool(selection.name.strip() or not thing.named)


def _key(topic: str, name: str, thing: Priceable | None) -> str:
    text = json.dumps([topic, _folded(name), thing.choices if thing else {}], sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _folded(name: str) -> str:
    return " ".join(name.casefold().split())

"""What might be in a list: what is there, altered copies of that, and new purchases."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, islice
from math import ceil

from rules.engine import edits, values
from rules.engine.adviser.protocol import AdvisedList
from rules.engine.constraints.counts import Count
from rules.engine.force import Force, Pick
from rules.engine.plan import family
from rules.engine.roster import Roster, Selection, walk
from rules.engine.rule import Rule
from rules.engine.text import listed

MOST_REPAIRS = 200


@dataclass(frozen=True)
class Candidate:
    #: One copy, under ids of its own.
    selection: Selection
    #: The selection in the list that it is, or that it would replace.
    origin: Selection | None = None
    #: How it differs from its origin.
    change: str = ""


def trial_force(evaluation: AdvisedList, selections: Sequence[Selection]) -> Force:
    force = evaluation.force
    roster = replace(force.roster, selections=tuple(selections))
    return Force(force.catalogue, roster, force.rules, force.locked)


def faults(evaluation: AdvisedList, force: Force) -> dict[str, list[str]]:
    """For each top-level selection's id, the errors that it has whatever else is in the list.

    Errors in the list's settings are under the id "".
    """
    top = {inner.id: one.id for one in force.roster.selections for inner in walk([one])}
    local = [rule for rule in force.rules_of(Rule) if rule.binding and not judges_whole_list(rule)]
    found: dict[str, list[str]] = {}
    for problem in (*force.problems, *(p for r in local for p in r.check(force, evaluation.tally))):
        for key in problem.selections or ("",):
            found.setdefault(top.get(key, ""), []).append(problem.message)
    return found


def judges_whole_list(rule: Rule) -> bool:
    return type(rule).constrain is not Rule.constrain


def existing(evaluation: AdvisedList) -> list[Candidate]:
    return [Candidate(_one(s), s) for s in evaluation.force.roster.selections]


def altered(evaluation: AdvisedList, pins: frozenset[str]) -> Iterator[Candidate]:
    """Changed copies of purchases: a repair, one nested pick dropped, or a switch flipped."""
    faulty = faults(evaluation, evaluation.force)
    for pick in evaluation.force.purchases:
        if not pins.isdisjoint(s.id for s in walk([pick.selection])):
            continue
        ways = _working(evaluation, _repairs(evaluation, pick)) if pick.id in faulty else []
        for child in pick.children if pick.id not in faulty else ():
            ways.append((_without(pick.selection, child.id), f"without {child.label}"))
        for key in evaluation.logic.switches:
            if (
                option := evaluation.catalogue.options_of[pick.entry.key].get(key)
            ) and key not in pick.entry.presets:
                value = not pick.options[key]
                changed = replace(pick.selection, options={**pick.selection.options, key: value})
                ways.append((changed, f"{option.label.lower()} {'on' if value else 'off'}"))
        yield from (Candidate(_one(selection), pick.selection, how) for selection, how in ways)


def additions(evaluation: AdvisedList, designs: Sequence[Selection]) -> Iterator[Candidate]:
    """Everything that the adviser may add.

    That is the picker's ready-made entries, the player's saved designs, and copies of designs in
    the list. A blank design is offered only if a rule needs one and no other design fits.
    """
    force, catalogue = evaluation.force, evaluation.catalogue
    own = [pick.selection for pick in force.purchases if "designed" in pick.entry.tags]
    shapes = {repr(edits.shape(s)): _one(s) for s in (*map(force.adopt, designs), *own)}
    drawn = trial_force(evaluation, list(shapes.values()))
    broken = faults(evaluation, drawn)
    usable = [pick for pick in drawn.purchases if pick.id not in broken]
    needed = [
        rule.match
        for rule in force.rules_of(Count)
        if rule.minimum and not any(pick.matches(rule.match) for pick in usable)
    ]
    new = [pick.selection for pick in usable]
    for offer in evaluation.unmarked_offers():
        entry = catalogue.entry[offer.entry]
        if not offer.designed or any(match.covers(entry) for match in needed):
            new.append(plain := force.starting(entry))
            for key, option in catalogue.options_of[entry.key].items():
                if option.default_from and not offer.designed and key not in entry.presets:
                    others = (
                        v for v, _ in option.choices if v != force.settings.get(option.default_from)
                    )
                    new += [replace(plain.copy(), options={key: value}) for value in others]
    for selection in new:
        yield Candidate(selection)
        for key in evaluation.logic.switches:
            if key in catalogue.options_of[selection.entry]:
                flipped = {**selection.options, key: not selection.options.get(key)}
                yield Candidate(replace(selection.copy(), options=flipped))


def _working(
    evaluation: AdvisedList, repairs: Iterator[tuple[Selection, str]]
) -> list[tuple[Selection, str]]:
    """The first repair that leaves no fault."""
    tried = [(_one(selection), how) for selection, how in islice(repairs, MOST_REPAIRS)]
    broken = faults(evaluation, trial_force(evaluation, [selection for selection, _ in tried]))
    return [repair for repair in tried if repair[0].id not in broken][:1]


def _repairs(evaluation: AdvisedList, pick: Pick) -> Iterator[tuple[Selection, str]]:
    """Ways to change a faulty purchase, each with a description, the mildest first."""
    top, roster = pick.selection, Roster("", selections=(pick.selection,))
    everything = top
    yield from _substituted(evaluation.force, pick)
    for one in family(pick):
        known = evaluation.catalogue.options_of[one.entry.key]
        starts = evaluation.force.starting(one.entry).options
        for key in {**starts, **one.selection.options}:
            if (value := starts.get(key)) == one.selection.options.get(key):
                continue
            options = edits.merged(one.selection.options, {key: value})
            label = known[key].label.lower() if key in known else f"“{key}”"
            whose = "" if one is pick else f" of {one.label}"
            yield (
                edits.update(roster, one.id, options=options).selections[0],
                f"{label}{whose} reset",
            )
            if key not in known or not values.accepts(known[key], one.selection.options.get(key)):
                so_far = Roster("", selections=(everything,))
                options = edits.merged(edits.get(so_far, one.id).options, {key: value})
                everything = edits.update(so_far, one.id, options=options).selections[0]
    for child in top.selections:
        name = child.name.strip() or evaluation.catalogue.name_of(child.entry)
        for count in range(min(child.count - 1, 24), 0, -1):
            yield edits.update(roster, child.id, count=count).selections[0], f"only {count}× {name}"
        yield _without(top, child.id), f"without {name}"
    yield everything, "wrong options reset"
    yield replace(everything, selections=()), "with nothing added to it"
    yield from _choices_reset(evaluation, top)


def _substituted(force: Force, unit: Pick) -> Iterator[tuple[Selection, str]]:
    """The unit with each part swapped for the entry that the rules want in its place."""
    parts, names = {part.id: part for part in unit.selection.selections}, []
    for child in unit.children:
        wanted = (rule.substitute(child, force) for rule in force.rules_of(Rule))
        if entry := next(filter(None, wanted), None):
            new = replace(force.trial(entry), parent=unit)
            count = ceil(child.count * force.issued(child) / force.issued(new))
            parts[child.id] = replace(new.selection, count=count, notes=child.selection.notes)
            names.append(entry.name)
    if names:
        swapped = replace(unit.selection, selections=tuple(parts.values()))
        yield swapped, f"with the listed {listed(dict.fromkeys(names))}"


def _choices_reset(evaluation: AdvisedList, top: Selection) -> Iterator[tuple[Selection, str]]:
    """Several choices at once, as when two racks both hold missiles that are too new."""
    chosen = [
        option
        for key, option in evaluation.catalogue.options_of[top.entry].items()
        if option.type == "choice" and top.options.get(key) not in (None, option.default)
    ]
    for size in range(2, len(chosen) + 1):
        for some in combinations(chosen, size):
            options = edits.merged(top.options, {option.key: option.initial for option in some})
            labels = listed(option.label.lower() for option in some)
            yield replace(top, options=options), f"{labels} reset"


def _without(selection: Selection, child_id: str) -> Selection:
    return replace(selection, selections=tuple(s for s in selection.selections if s.id != child_id))


def _one(selection: Selection) -> Selection:
    return replace(selection.copy(), count=1)

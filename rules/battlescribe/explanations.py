"""Says why a limit is what it is, why an entry is hidden, and what would put it right."""

import math

from rules.battlescribe import clauses, modifiers, nouns, phrases, queries
from rules.battlescribe.constraints import Reading
from rules.battlescribe.logic import INSTANCE_TESTS, LIMIT, Modifier, Query, Test, queries_in
from rules.battlescribe.nodes import Node
from rules.battlescribe.operations import on_number
from rules.battlescribe.phrases import called, figure, listed, place
from rules.battlescribe.values import flag

MAX_REASONS = 4
#: A condition of up to this many characters is repeated in the remedy.
SHORT = 80
CHANGE = "change the list so that"
ELSEWHERE = "take it in a force that offers it"


def sentence(words: str) -> str:
    return words[:1].upper() + words[1:] + ("" if words.endswith((".", "!", "?")) else ".")


def breach(reading: Reading) -> tuple[str, str]:
    """The message and the remedy for a broken constraint."""
    where, found, limit = place(reading.scope), reading.found, reading.limit
    field = reading.constraint.field
    if reading.scope is reading.owner and reading.owner.kind != "force":
        where = place(reading.owner.parent) if reading.owner.kind != "entry" else where
    if field.startswith(LIMIT) and reading.percent is None:
        bound = f"{'at most' if reading.over else 'at least'} {figure(limit)}"
        unit = phrases.cost_name(reading.owner, field)
        name, locked = called(reading.owner), clauses.is_locked(reading.owner, field)
        return (
            f"{name} needs a limit of {bound} {unit}; it is {figure(found)}.",
            f"Remove {name}." if locked else f"Change the list's limit, or remove {name}.",
        )
    whole = field in ("selections", "forces")
    gap = abs(found - limit)
    gap_words = _some(reading, math.ceil(gap) if whole else gap)
    if reading.over:
        allowed = "none" if limit <= 0 else f"at most {_limit(reading)}"
        head = f"{where} has {_some(reading, found)}{_which(reading)}, but may have {allowed}"
        action = f"Remove {_some(reading, found) if limit <= 0 else gap_words}"
    else:
        least = "exactly" if reading.constraint.type == "exactly" else "at least"
        share = f" ({_share(reading)})" if reading.percent is not None else ""
        head = (
            f"{where} needs {least} {_some(reading, math.ceil(limit) if whole else limit)}{share}"
        )
        head += f", but has {figure(found) if found else 'none'}"
        action = f"Add {gap_words} to {where}"
        if reading.owner.kind == "group" and field == "selections":
            action = need(reading)
    reasons, ways = _reasons(reading, loosen_upwards=reading.over)
    message = " ".join(map(sentence, [head, *reasons]))
    if reading.constraint.message:
        message += " " + sentence(reading.constraint.message)
    return message, sentence(", or ".join([action, *ways[:2]]))


def obstacle(reading: Reading, added: int) -> str:
    """Why one more cannot be added."""
    where = place(reading.scope)
    if reading.limit <= 0:
        head = f"{where} may have {_some(reading, 0)}"
    else:
        head = f"{where} may have at most {_some(reading, reading.limit)}"
        head += f", and has {figure(reading.found) if reading.found else 'none'}"
        head += _which(reading)
    step = [f"this would add {added:,}"] if reading.found + 1 <= reading.limit else []
    reasons, ways = _reasons(reading, loosen_upwards=True)
    # The reasons have already said which conditions would raise the limit.
    ways = [way for way in ways if not way.startswith(CHANGE)][:2]
    if reading.found and reading.limit >= added:
        ways.append(f"remove {figure(math.ceil(reading.found + added - reading.limit))}")
    unlock = [f"to make room, {', or '.join(ways)}"] if ways else []
    return " ".join(map(sentence, [head, *reasons, *step, *unlock]))


def need(reading: Reading, elsewhere: bool = False) -> str:
    """What is still to be chosen for a minimum. Empty if it is not a number of selections.

    `elsewhere` says that it may as well be chosen in another unit.
    """
    if reading.constraint.field != "selections":
        return ""
    gap = math.ceil(reading.limit - reading.found)
    if elsewhere:
        return f"Add {_some(reading, gap)}, here or in another unit"
    if reading.owner.kind == "group":
        return f"Choose {gap:,}{' more' if reading.found else ''} from {reading.owner.name}"
    return f"Add {_some(reading, gap)}"


def _which(reading: Reading) -> str:
    """The names of what a group's or a category's limit has counted, in brackets."""
    kind, name = phrases.named(reading.owner, reading.tag)
    if reading.constraint.field != "selections" or kind not in ("group", "category"):
        return ""
    names = [called(node) for node in reading.counted]
    return (
        f" ({listed(names, 'and')})" if {*map(nouns.plural, names)} - {nouns.plural(name)} else ""
    )


def _some(reading: Reading, count: queries.Amount) -> str:
    words = phrases.quantity(reading.owner, reading.constraint.field, reading.tag, count)
    # Not “Detachment needs 1 choice from Detachment”.
    return words.removesuffix(f" from {place(reading.scope)}")


def _limit(reading: Reading) -> str:
    share = f" ({_share(reading)})" if reading.percent is not None else ""
    return figure(reading.limit) + share


def _share(reading: Reading) -> str:
    whole = "the limit" if reading.constraint.field.startswith(LIMIT) else "its total"
    return f"{figure(reading.percent or 0)}% of {whole}"


def _reasons(reading: Reading, loosen_upwards: bool) -> tuple[list[str], list[str]]:
    """Two lists of phrases: for the message, and for the remedy.

    The first explains the modifiers that made the limit what it is, then those that would loosen
    it if their conditions held. The second says how to make those conditions hold.
    """
    applied: list[str] = []
    possible: list[str] = []
    ways: list[str] = []
    plain = reading.constraint.value
    adds_per_count = False
    mentioned = [reading.tag] if reading.under else []
    for owner, modifier in modifiers.for_field(reading.owner, reading.constraint.id):
        said = len(applied), len(possible)
        moved = on_number(reading.limit, modifier, 1)
        lifted = modifier.type == "set" and moved == -1
        loosens = lifted or (moved > reading.limit if loosen_upwards else moved < reading.limit)
        repeats = [repeat for level in modifier.repeats for repeat in level]
        failing = [test for test in modifier.tests if not queries.holds(owner, test)]
        implied = all(_implied(owner, test, repeats) for test in failing)
        if repeats and modifier.type in ("increment", "decrement") and implied:
            if loosens or queries.times(owner, modifier):
                first = not applied and plain == 0
                applied.append(_rate(reading, owner, modifier, repeats, first))
                adds_per_count |= _raises(modifier)
            if loosens:
                ways += filter(None, (_next_step(owner, repeat) for repeat in repeats))
        elif modifier.tests and queries.times(owner, modifier):
            because = _when(owner, modifier, actual=True)
            if modifier.type == "set":
                applied, adds_per_count = [], False
            whole = not applied and on_number(plain, modifier, 1) == reading.limit
            change = "this is" if whole else f"the limit {_change(modifier, 'is')}"
            applied.append(f"{change} because {because}")
        elif failing and loosens and not any(_is_settled(owner, test) for test in failing):
            if _by_force(tuple(failing)) or _needs_another_force(owner, failing):
                continue
            per = [phrases.per(owner, repeat) for repeat in repeats]
            rate = f" per {listed(per, 'and')}" if per else ""
            when = _when(owner, modifier)
            possible.append(f"the limit {_change(modifier, 'would be')}{rate} if {when}")
            locked = any(clauses.asks_of_lock(owner, test) for test in failing)
            if len(str(when)) <= SHORT and not locked:
                itself = when.opening == "the list has"
                ways.append(f"{CHANGE} {f'it has {when.predicate}' if itself else when}")
        if said != (len(applied), len(possible)):
            mentioned += [query.child for query in modifier.queries]
    if adds_per_count and plain > 0:
        applied.insert(0, f"the limit starts at {figure(plain)}")
    reasons = list(dict.fromkeys(applied + possible))[:MAX_REASONS]
    meanings = (phrases.meaning(reading.owner, tag) for tag in dict.fromkeys(mentioned))
    return [*reasons, *filter(None, meanings)], list(dict.fromkeys(ways))


def _needs_another_force(owner: Node, failing: list[Test]) -> bool:
    """Whether the tests wait for selections in a kind of force that the list does not have."""
    kinds = {force.target_id for force in owner.state.root.forces(nested=True)}
    return all(
        query.field == "selections"
        and query.child not in kinds
        and phrases.named(owner, query.child)[0] == "force"
        for query in queries_in(failing)
    )


def _implied(owner: Node, test: Test, repeats: list[Query]) -> bool:
    """Whether a failing test only restates a rate: “more than 2 Cruisers” beside “per 3”."""
    return isinstance(test, Query) and any(
        (test.field, test.child) == (repeat.field, repeat.child)
        and test.type in ("atLeast", "greaterThan")
        and test.value <= repeat.value
        and not queries.repeats(owner, repeat)
        for repeat in repeats
    )


def _is_settled(owner: Node, test: Test) -> bool:
    """Whether nothing that the player adds or removes can change the test's result.

    That is so if it asks what an entry is or is part of, or about something missing from the data.
    """
    if isinstance(test, Query):
        belongs = test.type in INSTANCE_TESTS and test.scope in ("self", "parent", "ancestor")
        return belongs or clauses.is_moot(owner, test)
    if test.type == "and":
        return any(_is_settled(owner, t) and not queries.holds(owner, t) for t in test.tests)
    return all(_is_settled(owner, inner) for inner in test.tests)


def _by_force(tests: tuple[Test, ...]) -> bool:
    """Whether tests ask only which kind of force or catalogue this is."""
    return all(
        test.type in INSTANCE_TESTS and test.scope in ("force", "primary-catalogue")
        if isinstance(test, Query)
        else _by_force(test.tests)
        for test in tests
    )


def _raises(modifier: Modifier) -> bool:
    """Whether an increment or a decrement makes the value larger."""
    return (modifier.type == "increment") == (modifier.number >= 0)


def _change(modifier: Modifier, verb: str) -> str:
    by = figure(abs(modifier.number))
    if modifier.type == "set":
        return f"{verb} {'lifted' if modifier.number == -1 else by}"
    if modifier.type in ("increment", "decrement"):
        return f"{verb} {by} {'higher' if _raises(modifier) else 'lower'}"
    return f"{verb} changed"


def _rate(
    reading: Reading, owner: Node, modifier: Modifier, repeats: list[Query], first: bool
) -> str:
    """Such as “at most 1 Battleship per 3 Cruisers; you have 2 Cruisers”.

    `first` means that the limit is 0 before this modifier, so the rate is the whole rule.
    """
    up = _raises(modifier)
    if reading.constraint.type != "max":
        opening = "it needs"
    else:
        opening = "the rule is at most" if first and up else "it may have"
    rates = []
    for repeat in repeats:
        step = abs(modifier.number) * repeat.repeats
        what = (
            _some(reading, step) if first and up else f"{figure(step)} {'more' if up else 'fewer'}"
        )
        per = phrases.per(owner, repeat)
        rates.append(f"{what} per {per}{' or part of that' if repeat.round_up else ''}")
        first = first and not up
    has = clauses.joined([clauses.standing(owner, repeat) for repeat in repeats], "and")
    return f"{opening} {listed(rates, 'and')}; {has}"


def _next_step(owner: Node, repeat: Query) -> str:
    if repeat.value <= 0 or repeat.percent or clauses.is_locked(owner, repeat.field):
        return ""
    found = queries.measure(owner, repeat)
    if repeat.field.startswith(LIMIT):
        return f"{'set' if found < 0 else 'raise'} the list's limit"
    short = repeat.value - found % repeat.value
    if repeat.round_up:
        short = short % repeat.value + 1
    return f"add {phrases.counted(owner, repeat, short)}"


def _when(owner: Node, modifier: Modifier, actual: bool = False) -> clauses.Clause:
    """Says the modifier's conditions: with `actual` those that hold, and else those that fail."""
    tests = [t for t in modifier.tests if actual or not queries.holds(owner, t)]
    return clauses.joined_tests(owner, tests, "and", actual=actual)


def unavailable(node: Node, hider: Node) -> tuple[str, str]:
    """The message and the remedy for a selection that is hidden, or in a hidden group."""
    head = f"{called(node)} is not available in {place(node.parent)}"
    if hider is not node:
        head = f"{called(node)}, from {hider.name}, is not available in {place(node.parent)}"
    remove = f"Remove {called(node)}"
    bound = modifiers.for_field(hider, "hidden")
    for owner, modifier in reversed(bound):
        if flag(modifier.text) and modifier.tests and queries.times(owner, modifier):
            undo = clauses.undoing(owner, modifier.tests)
            way = ELSEWHERE if _by_force(modifier.tests) else f"change the list so that {undo}"
            return (
                sentence(f"{head}, because {_when(owner, modifier, actual=True)}"),
                sentence(f"{remove}, or {way}" if undo else remove),
            )
    shows = [_when(o, m) for o, m in bound if not flag(m.text) and m.tests]
    if when := clauses.joined(shows, "or"):
        by_force = all(_by_force(m.tests) for _, m in bound if not flag(m.text))
        way = ELSEWHERE if by_force else "change the list so that it is offered"
        locked = all(
            any(clauses.asks_of_lock(o, t) and not queries.holds(o, t) for t in m.tests)
            for o, m in bound
            if not flag(m.text) and m.tests
        )
        remedy = remove if locked else f"{remove}, or {way}"
        return sentence(f"{head}: it is offered only if {when}"), sentence(remedy)
    return sentence(f"{head}: the game's data hides it"), sentence(remove)

"""An evaluated tree as lines, stat blocks and cards."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from decimal import Decimal

from rules.battlescribe import glossary, info, loadouts, tracks
from rules.battlescribe.nodes import Node
from rules.battlescribe.system import System
from rules.engine.glossary import RATING, key_of, phrases
from rules.engine.protocol import StatLine
from rules.engine.sheet import Card, Profile, Table, Term
from rules.engine.verdict import Line, Number, Verdict

#: What fits side by side in a row of the picker.
MOST_FIGURES, LONGEST_FIGURE = 6, 12
LONGEST_STAT = 16
#: A weapon stays in its table with this many characters of keywords.
LONGEST_KEYWORDS = 90
WIDEST_TABLE = 10


class ForcesVerdict(Verdict):
    """A verdict that groups a one-force list by category, as its headline names the force."""

    def groups(self, *, subgroups: bool = True) -> dict[str, list[Line]]:
        force = lone_force(self.lines)
        shown = replace(self, lines=force.children) if force else self
        return Verdict.groups(shown, subgroups=subgroups)


def lone_force(lines: tuple[Line, ...]) -> Line | None:
    """The one force that holds everything, if there is one and it holds anything."""
    if len(lines) == 1 and lines[0].container and lines[0].count == 1 and lines[0].children:
        return lines[0]
    return None


def number(amount: Decimal) -> Number:
    if amount != amount.to_integral_value():
        amount = round(amount, 6)
    return int(amount) if amount == amount.to_integral_value() else float(amount)


def units(force: Node) -> Iterator[Node]:
    """The selections that stand directly in the force or its forces."""
    for child in force.children:
        yield from units(child) if child.is_force else (child,)


def cost_text(system: System, costs: Mapping[str, Decimal]) -> str:
    shown = [kind for kind in system.shown_costs if costs.get(kind.id)]
    return " · ".join([f"{number(costs[kind.id]):,} {kind.name}" for kind in shown])


def rank(system: System, costs: Mapping[str, Decimal]) -> float | None:
    return float(costs.get(system.points_type, 0)) or None


def category(node: Node) -> str:
    return node.categories.get(node.primary or "", "")


def _main_profile(name: str, found: list[info.Profile]) -> info.Profile | None:
    """The profile to show as the unit's stat line. The data does not mark one, so this guesses.

    It must be the only one of its type, and have the unit's name or else the most columns.
    """
    found = [one for one in found if one.name == name or not _is_weapon(one)]
    alone = Counter(type_name for type_name, _ in {(one.type_name, one.name) for one in found})
    widest = max((len(one.characteristics) for one in found), default=0)
    single = [one for one in found if alone[one.type_name] == 1 and len(one.characteristics) > 3]
    fitting = (one for one in single if one.name == name or len(one.characteristics) == widest)
    return max(fitting, key=lambda one: (one.name == name, len(one.characteristics)), default=None)


def stat_line(name: str, found: list[info.Profile]) -> StatLine:
    main = _main_profile(name, found) or next((one for one in found if one.name == name), None)
    pairs = ((label, text.strip()) for _, label, text in (main.characteristics if main else ()))
    figures = tuple(pair for pair in pairs if 0 < len(pair[1]) <= LONGEST_FIGURE)
    weapons = (one.name for one in found if one is not main and _is_weapon(one))
    return StatLine(figures[:MOST_FIGURES], tuple(dict.fromkeys(weapons)))


def _is_weapon(profile: info.Profile) -> bool:
    return "weapon" in profile.type_name.lower()


def profile(node: Node) -> Profile:
    parts = [node] if node.is_force else list(node.walk())
    rows: dict[tuple[str, tuple[str, ...]], dict[tuple[str, ...], None]] = {}
    remarks: dict[tuple[str, str], None] = {}
    found = [one for part in parts for one in info.profiles(part)]
    main = _main_profile(node.name, found)
    if main and main.name not in (node.name, *(own.name for own in info.profiles(node))):
        remarks["Stats", main.name] = None
    stats: tuple[tuple[str, str], ...] = ()
    rules = (rule for part in parts for rule in info.rules(part))
    named = {rule.name: glossary.of_rule(node.state.system, rule) for rule in rules}
    for one in found:
        pairs = [(name, glossary.unmarked(text)) for _, name, text in one.characteristics]
        longest = LONGEST_KEYWORDS if _is_weapon(one) else glossary.LONGEST_CELL
        prose = [pair for pair in pairs if len(pair[1]) > longest]
        if main and (one.type_name, one.name) == (main.type_name, main.name):
            stats = tuple(pair for pair in pairs if 0 < len(pair[1]) <= LONGEST_STAT)
            remarks |= dict.fromkeys(pair for pair in pairs if len(pair[1]) > LONGEST_STAT)
        elif (ability := glossary.of_profile(node.state.system, one)) and not named.get(one.name):
            named[one.name] = ability
        elif ability and ability == named[one.name]:
            continue
        elif prose or not 1 < len(pairs) <= WIDEST_TABLE:
            words = (text if len(pairs) == 1 else f"{name} {text}" for name, text in pairs if text)
            remarks[one.name, "; ".join(words)] = None
        else:
            names, texts = zip(*pairs, strict=True)
            rows.setdefault((one.type_name, names), {})[one.name, *texts] = None
    block = Profile(
        stats=stats,
        traits=tuple(named),
        tables=tuple(
            Table("", (kind, *names), tuple(lines)) for (kind, names), lines in rows.items()
        ),
        remarks=tuple(remarks),
    )
    # A weapon's row often names one of the unit's rules, with a rating: “Blast 3” for “Blast”.
    by_key = {key_of(name): term for name, term in named.items() if term and key_of(name)}
    explained = {
        words: named.get(words)
        or by_key.get(key_of(words))
        or by_key.get(key_of(RATING.sub("", words)))
        for words in phrases(block)
    }
    return replace(block, terms=tuple((words, term) for words, term in explained.items() if term))


def _force_names(root: Node) -> dict[Node | None, str]:
    """For headings, where several forces hold units. Namesakes are numbered."""
    forces = [force for force in dict.fromkeys(unit.parent for unit in units(root)) if force]
    names = [force.selection.name.strip() or force.name for force in forces]
    return {
        force: f"{name} {names[: at + 1].count(name)}" if names.count(name) > 1 else name
        for at, (force, name) in enumerate(zip(forces, names, strict=True))
        if len(forces) > 1
    }


def cards(system: System, root: Node) -> Iterator[Card]:
    forces = _force_names(root)
    for node in units(root):
        block, selection = profile(node), node.selection
        if not any(info.profiles(part) for part in node.walk()):
            continue
        block = replace(block, remarks=(*loadouts.loadouts(node), *block.remarks))
        each = {key: amount / node.number for key, amount in node.totals.items()}
        for copy in range(1, node.number + 1):
            yield Card(
                key=f"{selection.id}.{copy}",
                title=node.name + (f" ({copy} of {node.number})" if node.number > 1 else ""),
                profile=block,
                name=selection.name.strip(),
                group=" · ".join(filter(None, (forces.get(node.parent), category(node)))),
                cost=cost_text(system, each),
                notes=selection.notes if copy == 1 else "",
                tracks=tracks.tracks(node),
                selection=selection.id,
            )


def terms(root: Node) -> tuple[Term, ...]:
    """Those of every stat block in the list. A part's own block may differ from its unit's."""
    blocks = (profile(node) for node in root.walk() if node is not root)
    found = glossary.in_order(term for block in blocks for _, term in block.terms)
    # A card gives only a rule's name, so where two rules share one, each says whose it is.
    namesakes = Counter(term.name for term in found)
    holders: dict[str, dict[str, None]] = {}
    for unit in units(root):
        for _, term in profile(unit).terms:
            if namesakes[term.name] > 1:
                holders.setdefault(term.key, {})[unit.name] = None
    return tuple(
        replace(term, name=f"{term.name} ({', '.join(holders[term.key])})")
        if term.key in holders
        else term
        for term in found
    )

"""The evaluator protocol, on BattleScribe data."""

from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from functools import cached_property

from rules.battlescribe import display, explanations, glossary, restrictions, table
from rules.battlescribe.adviser import BattleScribeAdviser
from rules.battlescribe.choices import Choice
from rules.battlescribe.faults import said_once
from rules.battlescribe.lines import by_name, catalogue_name, catalogue_names, line_of
from rules.battlescribe.nodes import Node
from rules.battlescribe.reference import BattleScribeReference
from rules.battlescribe.rosters import setting_of
from rules.battlescribe.system import System
from rules.battlescribe.tree import Tree
from rules.engine import edits
from rules.engine.calculators import Calculator, Field
from rules.engine.force import unknown_entry
from rules.engine.protocol import Addition, Evaluation, Offer, Priceable, Restrictions, StatLine
from rules.engine.roster import Roster, Selection, Value
from rules.engine.search import keywords
from rules.engine.sheet import Card, Profile, Reminder, Table, Term
from rules.engine.table.board import SideBoard
from rules.engine.table.layout import Layout
from rules.engine.text import counted
from rules.engine.unknown import last_profile
from rules.engine.verdict import ASK_ORGANISER, Bar, Problem, Segment, Verdict, by_severity

HIGHEST_LIMIT = 10**9
NOT_ALL_CHECKED = "Some of the data's rules are not applied: see its rules page"


class BattleScribeEvaluator:
    def __init__(self, system: System, title: str) -> None:
        self.system, self.title = system, title
        #: Cost type ids by the key of the setting that limits them.
        self.limited = {setting_of(key, system): key for key in system.cost_types}

    @cached_property
    def reference(self) -> BattleScribeReference:
        return BattleScribeReference(self, self.system)

    @cached_property
    def glossary(self) -> tuple[Term, ...]:
        return glossary.of_system(self.system)

    def evaluate(
        self, roster: Roster, restrictions: Restrictions | None = None
    ) -> "BattleScribeEvaluation":
        return BattleScribeEvaluation(self, roster, restrictions or Restrictions())


class BattleScribeEvaluation:
    def __init__(
        self, evaluator: BattleScribeEvaluator, roster: Roster, restrictions: Restrictions
    ) -> None:
        self.evaluator, self.system = evaluator, evaluator.system
        self.roster, self.restrictions = roster, restrictions
        self.settings = edits.merged(roster.settings, restrictions.settings)
        limits = {
            evaluator.limited[key]: Decimal(str(value))
            for key, value in self.settings.items()
            if key in evaluator.limited and _is_limit(value)
        }
        locked = {kind for key, kind in evaluator.limited.items() if key in restrictions.settings}
        self.tree = Tree(self.system, roster.selections, limits, locked)
        self._lighter: dict[str, Iterable[Choice]] = {}

    @cached_property
    def verdict(self) -> Verdict:
        system, totals = self.system, self.tree.totals
        spent = display.number(totals.get(system.points_type, Decimal(0)))
        limit = self._limit(system.points_type)
        costs = {
            kind.name.strip(): display.number(totals.get(key, Decimal(0)))
            for key, kind in system.cost_types.items()
        }
        forces = [node for node in self.tree.root.children if node.is_force]
        factions = list(dict.fromkeys(catalogue_name(force) for force in forces))
        size = [] if limit is None else [counted(limit, "point")]
        lines = tuple(line_of(one, self.tree, self.roster) for one in self.roster.selections)
        lone = display.lone_force(lines)
        names = [lone.name.strip() or lone.title] if lone else []
        return display.ForcesVerdict(
            spent=spent,
            limit=limit,
            unit="point",
            problems=by_severity(list(self._problems())),
            lines=lines,
            headline=" · ".join(dict.fromkeys([*(factions or [system.name]), *names, *size])),
            faction=(factions[0], factions[0]) if factions else None,
            members=tuple((name, name) for name in dict.fromkeys(catalogue_names(forces))),
            size="".join(size),
            group_label="Category",
            facts={"catalogues": factions},
            highlights=tuple(self._other_costs()),
            terms=tuple(self._terms()),
            bars=() if limit is None else (Bar("Points", (Segment("Spent", spent),), limit),),
            room=f"{counted(round(limit - spent, 6), 'point')} left."
            if limit and limit >= spent
            else "",
            extra={"costs": costs, "not_evaluated": list(system.unsupported)},
        )

    def title(self, place: str) -> str:
        node = self.tree.nodes.get(place)
        return node.name if node else ""

    def offers(self, place: str | None) -> tuple[Offer, ...]:
        if (node := self._node(place)) is None:
            return ()
        groups: dict[str, list[Offer]] = {}
        needs = self._needs(node)
        for choice in self.tree.choices(node):
            group = " › ".join(choice.group) or choice.category * (node.is_force)
            faction = ""
            if choice.entry.startswith("force:"):
                group, faction = ("Forces within this one" if place else "Forces"), choice.catalogue
            offer = Offer(
                entry=choice.entry,
                title=choice.name,
                group=group,
                faction=faction,
                cost=display.cost_text(self.system, choice.costs),
                keywords=keywords(choice.name, group, faction),
                obstacle=choice.obstacle,
                rank=display.rank(self.system, choice.costs),
                required=next((n for tag, n in needs.items() if n and choice.is_a(tag)), ""),
            )
            groups.setdefault(group, []).append(offer)
        return tuple(offer for offers in groups.values() for offer in offers)

    def stat_lines(self, place: str | None) -> Mapping[str, StatLine]:
        node = self._node(place)
        choices = self.tree.choices(node) if node else ()
        return {one.entry: display.stat_line(one.name, one.profiles) for one in choices}

    def fields(self, place: str | None) -> tuple[Field, ...]:
        if place is not None:
            return ()
        found = []
        for key, cost_type in self.evaluator.limited.items():
            kind, is_points = self.system.cost_types[cost_type], key == "points"
            if is_points or not kind.hidden or key in self.settings:
                label = "Points" if is_points else f"Limit on {kind.name.strip()}"
                value = self.settings.get(key, self._limit(cost_type))
                locked = key in self.restrictions.settings
                found.append(
                    Field(
                        key,
                        label,
                        "int",
                        value,
                        minimum=-1,
                        maximum=HIGHEST_LIMIT,
                        help="-1 means no limit.",
                        locked=locked,
                        primary=is_points or kind.default_limit is not None,
                    )
                )
        strays = {k: v for k, v in self.settings.items() if k not in self.evaluator.limited}
        return (*found, *(Field.stray(key, value) for key, value in strays.items()))

    def create(self, place: str | None, entry: str) -> Addition | None:
        node = self._node(place)
        if node is None or (selection := self.tree.create(node, entry)) is None:
            return None
        choice = next((one for one in self.tree.choices(node) if one.entry == entry), None)
        rival = self._rival(node, choice) if choice else None
        replaces = rival.id if rival else ""
        title = choice.name if choice else entry
        return Addition(selection, title, stacks=self.tree.stacks(node, entry), replaces=replaces)

    def adopt(self, design: Selection) -> Selection:
        return design

    def priceables(self, place: str) -> tuple[Priceable, ...]:
        return ()

    def implied_by(self, key: str, value: Value) -> Mapping[str, Value]:
        return {}

    def profile(self, place: str) -> Profile:
        node = self.tree.nodes.get(place)
        return display.profile(node) if node else last_profile(self.roster, place)

    def preview(self, entry: str) -> Profile:
        for force in (node for node in self.tree.nodes.values() if node.is_force):
            if any(choice.entry == entry for choice in self.tree.choices(force)) and (
                selection := self.tree.create(force, entry)
            ):
                roster = edits.add(self.roster, force.selection.id, selection, stack=False)
                return self.evaluator.evaluate(roster, self.restrictions).profile(selection.id)
        return Profile()

    def cards(self) -> Iterable[Card]:
        return display.cards(self.system, self.tree.root)

    def reminders(self) -> tuple[Reminder, ...]:
        return ()

    def glossary(self) -> tuple[Term, ...]:
        return display.terms(self.tree.root)

    def worksheets(self) -> tuple[Table, ...]:
        return ()

    def miniatures(self) -> Mapping[str, int]:
        return {}

    def adviser(self) -> BattleScribeAdviser:
        return BattleScribeAdviser(self, lambda r: self.evaluator.evaluate(r, self.restrictions))

    def calculators(self, board: SideBoard | None = None) -> tuple[Calculator, ...]:
        return ()

    def matchup(self, other: Evaluation) -> None:
        return None

    def layout(self) -> Layout:
        return table.layout(self.cards(), self.tree.nodes)

    def _node(self, place: str | None) -> Node | None:
        return self.tree.root if place is None else self.tree.nodes.get(place)

    def _needs(self, node: Node) -> dict[str, str]:
        """By tag, the node's unmet minimums, and those of its force or list that it could meet."""
        needs: dict[str, str] = {}
        for fault in self.tree.faults:
            if not (reading := fault.reading) or not reading.under:
                continue
            if fault.node is node:
                needs[reading.tag] = explanations.need(reading)
            elif reading.constraint.deep and reading.scope in (node.force, self.tree.root):
                needs.setdefault(reading.tag, explanations.need(reading, elsewhere=True))
        return needs

    def _rival(self, node: Node, choice: Choice) -> Selection | None:
        """In a group that is full with one other choice, a new choice takes its place."""
        for group in choice.groups[::-1] if choice.obstacle else ():
            taken = [child for child in node.children if group in child.groups]
            if len(taken) == 1 and taken[0].selection.count == 1:
                if taken[0].entry_id == choice.entry:
                    continue
                rival = taken[0].selection
                others = (c for c in self._choices_without(rival, node) if c.entry == choice.entry)
                return rival if any(not one.obstacle for one in others) else None
        return None

    def _choices_without(self, rival: Selection, node: Node) -> Iterable[Choice]:
        if rival.id not in self._lighter:
            lighter = self.evaluator.evaluate(
                edits.remove(self.roster, rival.id), self.restrictions
            )
            there = lighter._node(None if node is self.tree.root else node.selection.id)
            self._lighter[rival.id] = lighter.tree.choices(there) if there else ()
        return self._lighter[rival.id]

    def _limit(self, cost_type: str) -> int | float | None:
        limit = self.tree.limits.get(cost_type)
        return None if limit is None or limit < 0 else display.number(limit)

    def _other_costs(self) -> Iterator[tuple[str, str]]:
        for key, kind in self.system.cost_types.items():
            spent, limit = self.tree.totals.get(key, Decimal(0)), self._limit(key)
            if key != self.system.points_type and not kind.hidden and (spent or limit):
                of = "" if limit is None else f" of {limit:,}"
                yield kind.name.strip(), f"{display.number(spent):,}{of}"

    def _terms(self) -> Iterator[str]:
        if self.restrictions.name:
            yield f"Event format: {self.restrictions.name}"
        if self.system.unsupported:
            yield NOT_ALL_CHECKED

    def _problems(self) -> Iterator[Problem]:
        for key, value in self.settings.items():
            locked = key in self.restrictions.settings
            if key not in self.evaluator.limited:
                yield Problem(
                    "invalid-setting",
                    "error",
                    f"There is no setting “{key}”.",
                    ASK_ORGANISER if locked else "Remove it.",
                    setting=key,
                )
            elif value is not None and not _is_limit(value):
                yield Problem(
                    "invalid-setting",
                    "error",
                    f"A limit cannot be “{value}”.",
                    ASK_ORGANISER if locked else "Set it to a number.",
                    setting=key,
                )
        if not self.tree.unresolved and all(node.is_force for node in self.tree.nodes.values()):
            lacks = "nothing in its force" if self.roster.selections else "no force"
            yield Problem(
                "empty-list", "error", f"This list has {lacks} yet.", "Use the picker to add one."
            )
        for selection in self.tree.unresolved:
            yield unknown_entry(by_name(selection, self.roster), self.roster, self.evaluator.title)
        for fault in said_once(self.tree.faults):
            at = () if fault.node is self.tree.root else (fault.node.selection.id,)
            setting = setting_of(fault.origin[1], self.system) * (fault.code == "over-budget")
            yield Problem(fault.code, fault.severity, fault.message, fault.remedy, at, setting)
        yield from restrictions.problems(self.tree.root, self.restrictions.constraints)


def _is_limit(value: Value) -> bool:
    return type(value) in (int, float) and abs(value) <= HIGHEST_LIMIT  # type: ignore[arg-type]

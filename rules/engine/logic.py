"""What a game derives from a force, beyond its rows."""

from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, Self

from rules.engine import values
from rules.engine.calculators import Calculator
from rules.engine.catalogue import Catalogue, Entry, holds
from rules.engine.force import Force, Pick
from rules.engine.plan import Plan, Proportion
from rules.engine.rule import Tally
from rules.engine.sheet import Card, Profile, Reminder, Table, Track
from rules.engine.table.board import SideBoard
from rules.engine.table.layout import Layout
from rules.engine.table.tracks import layout_of
from rules.engine.text import counted
from rules.engine.verdict import Bar, Chit, Detail, Slot


@dataclass(frozen=True)
class Facts:
    values: Mapping[str, Any] = field(default_factory=dict)
    highlights: tuple[tuple[str, str], ...] = ()
    bars: tuple[Bar, ...] = ()


class Logic:
    """A game's facts, headings, cards and calculators. There is one instance per evaluation."""

    #: What the game's players call one of the things in a list.
    noun: ClassVar[str] = "unit"
    #: What they call a `heading`. Empty if that is no way to group a list.
    group_label: ClassVar[str] = "Section"
    #: The key of the option in which a player names a subgroup, such as a squadron.
    subgroup_option: ClassVar[str] = ""
    #: What a player can ask the adviser to lean towards. A game with none has no adviser.
    leans: ClassVar[Mapping[str, str]] = {}
    #: Yes-or-no options that the adviser may flip.
    switches: ClassVar[tuple[str, ...]] = ()

    def __init__(self, force: Force, tally: Tally) -> None:
        self.force, self.tally = force, tally
        self.catalogue = force.catalogue

    @classmethod
    def verify(cls, catalogue: Catalogue) -> None:
        """Raise Refused if an entry lacks a figure that this game cannot do without."""

    def headline(self) -> str:
        return " · ".join(
            f"{value:,} {self.tally.unit}s" if key == "points" else values.label(option, value)
            for key, option in self.catalogue.settings.items()
            if option.primary and (value := self.force.settings[key]) is not None
        )

    def size(self) -> str:
        limit = self.tally.limit
        return "" if limit is None else counted(limit, self.tally.unit)

    def facts(self) -> Facts:
        return Facts()

    def unpriced(self) -> Iterator[str]:
        """The names of what the total leaves out for want of a price."""
        yield from self.tally.unpriced()

    def heading(self, pick: Pick) -> str:
        """The heading under which the list shows the pick."""
        return self.tally.section_of(pick)

    def subheading(self, pick: Pick) -> str:
        """A grouping of the player's own within that heading, such as a squadron."""
        return ""

    def slot(self, pick: Pick) -> Slot | None:
        key = self.subgroup_option
        if key not in pick.options or key in pick.presets:
            return None
        return Slot(key, " ".join(str(pick.options[key] or "").split()))

    def offer_group(self, entry: Entry) -> tuple[int, str]:
        """The picker's heading for the entry, after a number to sort the headings by."""
        return 0, entry.group

    def figures(self, entry: Entry) -> tuple[tuple[str, str], ...]:
        """The entry's main stats, as (label, value). May read only the entry and the settings."""
        return tuple(entry.details)

    def brief(self, entry: Entry) -> str:
        """The entry's main figures on one line. May read only the entry and the settings."""
        return " · ".join(f"{label} {text}" for label, text in self.figures(entry))

    def details(self, pick: Pick) -> list[Detail]:
        """The options that tell this pick from others of its entry."""
        options = self.catalogue.options_of[pick.entry.key]
        return [
            Detail(values.phrase(option, pick.options[key]), key)
            for key, option in options.items()
            if pick.options[key] not in (None, "", option.default)
        ]

    def profile(self, pick: Pick) -> Profile:
        return self.plain_profile(pick)

    def plain_profile(self, pick: Pick, without: Container[str] = ()) -> Profile:
        """The entry's figures and the pick's options, but for the options keyed in `without`."""
        entry, options = pick.entry, self.catalogue.options_of[pick.entry.key]
        chosen = [(o, pick.options[key]) for key, o in options.items() if key not in without]
        stats = [(o.label, values.label(o, v)) for o, v in chosen if o.type != "bool" and v]
        return Profile(
            stats=(*entry.details, *stats),
            traits=(*entry.traits, *(option.label for option, value in chosen if value is True)),
            remarks=tuple(("", text) for text in entry.abilities),
        )

    def chit(self, pick: Pick) -> Chit | None:
        """The pick as a cardboard counter, for games that are played with those."""
        return None

    def miniatures(self, pick: Pick) -> int:
        """How many one copy of the pick puts on the table, without its nested picks."""
        return 0

    def tracks(self, pick: Pick) -> tuple[Track, ...]:
        return ()

    def cards(self) -> Iterator[Card]:
        for pick in self.force.purchases:
            yield from self.cards_of(pick, pick.count)

    def cards_of(self, pick: Pick, copies: int, title: str = "") -> Iterator[Card]:
        """A card for each of `copies`, with its own tick boxes. “Castor & Pollux” names two."""
        profile, tracks, name = self.profile(pick), self.tracks(pick), pick.selection.name.strip()
        names = name.split(" & ")
        for number in range(1, copies + 1):
            which = f" ({number} of {copies})" if copies > 1 else ""
            yield Card(
                key=f"{pick.id}.{number}",
                title=(title or pick.entry.name) + which,
                name=names[number - 1] if len(names) == copies else name,
                group=" · ".join(filter(None, (self.heading(pick), self.subheading(pick)))),
                cost=self.tally.cost(pick.single()),
                notes=pick.selection.notes if number == 1 else "",
                profile=profile,
                tracks=tracks,
                charges=self.tally.charges_of(pick),
                chit=self.chit(pick),
                selection=pick.id,
            )

    def reminders(self) -> Iterator[Reminder]:
        if (scenario := self.force.scenario) and scenario.text:
            yield Reminder(scenario.name, scenario.text, scenario.source)
        for note in self.catalogue.notes:
            if note.when is not None and holds(note.when, self.force.settings):
                yield Reminder(note.topic, note.text, self.catalogue.shown_source(note.source))

    def worksheets(self) -> tuple[Table, ...]:
        return ()

    def appeal(self, pick: Pick, share: float, lean: str) -> float:
        """How much the adviser likes a purchase that takes `share` of the budget. Above 0."""
        return share

    def usual_number(self, pick: Pick) -> int:
        """How many copies the adviser adds before it starts to prefer something else."""
        return 2

    def proportions(self, plan: Plan, lean: str) -> Iterable[Proportion]:
        """What makes a finished list plausible, beyond being legal."""
        return ()

    def calculators(self, board: SideBoard | None) -> tuple[Calculator, ...]:
        """`board` is the list's side of the battle that they are opened from, if any."""
        return ()

    def matchup(self, other: Self) -> Calculator | None:
        """In its report, call the lists by `self.name` and `other.name`, in that order."""
        return None

    def layout(self, cards: tuple[Card, ...]) -> Layout:
        """`cards` are those of `self.cards`, with their terms explained."""
        return layout_of(cards)

    @property
    def name(self) -> str:
        return self.force.roster.title

"""The evaluator protocol: all that the site knows of any game."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from rules.engine.advice import Adviser
from rules.engine.calculators import Calculator
from rules.engine.calculators import Field as Field
from rules.engine.catalogue import Constraint
from rules.engine.roster import Roster, Selection, Value
from rules.engine.sheet import Card, Profile, Reminder, Table, Term
from rules.engine.table.board import SideBoard
from rules.engine.table.layout import Layout
from rules.engine.verdict import Verdict


@dataclass(frozen=True)
class Offer:
    """An entry that may be added at a place."""

    entry: str
    title: str
    group: str = ""
    faction: str = ""
    cost: str = ""
    stats: str = ""
    keywords: str = ""
    #: Why adding it would break a rule. Empty if it fits.
    obstacle: str = ""
    #: The player enters its figures.
    designed: bool = False
    #: Sorts entries by cost: their points, or the place of their level. None if there is no cost.
    rank: float | None = None
    #: The choice that the place still needs and that this would meet: “Choose 1 from Weapons”.
    required: str = ""


@dataclass(frozen=True)
class StatLine:
    """What tells an entry from its neighbours in the picker."""

    #: Its key stats, as (label, text). With none, the picker shows the offer's `stats`.
    figures: tuple[tuple[str, str], ...] = ()
    #: Each of its weapons once, however many arcs it has.
    weapons: tuple[str, ...] = ()


@dataclass(frozen=True)
class Addition:
    """A new selection, with its starting values."""

    selection: Selection
    title: str
    designed: bool = False
    #: If an identical selection is there already, raise its count instead of adding a row.
    stacks: bool = True
    #: The id of a selection whose place it takes.
    replaces: str = ""


@dataclass(frozen=True)
class Priceable:
    """Something on a selection that the player prices once, such as d10 morale."""

    #: What sort of thing it is. It is the same on every entry that shares its prices.
    topic: str
    #: It is the selection itself, and the selection's name tells it from others.
    named: bool
    #: The options that also tell it from others, with their values.
    choices: Mapping[str, Value]
    #: The keys of the option that holds its price, and of those that go with that.
    price: str
    details: tuple[str, ...] = ()
    #: The rules price this choice, so the player does not.
    settled: bool = False


@dataclass(frozen=True)
class Restrictions:
    """What an event's format adds to a rule set: locked settings and more constraints."""

    name: str = ""
    settings: Mapping[str, Value] = field(default_factory=dict)
    constraints: tuple[Constraint, ...] = ()
    #: The constraints enforce this. It is here so that these are never offered or advised.
    banned_factions: tuple[str, ...] = ()


class Evaluation(Protocol):
    """One roster, evaluated. A place is a selection's id, or None for the list itself."""

    @property
    def verdict(self) -> Verdict: ...

    def title(self, place: str) -> str:
        """The name of the selection's entry. Empty if that is unknown."""

    def offers(self, place: str | None) -> tuple[Offer, ...]:
        """What may be added at the place."""

    def stat_lines(self, place: str | None) -> Mapping[str, StatLine]:
        """For those offers, by entry. It is apart from them because most edits do not need it."""

    def fields(self, place: str | None) -> tuple[Field, ...]:
        """What may be changed at the place."""

    def create(self, place: str | None, entry: str) -> Addition | None:
        """What adding the entry at the place would add. None for an unknown entry."""

    def adopt(self, design: Selection) -> Selection:
        """A selection from another list, as this one would hold it. It means the same."""

    def priceables(self, place: str) -> tuple[Priceable, ...]:
        """What the player may have to price on the selection."""

    def implied_by(self, key: str, value: Value) -> Mapping[str, Value]:
        """The other settings that choosing this one presets."""

    def profile(self, place: str) -> Profile:
        """The selection's stat block."""

    def preview(self, entry: str) -> Profile:
        """The stat block that an entry would have in this list."""

    def cards(self) -> Iterable[Card]:
        """A card for each unit on the table."""

    def reminders(self) -> tuple[Reminder, ...]:
        """The rules to have at hand with this list."""

    def glossary(self) -> tuple[Term, ...]:
        """The terms that this list has a use for, and no others, in their groups."""

    def worksheets(self) -> tuple[Table, ...]:
        """Tables to print and fill in by hand. An empty cell is for the player to write in."""

    def miniatures(self) -> Mapping[str, int]:
        """How many the list puts on the table, by entry key."""

    def adviser(self) -> Adviser | None:
        """The adviser, which suggests legal lists near this one. None if the game has none."""

    def calculators(self, board: SideBoard | None = None) -> tuple[Calculator, ...]:
        """What can be worked out from this list alone, as it stands on the board if given."""

    def matchup(self, other: "Evaluation") -> Calculator | None:
        """What the game derives from this list and another of the same game."""

    def layout(self) -> Layout:
        """What the list tracks at the table."""


TOPICS: Mapping[str, str] = {
    "lists": "Building a list",
    "loadouts": "Loadouts and swaps",
    "prices": "Prices",
    "play": "In play",
    "scenarios": "Scenarios",
    "notes": "Notes",
}


@dataclass(frozen=True)
class Article:
    """A rule as the rules page gives it."""

    title: str
    source: str
    text: str
    #: What the rule does, worded from its figures.
    sentences: tuple[str, ...] = ()
    #: When it is in force, if not always.
    scope: str = ""
    #: What breaking it gives, if that is less than an error.
    severity: str = ""
    #: The part of the page that it belongs in: a key of `TOPICS`.
    topic: str = "notes"
    #: Whether `sentences` gives the whole rule, without `text`.
    self_contained: bool = False
    #: The description that it had before a club changed it, if that told more than the figures.
    former_text: str = ""

    @property
    def figures(self) -> tuple[tuple[str, str], ...]:
        """The same as labelled lines, which is how the API gives them."""
        rest = (("When", self.scope), ("Gives a", self.severity))
        return (*(("Rule", text) for text in self.sentences), *(pair for pair in rest if pair[1]))


@dataclass(frozen=True)
class EntryRow:
    """What the table of entries shows beside an offer."""

    #: By label.
    stats: Mapping[str, str]
    traits: tuple[str, ...] = ()


@dataclass(frozen=True)
class EntryPage:
    offer: Offer
    profile: Profile
    #: How far its figures can be trusted.
    provenance: str = ""
    related: tuple[tuple[str, Offer], ...] = ()


@dataclass(frozen=True)
class Start:
    """A faction that a new list can be of, and how a list comes to be of it."""

    faction: str
    name: str
    #: The setting to give the faction's key to.
    setting: str = ""
    #: Or else the force to add.
    entry: str = ""


class Reference(Protocol):
    """What the reference pages show of a rule set, with no list."""

    @property
    def articles(self) -> tuple[Article, ...]: ...

    @property
    def charts(self) -> tuple[Table, ...]: ...

    @property
    def entries(self) -> tuple[Offer, ...]:
        """They may lack their costs until they are `priced`."""

    @property
    def dated(self) -> bool:
        """Whether any entry has a year in which it entered service."""

    @property
    def facets(self) -> Mapping[str, Mapping[str, str]]:
        """What an event can ban or limit: factions, entries, kinds, levels; each {key: name}."""

    @property
    def starts(self) -> tuple[Start, ...]:
        """Empty if the game's lists are of no faction."""

    @property
    def collectable(self) -> Mapping[str, str]:
        """For each entry with a miniature, the key of the entry that it is a variant of, or ""."""

    @property
    def breakdown(self) -> Calculator | None:
        """What any budget buys, in a game where that is not a plain sum."""

    @property
    def cost_label(self) -> str:
        """The heading over the entries' costs."""

    @property
    def stat_labels(self) -> tuple[str, ...]:
        """The stats that the game declares, in its order. Rows may have others too."""

    def has_figures(self, offers: Sequence[Offer]) -> bool:
        """Whether one page can afford the costs and the rows of all these entries."""

    def priced(self, offer: Offer) -> Offer: ...

    def row(self, entry: str) -> EntryRow: ...

    def page(self, entry: str) -> EntryPage | None: ...


class Evaluator(Protocol):
    @property
    def reference(self) -> Reference: ...

    @property
    def glossary(self) -> tuple[Term, ...]:
        """All the rule set's terms, in their groups."""

    def evaluate(self, roster: Roster, restrictions: Restrictions | None = None) -> Evaluation: ...

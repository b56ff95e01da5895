"""The slots of an entry that a text mentions. A line may fill them in any order."""

from dataclasses import dataclass, field
from enum import Enum, auto

from rules.engine.roster import Value
from rules.paste import english
from rules.paste.tokens import words
from rules.paste.vocabulary import Extent, Fit


class Place(Enum):
    """Where a mention stands to the one before it."""

    ALONE = auto()
    INSIDE = auto()
    #: After a comma or an “and”, where it could be inside or alone.
    AFTER = auto()
    EITHER = auto()


def retracts(remark: str) -> bool:
    keys = set(words(remark))
    return bool(keys & english.RETRACTIONS or (keys & english.NEGATIONS and keys & english.KEEPING))


@dataclass(eq=False)
class Mention:
    #: As it was typed.
    text: str
    words: tuple[str, ...]
    fits: dict[str, Fit]
    misspelt: bool = False
    plural: bool = False
    count: int | None = None
    #: Other counts that the text may mean.
    other_counts: list[int] = field(default_factory=list)
    #: How a number with no “x” stood apart from the hull: "after", "bracket" or "column".
    bare: str = ""
    #: The count of “2 wings of”, which buys whole purchases.
    groups: int | None = None
    #: The group may be one of ships, and not a purchase of several.
    squadron: bool = False
    #: The count is of flights or other single models.
    pieces: bool = False
    names: list[str] = field(default_factory=list)
    #: A name that stood before a colon, where a heading might.
    label: str = ""
    notes: list[str] = field(default_factory=list)
    #: Each phrase that sets options, with all that it may set.
    options: list[tuple[str, dict[str, Value]]] = field(default_factory=list)
    factions: set[Value] = field(default_factory=set)
    level: str = ""
    holder: "Mention | None" = None
    place: Place = Place.ALONE
    #: Why the player must confirm it.
    doubt: str = ""
    #: For a line of our own export, which counts purchases: the parts of its bracket.
    exported: list[str] | None = None

    @property
    def by_type(self) -> bool:
        return all(fit.extent is Extent.PART for fit in self.fits.values())

    @property
    def counted(self) -> bool:
        return self.count is not None or self.groups is not None

    @property
    def retraction(self) -> str:
        """The remark, if any, that may take it out of the list again."""
        if self.exported is not None:
            return ""
        labels = (
            name for name in self.names if english.RETRACTIONS.issuperset(words(name) or [""])
        )
        return next(filter(retracts, self.notes), "") or next(labels, "")

    @property
    def likeliest(self) -> list[str]:
        """The entries that fit best, in any faction."""
        named = {key: fit for key, fit in self.fits.items() if fit.extent < Extent.PART}
        fits = named or self.fits
        least = min((fit.wrong for fit in fits.values()), default=0)
        return [key for key, fit in fits.items() if fit.wrong == least]

    def counts(self, number: int | None) -> None:
        if number is None:
            self.doubt = "The count is not a whole number."
        elif self.count is None:
            self.count = number
        elif number != self.count:
            self.other_counts.append(number)

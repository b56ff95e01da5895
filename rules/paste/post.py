"""What has been gathered from a post: its name, its notes, and each of its lists."""

from dataclasses import dataclass, field

from rules.engine import values
from rules.engine.roster import Value
from rules.engine.text import listed
from rules.paste.markup import Row
from rules.paste.mentions import Mention
from rules.paste.result import Item, Kind
from rules.paste.sentences import Sentence
from rules.paste.statements import Statement
from rules.paste.vocabulary import Said, Vocabulary

KEPT, WORKED_OUT = "Kept in the notes", "Worked out again from the list"


@dataclass
class Heading:
    factions: set[Value] = field(default_factory=set)
    level: str = ""
    #: Why what stands under it must be confirmed.
    doubt: str = ""
    #: What it sets for each ship that has the option, and its own line.
    options: dict[str, Value] = field(default_factory=dict)
    row: Row | None = None


@dataclass(eq=False)
class Wanted:
    """A mention, under the heading that was in force on its line."""

    row: Row
    mention: Mention
    heading: Heading
    #: What to show of the line.
    text: str
    #: The sentence, if it only talks about the ship.
    prose: Sentence | None = None


@dataclass(eq=False)
class Part:
    """One list of a post. Most posts have just one."""

    listed: list[Wanted] = field(default_factory=list)
    #: The ships that its sentences only talk about.
    talked_of: list[Wanted] = field(default_factory=list)
    said: Said = field(default_factory=dict)
    #: What its running text suggests, with the line that does.
    hints: list[tuple[Item, Said]] = field(default_factory=list)
    hinted_fleets: set[Value] = field(default_factory=set)
    #: What a line such as “Total: 5 points” says. It counts if nothing else gives the size.
    total: Said = field(default_factory=dict)


@dataclass
class Post:
    vocabulary: Vocabulary
    exported: bool
    name: str = ""
    #: An export's first line.
    title: str = ""
    player: str = ""
    notes: list[str] = field(default_factory=list)
    #: What was made of each line that lists no ship.
    items: list[Item] = field(default_factory=list)
    parts: list[Part] = field(default_factory=lambda: [Part()])
    heading: Heading = field(default_factory=Heading)
    #: The last ship that was listed.
    last: Wanted | None = None

    @property
    def part(self) -> Part:
        return self.parts[-1]

    def add(self, row: Row, kind: Kind, meaning: str, text: str = "") -> Item:
        self.items.append(Item(row.number, text or row.raw, kind, meaning))
        return self.items[-1]

    def next_part(self) -> None:
        if self.part.listed and not self.exported:
            self.parts.append(Part())
            self.heading, self.last = Heading(), None

    def hint(self, item: Item, found: Statement) -> None:
        self.part.hinted_fleets |= found.factions
        if found.said and not found.unclear:
            self.part.hints.append((item, found.said))

    def state(self, row: Row, said: Said, text: str = "") -> None:
        settings, agreed = self.vocabulary.catalogue.settings, {}
        for key, meant in said.items():
            earlier = self.part.said.get(key, meant)
            wrong = not any(values.accepts(settings[key], value) for value in earlier)
            agreed[key] = earlier if wrong else earlier & meant
            if not agreed[key]:
                self.add(row, "unread", clash(key, self.vocabulary), text)
                return
        self.part.said |= agreed
        self.add(row, "setting", phrases(agreed, self.vocabulary) or "The game", text)


def under(text: str) -> str:
    return f"It stands under “{text[:40]}”, so it may not be in the list."


def clash(key: str, vocabulary: Vocabulary) -> str:
    return f"another line sets “{vocabulary.catalogue.settings[key].label}” differently."


def phrases(said: Said, vocabulary: Vocabulary) -> str:
    settings = vocabulary.catalogue.settings
    return " · ".join(
        listed(sorted(values.phrase(settings[key], value) for value in meant), "or")
        for key, meant in said.items()
    )

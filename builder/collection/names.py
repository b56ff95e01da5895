"""Which miniatures a name may mean, however it is spelt."""

from collections import defaultdict
from collections.abc import Collection

from rapidfuzz import fuzz, process

from builder.collection.kinds import Kind
from rules.engine.text import fold

LONGEST = 200
MOST_SUGGESTIONS = 8
LEAST_LIKENESS = 70
FILLERS = {"class", "the", "of", "fleet"}
SPELLINGS = {"3rd": "third", "2": "ii", "wing": "flight", "wings": "flight"}


def _words(text: str) -> list[str]:
    """The text's words, made singular. Known names get the same treatment, so they match."""
    plain = fold(text[:LONGEST].replace("\u00b4", "").replace("\u02bc", ""))
    words = (SPELLINGS.get(word, word) for word in plain.split() if word not in FILLERS)
    return [w[:-3] + "y" if w.endswith("ies") else w.removesuffix("s") or w for w in words]


class Names:
    def __init__(self, kinds: Collection[Kind]) -> None:
        #: By entry key: the miniature that the entry is played with.
        self.kinds = {entry.key: kind for kind in kinds for entry in kind.entries}
        self.spellings: dict[str, set[str]] = defaultdict(set)
        self.fleets: dict[str, set[str]] = {}
        #: For each miniature, the words that a description of it must have, and those it may.
        self.descriptions: dict[str, tuple[set[str], set[str]]] = {}
        self.roles: set[str] = set()
        for key, kind in ((one.key, one) for each in kinds for one in each.entries):
            self.roles.update(_words(kind.title.partition("-class ")[2]))
            prefix, _, short = key.rpartition("/")
            for spelling in (key, short, kind.title):
                self.spellings["".join(_words(spelling))].add(key)
            self.fleets[key] = set(_words(f"{prefix} {kind.faction}"))
            self.descriptions[key] = set(_words(short)), set(_words(f"{key} {kind}"))

    def meant_by(self, name: str) -> set[str]:
        """By id, name or short name, or else by a description such as “Narn G'Quan cruiser”."""
        if name in self.kinds:
            return {name}
        words = _words(name)
        if found := self.spellings.get("".join(words)):
            return found
        given = set(words)
        return {key for key, (must, may) in self.descriptions.items() if must <= given <= may}

    def is_role(self, text: str) -> bool:
        """Whether the text is only a type of ship, such as “Light Cruiser”, and so ambiguous."""
        return set(_words(text)) <= self.roles

    def in_fleet(self, fleet: str) -> set[str]:
        words = set(_words(fleet))
        return {key for key, known in self.fleets.items() if words and words <= known}

    def like(self, name: str) -> list[str]:
        """Keys of similar names, nearest first. They are suggested, and never assumed."""
        nearest = process.extract(
            "".join(_words(name)),
            list(self.spellings),
            scorer=fuzz.WRatio,
            score_cutoff=LEAST_LIKENESS,
            limit=MOST_SUGGESTIONS,
        )
        keys = (key for spelling, _, _ in nearest for key in sorted(self.spellings[spelling]))
        return list(dict.fromkeys(keys))[:MOST_SUGGESTIONS]

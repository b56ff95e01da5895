"""A repository's documents, sorted into games: each game system with its own catalogues."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.battlescribe.datafiles import body, recency
from rules.battlescribe.parser import Document, text_of
from rules.engine.limits import Refused, TooLarge

MOST_SYSTEMS = 20


@dataclass(frozen=True)
class Game:
    #: The game system, then catalogues. These are what is digested and exported.
    documents: list[Document]
    #: The ids of the catalogues among them that belong to another game system.
    foreign: Sequence[str] = ()
    warnings: Sequence[str] = ()

    @property
    def used(self) -> list[Document]:
        return [d for d in self.documents if "gameSystem" in d or _id(d) not in self.foreign]


def split(documents: list[Document], warnings: Sequence[str] = ()) -> list[Game]:
    """`warnings` are about the files as a whole, and every game gets them."""
    systems = {_id(d): d for d in documents if "gameSystem" in d}
    catalogues = [d for d in documents if "catalogue" in d]
    if not systems:
        missing = "There is no game system among these files. Add the game's .gst file."
        raise Refused(" ".join([missing, *warnings[:3]]))
    if len(systems) > MOST_SYSTEMS:
        raise TooLarge(f"It holds {len(systems)} game systems. The limit is {MOST_SYSTEMS}.")
    if len(systems) == 1:
        (system,) = systems.values()
        return [_only_game(system, catalogues, warnings)]
    shared = [*warnings, *(_stray(d) for d in catalogues if _owner(d) not in systems)]
    return [
        Game([system, *(d for d in catalogues if _owner(d) == key)], (), shared)
        for key, system in systems.items()
    ]


def _only_game(system: Document, catalogues: list[Document], warnings: Sequence[str]) -> Game:
    """A lone game system takes the catalogues that name none.

    Another system's catalogues stay among its documents, unused. List files name their data by
    digest, and the digest of such files covers them.
    """

    def belongs(catalogue: Document) -> bool:
        return _owner(catalogue) in ("", _id(system))

    by_id: dict[str, Document] = {}
    for catalogue in catalogues:
        rival = by_id.setdefault(_id(catalogue), catalogue)
        if rival is not catalogue:
            by_id[_id(catalogue)] = max(rival, catalogue, key=lambda d: (belongs(d), recency(d)))
    return Game(
        [system, *by_id.values()],
        [key for key, catalogue in by_id.items() if not belongs(catalogue)],
        [*warnings, *(_stray(d) for d in catalogues if not belongs(d))],
    )


def _stray(catalogue: Document) -> str:
    name, owner = text_of(body(catalogue).get("name")) or _id(catalogue), _owner(catalogue)
    names = f"another game system ({owner[:60]})" if owner else "no game system"
    return f"The catalogue “{name[:200]}” is left out: it names {names}."


def _id(document: Document) -> str:
    return text_of(body(document)["id"])


def _owner(catalogue: Document) -> str:
    return text_of(body(catalogue).get("gameSystemId")).strip()

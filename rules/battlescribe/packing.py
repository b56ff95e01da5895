"""A game as it is stored: a zip of its documents, with an index that lets each be read alone.

Earlier releases stored one zlib stream of all the documents. That is still read, whole.
"""

import hashlib
import io
import json
import struct
import zlib
from array import array
from functools import cache, partial
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from pydantic_core import from_json, to_json

from rules import archives
from rules.battlescribe import glossary, listing
from rules.battlescribe.datafiles import body
from rules.battlescribe.games import Game
from rules.battlescribe.sources import HEAD, Source, Stored, mark
from rules.battlescribe.system import Findings, System
from rules.battlescribe.values import Raw
from rules.engine.dataformat import Progress

#: In the single stream, the key of a last document that is there if something was left out.
LEFT_OUT = "leftOut"


def checked(game: Game, progress: Progress | None = None) -> System:
    """The game, read whole."""
    system = System(game.used, progress)
    system.warnings = (*game.warnings, *system.warnings)
    return system


def pack(game: Game, system: System) -> bytes:
    """`system` is the game, `checked`."""
    numbers = {id(body(document)): n for n, document in enumerate(game.documents)}
    index = {
        "sources": [(numbers[id(one.raw)], one.number, _head(one.raw)) for one in system.sources],
        "warnings": system.warnings,
        "unsupported": system.unsupported,
        "gaps": list(system.gaps.items()),
    }
    notes = {"count": len(game.documents), "foreign": game.foreign, "warnings": game.warnings}
    packed = io.BytesIO()
    with ZipFile(packed, "w") as archive:

        def write(name: str, content: bytes) -> None:
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED, 2)

        write("indexer", _indexer())
        write("index.json", to_json(index))
        write("game.json", to_json(notes))
        write("listing.json", to_json(listing.to_store(system)))
        write("glossary.json", to_json(glossary.to_store(system)))
        for number, document in enumerate(game.documents):
            write(f"{number}.json", to_json(document))
        for source in system.sources:
            marks = sorted(map(mark, source.by_id))
            write(f"{source.number}.marks", struct.pack(f"<{len(marks)}I", *marks))
    return packed.getvalue()


def is_current(packed: bytes) -> bool:
    """Whether it has an index that this release would have made."""
    return archives.is_zip(packed) and ZipFile(io.BytesIO(packed)).read("indexer") == _indexer()


def game_of(packed: bytes) -> Game:
    """What is left out was settled when the data was added, so its lists keep all that they had."""
    if not archives.is_zip(packed):
        documents = json.loads(zlib.decompress(packed))
        notes = documents.pop()[LEFT_OUT] if LEFT_OUT in documents[-1] else {}
        return Game(documents, **notes)
    archive = ZipFile(io.BytesIO(packed))
    notes = json.loads(archive.read("game.json"))
    return Game([json.loads(archive.read(f"{n}.json")) for n in range(notes.pop("count"))], **notes)


def system_of(packed: bytes) -> System:
    if not is_current(packed):
        return checked(game_of(packed))
    archive = ZipFile(io.BytesIO(packed))
    index = json.loads(archive.read("index.json"))
    sources = []
    for document, number, head in index["sources"]:
        marks = archive.read(f"{number}.marks")
        ordered = array("I", struct.unpack(f"<{len(marks) // 4}I", marks))
        sources.append(Source(head, number, Stored(partial(_read, packed, document), ordered)))
    gaps = {(source, position): uses for (source, position), uses in index["gaps"]}
    findings = Findings(tuple(index["warnings"]), tuple(index["unsupported"]), gaps)
    return System.already_checked(sources, findings, partial(_stored, packed))


def _stored(packed: bytes, name: str) -> Any:
    # Most values are repeated many times, and one copy of each saves much memory.
    return from_json(ZipFile(io.BytesIO(packed)).read(f"{name}.json"), cache_strings=True)


def _read(packed: bytes, document: int) -> Raw:
    return body(_stored(packed, str(document)))


def _head(raw: Raw) -> Raw:
    return {key: value for key, value in raw.items() if key in HEAD or not isinstance(value, list)}


@cache
def _indexer() -> bytes:
    """Stands for the code that decides what the index says. Other code's index is not trusted."""
    code = (path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
    return hashlib.sha256(b"".join(code)).digest()

"""A game's data, read and checked, in the form in which it is stored."""

import json
import zlib
from collections.abc import Mapping
from dataclasses import dataclass

from rules.battlescribe import reading
from rules.battlescribe.parser import Document, text_of
from rules.battlescribe.saved import game_key
from rules.battlescribe.system import System
from rules.engine.limits import Limits


@dataclass(frozen=True)
class Package:
    game_key: str
    name: str
    credits: str
    digest: str
    #: Of the game system and of each catalogue, by id.
    revisions: Mapping[str, str]
    packed: bytes

    @classmethod
    def read(
        cls, files: Mapping[str, bytes], limits: Limits, progress: reading.Progress | None = None
    ) -> "Package":
        documents = reading.documents(files, limits, progress)
        if progress:
            progress("Checking the links")
        system = System(documents)
        bodies = [reading.body(document) for document in documents]
        author = " ".join(text_of(bodies[0].get("authorName")).split())[:200]
        revision = text_of(bodies[0].get("revision"))[:20] or "unknown"
        return cls(
            game_key=game_key(system.id),
            name=" ".join(system.name.split())[:200] or "Unnamed game",
            credits=f"BattleScribe data{author and ' by '}{author}, revision {revision}.",
            digest=reading.digest(documents),
            revisions={text_of(body["id"]): text_of(body.get("revision")) for body in bodies},
            packed=zlib.compress(json.dumps(documents, separators=(",", ":")).encode()),
        )


def unpack(packed: bytes) -> list[Document]:
    documents: list[Document] = json.loads(zlib.decompress(packed))
    return documents

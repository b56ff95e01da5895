"""The data format protocol, for BattleScribe and New Recruit."""

import json
import zlib
from collections.abc import Mapping, Sequence

from rules.battlescribe import datafiles, rosters, rosz, saved
from rules.battlescribe.evaluator import BattleScribeEvaluator
from rules.battlescribe.parser import Document, text_of
from rules.battlescribe.system import System
from rules.engine.dataformat import Package, Progress, RosterWriter
from rules.engine.limits import Limits


class BattleScribe:
    key = "battlescribe"
    name = "BattleScribe"
    data_extension = "zip"
    roster_writers: Sequence[RosterWriter[System]] = (
        RosterWriter("rosz", ".rosz", "application/zip", rosz.write),
    )

    is_data = staticmethod(datafiles.holds_data)
    evaluator = staticmethod(BattleScribeEvaluator)
    is_roster = staticmethod(saved.is_roster)
    read_roster = staticmethod(saved.read)
    convert = staticmethod(rosters.convert)

    def read_data(
        self, files: Mapping[str, bytes], limits: Limits, progress: Progress | None = None
    ) -> Package:
        documents = datafiles.documents(files, limits, progress)
        if progress:
            progress("Checking the links", 1)
        system = System(documents)
        bodies = [datafiles.body(document) for document in documents]
        author = " ".join(text_of(bodies[0].get("authorName")).split())[:200]
        revision = text_of(bodies[0].get("revision"))[:20] or "unknown"
        return Package(
            format=self.key,
            game_key=saved.game_key(system.id),
            name=" ".join(system.name.split())[:200] or "Unnamed game",
            credits=f"BattleScribe data{author and ' by '}{author}, revision {revision}.",
            digest=datafiles.digest(documents),
            revisions={text_of(body["id"]): text_of(body.get("revision")) for body in bodies},
            packed=zlib.compress(json.dumps(documents, separators=(",", ":")).encode()),
        )

    def write_data(self, packed: bytes) -> bytes:
        return datafiles.write(_documents(packed))

    def unpack(self, packed: bytes) -> System:
        return System(_documents(packed))


def _documents(packed: bytes) -> list[Document]:
    documents: list[Document] = json.loads(zlib.decompress(packed))
    return documents

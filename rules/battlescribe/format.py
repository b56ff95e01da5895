"""The data format protocol, for BattleScribe and New Recruit.

Every list is asked whether it is a roster, so the modules that evaluate one are imported on use.
"""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from rules.battlescribe import datafiles, games, saved, text_styles
from rules.battlescribe.parser import text_of
from rules.engine.comparison import Comparison
from rules.engine.dataformat import Package, Progress, RosterWriter, TextMatch
from rules.engine.limits import Limits
from rules.engine.protocol import Evaluator
from rules.engine.roster import Roster

if TYPE_CHECKING:
    from rules.battlescribe.system import System
    from rules.battlescribe.text_exports import TextExport


def _write_rosz(roster: Roster, system: "System", digest: str) -> bytes:
    from rules.battlescribe import rosz

    return rosz.write(roster, system, digest)


class BattleScribe:
    key = "battlescribe"
    name = "BattleScribe"
    data_extension = "zip"
    roster_writers: Sequence[RosterWriter["System"]] = (
        RosterWriter("rosz", ".rosz", "application/zip", _write_rosz),
    )

    is_data = staticmethod(datafiles.holds_data)
    is_roster = staticmethod(saved.is_roster)
    read_roster = staticmethod(saved.read)

    def text_source(self, text: str) -> str:
        style = text_styles.style_of(text)
        return style.value if style else ""

    def read_text(self, text: str, limits: Limits) -> "TextExport":
        from rules.battlescribe import text_exports

        return text_exports.read(text, limits)

    def match_text(self, text: "TextExport", system: "System", limits: Limits) -> TextMatch | None:
        from rules.battlescribe import text_rosters

        return text_rosters.match(text, system, limits)

    def evaluator(self, system: "System", title: str) -> Evaluator:
        from rules.battlescribe.evaluator import BattleScribeEvaluator

        return BattleScribeEvaluator(system, title)

    def convert(
        self, roster: saved.SavedRoster, system: "System", limits: Limits
    ) -> tuple[Roster, Comparison]:
        from rules.battlescribe import rosters

        return rosters.convert(roster, system, limits)

    def read_data(
        self, files: Mapping[str, bytes], limits: Limits, progress: Progress | None = None
    ) -> list[Package]:
        warnings: list[str] = []
        documents = datafiles.documents(files, limits, progress, warnings.append)
        if progress:
            progress("Checking the links", 1)
        return [self._package(game) for game in games.split(documents, warnings)]

    def _package(self, game: games.Game) -> Package:
        system = _system(game)
        bodies = [datafiles.body(document) for document in game.used]
        author = " ".join(text_of(bodies[0].get("authorName")).split())[:200]
        revision = text_of(bodies[0].get("revision"))[:20] or "unknown"
        return Package(
            format=self.key,
            game_key=saved.game_key(system.id),
            name=" ".join(system.name.split())[:200] or "Unnamed game",
            credits=f"BattleScribe data{author and ' by '}{author}, revision {revision}.",
            digest=datafiles.digest(game.documents),
            revisions={text_of(body["id"]): text_of(body.get("revision")) for body in bodies},
            packed=game.packed(),
        )

    def write_data(self, packed: bytes) -> bytes:
        return datafiles.write(games.unpacked(packed).documents)

    def unpack(self, packed: bytes) -> "System":
        return _system(games.unpacked(packed))


def _system(game: games.Game) -> "System":
    from rules.battlescribe.system import System

    system = System(game.used)
    system.warnings = (*game.warnings, *system.warnings)
    return system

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
from rules.engine.protocol import Evaluation, Evaluator
from rules.engine.roster import Roster

if TYPE_CHECKING:
    from rules.battlescribe.system import System
    from rules.battlescribe.text_exports import TextExport

#: Roughly the share of the time that parsing takes, and the share of the rest that checks take.
READING, CHECKING = 0.45, 0.75


def _write_rosz(roster: Roster, system: "System", digest: str) -> bytes:
    from rules.battlescribe import rosz

    return rosz.write(roster, system, digest)


def _write_unchecked_rosz(roster: Roster) -> bytes:
    from rules.battlescribe import unchecked_rosz

    return unchecked_rosz.write(roster)


class BattleScribe:
    key = "battlescribe"
    name = "BattleScribe"
    data_extension = "zip"
    roster_writers: Sequence[RosterWriter["System"]] = (
        RosterWriter("rosz", ".rosz", "application/zip", _write_rosz, _write_unchecked_rosz),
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

    def keep(self, roster: saved.SavedRoster, limits: Limits) -> Roster:
        from rules.battlescribe import snapshots

        return snapshots.keep(roster, limits)

    def wanted(self, roster: Roster) -> saved.SavedRoster:
        from rules.battlescribe import snapshots

        return snapshots.wanted(roster)

    def reopen(self, roster: Roster, limits: Limits) -> saved.SavedRoster:
        from rules.battlescribe import snapshots

        return snapshots.reopen(roster, limits)

    def unchecked(self, roster: Roster) -> Evaluation:
        from rules.battlescribe.unchecked import UncheckedEvaluation

        return UncheckedEvaluation(roster)

    def read_data(
        self, files: Mapping[str, bytes], limits: Limits, progress: Progress | None = None
    ) -> list[Package]:
        warnings: list[str] = []
        documents = datafiles.documents(files, limits, _part(progress, 0, READING), warnings.append)
        found = games.split(documents, warnings)
        each = (1 - READING) / len(found)
        return [
            self._package(game, _part(progress, READING + number * each, each))
            for number, game in enumerate(found)
        ]

    def _package(self, game: games.Game, progress: Progress) -> Package:
        from rules.battlescribe import packing

        system = packing.checked(game, _part(progress, 0, CHECKING))
        progress("Packing the files", CHECKING)
        packed = packing.pack(game, system)
        progress("Taking the digest", (1 + CHECKING) / 2)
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
            packed=packed,
        )

    def write_data(self, packed: bytes) -> bytes:
        from rules.battlescribe import packing

        return datafiles.write(packing.game_of(packed).documents)

    def unpack(self, packed: bytes) -> "System":
        from rules.battlescribe import packing

        return packing.system_of(packed)

    def repack(self, packed: bytes) -> bytes | None:
        from rules.battlescribe import packing

        if packing.is_current(packed):
            return None
        game = packing.game_of(packed)
        return packing.pack(game, packing.checked(game))


def _part(progress: Progress | None, start: float, length: float) -> Progress:
    """Reports one stage's progress as a part of the whole."""

    def report(text: str, share: float) -> None:
        if progress:
            progress(text, start + share * length)

    return report

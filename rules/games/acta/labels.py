"""Squadrons and admirals: a player writes them on a ship, and no rule checks them."""

from collections.abc import Iterator

from rules.engine import wording
from rules.engine.catalogue import Catalogue, Key, Text
from rules.engine.force import Force, Pick
from rules.engine.rule import Rule, Tally
from rules.engine.verdict import Problem


def written(pick: Pick, option: str) -> str:
    return " ".join(str(pick.options.get(option) or "").split())


def squadron_of(pick: Pick) -> str:
    return written(pick, "squadron")


class Unchecked(Rule):
    """Shows `message` once if any ship has text under `option`, which its stat block shows."""

    kind = "unchecked"
    option: Key
    message: Text
    remedy: Text

    def check(self, force: Force, tally: Tally) -> Iterator[Problem]:
        # No ship is at fault, so none is marked.
        if self.labelled(force):
            yield self.problem(self.message, self.remedy)

    def labelled(self, force: Force) -> list[Pick]:
        return [p for p in force.picks if p.options.get(self.option) and written(p, self.option)]

    def sentences(self, catalogue: Catalogue) -> Iterator[str]:
        name = wording.option_name(self.option, catalogue)
        yield f"Once a ship's {name} is filled in, the verdict says: “{self.message}”"

    def remarks(self, pick: Pick, force: Force) -> Iterator[tuple[str, str]]:
        if text := written(pick, self.option):
            option = force.catalogue.options_of[pick.entry.key][self.option]
            yield option.label, f"{text} (not checked)"

"""A verdict's line for each selection."""

from rules.engine.catalogue import Entry
from rules.engine.force import Force
from rules.engine.logic import Logic
from rules.engine.roster import Selection
from rules.engine.rule import Tally
from rules.engine.text import titled
from rules.engine.unknown import unknown_line
from rules.engine.verdict import Level, Line


class Lines:
    def __init__(self, force: Force, tally: Tally, logic: Logic, ladder: tuple[str, ...]) -> None:
        self.force, self.tally, self.logic, self.ladder = force, tally, logic, ladder

    def line(self, selection: Selection) -> Line:
        pick = self.force.pick.get(selection.id)
        if pick is None:
            return unknown_line(selection, self.force.roster)
        charges = self.tally.charges_of(pick)
        stats, figures, level = self._outline(pick.entry)
        return Line(
            id=selection.id,
            entry=selection.entry,
            title=pick.entry.name,
            count=selection.count,
            name=selection.name,
            notes=selection.notes,
            group=self.logic.heading(pick),
            subgroup=self.logic.subheading(pick),
            slot=self.logic.slot(pick),
            level=level,
            cost=self.tally.cost(pick),
            points=sum(charge.points for charge in charges) * selection.count,
            details=tuple(self.logic.details(pick)),
            stats=stats,
            figures=figures,
            charges=charges,
            player_priced=any(charge.player_priced for charge in charges),
            chit=self.logic.chit(pick),
            designed="designed" in pick.entry.tags,
            children=tuple(map(self.line, selection.selections)),
        )

    def _outline(self, entry: Entry) -> tuple[str, tuple[tuple[str, str], ...], Level | None]:
        """What every line of the entry shows, whatever its options."""
        known = self.force.memo.setdefault("outlines", {})
        if entry.key not in known:
            ladder, level = self.ladder, None
            if entry.level:
                rank = ladder.index(entry.level) if entry.level in ladder else len(ladder)
                level = Level(rank, titled(entry.level))
            known[entry.key] = self.logic.brief(entry), self.logic.figures(entry), level
        stats, figures, level = known[entry.key]
        return stats, figures, level

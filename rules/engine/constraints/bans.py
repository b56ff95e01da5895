"""The kind of constraint that forbids entries, options or whole factions."""

from collections.abc import Iterator

from rules.engine import wording
from rules.engine.catalogue import Catalogue, Entry, Match, Text
from rules.engine.constraints.remedies import any_locked, either
from rules.engine.force import Force, Pick
from rules.engine.rule import Rule, Tally
from rules.engine.verdict import Problem


class Ban(Rule):
    """Reports each pick in `match`, unless it also matches one of `but`.

    `{name}` in the message and the remedy stands for the pick.
    """

    kind = "ban"
    at_any_depth = True
    match: Match
    but: tuple[Match, ...] = ()
    message: Text = "{name} is not allowed."
    remedy: Text = "Remove it."

    def catches(self, pick: Pick) -> bool:
        return pick.matches(self.match) and not any(pick.matches(spared) for spared in self.but)

    def check(self, force: Force, tally: Tally) -> Iterator[Problem]:
        for pick in filter(self.catches, force.picks):
            message, remedy = (t.replace("{name}", pick.label) for t in (self.message, self.remedy))
            if any_locked(force, self.conditions):
                known = force.catalogue.options_of[pick.entry.key]
                free = (
                    known[k] for k in self.match.options if k in known.keys() - pick.entry.presets
                )
                ways = [f"change its {option.label.lower()}" for option in free if not option.fixed]
                remedy = either([*ways, "remove it"])
            yield self.problem(message, remedy, pick)
        if self.whole_factions and not any(map(self.catches, force.picks)):
            yield from self._own_faction(force)

    @property
    def whole_factions(self) -> tuple[str, ...]:
        """The factions that are banned outright, so that no list may be of one."""
        factions = self.match.factions
        return (
            factions if factions and not self.but and self.match == Match(factions=factions) else ()
        )

    @property
    def whole_kinds(self) -> tuple[str, ...]:
        """The kinds of entry that are banned from every list."""
        kinds, always = self.match.kinds, self.binding and not (self.but or self.conditions)
        return kinds if always and self.match == Match(kinds=kinds) else ()

    def _own_faction(self, force: Force) -> Iterator[Problem]:
        """A mixed fleet takes its entries from other factions, so no pick gives it away."""
        for key, faction in force.factions.items():
            if faction.key in self.whole_factions:
                remedy = "Ask an organiser." if key in force.locked else f"Choose another {key}."
                yield self.problem(
                    self.message.replace("{name}", faction.name), remedy, setting=key
                )

    def obstacle(self, entry: Entry, force: Force) -> str:
        caught = self.match.covers(entry) and self.catches(force.trial(entry))
        return self.row.name if caught else ""

    def sentences(self, catalogue: Catalogue) -> Iterator[str]:
        verb = "may not" if self.binding else "should not"
        banned = wording.matched(self.match, catalogue, "or")
        spared = f", except {wording.any_matched(self.but, catalogue)}" if self.but else ""
        yield f"A list {verb} include {banned}{spared}."

"""The kinds of constraint that relate one part of a list to another, or to its points."""

from collections.abc import Iterator

from rules.engine import wording
from rules.engine.catalogue import Catalogue, Entry
from rules.engine.force import Force
from rules.engine.rule import Rule, Tally
from rules.engine.verdict import Problem


class OwnFaction(Rule):
    """Entries are of the faction that `setting` names, or of none."""

    kind = "own-faction"
    at_any_depth = True
    setting: str = "faction"

    def verify(self, catalogue: Catalogue) -> None:
        if self.setting not in catalogue.faction_settings:
            raise ValueError(f"“{self.setting}” is not a setting that chooses a faction")

    def check(self, force: Force, tally: Tally) -> Iterator[Problem]:
        name_of, label = force.catalogue.faction_name, force.catalogue.settings[self.setting].label
        for pick in force.picks:
            if self.excludes(pick.entry, force):
                yield self.problem(
                    f"{pick.label} belongs to {name_of(pick.entry.faction)}, "
                    f"not to {name_of(force.settings[self.setting])}.",
                    force.remedy("Remove it", self.setting, f"change the list's {label.lower()}"),
                    pick,
                )

    def excludes(self, entry: Entry, force: Force) -> bool:
        return bool(entry.faction) and force.settings[self.setting] not in (None, entry.faction)

    def sentences(self, catalogue: Catalogue) -> Iterator[str]:
        name = wording.setting_name(self.setting, catalogue)
        yield f"A list takes only what belongs to its own {name}, and what belongs to no {name}."

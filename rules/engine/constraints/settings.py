"""The kinds of constraint that are about a list's settings."""

from collections.abc import Iterator

from rules.engine import values, wording
from rules.engine.catalogue import Catalogue, Entry, Match, Text
from rules.engine.constraints.remedies import any_locked, either, setting_changes
from rules.engine.force import Force
from rules.engine.rule import Rule, Tally
from rules.engine.text import listed
from rules.engine.verdict import Problem


class Notice(Rule):
    """Shows `message` once. With a `match`, only if the list has a matching pick."""

    kind = "notice"
    match: Match | None = None
    setting: str = ""
    message: Text
    remedy: Text = "Change the list's settings."

    def check(self, force: Force, tally: Tally) -> Iterator[Problem]:
        picks = force.matching(self.match) if self.match else []
        if picks or self.match is None:
            remedy, about = self.remedy, (self.setting,) if self.setting else self.conditions
            if any_locked(force, about):
                remedy = either(setting_changes(force, about))
            yield self.problem(self.message, remedy, *picks, setting=self.setting)

    def sentences(self, catalogue: Catalogue) -> Iterator[str]:
        having = self.match and f" of a list with {wording.matched(self.match, catalogue, 'or')}"
        yield f"The verdict{having or ''} says: “{self.message}”"


class SettingMinimum(Rule):
    """A numeric setting, if it is set, reaches `minimum`."""

    kind = "setting-minimum"
    setting: str
    minimum: int
    message: Text
    remedy: Text

    def check(self, force: Force, tally: Tally) -> Iterator[Problem]:
        value = force.number(self.setting)
        if value is not None and value < self.minimum:
            message, remedy = (
                text.replace("{value}", str(value)).replace("{minimum}", str(self.minimum))
                for text in (self.message, self.remedy)
            )
            if any_locked(force, (self.setting, *self.conditions)):
                ways = setting_changes(force, (k for k in self.conditions if k != self.setting))
                if self.setting not in force.locked:
                    label = force.catalogue.settings[self.setting].label.lower()
                    ways.insert(0, f"set the {label} to at least {self.minimum}")
                remedy = either(ways)
            yield self.problem(message, remedy, setting=self.setting)

    def sentences(self, catalogue: Catalogue) -> Iterator[str]:
        name, verb = (
            wording.setting_name(self.setting, catalogue),
            "must" if self.binding else "should",
        )
        yield f"If the {name} is set, it {verb} be at least {self.minimum}."


class OptionCeiling(Rule):
    """None of these options is above the list's `setting`."""

    kind = "option-ceiling"
    self_contained = True
    at_any_depth = True
    options: tuple[str, ...]
    setting: str

    def check(self, force: Force, tally: Tally) -> Iterator[Problem]:
        ceiling = force.number(self.setting)
        for pick in force.picks:
            for key in self.options:
                option = force.catalogue.options_of[pick.entry.key].get(key)
                if option and ceiling is not None and pick.number(key) > ceiling:
                    setting = force.catalogue.settings[self.setting].label.lower()
                    yield self.problem(
                        f"{pick.label} ({values.phrase(option, pick.options[key])}) "
                        f"is above the list's {setting} of {ceiling}.",
                        force.remedy(
                            f"Lower it to {ceiling}", self.setting, f"raise the list's {setting}"
                        ),
                        pick,
                    )

    def obstacle(self, entry: Entry, force: Force) -> str:
        ceiling = force.number(self.setting)
        fixed = (entry.presets.get(key) for key in self.options)
        above = ceiling is not None and any(isinstance(v, int) and v > ceiling for v in fixed)
        return self.row.name if above else ""

    def sentences(self, catalogue: Catalogue) -> Iterator[str]:
        names = listed((wording.option_name(key, catalogue) for key in self.options), "or")
        ceiling = wording.setting_name(self.setting, catalogue)
        yield f"No unit's {names} may be above the list's {ceiling}. Lower is fine."

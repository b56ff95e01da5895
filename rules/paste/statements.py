"""What a heading or a sentence says of the list as a whole: its fleet, size and other settings."""

from dataclasses import dataclass, field

from rules.engine.roster import Value
from rules.paste import english
from rules.paste.terms import Tag, Term
from rules.paste.tokens import Kind
from rules.paste.vocabulary import FACTION, GAME, POINTS, SCENARIO, YEAR, Said, Vocabulary


@dataclass
class Statement:
    said: Said = field(default_factory=dict)
    #: Each fleet that it names, with what that may mean: “EA” is any of three.
    fleets: list[set[Value]] = field(default_factory=list)
    #: It says nothing else. Otherwise it is only a hint, which a plain statement overrides.
    plain: bool = True
    #: It has a number that fits no setting, or two values for one.
    unclear: bool = False
    game: bool = False

    @property
    def speaks(self) -> bool:
        return bool(self.said or self.fleets or self.game)

    @property
    def factions(self) -> set[Value]:
        return set().union(*self.fleets)


def statement(terms: list[Term], vocabulary: Vocabulary) -> Statement:
    found, opposed = Statement(), False
    keys = {term.key for term in terms}
    numbers = [term for term in terms if term.tag in (Tag.NUMBER, Tag.COUNT)]
    for term in terms:
        if term.key in english.VERSUS | english.OTHERS | english.SELF:
            opposed = term.key not in english.SELF
        if term.tag is Tag.SETTING:
            _add(found, term, opposed)
        elif term.tag is not Tag.MARK and term not in numbers:
            found.plain &= (
                term.key in english.FILLERS | english.POINTS and term.key not in english.TOTALS
            )
    settings = vocabulary.catalogue.settings
    sized = vocabulary.level in found.said or bool(keys & english.POINTS)
    # “Raid: 5” and “Narn, 5, Raid”.
    if len(numbers) == 1 and found.plain and sized and POINTS not in found.said:
        found.said[POINTS] = {numbers.pop().number}
    found.unclear |= found.plain and any(term.kind is Kind.NUMBER for term in numbers)
    found.unclear |= None in found.said.get(POINTS, ())
    if not found.plain:
        found.said = _hints(found.said, terms, vocabulary)
    found.said = {key: values for key, values in found.said.items() if key in settings}
    return found


def _add(found: Statement, term: Term, opposed: bool) -> None:
    for key, values in term.said.items():
        if key == GAME:
            found.game = True
        elif key != FACTION:
            agreed = found.said.get(key, values) & values
            found.said[key] = agreed or found.said[key] | values
            found.unclear |= not agreed
        elif found.fleets and found.fleets[-1] & values and not opposed:
            found.fleets[-1] = found.fleets[-1] & values
        elif not opposed:
            found.fleets.append(values)


def _hints(said: Said, terms: list[Term], vocabulary: Vocabulary) -> Said:
    """In running text, “war”, “poor” or “2 points” is seldom a setting."""
    keys, level = {term.key for term in terms}, vocabulary.level
    if keys & english.TOTALS - {"total"}:
        return {}
    if level in said and POINTS not in said and keys.isdisjoint({"level", "priority", "pl"}):
        said = {key: values for key, values in said.items() if key != level}
    if POINTS in said and level and level not in said and keys.isdisjoint(english.LIST | {"game"}):
        said = {key: values for key, values in said.items() if key != POINTS}
    spelt_out = {key for term in terms if len(term.tokens) > 1 for key in term.said}
    kept = {POINTS, level, YEAR, *(keys & {SCENARIO}), *spelt_out - {SCENARIO}}
    if keys & english.NEGATIONS:
        kept = {POINTS, level}
    return {key: values for key, values in said.items() if key in kept}

"""A rule set's matches, conditions and keys in the hobby's words, for use inside sentences."""

from collections.abc import Iterable

from rules.engine import values
from rules.engine.catalogue import Catalogue, Condition, Entry, Match, Option, Scenario
from rules.engine.roster import Value
from rules.engine.text import listed, titled

#: Past so many entries, a tag is named in place of those that have it.
MOST_NAMED = 20
#: Past so many kinds, a match that names none speaks of units.
MOST_KINDS = 2


def capital(words: str) -> str:
    return words[:1].upper() + words[1:]


def sentence(words: str) -> str:
    return f"{capital(words)}."


def inline(label: str) -> str:
    """A label as it reads in mid-sentence. A name such as “Killer Instinct” keeps its capitals."""
    if label.startswith("The "):
        return f"t{label[1:]}"
    return label.lower() if label[1:] == label[1:].lower() else label


def option_of(key: str, catalogue: Catalogue) -> Option | None:
    """The option of an entry with this key, or else the setting."""
    own = (option for option in catalogue.options if option.key == key and option.match)
    return next(own, catalogue.settings.get(key))


def option_name(key: str, catalogue: Catalogue) -> str:
    option = option_of(key, catalogue)
    return inline(option.label if option else titled(key))


def setting_name(key: str, catalogue: Catalogue) -> str:
    setting = catalogue.settings.get(key)
    return inline(setting.label if setting else titled(key))


def choice_names(key: str, chosen: Iterable[Value], catalogue: Catalogue) -> list[str]:
    """The labels of some values of an option."""
    option = option_of(key, catalogue)
    labels = {str(value): label for value, label in option.choices} if option else {}
    return [labels.get(str(value)) or titled(str(value)) for value in chosen]


def faction_names(keys: Iterable[str], catalogue: Catalogue, joiner: str = "and") -> str:
    return listed(map(catalogue.faction_name, keys), joiner)


def entry_names(keys: Iterable[str], catalogue: Catalogue, joiner: str = "and") -> str:
    """Such as “the Nova and Omega Destroyer”. A name that factions share comes with its faction."""

    def name(key: str) -> str:
        if (entry := catalogue.entry.get(key)) is None:
            return titled(key.rpartition("/")[2])
        shared = entry.faction and entry.short_name in catalogue.shared_names
        return entry.short_name + (f" ({catalogue.faction_name(entry.faction)})" if shared else "")

    names = listed(map(name, keys), joiner) or "nothing"
    return inline(names) if names.startswith("The ") or names == "nothing" else f"the {names}"


def kind_name(kind: str, catalogue: Catalogue, *, one: bool = False) -> str:
    """Such as “infantry units”. An entry with the kind's own key gives the kind its name."""
    entry = catalogue.entry.get(kind)
    noun = inline(entry.name if entry and entry.kind == kind else catalogue.kind_name(kind))
    if one and noun.endswith("s") and not noun.endswith(("ss", "us")):
        return f"unit of {noun}"  # The kind is named in the plural, as “troops” is.
    return noun if one else plural(noun)


def plural(noun: str) -> str:
    if noun.endswith(("s", "ry", "armour")):
        return noun
    if noun.endswith(("hero", "x", "sh", "tch")):
        return f"{noun}es"
    return f"{noun[:-1]}ies" if noun[-1] == "y" and noun[-2:-1] not in "aeiou" else f"{noun}s"


def matched(match: Match, catalogue: Catalogue, joiner: str = "and") -> str:
    """What a match picks out: “leaders of quality d12”, or “the Nova and Omega”."""
    if named := _named(match, catalogue, joiner):
        return named + _with(match.options, catalogue)
    return _described(match, catalogue, joiner, one=False)


def any_matched(matches: Iterable[Match], catalogue: Catalogue, joiner: str = "and") -> str:
    return f", {joiner} ".join(matched(match, catalogue, joiner) for match in matches) or "nothing"


def so_many(number: int, match: Match, catalogue: Catalogue) -> str:
    """Such as “1 leader”, “2 × Nova”, or “2 of the Nova or Omega”."""
    if _named(match, catalogue, "or"):
        named = matched(match, catalogue, "or")
        if len(match.entries) == 1:
            return f"{number:,} \u00d7 {named.removeprefix('the ')}"
        return f"{number:,} of {named}"
    return f"{number:,} {_described(match, catalogue, 'or', one=number == 1)}"


def condition(wanted: Condition, catalogue: Catalogue) -> str:
    """A condition on settings, to follow “when”: “the fleet is Drakh and the year is not set”."""
    clauses = []
    for key, accepted in wanted.items():
        option = catalogue.settings.get(key) or option_of(key, catalogue)
        name = inline(option.label if option else titled(key))
        if option and option.type == "bool":
            states = listed(("on" if value else "off" for value in accepted), "or")
            clauses.append(f"“{option.label}” is {states}")
        else:
            clauses.append(f"the {name.removeprefix('the ')} is {_one_of(option, accepted)}")
    return listed(clauses)


def scope(when: Condition, unless: Condition, catalogue: Catalogue) -> str:
    """A sentence on when a rule is in force. Empty if it always is."""
    only, never = (condition(part, catalogue) for part in (when, unless))
    if only:
        return f"Applies when {only}{f', unless {never}' if never else ''}."
    return f"Does not apply when {never}." if never else ""


def presets(scenario: Scenario, catalogue: Catalogue, *, named: bool) -> str:
    """What choosing the scenario does to a list."""
    changes = (
        f"the {setting_name(key, catalogue).removeprefix('the ')} to "
        f"{_one_of(catalogue.settings.get(key), [value])}"
        for key, value in scenario.settings.items()
    )
    effects = [f"sets {listed(changes)}"] if scenario.settings else []
    effects += ["makes the list the attacker"] * scenario.attacking
    name = f"“{scenario.name}”" if named else "it"
    return f"Choosing {name} {listed(effects)}." if effects else ""


def _one_of(option: Option | None, accepted: Iterable[Value]) -> str:
    return listed((values.label(option, v) if option else titled(str(v)) for v in accepted), "or")


def _covered(match: Match, catalogue: Catalogue) -> list[Entry]:
    options = catalogue.options_of
    entries = filter(match.covers, catalogue.entries)
    return [entry for entry in entries if match.options.keys() <= options[entry.key].keys()]


def _named(match: Match, catalogue: Catalogue, joiner: str) -> str:
    """The entries by name, if the match is by something that a player cannot see on a card."""
    if not (match.entries or match.hulls or match.tags):
        return ""
    if match.hulls and match == Match(hulls=match.hulls, options=match.options):
        variants = "their variants" if len(match.hulls) > 1 else "its variants"
        return f"{entry_names(match.hulls, catalogue, joiner)} (with {variants})"
    keys = [entry.key for entry in catalogue.covered(match)]
    if not (match.entries or match.hulls or 0 < len(keys) <= MOST_NAMED):
        return ""
    return entry_names(keys, catalogue, joiner)


def _described(match: Match, catalogue: Catalogue, joiner: str, *, one: bool) -> str:
    kinds = match.kinds or sorted({entry.kind for entry in _covered(match, catalogue)})
    words = listed((kind_name(kind, catalogue, one=one) for kind in kinds), joiner)
    if not match.kinds and not 0 < len(kinds) <= MOST_KINDS:
        words = "unit" if one else "units"
    if match.tags:
        words += " marked " + listed((f"“{titled(tag)}”" for tag in match.tags), "or")
    if match.levels:
        words += f" of {listed((titled(level).lower() for level in match.levels), 'or')} level"
    if match.factions:
        words += f" from {faction_names(match.factions, catalogue, joiner)}"
    if match.traits:
        words += f" with {listed(match.traits, 'or')}"
    return words + _with(match.options, catalogue)


def _with(wanted: Condition, catalogue: Catalogue) -> str:
    clauses = []
    for key, accepted in wanted.items():
        option, name = option_of(key, catalogue), option_name(key, catalogue)
        if option and option.type == "bool":
            states = listed(("with" if value else "without" for value in accepted), "or")
            clauses.append(f"{states} “{option.label}”")
        else:
            chosen = _one_of(option, accepted)
            if option is None or option.type != "int":
                clauses.append(f"of {name} {chosen}")
            elif name.endswith("s"):
                clauses.append(f"with {chosen} {name}")
            else:
                clauses.append(f"with their {name} at {chosen}")
    return "".join(f" {clause}" for clause in clauses)

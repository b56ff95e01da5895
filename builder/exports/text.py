"""A list as plain text, Markdown or BBCode, to paste into chats and forums."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from builder.lists.evaluation import EvaluatedList
from rules import store
from rules.engine.protocol import Field
from rules.engine.roster import Value, walk
from rules.engine.verdict import Line, Verdict
from rules.paste import keywords


@dataclass(frozen=True)
class Style:
    name: str
    escape: Callable[[str], str]
    title: str = "{}"
    heading: str = "{}"
    paragraph: str = "{}"
    item: str = "- {}"
    list_start: tuple[str, ...] = ()
    list_end: tuple[str, ...] = ()


def _markdown(text: str) -> str:
    escaped = re.sub(r"([\\`*_\[\]<>#|~&])", r"\\\1", text)
    return re.sub(r"^(\s*\d*)([-+=]|(?<=\d)[.)])", r"\1\\\2", escaped)


def _bbcode(text: str) -> str:
    # BBCode has no escape that all forums know, so brackets become their full-width forms.
    return text.replace("[", "\uff3b").replace("]", "\uff3d")


STYLES = {
    "txt": Style("Plain text", str, heading="{}:"),
    "md": Style("Markdown", _markdown, "## {}", "**{}**\n", "{}  "),
    "bbcode": Style(
        "BBCode", _bbcode, "[b]{}[/b]", "[u]{}[/u]", "{}", "[*]{}", ("[list]",), ("[/list]",)
    ),
}


def write(evaluated: EvaluatedList, style: Style) -> str:
    def put(pattern: str, text: str) -> str:
        return pattern.format(style.escape(" ".join(text.split())))

    def items(
        lines: tuple[Line, ...] | list[Line], depth: int = 0, faction: str = ""
    ) -> Iterator[str]:
        indent = "  " * depth
        yield from (indent + tag for tag in style.list_start if lines)
        for line in lines:
            own = factions.get(line.entry, "")
            given = options.get(line.id)
            fields = _given(evaluated.evaluation.fields(line.id), given) if given else []
            foreign = own if depth and own != faction else ""
            yield indent + put(style.item, _line_text(line, foreign, fields, nested=depth > 0))
            yield from items(line.children, depth + 1, own)
        yield from (indent + tag for tag in style.list_end if lines)

    roster, verdict = evaluated.roster, evaluated.verdict
    options = {selection.id: selection.options for selection in walk(roster.selections)}
    # Only a typed list names its entries' factions. Listing all that other data has takes long.
    ruleset = evaluated.ruleset
    offers = store.evaluator(ruleset).reference.entries if ruleset and ruleset.has_rows else ()
    factions = {offer.entry: offer.faction for offer in offers}
    chosen = " · ".join(map(_phrase, _given(evaluated.evaluation.fields(None), roster.settings)))
    facts = " · ".join(f"{label}: {value}" for label, value in verdict.highlights)
    charges = ", ".join(f"{charge.label} {charge.points:,}" for charge in verdict.charges)
    out = [put(style.title, evaluated.title), put(style.paragraph, verdict.headline)]
    if roster.player.strip():
        out.append(put(style.paragraph, f"{keywords.PLAYER}: {roster.player}"))
    # A title such as “Narn, 5 Raid” is read back as no name, unless a line says otherwise.
    like_no_name = " ".join(roster.name.split()) in (evaluated.default_name, keywords.UNTITLED)
    # Headings are read back as fleets, so they hold none of the player's own words.
    for heading, lines in verdict.groups(subgroups=False).items():
        out += ["", *([put(style.heading, heading)] if heading else []), *items(lines)]
    status = keywords.LEGAL if verdict.legal else keywords.NOT_LEGAL
    closing = [
        f"{keywords.UNCHECKED if verdict.unchecked else status}: {verdict.total}",
        *verdict.terms,
        *problem_lines(verdict),
        charges and f"{keywords.LIST_COSTS}: {charges}",
        facts and f"{keywords.FACTS}: {facts}",
        *(f"{keywords.NOTES}: {line}" for line in roster.notes.splitlines() if line.strip()),
        f"{keywords.NAME}: {roster.name}" if like_no_name else "",
        chosen and f"{keywords.SETTINGS}: {chosen}",
        _rules_line(evaluated),
    ]
    return "\n".join([*out, "", *(put(style.paragraph, text) for text in closing if text), ""])


def _rules_line(evaluated: EvaluatedList) -> str:
    if ruleset := evaluated.ruleset:
        return str(keywords.RulesLine(ruleset.name, ruleset.version, ruleset.digest))
    return f"{keywords.RULES}: {evaluated.rules_title}"


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def _given(fields: tuple[Field, ...], given: Mapping[str, Value]) -> list[Field]:
    """The fields that the player has set."""
    return [field for field in fields if given.get(field.key) is not None and not field.locked]


def _phrase(field: Field) -> str:
    """The field with its value, in the form that `rules.paste` reads back."""
    value = field.value
    if value is True:
        return field.label
    # The reader splits phrases at a middle dot, so a choice named with one is given by its value.
    if field.value_label and "·" not in field.value_label:
        return f"{field.label}: {field.value_label}"
    plain = not isinstance(value, str) or re.fullmatch(r"\d+d\d+", value)
    text = "no" if value is False else str(value) if plain else _quoted(str(value))
    return f"{field.label}: {text}"


def _line_text(line: Line, faction: str, options: Sequence[Field], *, nested: bool) -> str:
    """The line's summary, then whatever else is needed to read it back."""
    name = f" {_quoted(line.name.strip())}" if line.name.strip() else ""
    # Free text must be quoted, so its phrase takes the place of the summary's bare copy.
    free_text = {f.key for f in options if f.type == "text" and isinstance(f.value, str)}
    details = (detail.text for detail in line.details if detail.option not in free_text)
    cost = f"{line.cost} included" if nested and line.cost else line.cost
    summary = [cost, *details, "player-priced" * line.player_priced]
    if not line.known and line.title != line.entry:
        summary += [keywords.DEPARTED, line.stats]
    more = (part for part in (faction, *map(_phrase, options)) if part not in summary)
    aside = " · ".join(filter(None, (*summary, *more)))
    notes = f" // {line.notes}" if line.notes.strip() else ""
    return f"{line.count}x {line.title}{name}{f' ({aside})' if aside else ''}{notes}"


def problem_lines(verdict: Verdict) -> list[str]:
    return [f"{p.severity.title()}: {p.message} {p.remedy}".strip() for p in verdict.problems]

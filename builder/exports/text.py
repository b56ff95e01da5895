"""A list as plain text, Markdown or BBCode, to paste into chats and forums."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from builder.lists.evaluation import EvaluatedList
from rules import store
from rules.engine.protocol import Field
from rules.engine.roster import Value, walk
from rules.engine.verdict import Line, Verdict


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
            more = [own] if depth and own != faction else []
            if given := options.get(line.id):
                more += _phrases(evaluated.evaluation.fields(line.id), given)
            yield indent + put(style.item, line_text(line, more))
            yield from items(line.children, depth + 1, own)
        yield from (indent + tag for tag in style.list_end if lines)

    roster, verdict = evaluated.roster, evaluated.verdict
    options = {selection.id: selection.options for selection in walk(roster.selections)}
    offers = store.evaluator(evaluated.ruleset).reference.entries if evaluated.ruleset else ()
    factions = {offer.entry: offer.faction for offer in offers}
    chosen = " · ".join(_phrases(evaluated.evaluation.fields(None), roster.settings))
    facts = " · ".join(f"{label}: {value}" for label, value in verdict.highlights)
    charges = ", ".join(f"{charge.label} {charge.points:,}" for charge in verdict.charges)
    out = [put(style.title, roster.title), put(style.paragraph, verdict.headline)]
    for heading, lines in verdict.groups().items():
        out += ["", *([put(style.heading, heading)] if heading else []), *items(lines)]
    closing = [
        f"{verdict.status}: {verdict.total}",
        *verdict.terms,
        *problem_lines(verdict),
        charges and f"List costs: {charges}",
        facts and f"Facts: {facts}",
        *(f"Notes: {line}" for line in roster.notes.splitlines() if line.strip()),
        chosen and f"Settings: {chosen}",
        f"Rules: {evaluated.rules_title}",
    ]
    return "\n".join([*out, "", *(put(style.paragraph, text) for text in closing if text), ""])


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def _phrases(fields: tuple[Field, ...], given: Mapping[str, Value]) -> list[str]:
    """What the player set, in the form that `rules.paste` reads back."""
    phrases = []
    for field in fields:
        if (value := given.get(field.key)) is None or field.locked:
            continue
        labels = {own: label.partition(" · ")[0] for own, label in field.choices}
        text = labels.get(value, "(not valid)")
        if text.endswith("(not valid)"):
            plain = not isinstance(value, str) or re.fullmatch(r"\d+d\d+", value)
            text = "no" if value is False else str(value) if plain else _quoted(str(value))
        phrases.append(field.label if value is True else f"{field.label}: {text}")
    return phrases


def line_text(line: Line, more: Sequence[str] = ()) -> str:
    """`more` is what the line needs, beyond its summary, to be read back."""
    name = f" {_quoted(line.name.strip())}" if line.name.strip() else ""
    # A text option is quoted in `more`, and that replaces the summary's bare copy.
    detail = line.detail
    for part in more:
        label, quote, rest = part.partition('"')
        if quote:
            detail = detail.replace(label + rest[:-1].replace('""', '"'), "")
    summary = [line.cost, *detail.split(" · "), "player-priced" * line.player_priced]
    aside = " · ".join(filter(None, (*summary, *(part for part in more if part not in summary))))
    notes = f" // {line.notes}" if line.notes.strip() else ""
    return f"{line.count}x {line.title}{name}{f' ({aside})' if aside else ''}{notes}"


def problem_lines(verdict: Verdict) -> list[str]:
    return [f"{p.severity.title()}: {p.message} {p.remedy}".strip() for p in verdict.problems]

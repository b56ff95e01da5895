"""A list as plain text, Markdown or BBCode, to paste into chats and forums."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from builder.lists.services.opening import Opened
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


def write(opened: Opened, style: Style) -> str:
    def put(pattern: str, text: str) -> str:
        return pattern.format(style.escape(" ".join(text.split())))

    def items(lines: tuple[Line, ...] | list[Line], depth: int = 0) -> Iterator[str]:
        indent = "  " * depth
        yield from (indent + tag for tag in style.list_start if lines)
        for line in lines:
            yield indent + put(style.item, line_text(line))
            yield from items(line.children, depth + 1)
        yield from (indent + tag for tag in style.list_end if lines)

    roster, verdict = opened.roster, opened.verdict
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
        f"Rules: {opened.rules_title}",
    ]
    return "\n".join([*out, "", *(put(style.paragraph, text) for text in closing if text), ""])


def line_text(line: Line) -> str:
    name = f' "{line.name.strip()}"' if line.name.strip() else ""
    aside = " · ".join(filter(None, (line.cost, line.detail, "player-priced" * line.player_priced)))
    notes = f" // {line.notes}" if line.notes.strip() else ""
    return f"{line.count}x {line.title}{name}{f' ({aside})' if aside else ''}{notes}"


def problem_lines(verdict: Verdict) -> list[str]:
    return [f"{p.severity.title()}: {p.message} {p.remedy}".strip() for p in verdict.problems]

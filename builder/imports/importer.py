"""The one way in for a list's bytes: a list file, another program's roster, or a typed list.

The import page calls `read`, the commands `open_path`, and the API and events `open_file`.
"""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from django.conf import settings

from builder.accounts.viewer import Viewer
from builder.imports import paste, rosters, texts
from builder.lists.evaluation import EvaluatedList, evaluate_roster
from rules import formats
from rules.engine import listfile
from rules.engine.limits import Refused
from rules.engine.roster import check_limits
from rules.engine.text import decode
from rules.paste.keywords import ASSUMED, LEFT_OUT

#: A chat program puts this around a pasted list file.
CODE_FENCE = re.compile(r"```(?:json)?(.*)```", re.DOTALL)
MOST_DOUBTS = 50
NO_LIST = "The text holds no list. Put each ship or unit on a line of its own."


@dataclass(frozen=True)
class TypedList:
    """A text and what was made of it. The player may still have to say what some lines mean."""

    text: str
    pasted: paste.Pasted


def read(data: bytes, viewer: Viewer) -> EvaluatedList | TypedList:
    """Any kind of list, each held to its own limit on size."""
    if data_format := formats.of_roster(data):
        return rosters.open_roster(data, data_format, viewer)
    if (text := paste.typed_text(data)) is not None:
        if data_format := paste.export_format(text):
            return texts.open_text(text, data_format, viewer)
        return TypedList(text, paste.read(text, viewer))
    fenced = CODE_FENCE.fullmatch(decode(data).strip())
    return open_file(fenced[1].encode() if fenced else data, viewer)


def open_file(data: bytes, viewer: Viewer) -> EvaluatedList:
    """A list file or a roster, but not a typed list. Both are held to a list file's limit."""
    if len(data) <= settings.LIMITS.file_bytes and (data_format := formats.of_roster(data)):
        return rosters.open_roster(data, data_format, viewer)
    return evaluate_roster(listfile.read(data, settings.LIMITS), viewer)


def open_any(data: bytes, viewer: Viewer) -> EvaluatedList:
    """Like `read`, for a caller who cannot ask the player: an unclear typed list is refused."""
    found = read(data, viewer)
    return _without_doubts(found.pasted) if isinstance(found, TypedList) else found


def open_path(name: str) -> EvaluatedList:
    """A file that is named on the command line. It may use any rule set on the server."""
    try:
        with Path(name).open("rb") as file:
            data = file.read(settings.LIMITS.any_list_bytes + 1)
    except OSError as error:
        raise Refused(f"The file cannot be read: {error.strerror}.") from None
    return open_any(data, Viewer(host=True))


def _without_doubts(pasted: paste.Pasted) -> EvaluatedList:
    doubts = [item.doubt for item in pasted.parsed.unsettled]
    if pasted.guessed:
        doubts.append("The text does not show its game. Name the game on a line of its own.")
    elif missing := pasted.parsed.missing:
        doubts += [f"“{label}” is not clear. Add a line “{label}: …”." for label in missing]
    if len(doubts) > MOST_DOUBTS:
        doubts[MOST_DOUBTS:] = [f"And {len(doubts) - MOST_DOUBTS:,} more."]
    if pasted.parsed.is_talk:
        doubts.insert(0, NO_LIST)
    if doubts:
        raise Refused("\n".join(doubts))
    check_limits(pasted.parsed.roster, settings.LIMITS)
    mentioned = pasted.parsed.of_kind("mentioned")
    caveats = [f"{LEFT_OUT}: line {item.number}, “{item.text[:80]}”" for item in mentioned]
    if assumed := pasted.parsed.assumed:
        caveats.append(f"{ASSUMED}: {' · '.join(assumed)}")
    return replace(pasted.evaluated, caveats=tuple(caveats))

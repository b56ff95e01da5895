"""Turns a list file, a BattleScribe roster or a typed list into an evaluated list."""

import re
from dataclasses import replace
from pathlib import Path

from django.conf import settings

from builder.accounts.viewer import Viewer
from builder.imports import paste, rosters
from builder.lists.evaluation import EvaluatedList, evaluate_roster, pinned
from rules.battlescribe.saved import is_roster
from rules.engine import listfile
from rules.engine.limits import Refused
from rules.engine.roster import check_limits
from rules.engine.text import decode


def open_path(name: str) -> EvaluatedList:
    try:
        with Path(name).open("rb") as file:
            data = file.read(settings.LIMITS.any_list_bytes + 1)
    except OSError as error:
        raise Refused(f"The file cannot be read: {error.strerror}.") from None
    return (open_saved if is_roster(data) else open_any)(data, Viewer(host=True))


def open_file(data: bytes, viewer: Viewer) -> EvaluatedList:
    """A list file, or a BattleScribe roster that is no larger than one may be."""
    if is_roster(data) and len(data) <= settings.LIMITS.file_bytes:
        return open_saved(data, viewer)
    return evaluate_roster(listfile.read(data, settings.LIMITS), viewer)


def open_saved(data: bytes, viewer: Viewer) -> EvaluatedList:
    roster, ruleset, comparison = rosters.read(data, viewer)
    return replace(pinned(roster, ruleset), comparison=comparison)


FENCED = re.compile(r"```(?:json)?(.*)```", re.DOTALL)


def open_json(data: bytes, viewer: Viewer) -> EvaluatedList:
    """A list file, also inside the code fence that a chat puts around it."""
    fenced = FENCED.fullmatch(decode(data).strip())
    return open_file(fenced[1].encode() if fenced else data, viewer)


def open_any(data: bytes, viewer: Viewer) -> EvaluatedList:
    """A list file or a typed list. With no one to ask, a line that is in doubt is refused."""
    if (text := paste.typed_text(data)) is None:
        return open_json(data, viewer)
    pasted = paste.read(text, viewer)
    doubts = [item.doubt for item in pasted.reading.unsettled]
    if pasted.guessed:
        doubts.append("The text does not show its game. Name the game on a line of its own.")
    elif missing := pasted.reading.missing:
        doubts += [f"“{label}” is not clear. Add a line “{label}: …”." for label in missing]
    if doubts:
        raise Refused("\n".join(doubts))
    check_limits(pasted.reading.roster, settings.LIMITS)
    return pasted.evaluated

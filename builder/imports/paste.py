"""A text read as a list, under the rules that it names or suits best."""

import hashlib
import re
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TYPE_CHECKING

from django.conf import settings

from builder.accounts.viewer import Viewer
from builder.core import jobs
from builder.core.allowances import Allowance
from builder.games.services import newest, usable
from builder.lists.evaluation import EvaluatedList, pinned
from rules import formats, store
from rules.engine.limits import Refused, TooLarge, size_text
from rules.engine.roster import Value, check_limits
from rules.engine.text import decode, listed
from rules.models import RuleSet
from rules.paste.keywords import UNCHECKED_LINE, VERDICT_LINE, RulesLine

if TYPE_CHECKING:
    from rules.paste.markup import Row
    from rules.paste.reader import Reader
    from rules.paste.result import ParsedList

JSON_START = re.compile(r"""[\s\ufeff]*(?:\{|\[\s*(?:[\[\]{"]|\d+\s*[,\]])|"\w+"\s*:)""")
JSON_KEY = re.compile(r'"(?:game|selections|entry)"\s*:')
#: Reading a longer text is a heavy job.
LONGEST_LIGHT_TEXT = 2_000


@dataclass(frozen=True)
class Pasted:
    ruleset: RuleSet
    parsed: "ParsedList"
    #: The text does not show which game it is for.
    guessed: bool = False

    @property
    def evaluated(self) -> EvaluatedList:
        return pinned(self.parsed.roster, self.ruleset)


def typed_text(data: bytes) -> str | None:
    """The text of a typed list. None for what is meant as JSON, however broken."""
    if len(data) > settings.LIMITS.file_bytes:
        raise TooLarge(f"A list file can be at most {size_text(settings.LIMITS.file_bytes)}.")
    text = decode(data)
    is_json = not text.strip() or JSON_START.match(text) or JSON_KEY.search(text)
    return None if is_json and not VERDICT_LINE.search(text) else text


def export_format(text: str) -> formats.AnyFormat | None:
    """The format of another program's text export. None for a typed list, or an export of ours."""
    return None if VERDICT_LINE.search(text) else formats.of_text(text)


def read(
    text: str,
    viewer: Viewer,
    ruleset: RuleSet | None = None,
    chosen: Mapping[str, Value] | None = None,
    answers: Mapping[str, str] | None = None,
) -> Pasted:
    if viewer.host or len(text) <= LONGEST_LIGHT_TEXT:
        return _read(text, viewer, ruleset, chosen, answers)
    with reading_turn(viewer):
        return _read(text, viewer, ruleset, chosen, answers)


@contextmanager
def reading_turn(viewer: Viewer) -> Iterator[None]:
    """Texts of one length differ widely in cost, so the rate limit counts the time they take."""
    allowance = Allowance(f"reading-{viewer.client}", settings.LIMITS.reading_seconds, 60)
    allowance.require("That is too many long texts at once. Try again in a minute.")
    with jobs.turn():
        start = time.thread_time()
        try:
            yield
        finally:
            allowance.spend(time.thread_time() - start)


def _read(
    text: str,
    viewer: Viewer,
    ruleset: RuleSet | None,
    chosen: Mapping[str, Value] | None,
    answers: Mapping[str, str] | None,
) -> Pasted:
    # These are slow to import, and no list file needs them.
    from rules.paste import markup
    from rules.paste.reader import check_length

    if data_format := export_format(text):
        raise Refused(
            f"This is a text export from {data_format.text_source(text)}, not a typed list. "
            "Import it from this page, and it is read under its own game's data."
        )
    rows, guessed = markup.rows(text, settings.LIMITS), False
    check_length(rows)
    if any(UNCHECKED_LINE.fullmatch(row.text) for row in rows):
        raise Refused(
            "This is the text of an unchecked roster, which cannot be read back. "
            "Import its .rosz or .json file."
        )
    if ruleset is None:
        ruleset, guessed = _rules_of(rows, viewer)
    if not ruleset.has_rows:
        raise Refused(
            f"A typed list cannot be read under {ruleset}, which is "
            f"{store.data_format(ruleset).name} data. Import its .rosz or .json file."
        )
    parsed = _reader(ruleset).read(rows, settings.LIMITS, chosen, answers)
    if parsed.title and not parsed.roster.name:
        check_limits(parsed.roster, settings.LIMITS)
        if parsed.title != pinned(parsed.roster, ruleset).default_name:
            parsed = replace(parsed, roster=replace(parsed.roster, name=parsed.title))
    return Pasted(ruleset, parsed, guessed)


def readable(viewer: Viewer) -> list[RuleSet]:
    """The rule sets that a text can be read under."""
    return [ruleset for ruleset in newest(viewer) if ruleset.has_rows]


def fingerprint(text: str) -> str:
    """The same for a text and for what a browser sends back of it."""
    return hashlib.sha256("\n".join(text.rstrip().splitlines()).encode()).hexdigest()


def finished(pasted: Pasted, name: str) -> EvaluatedList:
    """The list to store, once every question has its answer."""
    if questions := pasted.parsed.questions:
        numbers = listed(dict.fromkeys(item.number for item in questions))
        raise Refused(f"Choose what is meant on line {numbers}.")
    if missing := pasted.parsed.missing:
        raise Refused(f"Choose the {listed(label.lower() for label in missing)}.")
    roster = replace(pasted.parsed.roster, name=name.strip())
    check_limits(roster, settings.LIMITS)
    return pinned(roster, pasted.ruleset)


def _rules_of(rows: list["Row"], viewer: Viewer) -> tuple[RuleSet, bool]:
    """The rule set to read the rows by, and whether that is only a guess."""
    if lines := {line for row in rows if (line := RulesLine.parse(row.text))}:
        named = [
            ruleset
            for ruleset in usable(viewer)
            if any(line.means(ruleset.name, ruleset.version, ruleset.digest) for line in lines)
        ]
        # Several versions may have the same content. The one with the stated title comes first.
        titles = {(line.name, line.version) for line in lines}
        named.sort(key=lambda ruleset: (ruleset.name, ruleset.version) not in titles)
        if named:
            return named[0], len({ruleset.digest for ruleset in named}) > 1
    games = [ruleset for ruleset in readable(viewer) if ruleset.key == ruleset.game.key]
    if not games:
        raise Refused("There is no rule set to read the list by.")
    scores = [_reader(ruleset).score(rows) for ruleset in games]
    best = max(scores)
    return games[scores.index(best)], best == 0 or scores.count(best) > 1


def _reader(ruleset: RuleSet) -> "Reader":
    return _published_reader(ruleset, ruleset.published_at)


# The time is in the key for the same reason as in `rules.store`.
@lru_cache(maxsize=16)
def _published_reader(ruleset: RuleSet, published_at: object) -> "Reader":
    from rules.paste.reader import Reader

    return Reader(store.catalogue(ruleset), store.evaluator(ruleset))

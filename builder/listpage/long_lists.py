"""Keeps the read-only pages of a very long list from holding up other players."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext

from builder.core import jobs
from builder.lists.evaluation import EvaluatedList
from rules.engine.profile import Profile
from rules.engine.roster import walk
from rules.engine.verdict import Line

#: Showing more selections than this is a heavy job.
MOST_LIGHT = 500
MOST_STAT_BLOCKS = 150


def turn(*lists: EvaluatedList) -> AbstractContextManager[None]:
    selections = sum(1 for one in lists for _ in walk(one.roster.selections))
    return jobs.turn() if selections > MOST_LIGHT else nullcontext()


def groups(evaluated: EvaluatedList) -> Iterator[tuple[str, list[tuple[Line, Profile | None]]]]:
    """Each heading's lines with their stat blocks. A very long list does not repeat a block."""
    grouped = evaluated.verdict.groups()
    lines = [line for some in grouped.values() for line in some]
    if len(lines) > MOST_STAT_BLOCKS:
        firsts: dict[object, Line] = {}
        for line in lines:
            firsts.setdefault((line.entry, line.details, line.stats), line)
        lines = [*firsts.values()][:MOST_STAT_BLOCKS]
    profiles = {line.id: evaluated.evaluation.profile(line.id) for line in lines}
    for heading, some in grouped.items():
        yield heading, [(line, profiles.get(line.id)) for line in some]

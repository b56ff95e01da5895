"""A roster that another program saved, opened under the data that suits it best, if any."""

from dataclasses import replace

from django.conf import settings

from builder.accounts.viewer import Viewer
from builder.core import jobs
from builder.games.services import for_roster
from builder.lists.evaluation import EvaluatedList, pinned
from rules import store
from rules.engine.comparison import Comparison
from rules.formats import AnyFormat

#: The most sentences in one paragraph of a report.
MOST_SHOWN = 40


def open_roster(data: bytes, data_format: AnyFormat, viewer: Viewer) -> EvaluatedList:
    with jobs.turn():
        saved = data_format.read_roster(data, settings.LIMITS)
        if (ruleset := for_roster(saved, viewer)) is None:
            return pinned(data_format.keep(saved, settings.LIMITS), None)
        roster, comparison = data_format.convert(saved, store.game_data(ruleset), settings.LIMITS)
    return replace(pinned(roster, ruleset), comparison=comparison)


def report(comparison: Comparison) -> list[str]:
    """How the saved roster differs from the list made of it, in paragraphs. Empty if in nothing."""
    paragraphs = []
    for sentences in (comparison.remarks, comparison.changed_totals, comparison.entries):
        shown = " ".join(map(str, sentences[:MOST_SHOWN]))
        more = len(sentences) - MOST_SHOWN
        paragraphs.append(f"{shown} And {more:,} more." if more > 0 else shown)
    return list(filter(None, paragraphs))

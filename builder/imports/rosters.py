"""A BattleScribe roster, opened under the data that suits it best."""

from django.conf import settings

from builder.accounts.viewer import Viewer
from builder.core import jobs
from builder.games.services import for_roster
from rules import store
from rules.battlescribe import rosters, saved
from rules.engine.limits import Refused
from rules.engine.roster import Roster
from rules.models import RuleSet

MOST_SHOWN = 40


def read(data: bytes, viewer: Viewer) -> tuple[Roster, RuleSet, rosters.Comparison]:
    with jobs.turn():
        found = saved.read(data, settings.LIMITS)
        if (ruleset := for_roster(found, viewer)) is None:
            raise Refused(
                f"This roster needs BattleScribe data that is not available here: {found.needs}. "
                "A host adds data with “battleline rules add”, and an organiser uploads it "
                "among the club's house rules."
            )
        roster, comparison = rosters.convert(found, store.system(ruleset), settings.LIMITS)
    return roster, ruleset, comparison


def report(comparison: rosters.Comparison) -> list[str]:
    """What an importer should know about, in a few paragraphs. Empty if everything agrees."""
    paragraphs = []
    for sentences in (comparison.remarks, comparison.changed_totals, comparison.entries):
        shown = " ".join(map(str, sentences[:MOST_SHOWN]))
        more = len(sentences) - MOST_SHOWN
        paragraphs.append(f"{shown} And {more:,} more." if more > 0 else shown)
    return list(filter(None, paragraphs))

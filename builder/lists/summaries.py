"""The columns on a list's row that My lists and the club library show and search."""

from collections.abc import Iterator
from functools import lru_cache

from django.db import transaction
from django.db.models import QuerySet

from builder.games.emblems import emblem_for
from builder.lists.evaluation import EvaluatedList, evaluate_list
from builder.lists.models import FleetList, Revision
from rules.engine.text import fold

# An edit leaves most names as they were.
_fold = lru_cache(maxsize=10_000)(fold)


def summarise(fleet_list: FleetList, evaluated: EvaluatedList) -> None:
    verdict, ruleset, name = evaluated.verdict, evaluated.ruleset, evaluated.title
    lines = list(verdict.every_line())
    names = dict.fromkeys(text for line in lines for text in (line.title, line.name))
    fleet_list.ruleset, fleet_list.name = ruleset, name
    fleet_list.headline, fleet_list.legal = verdict.headline, verdict.legal
    fleet_list.faction, fleet_list.empty = (
        verdict.faction[0] if verdict.faction else "",
        verdict.empty,
    )
    fleet_list.total, fleet_list.terms = verdict.total, " · ".join(verdict.terms)
    fleet_list.size = verdict.spent if verdict.limit is None else verdict.limit
    fleet_list.headline_words = _words(verdict.headline, *_fleets(evaluated))
    fleet_list.entry_words = _words(*dict.fromkeys(line.title for line in lines))
    fleet_list.keywords = _words(
        name, fleet_list.headline_words, ruleset.game.name if ruleset else "", *names
    )


def refresh(heads: QuerySet[Revision]) -> None:
    """Summarises lists again after something other than an edit has changed their verdicts."""
    for list_id in list(heads.values_list("fleet_list", flat=True)):
        with transaction.atomic():
            if fleet_list := FleetList.objects.select_for_update().filter(pk=list_id).first():
                summarise(fleet_list, evaluate_list(fleet_list))
                fleet_list.save()


def _fleets(evaluated: EvaluatedList) -> Iterator[str]:
    """The full and short names of the list's own fleet, and of those that it draws on."""
    verdict = evaluated.verdict
    for key, name in dict(filter(None, (verdict.faction, *verdict.members))).items():
        yield name
        yield emblem_for(evaluated.roster.game, key).short_name


def _words(*texts: str) -> str:
    return " ".join(filter(None, map(_fold, texts)))

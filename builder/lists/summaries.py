"""The columns on a list's row that My lists and the club library show and search."""

from functools import lru_cache

from django.db import transaction
from django.db.models import QuerySet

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
    fleet_list.headline_words = _fold(verdict.headline)
    fleet_list.entry_words = _words(*dict.fromkeys(line.title for line in lines))
    fleet_list.keywords = _words(
        name, verdict.headline, ruleset.game.name if ruleset else "", *names
    )


def refresh(heads: QuerySet[Revision]) -> None:
    """Summarises lists again after something other than an edit has changed their verdicts."""
    for list_id in list(heads.values_list("fleet_list", flat=True)):
        with transaction.atomic():
            if fleet_list := FleetList.objects.select_for_update().filter(pk=list_id).first():
                summarise(fleet_list, evaluate_list(fleet_list))
                fleet_list.save()


def _words(*texts: str) -> str:
    return " ".join(filter(None, map(_fold, texts)))

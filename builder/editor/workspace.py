"""All that the editor shows, worked out before any template runs."""

import secrets
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any
from urllib.parse import urlencode

from django.conf import settings
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe

from builder.collection import stock
from builder.collection.services import Counts
from builder.lists.evaluation import EvaluatedList
from builder.lists.models import FleetList
from rules import store
from rules.engine.protocol import Field, Offer
from rules.engine.sheet import Profile
from rules.engine.verdict import Line, Problem

MOST_OPEN = 40
#: What can be unfolded besides selections.
PANELS = ("settings", "forces")


@dataclass(frozen=True)
class Panel:
    """What an unfolded row adds."""

    fields: tuple[Field, ...]
    offers: tuple[Offer, ...]
    profile: Profile

    @property
    def designed(self) -> bool:
        return any(offer.designed for offer in self.offers)


@dataclass(frozen=True)
class Row:
    line: Line
    head: SafeString
    problems: list[Problem]
    panel: Panel | None
    children: list["Row"]

    @property
    def severity(self) -> str:
        return self.problems[0].severity if self.problems else ""


def opened_ids(values: Mapping[str, Any]) -> set[str]:
    return set(str(values.get("open", "")).split(",")[-MOST_OPEN:]) - {""}


def workspace(
    fleet_list: FleetList, evaluated: EvaluatedList, unfolded: set[str], owned: Counts
) -> dict[str, Any]:
    evaluation, verdict = evaluated.evaluation, evaluated.verdict
    at_fault: dict[str, list[Problem]] = {}
    for problem in verdict.problems:
        for selection in problem.selections:
            at_fault.setdefault(selection, []).append(problem)

    def row(line: Line) -> Row:
        panel = None
        if line.id in unfolded:
            offers = () if line.container else evaluation.offers(line.id)
            panel = Panel(evaluation.fields(line.id), offers, evaluation.profile(line.id))
        inner = {child.id for child in line.walk()} - {line.id} if line.summary else set()
        in_view = panel or not line.summary or inner & unfolded or inner & at_fault.keys()
        head = _row_head(replace(line, children=(), notes=line.notes[:1]), panel is not None)
        children = list(map(row, line.children)) if in_view else []
        return Row(line, head, at_fault.get(line.id, []), panel, children)

    lines = {line.id: line for line in verdict.every_line()}
    served = _served(lines, unfolded)
    inner_offers = evaluation.offers(served.id) if served else ()
    # Once there is a force, more forces are offered only when asked for.
    top_offers = evaluation.offers(None) if served is None or "forces" in unfolded else ()
    offers = top_offers + inner_offers
    reference = (
        store.evaluator(evaluated.ruleset).reference if owned and evaluated.ruleset else None
    )
    holdings = stock.holdings(reference, owned) if reference else {}
    return {
        "fleet_list": fleet_list,
        "base": fleet_list.get_absolute_url(),
        "evaluated": evaluated,
        "game": evaluated.ruleset and evaluated.ruleset.game,
        "verdict": verdict,
        "problems": [(p, [lines[key] for key in p.selections[:6]]) for p in verdict.problems],
        "rows": list(map(row, verdict.lines)),
        "settings": evaluation.fields(None) if "settings" in unfolded else None,
        "picker": mark_safe(
            "".join(
                (
                    *_picker(top_offers, "", holdings),
                    *_picker(inner_offers, served.id if served else "", holdings),
                )
            )
        ),
        "served": served,
        "more_forces": bool(top_offers),
        "collecting": bool(holdings),
        "lacking": stock.lacking(reference, evaluation, owned) if reference else (),
        "filters": _filters(
            tuple(dict.fromkeys(offer.group for offer in offers if offer.group)),
            tuple(sorted({offer.faction for offer in offers} - {""}, key=str.lower)),
            collecting=bool(holdings),
        ),
        "has_room": not all(offer.obstacle for offer in offers),
        "has_designs": any(offer.designed for offer in offers),
        "open": ",".join(sorted(key for key in unfolded if key in lines or key in PANELS)),
        "key": secrets.token_hex(8),
        "limits": settings.LIMITS,
        "rules_url": evaluated.ruleset
        and _address("rules", evaluated.ruleset.key, evaluated.ruleset.version),
        "play_url": _address("battles"),
        "matchup_url": _address("matchup"),
    }


def _served(lines: Mapping[str, Line], unfolded: set[str]) -> Line | None:
    """The force that the picker adds to: the last that is unfolded, or else the last of all."""
    forces = [line for line in lines.values() if line.container]
    return next(reversed([line for line in forces if line.id in unfolded] or forces), None)


def _picker(
    offers: tuple[Offer, ...], place: str, holdings: Mapping[str, stock.Holding]
) -> Iterator[str]:
    mixed = len({offer.faction for offer in offers}) > 1
    group = None
    for offer in offers:
        yield _offer(offer, place, holdings.get(offer.entry), offer.group != group, mixed)
        group = offer.group


# Most of the editor is the same after an edit as before it. These parts depend on their
# arguments alone, so each is rendered once.


@lru_cache(maxsize=10_000)
def _offer(
    offer: Offer, place: str, held: stock.Holding | None, heading: bool, mixed: bool
) -> SafeString:
    context = {
        "offer": offer,
        "place": place,
        "held": held,
        "heading": heading,
        "mixed": mixed,
        "preview": "preview/?" + urlencode({"entry": offer.entry}),
    }
    return render_to_string("editor/picker.html#offer", context)


@lru_cache(maxsize=200)
def _address(name: str, *arguments: object) -> str:
    return reverse(name, args=arguments)


@lru_cache(maxsize=200)
def _filters(groups: tuple[str, ...], factions: tuple[str, ...], *, collecting: bool) -> SafeString:
    context = {"groups": groups, "factions": factions, "collecting": collecting}
    return render_to_string("editor/picker.html#filters", context)


@lru_cache(maxsize=10_000)
def _row_head(line: Line, unfolded: bool) -> SafeString:
    return render_to_string("editor/row_head.html", {"line": line, "unfolded": unfolded})

"""The editor page, and the one address that all its edits go to."""

import secrets
from collections.abc import Mapping
from urllib.parse import urlencode

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from builder.accounts.visitors import owner_of, viewer_of
from builder.collection.services import counts
from builder.core import outbox
from builder.core.htmx import HtmxRequest
from builder.core.outbox import Outcome, Tap
from builder.editor import questions
from builder.editor.forms import parse_edit
from builder.editor.html import render_workspace
from builder.editor.rows import awaiting_choice
from builder.editor.viewmodel import editor_view
from builder.events.services.statuses import handed_in
from builder.games.services import find, newer
from builder.listpage.glossary import asks_for_glossary, glossary_page
from builder.lists import revisions
from builder.lists.access import own_revision
from builder.lists.evaluation import evaluate_revision
from builder.lists.models import FleetList
from rules.engine.limits import Refused

MOST_UNFOLDED = 40


class InBin(Exception):
    pass


@require_safe
@never_cache  # Going back in the browser must never show the list as it used to be.
def editor(request: HtmxRequest, list_id: str) -> HttpResponse:
    """`open` lists what is unfolded. `toggle` and `show` change that by one id.

    What is to be shown opens on its fields.
    """
    try:
        evaluated = evaluate_revision(own_revision(request, list_id))
    except Http404:
        return outbox.not_found(request, "list")
    if asks_for_glossary(request):
        return glossary_page(request, evaluated)
    viewer, query = owner_of(request), request.GET.dict()
    unfolded = (_ids(query, "open") ^ _ids(query, "toggle")) | _ids(query, "show")
    if not (query or request.htmx):
        unfolded = awaiting_choice(evaluated)
    owned = counts(viewer, evaluated.roster.game)
    view = editor_view(evaluated, unfolded, owned, editing=_ids(query, "show"))
    if request.htmx:
        return Outcome().reply(render_workspace(view, _have(query)))
    ruleset = evaluated.ruleset
    context = {
        "view": view,
        "workspace": render_workspace(view),
        "base": request.path,
        "game": ruleset and ruleset.game,
        "handed_in": evaluated.revision and handed_in(evaluated.revision),
        "newer": ruleset and not (evaluated.format or evaluated.overlay) and newer(viewer, ruleset),
        "arrived": evaluated.roster.snapshot and find(evaluated.roster, viewer),
        "key": secrets.token_hex(8),
    }
    return render(request, "editor/page.html", context)


@require_POST
def edit(request: HtmxRequest, list_id: str) -> HttpResponse:
    viewer, tap = viewer_of(request), Tap.of(request)
    unfolded, new = _ids(tap.data, "open"), set[str]()
    try:
        saved = revisions.apply_edit(
            viewer,
            list_id,
            parse_edit(tap.data),
            tap.key,
            tab=tap.tab,
            seen=tap.revision,
            check=_not_in_bin,
        )
        evaluated, outcome = saved.evaluated, Outcome(saved.summary)
        new = {saved.to_design} - {""}
        if saved.added:
            unfolded |= awaiting_choice(evaluated, saved.added)
    except FleetList.DoesNotExist:
        return outbox.not_found(request, "list")
    except InBin:
        evaluated = evaluate_revision(own_revision(request, list_id))
        outcome = Outcome("This list is in the bin.", outbox.HELD)
    except Refused as error:
        evaluated = evaluate_revision(own_revision(request, list_id))
        outcome = questions.outcome_of(error, tap.data)

    if request.htmx:
        # A page that shows no collection saves the query. It looks again when it is next opened.
        owned = {} if tap.data.get("collects") == "no" else counts(viewer, evaluated.roster.game)
        view = editor_view(evaluated, unfolded | new, owned, editing=new)
        return outcome.reply(render_workspace(view, _have(tap.data)))
    state = {"open": unfolded, "show": new}
    query = urlencode({name: ",".join(sorted(ids)) for name, ids in state.items() if ids})
    return outcome.page(request, reverse("editor", args=[list_id]) + (query and f"?{query}"))


def _not_in_bin(fleet_list: FleetList) -> None:
    if fleet_list.binned_at:
        raise InBin


def _ids(sent: Mapping[str, str], name: str) -> set[str]:
    return set(sent.get(name, "").split(",")[-MOST_UNFOLDED:]) - {""}


def _have(sent: Mapping[str, str]) -> set[str]:
    return set(sent.get("have", "").split(","))

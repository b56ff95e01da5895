"""Moving a list to another rule set, after seeing what that changes."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from builder.accounts.visitors import viewer_of
from builder.core.refusals import flashed
from builder.editor.forms import parse_edit
from builder.games.services import find, fits, newest
from builder.imports.rosters import report
from builder.lists import edits, revisions
from builder.lists.access import own_revision
from builder.lists.evaluation import evaluate_revision
from rules.engine.difference import rule_changes


@require_http_methods(["GET", "HEAD", "POST"])
def change_ruleset(request: HttpRequest, list_id: str) -> HttpResponse:
    viewer, revision = viewer_of(request), own_revision(request, list_id)
    before = evaluate_revision(revision)
    others = [ruleset for ruleset in newest(viewer) if ruleset != before.ruleset]
    choices = [r for r in others if r.game.key == before.roster.game or before.ruleset is None]
    if before.roster.snapshot:
        found = dict.fromkeys(filter(None, (find(before.roster, viewer), *choices)))
        choices = [ruleset for ruleset in found if fits(before.roster, ruleset)]
    wanted = request.POST.get("to") or request.GET.get("to")
    target = next((r for r in choices if wanted == f"{r.key}.{r.version}"), None)
    if request.method == "POST":
        if target is None:
            raise Http404
        chosen = {
            "op": edits.ChangeRuleset.op,
            "ruleset": target.key,
            "version": str(target.version),
        }
        with flashed(request, f"Moved to {target}"):
            edit = parse_edit({**request.POST.dict(), **chosen})
            if comparison := revisions.apply_edit(viewer, list_id, edit).evaluated.comparison:
                for paragraph in report(comparison):
                    messages.warning(request, paragraph)
            return redirect(revision.fleet_list)
    context = {"fleet_list": revision.fleet_list, "before": before, "choices": choices}
    if target:
        after = before.under(target)
        rows = rule_changes(before.evaluation, after.evaluation)
        if before.format:
            rows.insert(0, ("Event format", before.format.name, "None"))
        context |= {"after": after, "changes": rows}
    return render(request, "editor/change_ruleset.html", context)

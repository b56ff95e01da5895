"""A club's or a player's rule sets, and the pages that copy, publish and discard a draft."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from builder.games.services import has_older_data
from builder.houserules.services import drafts, uploads, versions
from builder.houserules.views.access import any_draft_of, author_of, invites_visitors, reader_of
from builder.houserules.views.closed import once
from rules import store
from rules.engine.limits import Refused
from rules.models import RuleSet


class CopyForm(forms.Form):
    source = forms.ModelChoiceField(RuleSet.objects.none(), label="Copy from", empty_label=None)
    name = forms.CharField(max_length=200, label="Name of the house rules")


@require_http_methods(["GET", "HEAD", "POST"])
@invites_visitors
def index(request: HttpRequest, club_id: str) -> HttpResponse:
    posted = request.method == "POST"
    member = (author_of if posted else reader_of)(request, club_id)
    form = CopyForm(request.POST if posted else None)
    form.fields["source"].queryset = drafts.sources(member)  # type: ignore[attr-defined]
    if form.is_valid():
        try:
            return redirect("house-draft", club_id, drafts.copy(member, **form.cleaned_data).pk)
        except Refused as error:
            form.add_error(None, str(error))
    context = {"member": member, "form": form, "rulesets": drafts.owned(member)}
    return render(request, "houserules/index.html", context)


@require_POST
def revise(request: HttpRequest, club_id: str, ruleset_id: int) -> HttpResponse:
    member = author_of(request, club_id)
    source = get_object_or_404(drafts.sources(member), pk=ruleset_id, public=False)
    return redirect("house-draft", club_id, drafts.revise(member, source).pk)


@require_http_methods(["GET", "HEAD", "POST"])
@once
def publish(request: HttpRequest, club_id: str, ruleset_id: int) -> HttpResponse:
    member, draft = any_draft_of(request, club_id, ruleset_id)
    if request.method == "POST":
        try:
            published = drafts.publish(member, draft, request.POST.get("digest", ""))
        except Refused as error:
            messages.error(request, str(error))
            return redirect("house-publish", club_id, ruleset_id)
        messages.success(request, f"Published {published}.")
        return redirect("house-rules", club_id)
    effects = drafts.effects(member, draft)
    changed = [effect for effect in effects if effect.matters]
    context: dict[str, object] = {"member": member, "draft": draft}
    context |= {"effects": changed, "checked": len(effects)}
    previous = versions.previous(draft)
    if draft.has_rows:
        context["overtaken"] = versions.dropped(draft)
        if before := previous or versions.base_of(draft):
            context |= {"before": before, "changes": versions.between(before, draft)}
    else:
        context["older"] = bool(previous and has_older_data(draft, previous))
        context |= {"data": store.game_data(draft), "dropped": uploads.dropped_catalogues(draft)}
    return render(request, "houserules/publish.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@once
def discard(request: HttpRequest, club_id: str, ruleset_id: int) -> HttpResponse:
    member, draft = any_draft_of(request, club_id, ruleset_id)
    if request.method == "POST":
        drafts.discard(member, draft)
        messages.success(request, f"Discarded the draft of {draft}.")
        return redirect("house-rules", club_id)
    return render(request, "houserules/discard.html", {"member": member, "draft": draft})

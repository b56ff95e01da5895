"""A draft's form that is sent after the draft was published or discarded in another tab."""

from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from builder.core.refusals import flashed
from builder.houserules.services import drafts
from builder.houserules.views.access import View, author_of
from rules.engine.text import titled

#: Sent again with the form, but not typed by anyone.
UNTYPED = ("seen", "data", "digest", "rules_key", "another", "delete", "publish")


def keeps_typing(view: View) -> View:
    """In place of “Not found”, says what became of the draft and offers the form again."""

    @wraps(view)
    def guarded(request: HttpRequest, club_id: str, ruleset_id: int, **rest: Any) -> HttpResponse:
        try:
            return view(request, club_id, ruleset_id, **rest)
        except Http404:
            if request.method != "POST":
                raise
        return _closed(request, club_id, ruleset_id)

    return guarded


def once(view: View) -> View:
    """For publishing and discarding: a second press is told that it is done."""

    @wraps(view)
    def guarded(request: HttpRequest, club_id: str, ruleset_id: int) -> HttpResponse:
        if request.method == "POST":
            was = drafts.owned(author_of(request, club_id)).filter(pk=ruleset_id).first()
            if was and was.published_at:
                messages.info(request, f"{was} is already published.")
                return redirect("house-rules", club_id)
        return keeps_typing(view)(request, club_id, ruleset_id)

    return guarded


def _closed(request: HttpRequest, club_id: str, ruleset_id: int) -> HttpResponse:
    member = author_of(request, club_id)
    own = drafts.owned(member)
    was = own.filter(pk=ruleset_id).first()
    # A discarded draft leaves no row, so its form says which rules it was a version of.
    versions = own.filter(key=was.key if was else request.POST.get("rules_key", ""))
    latest = versions.filter(public=False).order_by("-version").first()
    if was and not was.published_at:
        latest = None
    match = request.resolver_match
    if latest and match and "go_on" in request.POST:
        with flashed(request):
            draft = drafts.revise(member, latest) if latest.published_at else latest
            owner = {"club_id": club_id, "ruleset_id": draft.pk}
            part = {name: value for name, value in match.kwargs.items() if name == "key"}
            place = reverse(match.view_name, kwargs=part | owner)
            address = f"{place}?{request.GET.urlencode()}".rstrip("?")
            return redirect(address, preserve_request=request.POST["go_on"] == "form")
    sent = [
        (name, value)
        for name, values in request.POST.lists()
        for value in values
        if name not in ("csrfmiddlewaretoken", "go_on")
    ]
    context = {
        "member": member,
        "was": was,
        "latest": latest,
        "sent": sent,
        "typed": [
            (titled(name.rpartition(".")[2]), value)
            for name, value in sent
            if value.strip() and name not in UNTYPED
        ],
    }
    status = 409 if latest else 404
    return render(request, "houserules/closed.html", context, status=status)

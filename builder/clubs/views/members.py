import segno
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from builder.accounts.visitors import viewer_of
from builder.clubs.forms import NameForm
from builder.clubs.models import Role
from builder.clubs.services import members
from builder.clubs.views.access import member_of
from builder.core.addresses import public_url
from builder.core.pagination import page_of
from builder.core.refusals import flashed, shown_in


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def new(request: HttpRequest) -> HttpResponse:
    form, user = NameForm(request.POST or None), viewer_of(request).user
    if user and form.is_valid():
        with shown_in(form):
            return redirect("members", members.create(user, form.cleaned_data["name"]).club_id)
    context = {"form": form, "title": "New club", "action": "Create the club"}
    return render(request, "form.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def join(request: HttpRequest, token: str) -> HttpResponse:
    club, user = members.invited_to(token), viewer_of(request).user
    if club is None:
        raise Http404
    if user and request.method == "POST":
        with flashed(request, f"You are a member of {club}."):
            if members.accept_invitation(user, club) is None:
                raise Http404
            return redirect(club)
    return render(request, "clubs/join.html", {"club": club})


@require_safe
def roll(request: HttpRequest, club_id: str) -> HttpResponse:
    member = member_of(request, club_id)
    everyone = member.club.memberships.select_related("user")
    context = {"member": member, "page": page_of(request, everyone, 100), "roles": Role.choices}
    if member.organises and member.club.invitation:
        link = public_url(request, reverse("join", args=[member.club.invitation]))
        context |= {"link": link, "qr": segno.make(link).svg_data_uri(light="white", omitsize=True)}
    return render(request, "clubs/members.html", context)


@require_POST
def invitation(request: HttpRequest, club_id: str) -> HttpResponse:
    members.set_invitation(member_of(request, club_id), active="renew" in request.POST)
    return redirect("members", club_id)


@require_POST
def rename(request: HttpRequest, club_id: str) -> HttpResponse:
    with flashed(request, "The club is renamed."):
        members.rename(member_of(request, club_id), request.POST.get("name", ""))
    return redirect("members", club_id)


@require_POST
def set_role(request: HttpRequest, club_id: str, member_id: int) -> HttpResponse:
    actor = member_of(request, club_id)
    member = get_object_or_404(actor.club.memberships, pk=member_id)
    with flashed(request, f"The role of {member.user} is saved."):
        members.set_role(actor, member, request.POST.get("role", ""))
    return redirect("members", club_id)


@require_POST
def remove(request: HttpRequest, club_id: str, member_id: int) -> HttpResponse:
    actor = member_of(request, club_id)
    member = get_object_or_404(actor.club.memberships, pk=member_id)
    leaving = actor == member
    with flashed(request, f"{member.user} has left {actor.club}, and their lists are unshared."):
        members.remove_or_close(actor, member)
        if leaving:
            return redirect("clubs")
    return redirect("members", club_id)

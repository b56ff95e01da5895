"""Adding a game, and the pages of a draft that is a whole game."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from builder.accounts.visitors import viewer_of
from builder.clubs.services.members import memberships
from builder.core.pagination import page_of
from builder.core.refusals import shown_in
from builder.houserules.forms.own_games import BlankGameForm
from builder.houserules.services import drafts, own_games
from builder.houserules.views.access import author_of, game_draft_of, invites_visitors
from rules import store


@require_safe
def add(request: HttpRequest, club_id: str) -> HttpResponse:
    if club_id:
        author_of(request, club_id)
    clubs = [one.club for one in memberships(viewer_of(request).user) if one.organises]
    return render(request, "houserules/add.html", {"club_id": club_id, "clubs": clubs})


@require_http_methods(["GET", "HEAD", "POST"])
@invites_visitors
def blank(request: HttpRequest, club_id: str) -> HttpResponse:
    member = author_of(request, club_id)
    form = BlankGameForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with shown_in(form):
            draft = drafts.game_named(member, form.basics().name)
            # A second press of the button finds the draft that the first one made.
            if draft is None or draft.entry_rows.exists():
                draft = drafts.create_game(member, own_games.blank(form.basics()))
            return redirect("game-basics", club_id, draft.pk)
    return render(request, "houserules/blank.html", {"member": member, "form": form})


@require_safe
def tab(request: HttpRequest, club_id: str, ruleset_id: int, name: str) -> HttpResponse:
    member, draft = game_draft_of(request, club_id, ruleset_id)
    catalogue = store.catalogue(draft)
    context: dict[str, object] = {"member": member, "draft": draft, "catalogue": catalogue}
    match name:
        case "basics":
            context["basics"] = own_games.basics_of(catalogue)
            context["stats"] = catalogue.stats_of("entry").values()
        case "weapons":
            context["page"] = page_of(request, list(own_games.armoury(catalogue).items()))
            context["stats"] = catalogue.stats_of("weapon").values()
        case "traits":
            context["page"] = page_of(request, own_games.explanations(catalogue))
    return render(request, f"houserules/game/{name}.html", context)

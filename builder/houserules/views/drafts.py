"""A draft's pages, and one form for each of its parts."""

from collections.abc import Callable
from functools import partial

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from builder.accounts.viewer import Viewer
from builder.core.pagination import page_of
from builder.houserules import limits
from builder.houserules.forms import entries
from builder.houserules.forms.records import DraftForm
from builder.houserules.owners import Author
from builder.houserules.services import drafts, versions
from builder.houserules.views.access import draft_of, game_draft_of
from builder.houserules.views.closed import keeps_typing
from builder.lists import designs
from rules import store
from rules.engine import pricelist, wording
from rules.engine.catalogue import Catalogue
from rules.engine.limits import Refused
from rules.engine.rule import build
from rules.engine.search import finder, keywords
from rules.engine.values import label
from rules.models import RuleSet

FormMaker = Callable[[QueryDict | None, Catalogue, str], DraftForm]


@require_safe
def entry_list(request: HttpRequest, club_id: str, ruleset_id: int) -> HttpResponse:
    member, draft = draft_of(request, club_id, ruleset_id)
    catalogue, found = store.catalogue(draft), finder(request.GET.get("q", ""))
    rows = [(e, catalogue.faction_name(e.faction) or e.group) for e in catalogue.entries]
    rows = [(entry, place) for entry, place in rows if found(keywords(entry.name, place))]
    rows.sort(key=lambda row: row[0].confidence != "house")
    context: dict[str, object] = {
        "page": page_of(request, rows),
        "designed": entries.designed(catalogue),
    }
    context["overtaken"] = versions.dropped(draft)
    template = (
        "houserules/game/units.html" if drafts.is_own_game(draft) else "houserules/entries.html"
    )
    return render(request, template, {"member": member, "draft": draft, **context})


@require_safe
def constraint_list(request: HttpRequest, club_id: str, ruleset_id: int) -> HttpResponse:
    member, draft = draft_of(request, club_id, ruleset_id)
    catalogue = store.catalogue(draft)
    rows = [
        (row, [*build(row).sentences(catalogue), wording.scope(row.when, row.unless, catalogue)])
        for row in catalogue.constraints
    ]
    rows.sort(key=lambda row: row[0].source != "house")
    kinds = [(kind, limits.TITLES[kind]) for kind in limits.kinds_for(catalogue)]
    context = {"member": member, "draft": draft, "rows": rows, "limits": kinds}
    return render(request, "houserules/constraints.html", context)


@require_safe
def price_list(request: HttpRequest, club_id: str, ruleset_id: int) -> HttpResponse:
    member, draft = draft_of(request, club_id, ruleset_id)
    catalogue = store.catalogue(draft)
    context = {
        "settings": [(o, label(o, o.default)) for o in catalogue.settings.values()],
        "prices": [
            (price, pricelist.payer(price, catalogue), pricelist.sentence(price, catalogue))
            for price in catalogue.prices
        ],
        "tables": [
            (key, pricelist.table_name(key, catalogue), pricelist.rates(key, catalogue))
            for key in catalogue.tables
        ],
    }
    return render(request, "houserules/prices.html", {"member": member, "draft": draft, **context})


@require_http_methods(["GET", "HEAD", "POST"])
@keeps_typing
def edit(
    request: HttpRequest, club_id: str, ruleset_id: int, form: FormMaker, back: str, key: str = ""
) -> HttpResponse:
    member, draft = draft_of(request, club_id, ruleset_id)
    return _edit(request, member, draft, form, key or request.GET.get("like", ""), back)


@require_http_methods(["GET", "HEAD", "POST"])
@keeps_typing
def edit_game(
    request: HttpRequest, club_id: str, ruleset_id: int, form: FormMaker, back: str, key: str = ""
) -> HttpResponse:
    member, draft = game_draft_of(request, club_id, ruleset_id)
    return _edit(request, member, draft, form, key or request.GET.get("name", "")[:200], back)


@require_http_methods(["GET", "HEAD", "POST"])
@keeps_typing
def priced(request: HttpRequest, club_id: str, ruleset_id: int, key: str) -> HttpResponse:
    member, draft = draft_of(request, club_id, ruleset_id)
    saved = designs.saved(Viewer(member.user), draft.game.key)
    own = {str(design.pk): design for design in saved if design.selection.entry == key}
    if (wanted := request.GET.get("design")) and wanted not in own:
        raise Http404
    start = own[wanted].selection if wanted else None
    form = partial(entries.PricedForm, design=start)
    return _edit(request, member, draft, form, key, "house-draft", designs=list(own.values()))


def _edit(
    request: HttpRequest,
    member: Author,
    draft: RuleSet,
    make: FormMaker,
    key: str,
    back: str,
    **context: object,
) -> HttpResponse:
    try:
        form = make(request.POST if request.method == "POST" else None, store.catalogue(draft), key)
    except KeyError:
        raise Http404 from None
    try:
        if form.removable and "delete" in request.POST:
            drafts.edit(member, draft, form.remove)
            messages.success(request, f"Removed {form.title} from the draft.")
            return redirect(back, member.club_id, draft.pk)
        if form.is_valid():
            if drafts.edit(member, draft, form.change):
                messages.success(request, "Saved to the draft.")
            else:
                messages.info(request, "Nothing was changed.")
            if "another" in request.POST:
                return redirect(request.path)
            return redirect(back, member.club_id, draft.pk)
    except Refused as error:
        form.add_error(None, str(error))
    context |= {"member": member, "draft": draft, "form": form, "back": back}
    return render(request, "houserules/form.html", context)

"""The read-only pages of your own list, a shared list and an example."""

from functools import partial

from django.http import Http404, HttpRequest

from builder.accounts.visitors import viewer_of
from builder.listpage.pages import ListPage, list_page_view
from builder.lists import shares
from builder.lists.access import own_revision
from builder.lists.evaluation import evaluate_revision, evaluate_roster
from builder.lists.examples import examples


@list_page_view
def sheet(request: HttpRequest, list_id: str, number: int | None = None) -> ListPage:
    revision = own_revision(request, list_id, number)
    return ListPage(
        evaluate_revision(revision),
        "Your list" if number is None else f"Version {number}: {revision.summary}",
        shares.covering(revision),
        "listpage/own.html",
        {"fleet_list": revision.fleet_list},
    )


@list_page_view
def shared(request: HttpRequest, token: str) -> ListPage:
    link = shares.find(token)
    if link is None:
        raise Http404
    caption = "A shared list, as it was at one moment" if link.revision_id else "A shared list"
    confirm = partial(shares.confirm, link)
    return ListPage(shares.evaluate_share(link), caption, link, public=True, confirm=confirm)


@list_page_view
def example(request: HttpRequest, game: str, slug: str) -> ListPage:
    if (game, slug) not in examples():
        raise Http404
    evaluated = evaluate_roster(examples()[game, slug], viewer_of(request))
    return ListPage(evaluated, "An example list", public=True)

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from builder.clubs.views.access import member_of
from builder.core.pagination import page_of
from builder.tournaments.services import queries


@require_safe
def results(request: HttpRequest, club_id: str) -> HttpResponse:
    member = member_of(request, club_id)
    page = page_of(request, queries.member_records(member.club))
    placings = queries.placings_by_user(member.club, [one.user_id for one in page])
    rows = [(one, placings[one.user_id]) for one in page]
    return render(request, "tournaments/club.html", {"member": member, "page": page, "rows": rows})

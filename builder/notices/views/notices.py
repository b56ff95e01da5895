from typing import cast

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from builder.accounts.models import User
from builder.core.pagination import page_of
from builder.notices import agenda, services, subscriptions
from builder.notices.kinds import KINDS, visible


@require_safe
@never_cache  # Going back must show a notice that was just opened as read.
@login_required
def for_you(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    page = page_of(request, visible(user))
    context = {
        "agenda": agenda.items(user) if page.number == 1 else (),
        "page": page,
        "notices": [(notice, KINDS[notice.kind]) for notice in page],
        "mail": settings.MAIL_CONFIGURED,
        "subscription": subscriptions.current().filter(user=user).first(),
    }
    return render(request, "notices/for_you.html", context)


@require_safe
@login_required
def open_notice(request: HttpRequest, notice_id: int) -> HttpResponse:
    user = cast(User, request.user)
    notice = visible(user).filter(pk=notice_id).first()
    if notice is None:
        messages.info(request, "That notice is no longer here.")
        return redirect("for-you")
    services.mark_read(user, pk=notice.pk)
    return redirect(notice.address)


@require_POST
@login_required(login_url="for-you", redirect_field_name=None)
def read_all(request: HttpRequest) -> HttpResponse:
    """Up to the newest that the page showed, so that a later one stays unread."""
    newest = request.POST.get("newest", "")
    if newest.isdecimal() and len(newest) < 19:
        services.mark_read(cast(User, request.user), pk__lte=int(newest))
    return redirect("for-you")

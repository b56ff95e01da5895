from collections.abc import Callable
from functools import partial

from allauth.core import ratelimit
from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from builder.accounts import resets
from builder.accounts.forms import ResetForm
from builder.core.refusals import shown_in


class RedirectThen(HttpResponseRedirect):
    """Does some work once the reply has gone."""

    def __init__(self, url: str, work: Callable[[], None]) -> None:
        super().__init__(url)
        self._resource_closers.append(work)  # type: ignore[attr-defined]


@require_http_methods(["GET", "HEAD", "POST"])
def reset_password(request: HttpRequest) -> HttpResponse:
    """Accounts are looked up after the reply, so neither it nor its timing shows if one exists."""
    if not settings.MAIL_CONFIGURED:
        return render(request, "accounts/ask_host.html")
    form = ResetForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        if not ratelimit.consume(request, action="reset_password"):
            return render(request, "429.html", status=429)
        with shown_in(form):
            address, server = form.cleaned_data["email"], resets.mail_server()
            send = partial(resets.send_links, request, address, server)
            return RedirectThen(reverse("account_reset_password_done"), send)
    return render(request, "account/password_reset.html", {"form": form})

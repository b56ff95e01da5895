from allauth.core import ratelimit
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from builder.accounts import resets
from builder.accounts.forms import ResetForm
from builder.core.refusals import shown_in


@require_http_methods(["GET", "HEAD", "POST"])
def reset_password(request: HttpRequest) -> HttpResponse:
    """Another thread looks for the account, so not even the timing shows whether it exists."""
    if not settings.MAIL_CONFIGURED:
        return render(request, "accounts/ask_host.html")
    form = ResetForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        if not ratelimit.consume(request, action="reset_password"):
            return render(request, "429.html", status=429)
        with shown_in(form):
            resets.send_later(request, form.cleaned_data["email"], resets.mail_server())
            return redirect("account_reset_password_done")
    return render(request, "account/password_reset.html", {"form": form})

from typing import cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST

from builder.accounts.models import User
from builder.core.errors import error_page
from builder.core.refusals import flashed
from builder.notices import subscriptions
from builder.notices.models import Subscription


@require_POST
@login_required(login_url="for-you", redirect_field_name=None)
def choose(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    if "stop" in request.POST:
        subscriptions.stop(user.pk)
        messages.success(request, "You will get no more notices by e-mail.")
    else:
        with flashed(request):
            if subscriptions.subscribe(user).confirmed:
                messages.success(request, "You will get your notices by e-mail.")
            else:
                messages.success(request, f"A link is on its way to {user.email}.")
    return redirect("for-you")


@require_http_methods(["GET", "HEAD", "POST"])
def confirm(request: HttpRequest, token: str) -> HttpResponse:
    """Only the button confirms, because mail scanners open links."""
    subscription = subscriptions.current().filter(confirm_token=token).first()
    if subscription is None:
        message = "Ask for a new one on your own page, under the bell."
        return error_page(request, 404, "This link no longer works", message)
    if request.method == "POST":
        subscriptions.confirm(subscription)
        return redirect("confirm-mail", token)
    return render(request, "notices/confirm.html", {"subscription": subscription})


@csrf_exempt  # A mail program's own Unsubscribe button posts here. The token is the proof.
@require_http_methods(["GET", "HEAD", "POST"])
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    subscription = Subscription.objects.filter(stop_token=token).first()
    if subscription is None:
        message = "The account has changed its address or been deleted, which stopped its e-mails."
        return error_page(request, 404, "This link no longer works", message)
    if request.method == "POST":
        subscriptions.stop(subscription.user_id)
        subscription.active = False
    return render(request, "notices/unsubscribe.html", {"subscription": subscription})

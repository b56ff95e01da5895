"""The page where a user makes and revokes tokens."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from builder.accounts.models import User
from builder.api import tokens
from builder.api.forms import TokenForm
from builder.api.models import Token
from rules.engine.limits import Refused


@never_cache
@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def token_page(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    form, secret = TokenForm(request.POST if request.method == "POST" else None), None
    if form.is_valid():
        try:
            # No redirect: carrying the token to another page would mean storing it.
            secret, form = tokens.issue(request.user, **form.cleaned_data), TokenForm()
            if secret is None:
                messages.info(request, "That token was already made, and is shown only once.")
                return redirect("tokens")
        except Refused as error:
            form.add_error(None, str(error))
    context = {"form": form, "secret": secret, "tokens": Token.objects.filter(user=request.user)}
    return render(request, "api/tokens.html", context)


@login_required
@require_POST
def revoke(request: HttpRequest, token_id: int) -> HttpResponse:
    token = get_object_or_404(Token, user=request.user, pk=token_id)
    token.delete()
    messages.success(request, f"Revoked the token {token}.")
    return redirect("tokens")

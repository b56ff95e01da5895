from typing import cast

from allauth.account import views as allauth_views
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods


@require_http_methods(["GET", "HEAD", "POST"])
def reset_password(request: HttpRequest) -> HttpResponse:
    if not settings.MAIL_CONFIGURED:
        return render(request, "accounts/ask_host.html")
    return cast(HttpResponse, allauth_views.password_reset(request))

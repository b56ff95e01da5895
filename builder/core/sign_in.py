"""Sending someone who is signed out to sign in, and back."""

from urllib.parse import urlsplit

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.http import url_has_allowed_host_and_scheme
from django_htmx.http import HttpResponseClientRedirect


class SignInNeeded(Http404):
    """Raise it before looking for what the address names, so as not to tell whether that exists."""

    def __init__(self, home: str) -> None:
        super().__init__()
        #: Where to come back to from a form whose own page is not known.
        self.home = home


def to_sign_in(request: HttpRequest, home: str) -> HttpResponse:
    back = request.get_full_path()
    if request.method not in ("GET", "HEAD"):
        # A form's address may take nothing but a POST.
        back, referrer = home, request.headers.get("Referer", "")
        if url_has_allowed_host_and_scheme(referrer, {request.get_host()}):
            back = urlsplit(referrer)._replace(scheme="", netloc="").geturl()
        messages.warning(
            request, "You are signed out, so that was not done. Sign in and try again."
        )
    response = redirect_to_login(back)
    return HttpResponseClientRedirect(response.url) if "HX-Request" in request.headers else response

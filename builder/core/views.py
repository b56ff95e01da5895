import sys

from django.conf import settings
from django.db import DatabaseError, InterfaceError, connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from builder.core.errors import FAILED, error_page, explain


@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except (DatabaseError, InterfaceError):
        return JsonResponse({"status": "the database does not answer"}, status=503)
    return JsonResponse({"status": "ok"})


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    fallback = "The request was malformed, or was sent to an address that this server does not use."
    status, message = explain(exception) or (400, fallback)
    return error_page(request, status, FAILED, message)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    context = {"title": "Not allowed", "message": str(exception) or "You may not do that."}
    return render(request, "error.html", context, status=403)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = "There is no such page, or it is private, or its link was revoked."
    if request.path.startswith("/api/"):
        return JsonResponse({"error": message}, status=404)
    if request.user.is_anonymous:
        message = f"{message} You are not signed in."
    return render(request, "error.html", {"title": "Not found", "message": message}, status=404)


def server_error(request: HttpRequest) -> HttpResponse:
    # An outage can also strike outside a view, as when a session is saved or an upload spooled.
    if known := explain(sys.exception()):
        return error_page(request, known[0], FAILED, known[1])
    return error_page(
        request, 500, "Something went wrong", "The fault is ours. What you saved is safe."
    )


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    stale = "That form was too old, or cookies are blocked. Go back, reload the page and retry."
    return error_page(request, 403, "Not saved", _wrong_address(request) or stale)


def _wrong_address(request: HttpRequest) -> str:
    """Says so if a form was sent from an address that the server does not know as its own."""
    origin, host = request.headers.get("Origin", "null"), request.get_host()
    if origin in ("null", f"{request.scheme}://{host}", *settings.CSRF_TRUSTED_ORIGINS):
        return ""
    if settings.PUBLIC_URL:
        return (
            f"That form came from another address than this site's, {settings.PUBLIC_URL}. "
            "Open the site there. If that address is wrong, the host must correct BATTLELINE_URL."
        )
    if origin == f"https://{host}":
        return (
            "This site is reached over HTTPS, but its server has not been told so. "
            f"The host must set BATTLELINE_URL={origin} and restart it."
        )
    return (
        "That form came from another site, or through a proxy that the server does not know of. "
        "Behind a proxy, the host must set BATTLELINE_URL to the site's public address."
    )

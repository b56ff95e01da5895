import sys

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
        message = f"You are not signed in. {message}"
    return render(request, "error.html", {"title": "Not found", "message": message}, status=404)


def server_error(request: HttpRequest) -> HttpResponse:
    # An outage can also strike outside a view, as when a session is saved or an upload spooled.
    if known := explain(sys.exception()):
        return error_page(request, known[0], FAILED, known[1])
    return error_page(
        request, 500, "Something went wrong", "The fault is ours. What you saved is safe."
    )


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = "That form was too old, or cookies are blocked. Go back, reload the page and retry."
    return error_page(request, 403, "Not saved", message)

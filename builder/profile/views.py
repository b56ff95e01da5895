import tempfile
from typing import cast

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from builder.accounts import registry
from builder.accounts.forms import EmailForm, PasswordCheckForm
from builder.accounts.models import User
from builder.accounts.viewer import Viewer, digest
from builder.accounts.visitors import set_token, viewer_of
from builder.core import jobs
from builder.core.downloads import file_name
from builder.lists.models import FleetList
from builder.profile import deletion, services, takeout
from builder.tasks.views import show_to_session
from rules.engine.limits import Refused


@require_safe
@login_required
def overview(request: HttpRequest) -> HttpResponse:
    return render(request, "profile/overview.html")


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def email(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    form = EmailForm(request, initial={"email": user.email})
    if form.is_valid():
        services.set_email(user, form.cleaned_data["email"])
        messages.success(request, f"Your address is {'saved' if user.email else 'removed'}.")
        return redirect("account")
    return render(request, "profile/email.html", {"form": form, "mail": settings.MAIL_CONFIGURED})


@require_safe
@never_cache
@login_required
def download(request: HttpRequest) -> FileResponse:
    user = cast(User, request.user)
    with jobs.turn():
        file = tempfile.TemporaryFile()  # noqa: SIM115 - The response closes it.
        takeout.write(user, file)
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename=file_name(f"battleline {user}", "zip"))


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def delete(request: HttpRequest) -> HttpResponse:
    form = PasswordCheckForm(request)
    if form.is_valid():
        try:
            task = deletion.delete(cast(User, request.user))
        except Refused as error:
            form.add_error(None, str(error))
        else:
            auth.logout(request)
            if task:
                show_to_session(request, task)
                return redirect(task)
            messages.success(request, "Your account is deleted.")
            return redirect("home")
    return render(request, "profile/delete.html", {"form": form})


@require_http_methods(["GET", "HEAD", "POST"])
def recover(request: HttpRequest, token: str) -> HttpResponse:
    """Opens a visitor's lists in another browser."""
    viewer, lost = viewer_of(request), Viewer(visitor=digest(token))
    found = FleetList.objects.filter(lost.owns()).count()
    if not found:
        raise Http404
    if request.method != "POST":
        own = 0 if viewer == lost else FleetList.objects.filter(viewer.owns()).count()
        return render(request, "profile/recover.html", {"found": found, "own": own})
    if viewer.user:
        registry.hand_over(lost, viewer)
    else:
        registry.hand_over(viewer, lost)
        set_token(request, token)
    messages.success(request, "Your lists are here.")
    return redirect("lists")

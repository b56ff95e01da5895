"""An upload of another program's game data."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from builder.core.bodies import upload_limit
from builder.houserules.services import upload_tasks, uploads
from builder.houserules.views.access import author_of, invites_visitors
from builder.tasks import services as tasks
from builder.tasks.models import Task
from rules import archives
from rules.engine.limits import Refused, size_text


class SeveralFiles(forms.FileInput):
    allow_multiple_selected = True


class UploadForm(forms.Form):
    file = forms.Field(widget=SeveralFiles, label="Data files, or a zip of them")
    name = forms.CharField(
        max_length=200,
        required=False,
        label="Name of the rule set",
        help_text="Leave it empty to keep the earlier name, or to use the game's.",
    )


@upload_limit(lambda limits: ("a rule set", limits.upload_bytes))
@require_http_methods(["GET", "HEAD", "POST"])
@invites_visitors
def upload(request: HttpRequest, club_id: str) -> HttpResponse:
    member = author_of(request, club_id)
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if form.is_valid():
        try:
            contents = _contents(form.cleaned_data["file"])
            made = upload_tasks.ask_for(member, contents, form.cleaned_data["name"])
            if isinstance(made, Task):
                return redirect(made)
            if len(made) > 1:
                messages.success(request, f"Made {len(made)} drafts, one for each game system.")
            return redirect(uploads.address_of(member, made))
        except Refused as error:
            form.add_error(None, str(error))
    started = tasks.started_at(member.user, request.path)
    context = {
        "tasks": started,
        "member": member,
        "form": form,
        "most": size_text(settings.LIMITS.upload_bytes),
    }
    return render(request, "houserules/upload.html", context, status=400 if form.errors else 200)


def _contents(sent: list[Any]) -> dict[str, bytes]:
    archives.within((file.size for file in sent), settings.LIMITS)
    contents: dict[str, bytes] = {}
    for number, file in enumerate(sent, 1):
        contents[f"{number}/{file.name}" if file.name in contents else file.name] = file.read()
    return contents

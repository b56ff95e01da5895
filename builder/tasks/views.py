"""A task's page: its progress, and then its result."""

import tempfile

from django.http import FileResponse, Http404, HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRedirect

from builder.core.downloads import file_name
from builder.core.htmx import HtmxRequest, render_page_or_partial
from builder.tasks import files, services
from builder.tasks.models import Task
from builder.tasks.work import Work

SESSION_KEY = "task"


def show_to_session(request: HttpRequest, task: Task) -> None:
    """Lets this browser follow a task that has no owner."""
    request.session[SESSION_KEY] = task.pk


@require_safe
@never_cache
def task(request: HtmxRequest, task_id: str) -> HttpResponseBase:
    found = get_object_or_404(services.current(), pk=task_id)
    if found.owner_id:
        asked = found.owner_id == request.user.pk
    else:
        asked = request.session.get(SESSION_KEY) == found.pk
    work = services.work_of(found)
    if not (asked and work.allowed()):
        raise Http404
    if found.file and request.GET.get("as") == "file":
        return _download(work)
    if found.address and request.htmx:
        return HttpResponseClientRedirect(found.address)
    context = {"task": found, "work": work, "size": found.file and files.size(found.pk, found.file)}
    return render_page_or_partial(request, "tasks/task.html", "tasks/task.html#state", context)


def _download(work: Work) -> FileResponse:
    """By way of a file on disk, so that a slow client holds no database connection."""
    task, file = work.task, tempfile.TemporaryFile()  # noqa: SIM115 - The response closes it.
    file.writelines(files.chunks(task.pk, task.file))
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename=file_name(task.title, work.extension))

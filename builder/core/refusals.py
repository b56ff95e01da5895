"""Context managers that show a service's `Refused` as a form error or a flash message."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest

from rules.engine.limits import Refused


@contextmanager
def shown_in(form: BaseForm) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        form.add_error(None, str(refusal))


@contextmanager
def flashed(request: HttpRequest, success: str = "") -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        messages.error(request, str(refusal))
    else:
        if success:
            messages.success(request, success)

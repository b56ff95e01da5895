"""The server's side of the browser's outbox, static/js/outbox.js.

A reply is the page's `#workspace` element and an `#outcome`. Its status is 200 for an edit that
is done, 409 for a conflict, 422 for a refusal, and 423 for one that must wait. After that last
one, or any other kind of reply, the browser keeps the edit and sends it again later.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from urllib.parse import parse_qsl, urlencode

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.html import format_html

from builder.core.errors import error_page
from builder.core.forms import last_values
from builder.core.htmx import HtmxRequest

#: These say how the page stands, and may differ between two tries of one edit.
PAGE_STATE = ("csrfmiddlewaretoken", "open", "have", "collects")
LONGEST_TAB_ID = 64
HELD = 423


@dataclass(frozen=True)
class Tap:
    """One edit as it was sent, by the outbox or by a form without JavaScript."""

    data: Mapping[str, str]

    @classmethod
    def of(cls, request: HttpRequest) -> "Tap":
        """A button can send only one value, so it sends its fields as a query string in `do`."""
        data = last_values(request.POST)
        return cls(data | dict(parse_qsl(data.get("do", ""), keep_blank_values=True)))

    @property
    def key(self) -> str:
        """Without JavaScript all of a page's forms share one key, so the edit is part of it."""
        sent = sorted(item for item in self.data.items() if item[0] not in PAGE_STATE)
        return repr(sent) if self.data.get("key") else ""

    @property
    def tab(self) -> str:
        return self.data.get("tab", "")[:LONGEST_TAB_ID]

    @property
    def revision(self) -> int | None:
        """The state that the page showed when the player tapped."""
        text = self.data.get("revision", "")
        return int(text) if text.isdecimal() and len(text) < 10 else None


@dataclass(frozen=True)
class Choice:
    """A button on a question. With no fields to send, it only closes the question."""

    label: str
    fields: Mapping[str, str] | None = None

    @property
    def query(self) -> str:
        return urlencode(self.fields or {})


@dataclass(frozen=True)
class Question:
    """An edit that was not made. It stays on the page until the player answers."""

    message: str
    #: Each a label and a text, such as both versions of a name.
    values: Sequence[tuple[str, str]] = ()
    choices: Sequence[Choice] = (Choice("Close"),)


@dataclass(frozen=True)
class Outcome:
    notice: str = ""
    status: int = 200
    question: Question | None = None
    #: What the server made of the edit, as JSON, for a page that draws itself.
    stored: str = ""

    @classmethod
    def refusal(cls, error: Exception) -> "Outcome":
        return cls(str(error), 422)

    @classmethod
    def conflict(cls, question: Question) -> "Outcome":
        return cls("", 409, question)

    def reply(self, workspace: str) -> HttpResponse:
        """For the outbox."""
        question = self.question and render_to_string(
            "parts/question.html", {"question": self.question}
        )
        outcome = format_html(
            '<div id="outcome" hx-swap-oob="true" data-notice="{}"{} hidden>{}</div>',
            self.notice,
            self.stored and format_html(' data-stored="{}"', self.stored),
            question or "",
        )
        return HttpResponse(workspace + outcome, status=self.status)

    def page(self, request: HttpRequest, back: str) -> HttpResponse:
        """For a form without JavaScript: the question on a page of its own, or a redirect."""
        if self.question:
            context = {"question": self.question, "back": back}
            return render(request, "question.html", context, status=self.status)
        if self.notice:
            (messages.success if self.status == 200 else messages.error)(request, self.notice)
        return redirect(back)


def not_found(request: HtmxRequest, noun: str) -> HttpResponse:
    """The same for a stranger as for the owner of something deleted, so it reveals nothing."""
    if not request.htmx:
        raise Http404
    message = f"This {noun} was deleted, or you are no longer signed in."
    return error_page(request, 404, "Not found", message)

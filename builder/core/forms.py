"""Reading what the site's hand-written forms send."""

from collections.abc import Mapping
from urllib.parse import parse_qsl

from django.http import HttpRequest, QueryDict


def last_values(data: QueryDict) -> dict[str, str]:
    """A ticked box follows the hidden field that speaks for an unticked one, so the last counts."""
    return {key: data.getlist(key)[-1] for key in data}


def sent_form(request: HttpRequest) -> dict[str, str]:
    """A button can send only one value, so it sends its operation as a query string in `do`."""
    form = last_values(request.POST)
    return form | dict(parse_qsl(form.get("do", "")))


def tap_key(form: Mapping[str, str]) -> str:
    """Without JavaScript all of a page's forms share one key, so the edit itself is part of it."""
    sent = sorted((k, v) for k, v in form.items() if k not in ("csrfmiddlewaretoken", "open"))
    return repr(sent) if form.get("key") else ""

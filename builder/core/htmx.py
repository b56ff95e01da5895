"""Replies to htmx requests, which ask for one part of a page."""

from collections.abc import Mapping
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import patch_vary_headers
from django_htmx.middleware import HtmxDetails


class HtmxRequest(HttpRequest):
    """The type of a request after HtmxMiddleware."""

    htmx: HtmxDetails


def render_page_or_partial(
    request: HtmxRequest, page: str, partial: str, context: Mapping[str, Any]
) -> HttpResponse:
    """Renders the template `partial` for htmx, and the template `page` for anyone else."""
    response = render(request, partial if request.htmx else page, context)
    # Both have one address. Without this, Back could show the cached partial as the whole page.
    patch_vary_headers(response, ["HX-Request"])
    return response

"""What every route shares: who asks, bounded bodies, paging and ETags."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, cast

from django.conf import settings
from django.db.models import QuerySet
from django.utils.cache import patch_vary_headers, set_response_etag
from django.utils.http import parse_etags
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.pagination import PageNumberPagination
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer
from rest_framework.views import APIView

from builder.accounts.models import User
from builder.accounts.viewer import Viewer
from rules.engine import listfile
from rules.engine.limits import TooLarge, size_text
from rules.engine.text import decode

Shape = type[Serializer[Any]]


class Paging(PageNumberPagination):
    page_size = 50
    page_size_query_param = "page_size"
    max_page_size = 200


class AnyAccept(DefaultContentNegotiation):
    """Each address has one type of answer, whatever the Accept header asks for."""

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type


class Endpoint(APIView):
    content_negotiation_class = AnyAccept
    pagination_class = Paging

    @property
    def viewer(self) -> Viewer:
        return Viewer(self.user if self.request.user.is_authenticated else None)

    @property
    def user(self) -> User:
        """For routes that need a token."""
        return cast(User, self.request.user)

    def raw_body(self) -> bytes:
        """At most one byte past the limit."""
        stream = self.request.stream
        return stream.read(settings.LIMITS.file_bytes + 1) if stream else b""

    def body(self, shape: Shape) -> dict[str, Any]:
        raw, limit = self.raw_body(), settings.LIMITS.file_bytes
        if len(raw) > limit:
            raise TooLarge(f"A request's body can be at most {size_text(limit)}.")
        return _valid(shape, listfile.load_json(decode(raw)) if raw.strip() else {})

    def query(self, shape: Shape) -> dict[str, Any]:
        return _valid(shape, self.request.query_params.dict())

    def tags(self, header: str) -> list[str]:
        """The ETags in a header. Compression marks them as weak, which changes nothing here."""
        return [tag.removeprefix("W/") for tag in parse_etags(self.request.headers.get(header, ""))]

    def paged(
        self,
        rows: QuerySet[Any] | Sequence[Any],
        shape: Shape,
        each: Callable[[Any], object] = lambda row: row,
    ) -> Response:
        paging = Paging()
        page: list[Any] = paging.paginate_queryset(cast(Any, rows), self.request) or []
        return paging.get_paginated_response(shape([each(row) for row in page], many=True).data)

    def finalize_response(
        self, request: Request, response: Response, *args: Any, **kwargs: Any
    ) -> Response:
        response = super().finalize_response(request, response, *args, **kwargs)
        if request.method in ("GET", "HEAD") and response.status_code == 200:
            if "ETag" not in response:
                set_response_etag(response.render() if isinstance(response, Response) else response)
            if {"*", response["ETag"]} & set(self.tags("If-None-Match")):
                unchanged = Response(status=304, headers={"ETag": response["ETag"]})
                response = super().finalize_response(request, unchanged, *args, **kwargs)
        response.setdefault("Cache-Control", "private, no-cache")
        patch_vary_headers(response, ["Authorization"])
        return response


def _valid(shape: Shape, given: object) -> dict[str, Any]:
    serializer = shape(data=given)
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)

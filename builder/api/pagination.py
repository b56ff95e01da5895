from urllib.parse import urlsplit

from django.conf import settings
from rest_framework.pagination import PageNumberPagination


class Pagination(PageNumberPagination):
    page_size = 50
    page_size_query_param = "page_size"
    max_page_size = 200

    def get_next_link(self) -> str | None:
        return _public(super().get_next_link())

    def get_previous_link(self) -> str | None:
        return _public(super().get_previous_link())


def _public(link: str | None) -> str | None:
    """Behind a proxy, the address that a request came to may not be the one that clients use."""
    if link is None or not settings.PUBLIC_URL:
        return link
    return settings.PUBLIC_URL + urlsplit(link)._replace(scheme="", netloc="").geturl()

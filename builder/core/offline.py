from django.http import HttpRequest


def is_for_keeping(request: HttpRequest) -> bool:
    """Whether a device is fetching this in the background, to show it later with no network."""
    return "HTTP_BATTLELINE_KEEP" in request.META

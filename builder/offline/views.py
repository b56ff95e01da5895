import json
from dataclasses import asdict

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_safe

from builder.offline.plans import plan_for
from builder.offline.version import version

NIGHT = "#111a24"


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    """Only the device knows what it holds, so its script fills the page."""
    return render(request, "offline/home.html")


@require_safe
@never_cache
def plan(request: HttpRequest) -> HttpResponse:
    found = plan_for(request, request.GET.get("a", ""))
    return JsonResponse({**asdict(found), "version": version()})


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """Browsers look here for a new worker, so this address must never move."""
    site = {
        "version": version(),
        "home": reverse("offline"),
        "plan": reverse("offline-plan"),
        "starts": [reverse("home"), reverse("lists"), reverse("battles")],
        "static": settings.STATIC_URL,
    }
    names = ("kept", "keeper", "worker") if settings.OFFLINE else ("kept", "removal")
    scripts = [static(f"js/offline/{name}.js") for name in names]
    source = f"const SITE = {json.dumps(site)};\nimportScripts(...{json.dumps(scripts)});\n"
    return HttpResponse(source, content_type="text/javascript")


@require_safe
@cache_control(no_cache=True)
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {
            "src": static(f"icons/{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    content = {
        "id": "/",
        "name": "Battleline",
        "short_name": "Battleline",
        "description": "Build fleet and army lists, and play with them at the table.",
        "start_url": reverse("lists"),
        "scope": "/",
        "display": "standalone",
        "background_color": NIGHT,
        "theme_color": NIGHT,
        "icons": icons,
        "shortcuts": [{"name": "On this device", "url": reverse("offline")}],
    }
    return JsonResponse(content, content_type="application/manifest+json")

from django.contrib import admin
from django.urls import include, path

from builder.core import views
from rules import games

# Now, so that no two requests import a game at once.
games.import_all()

admin.autodiscover()

urlpatterns = [
    path("healthz", views.healthz, name="healthz"),
    path("", include("builder.home.urls")),
    path("", include("builder.editor.urls")),
    path("", include("builder.listpage.urls")),
    path("", include("builder.profile.urls")),
    path("", include("builder.api.urls")),
    path("", include("builder.accounts.urls")),
    path("", include("builder.clubs.urls")),
    path("", include("builder.events.urls")),
    path("", include("builder.tournaments.urls")),
    path("", include("builder.campaigns.urls")),
    path("", include("builder.houserules.urls")),
    path("play/", include("builder.battles.urls")),
    path("", include("builder.advice.urls")),
    path("", include("builder.collection.urls")),
    path("", include("builder.imports.urls")),
    path("", include("builder.tasks.urls")),
    path("", include("builder.notices.urls")),
    path("", include("builder.offline.urls")),
    path("rules/", include("builder.games.urls")),
    path("admin/", admin.site.urls),
]

handler400 = views.bad_request
handler403 = views.forbidden
handler404 = views.not_found
handler500 = views.server_error

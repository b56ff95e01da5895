from django.urls import path

from builder.games import glossary, views

urlpatterns = [
    path("", views.index, name="rulesets"),
    path("<slug:key>/<int:version>/", views.rules, name="rules"),
    path("<slug:key>/<int:version>/glossary/", glossary.glossary, name="glossary"),
    path("<slug:key>/<int:version>/entries/", views.entries, name="entries"),
    path("<slug:key>/<int:version>/entries/<path:entry_key>/", views.entry, name="entry"),
]

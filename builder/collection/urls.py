from django.urls import path

from builder.collection import views

GAME = "collection/<slug:game>/"

urlpatterns = [
    path("collection/", views.index, name="collections"),
    path(GAME, views.collection, name="collection"),
    path(GAME + "edit/", views.edit, name="collection-edit"),
    path(GAME + "import/", views.upload, name="collection-import"),
    path(GAME + "csv/", views.download, {"extension": "csv"}, name="collection-csv"),
    path(GAME + "xlsx/", views.download, {"extension": "xlsx"}, name="collection-xlsx"),
]

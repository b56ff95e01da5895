from django.urls import path

from builder.listpage import views

urlpatterns = [
    path("lists/<slug:list_id>/sheet/", views.sheet, name="sheet"),
    path("lists/<slug:list_id>/history/<int:number>/", views.sheet, name="revision"),
    path("s/<slug:token>/", views.shared, name="shared"),
    path("examples/<slug:game>/<slug:slug>/", views.example, name="example"),
]

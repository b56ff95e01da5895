from django.urls import path

from builder.imports import views

urlpatterns = [
    path("import/", views.import_list, name="import"),
    path("import/review/", views.review, name="paste-review"),
]

from django.urls import path

from builder.imports import review, views

urlpatterns = [
    path("import/", views.import_list, name="import"),
    path("import/review/", review.review, name="paste-review"),
]

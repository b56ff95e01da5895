from django.urls import path

from builder.paste import views

urlpatterns = [path("import/review/", views.review, name="paste-review")]

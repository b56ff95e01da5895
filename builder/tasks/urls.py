from django.urls import path

from builder.tasks import views

urlpatterns = [path("tasks/<slug:task_id>/", views.task, name="task")]

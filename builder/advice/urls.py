from django.urls import path

from builder.advice import services, views

urlpatterns = [
    path(f"lists/<slug:list_id>/{goal}/", views.advice, {"goal": goal}, name=goal)
    for goal in services.GOALS
]

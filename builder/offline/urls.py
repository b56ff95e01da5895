from django.urls import path

from builder.offline import views

urlpatterns = [
    path("offline/", views.home, name="offline"),
    path("offline/plan/", views.plan, name="offline-plan"),
    path("service-worker.js", views.service_worker, name="service-worker"),
    path("manifest.webmanifest", views.manifest, name="manifest"),
]

from django.urls import path

from builder.battles import views

urlpatterns = [
    path("", views.battles, name="battles"),
    path("<slug:battle_id>/", views.table, name="battle"),
    path("<slug:battle_id>/edit/", views.tap, name="tap"),
    path("<slug:battle_id>/again/", views.rematch, name="rematch"),
    path("<slug:battle_id>/delete/", views.delete, name="delete-battle"),
]

from django.urls import path, re_path

from builder.accounts import visitors
from builder.profile import views

urlpatterns = [
    path("account/", views.overview, name="account"),
    path("account/email/", views.email, name="account_email"),
    path("account/download/", views.download, name="account_download"),
    path("account/delete/", views.delete, name="account_delete"),
    re_path(rf"^recover/(?P<token>{visitors.TOKEN.pattern})/$", views.recover, name="recover"),
]

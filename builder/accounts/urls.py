from django.urls import re_path

from builder.accounts import views, visitors

urlpatterns = [
    re_path(rf"^recover/(?P<token>{visitors.TOKEN.pattern})/$", views.recover, name="recover"),
]

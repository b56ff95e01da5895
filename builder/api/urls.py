from django.urls import path

from builder.api import check

app_name = "api"
urlpatterns = [path("check/", check.Check.as_view(), name="check")]

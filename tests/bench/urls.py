from django.http import HttpResponse
from django.urls import path

from builder.config.urls import urlpatterns as site

urlpatterns = [path("empty/", lambda request: HttpResponse(request.user.username)), *site]

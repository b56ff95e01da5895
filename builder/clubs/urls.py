from django.urls import path
from django.views.generic import RedirectView

urlpatterns = [path("clubs/", RedirectView.as_view(url="/"), name="clubs")]

from django.urls import path

from builder.notices.views import mail, notices

urlpatterns = [
    path("me/", notices.for_you, name="for-you"),
    path("me/notices/<int:notice_id>/", notices.open_notice, name="notice"),
    path("me/notices/read/", notices.read_all, name="read-notices"),
    path("me/mail/", mail.choose, name="notice-mail"),
    path("mail/confirm/<slug:token>/", mail.confirm, name="confirm-mail"),
    path("mail/stop/<slug:token>/", mail.unsubscribe, name="unsubscribe"),
]

from django.urls import include, path

from builder.events.views import event, setup, submissions

one_event = [
    path("", event.event, name="event"),
    path("change/", setup.change, name="change-event"),
    path("delete/", setup.delete, name="delete-event"),
    path("formats/new/", setup.event_format, name="new-format"),
    path("formats/<int:format_id>/", setup.event_format, name="format"),
    path("formats/<int:format_id>/delete/", setup.delete, name="delete-format"),
    path("formats/<int:format_id>/build/", submissions.build, name="build"),
    path("formats/<int:format_id>/submit/", submissions.submit, name="submit"),
    path("enter/", submissions.enter, name="enter"),
    path("players/", event.add_player, name="add-player"),
    path("players/<int:player_id>/", event.player, name="player"),
    path("players/<int:player_id>/list/", event.enter_for, name="enter-for"),
    path("submissions/<int:submission_id>/", submissions.submission, name="submission"),
    path("submissions/<int:submission_id>/review/", submissions.review, name="review"),
    path("reveal/", event.reveal, name="reveal"),
    path("pack.pdf", event.pack, name="pack"),
    path("lists.csv", event.table, name="event-table"),
]

urlpatterns = [
    path("clubs/<slug:club_id>/events/", event.index, name="events"),
    path("clubs/<slug:club_id>/events/new/", setup.new, name="new-event"),
    path("events/<slug:event_id>/", include(one_event)),
]

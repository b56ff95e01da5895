from django.urls import include, path

from builder.events.views import event, formats, players, public, setup, submissions, submitted_list

one_event = [
    path("", event.event, name="event"),
    path("change/", setup.change, name="change-event"),
    path("delete/", setup.delete, name="delete-event"),
    path("formats/new/", formats.event_format, name="new-format"),
    path("formats/<int:format_id>/", formats.event_format, name="format"),
    path("formats/<int:format_id>/delete/", setup.delete, name="delete-format"),
    path("formats/<int:format_id>/build/", submissions.build, name="build"),
    path("formats/<int:format_id>/submit/", submissions.submit, name="submit"),
    path("public/", public.page, name="public-event"),
    path("calendar.ics", public.calendar, name="event-calendar"),
    path("enter/", public.enter, name="enter"),
    path("withdraw/", public.withdraw, name="leave-event"),
    path("verdicts-only/", event.verdicts_only, name="verdicts-only"),
    path("players/<int:player_id>/change/", players.change, name="change-player"),
    path("players/", players.index, name="add-player"),
    path("players/<int:player_id>/", players.player, name="player"),
    path("players/<int:player_id>/list/", submissions.enter_for, name="enter-for"),
    path("submissions/<int:submission_id>/", submitted_list.submission, name="submission"),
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

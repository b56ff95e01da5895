from django.urls import path

from builder.api import schema  # noqa: F401  (registers the token scheme)
from builder.api.views import advice, check, clubs, docs, events, games, lists, submissions

RULESET = "games/<str:key>/<int:version>/"
LIST = "lists/<slug:list_id>/"
LISTING = "clubs/<slug:club_id>/library/<slug:list_id>/"
EVENT = "events/<slug:event_id>/"
SUBMISSION = EVENT + "submissions/<int:submission_id>/"

app_name = "api"
urlpatterns = [
    path("check/", check.Check.as_view(), name="check"),
    path("games/", games.Games.as_view(), name="games"),
    path(RULESET, games.OneRuleSet.as_view(), name="ruleset"),
    path(RULESET + "entries/", games.Entries.as_view(), name="entries"),
    path(RULESET + "entries/<path:entry_key>/", games.OneEntry.as_view(), name="entry"),
    path("lists/", lists.Lists.as_view(), name="lists"),
    path(LIST, lists.OneList.as_view(), name="list"),
    path(LIST + "unbin/", lists.Unbin.as_view(), name="unbin"),
    path(LIST + "edits/", lists.Edits.as_view(), name="edits"),
    path(LIST + "suggestions/", advice.Suggestions.as_view(), name="suggestions"),
    path(LIST + "verdict/", lists.ListVerdict.as_view(), name="verdict"),
    path(LIST + "export/", lists.ListExport.as_view(), name="export"),
    path(LIST + "revisions/", lists.Revisions.as_view(), name="revisions"),
    path(LIST + "revisions/<int:number>/", lists.OneRevision.as_view(), name="revision"),
    path(LIST + "revisions/<int:number>/restore/", lists.Restore.as_view(), name="restore"),
    path("clubs/", clubs.Clubs.as_view(), name="clubs"),
    path("clubs/<slug:club_id>/", clubs.OneClub.as_view(), name="club"),
    path("clubs/<slug:club_id>/library/", clubs.Library.as_view(), name="library"),
    path(LISTING, clubs.OneListing.as_view(), name="listing"),
    path(LISTING + "export/", clubs.ListingExport.as_view(), name="listing-export"),
    path("events/", events.Events.as_view(), name="events"),
    path(EVENT, events.OneEvent.as_view(), name="event"),
    path(EVENT + "reveal/", events.Reveal.as_view(), name="reveal"),
    path(EVENT + "formats/", events.Formats.as_view(), name="formats"),
    path(EVENT + "formats/<int:format_id>/", events.OneFormat.as_view(), name="format"),
    path(EVENT + "formats/<int:format_id>/lists/", events.Build.as_view(), name="build"),
    path(EVENT + "submissions/", submissions.Submissions.as_view(), name="submissions"),
    path(SUBMISSION, submissions.OneSubmission.as_view(), name="submission"),
    path(SUBMISSION + "review/", submissions.Review.as_view(), name="review"),
    path(SUBMISSION + "export/", submissions.SubmissionExport.as_view(), name="submission-export"),
    path("schema/", docs.Schema.as_view(), name="schema"),
    path("docs/", docs.docs, name="docs"),
]

from django.urls import include, path
from rest_framework.routers import SimpleRouter

from builder.api import schema  # noqa: F401  (importing it registers the token scheme)
from builder.api.views import (
    battles,
    campaigns,
    check,
    clubs,
    collections,
    comments,
    designs,
    docs,
    engagements,
    events,
    games,
    lists,
    members,
    players,
    results,
    rosters,
    rounds,
    shares,
    submissions,
    tokens,
    tournaments,
)

router = SimpleRouter(use_regex_path=False)
router.register("check", check.CheckViewSet, "check")
router.register("games", games.GameViewSet, "game")
router.register("games/<str:key>", games.RuleSetViewSet, "ruleset")
router.register("games/<str:key>/<int:version>/entries", games.EntryViewSet, "entry")
router.register("lists", lists.ListViewSet, "list")
router.register("lists/<slug:list_id>/revisions", lists.RevisionViewSet, "revision")
router.register("lists/<slug:list_id>/used-before", designs.UsedBeforeViewSet, "used-before")
router.register("lists/<slug:list_id>/shares", shares.ShareViewSet, "share")
router.register("collections", collections.CollectionViewSet, "collection")
router.register("collections/<slug:game>/miniatures", collections.MiniatureViewSet, "miniature")
router.register("designs", designs.DesignViewSet, "design")
router.register("battles", battles.BattleViewSet, "battle")
router.register("battles/<slug:battle_id>/sides", battles.SideViewSet, "side")
router.register("battles/<slug:battle_id>/moves", battles.MoveViewSet, "move")
router.register("clubs", clubs.ClubViewSet, "club")
router.register("clubs/<slug:club_id>/library", clubs.LibraryViewSet, "library")
router.register(
    "clubs/<slug:club_id>/library/<slug:list_id>/comments", comments.CommentViewSet, "comment"
)
router.register("clubs/<slug:club_id>/members", members.MemberViewSet, "member")
router.register("events", events.EventViewSet, "event")
router.register("events/<slug:event_id>/formats", events.FormatViewSet, "format")
router.register("events/<slug:event_id>/players", players.PlayerViewSet, "player")
router.register("events/<slug:event_id>/submissions", submissions.SubmissionViewSet, "submission")

invitation = members.InvitationViewSet.as_view(
    {"get": "retrieve", "post": "renew", "delete": "destroy"}
)
router.register("events/<slug:event_id>/rounds", rounds.RoundViewSet, "round")
router.register("events/<slug:event_id>/results", results.ResultViewSet, "result")
router.register("events/<slug:event_id>/standings", tournaments.StandingViewSet, "standing")

tournament_view = tournaments.TournamentViewSet.as_view
tournament = [
    path("", tournament_view({"get": "retrieve", "post": "change"}), name="tournament"),
    path("finish/", tournament_view({"post": "finish"}), name="tournament-finish"),
    path("entrants/", tournament_view({"post": "entrant"}), name="tournament-entrant"),
]
router.register("campaigns", campaigns.CampaignViewSet, "campaign")
router.register("campaigns/<slug:campaign_id>/rosters", rosters.RosterViewSet, "roster")
router.register("campaigns/<slug:campaign_id>/battles", engagements.EngagementViewSet, "engagement")
router.register("campaigns/<slug:campaign_id>/ledger", campaigns.LedgerViewSet, "ledger")

version_1 = [
    *router.urls,
    path("events/<slug:event_id>/tournament/", include(tournament)),
    path("clubs/<slug:club_id>/invitation/", invitation, name="invitation"),
    path("schema/", docs.SchemaViewSet.as_view({"get": "retrieve"}), name="schema"),
    path("docs/", docs.docs, name="docs"),
]

urlpatterns = [
    path("api/v1/", include((version_1, "api"))),
    path("account/tokens/", tokens.token_page, name="tokens"),
    path("account/tokens/<int:token_id>/revoke/", tokens.revoke, name="revoke-token"),
]

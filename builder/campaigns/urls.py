from django.urls import URLPattern, URLResolver, include, path

from builder.campaigns.views import battles, campaign, ledger, orders, rosters, setup

one_roster = [
    path("", rosters.roster, name="campaign-roster"),
    path("roster.pdf", rosters.roster_as_pdf, name="campaign-roster-pdf"),
    path("presence/", rosters.presence, name="campaign-presence"),
    path("orders/<slug:order_key>/", orders.order, name="campaign-order"),
    path("orders/<slug:order_key>/<str:ship_key>/", orders.order, name="campaign-ship-order"),
]

one_campaign: list[URLPattern | URLResolver] = [
    path("", campaign.campaign, name="campaign"),
    path("advance/", campaign.advance, name="advance-campaign"),
    path("rules/", setup.rules, name="campaign-rules"),
    path("rules/change/", setup.change, name="change-campaign"),
    path("places/", setup.change, {"places": True}, name="campaign-places"),
    path("delete/", setup.delete, name="delete-campaign"),
    path("join/", rosters.join, name="join-campaign"),
    path("join/list/", rosters.start_list, name="campaign-list"),
    path("rosters/<int:roster_id>/", include(one_roster)),
    path("ships/<str:ship_key>/", rosters.ship, name="campaign-ship"),
    path("ledger/", ledger.ledger, name="campaign-ledger"),
    path("ledger/<int:number>/", ledger.entry, name="campaign-entry"),
    path("battles/new/", battles.new, name="new-campaign-battle"),
    path("battles/<int:engagement_id>/", battles.battle, name="campaign-battle"),
    path("battles/<int:engagement_id>/act/", battles.act, name="campaign-battle-act"),
    path("battles/<int:engagement_id>/report/", battles.report, name="campaign-report"),
]

urlpatterns = [
    path("clubs/<slug:club_id>/campaigns/", campaign.index, name="campaigns"),
    path("clubs/<slug:club_id>/campaigns/new/", setup.new, name="new-campaign"),
    path("campaigns/<slug:campaign_id>/", include(one_campaign)),
]

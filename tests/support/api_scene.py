"""Things for the API's examples to act on. An operation that needs more adds it here."""

from contextlib import contextmanager
from functools import partial

from django.db import transaction

from builder.api.examples import BODIES, LIST_FILE, PATH_PARAMETERS
from builder.campaigns.services import reports
from builder.campaigns.services.campaigns import version_of
from builder.clubs.models import Club
from builder.events.models import Player
from builder.events.services.access import event_access
from tests.support import campaigns, tournaments


def build(api):
    """Gives the value of each parameter by its name. An example's LIST_ID is `list_id`."""
    ids = {**PATH_PARAMETERS, "number": 1, "id": "flag", "If-Match": "*"}

    def make(request, body=None, caller=api.owner, status=201):
        return caller(request.format(**ids), with_ids(body, ids), status)

    ids["list_id"] = make("POST lists/", LIST_FILE)["id"]
    ids["share_id"] = make("POST lists/{list_id}/shares/")["id"]

    ids["club_id"] = make("POST clubs/", BODIES["create_club"])["id"]
    ids["invitation_token"] = make("GET clubs/{club_id}/invitation/", status=200)["token"]
    make("POST clubs/join/", BODIES["join_club"], api.clubmate, 200)
    ids["member_id"] = make("GET clubs/{club_id}/members/", status=200)["results"][1]["id"]
    make("PUT clubs/{club_id}/library/{list_id}/", status=200)
    comments = "POST clubs/{club_id}/library/{list_id}/comments/"
    ids["comment_id"] = make(comments, {"text": "Good luck."}, api.clubmate)["id"]

    ids["event_id"] = make("POST events/", BODIES["create_event"])["id"]
    ids["format_id"] = make("POST events/{event_id}/formats/", {"name": "Open"})["id"]
    handed_in = make("POST events/{event_id}/submissions/", BODIES["submit"])
    ids["submission_id"] = handed_in["submission"]["id"]
    ids["player_id"] = handed_in["submission"]["player_id"]

    battle = make("POST battles/", BODIES["start_battle"])
    ids["battle_id"], ids["side_token"] = battle["id"], battle["sides"][1]["token"]
    earlier = {**BODIES["make_move"], "id": "earlier"}
    ids["move_id"] = make("POST battles/{battle_id}/moves/", earlier)["id"]
    return ids


def with_players(api, ids):
    own = Player.objects.get(submissions=ids["submission_id"])
    own.event.players.create(name="Walk-in")
    return {"player_id": own.pk}


def with_round(api, ids, make=tournaments.next_round):
    players = with_players(api, ids)
    made = make(event_access(Player.objects.get(pk=players["player_id"]).user, ids["event_id"]))
    return players | {"version_token": made.version, "pairing_id": made.pairings.first().pk}


def with_campaign(api, ids, stage=0):
    """Its stages: nobody has joined, two have, a battle has its forces, and it has a report."""
    owner, clubmate = api.owner.person, api.clubmate.person
    season = campaigns.Season(Club.objects.get(pk=ids["club_id"]), owner)
    found = {"campaign_id": season.campaign.pk, "setup_token": version_of(season.campaign)}
    if stage >= 1:
        found["roster_id"] = season.join(owner, campaigns.NARN).pk
        found["rival_id"] = season.join(clubmate, campaigns.CENTAURI).pk
        found["entry_number"] = season.award(owner, 20).number
        found["purchase_id"] = season.ship("G'Tok").purchase
    if stage >= 2:
        found["engagement_id"] = season.ready(owner, clubmate).pk
    if stage >= 3:
        reports.propose(season.at(clubmate), found["engagement_id"], season.report(winner=1), 0)
    return found


IN_A_CAMPAIGN = (
    "campaigns campaign delete_campaign campaign_setup change_campaign join_campaign",
    "advance_campaign campaign_standings roster set_presence quote_order give_order "
    "arrange_battle ledger preview_reversal reverse_entry",
    "call_off_battle send_force take_to_table draft_report propose_report",
    "campaign_battles campaign_battle confirm_report",
)
IN_A_ROUND = (
    "round change_round change_pairing discard_round set_clock show_choices "
    "results result report_result choose_list standings"
)

#: For an operation that needs another state than the scene's: a function of `api` and `ids` that
#: brings it about. It may give a dict of other ids. It is rolled back with the operation.
BEFORE = {
    **dict.fromkeys(["pair_round", "change_entrant"], with_players),
    **dict.fromkeys(IN_A_ROUND.split(), with_round),
    **{
        operation: partial(with_campaign, stage=stage)
        for stage, operations in enumerate(IN_A_CAMPAIGN)
        for operation in operations.split()
    },
    "publish_round": partial(with_round, make=tournaments.draft),
    "finish_tournament": partial(with_round, make=tournaments.play),
}

#: Operations that someone other than the owner sends.
CALLERS = {"join_battle": "clubmate", "join_club": "outsider"}


@contextmanager
def ready_for(operation, api, ids):
    """Gives the operation's ids and its caller, and then puts the scene back as it was."""
    with transaction.atomic():
        others = BEFORE[operation](api, ids) if operation in BEFORE else None
        yield ids | (others or {}), getattr(api, CALLERS.get(operation, "owner"))
        transaction.set_rollback(True)


def with_ids(example, ids):
    """The example with each word in capitals, such as LIST_ID, filled in."""
    if isinstance(example, dict):
        return {key: with_ids(value, ids) for key, value in example.items()}
    if isinstance(example, list):
        return [with_ids(value, ids) for value in example]
    if isinstance(example, str) and example.isupper() and example.endswith(("_ID", "_TOKEN")):
        assert example.lower() in ids, f"Make {example.lower()} in tests/support/api_scene.py."
        return ids[example.lower()]
    return example

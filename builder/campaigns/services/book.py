"""A campaign's rows and what they add up to. Each part is read once, when it is first needed."""

from functools import cached_property

from django.db.models import Prefetch
from django.http import Http404

from builder.campaigns.models import Campaign, Engagement, Entry, Force, Player
from rules.engine.campaign import changes
from rules.engine.campaign.rules import CampaignRules
from rules.engine.campaign.ships import Ship
from rules.engine.campaign.state import State, fold
from rules.engine.limits import Refused


class Book:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign

    @cached_property
    def rules(self) -> CampaignRules:
        return self.campaign.read_rules()

    @cached_property
    def entries(self) -> list[Entry]:
        return list(self.campaign.entries.select_related("author"))

    @property
    def lines(self) -> list[changes.Entry]:
        return [entry.line for entry in self.entries]

    @cached_property
    def state(self) -> State:
        return fold(self.lines)

    @cached_property
    def reversals(self) -> dict[int, Entry]:
        """By the number of the entry that each takes back."""
        return {entry.reverses: entry for entry in self.entries if entry.reverses}

    @cached_property
    def players(self) -> dict[int, Player]:
        # The ledger is read first, so that every player whom it names is here.
        _ = self.entries
        return {one.pk: one for one in self.campaign.players.select_related("user")}

    @property
    def enrolled(self) -> list[Player]:
        """Without those whose joining was reversed."""
        return [one for one in self.players.values() if one.pk in self.state.fleets]

    @cached_property
    def engagements(self) -> list[Engagement]:
        """The newest first."""
        forces = Prefetch("forces", Force.objects.defer("document"))
        found = list(self.campaign.engagements.prefetch_related(forces))
        for force in (force for one in found for force in one.forces.all()):
            force.player = self.players.get(force.player_id) or force.player
        return found

    @property
    def open_engagements(self) -> list[Engagement]:
        return [one for one in self.engagements if one.is_open]

    def entry(self, number: int) -> Entry:
        if not 1 <= number <= len(self.entries):
            raise Http404
        return self.entries[number - 1]

    def player(self, player_id: int) -> Player:
        if player_id not in self.state.fleets:
            raise Http404
        return self.players[player_id]

    def ship(self, key: str) -> Ship:
        if key not in self.state.ships:
            raise Http404
        return self.state.ships[key]

    def engagement(self, engagement_id: int) -> Engagement:
        for one in self.engagements:
            if one.pk == engagement_id:
                return one
        raise Http404

    def title_of(self, engagement: Engagement) -> str:
        place = self.rules.setup.place(engagement.place)
        return f"{engagement} at {place.name}" if place else str(engagement)

    def with_key(self, key: str) -> Entry | None:
        """The entry that an earlier try of the same request made."""
        return next((entry for entry in self.entries if entry.key == key), None)

    def require_under_way(self) -> None:
        if self.campaign.ended:
            raise Refused("This campaign has ended. An organiser can reverse that in the ledger.")

    def add(self, entry: Entry) -> None:
        self.entries.append(entry)
        for derived in ("state", "reversals"):
            vars(self).pop(derived, None)

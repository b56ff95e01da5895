"""A campaign's rosters, and the orders that are given between battles."""

from typing import Any

from rest_framework import serializers as s

from builder.api.serializers.base import Serializer, StrictSerializer
from builder.campaigns import viewmodel
from builder.campaigns.services import orders
from builder.campaigns.services.access import CampaignAccess
from builder.campaigns.viewmodel import Standing
from rules.engine import listfile
from rules.engine.campaign.orders import Order


class CampaignStanding(Serializer):
    id = s.IntegerField(source="player.pk")
    player = s.CharField()
    title = s.CharField(source="player.title")
    active = s.BooleanField(source="fleet.active")
    strength = s.IntegerField(source="fleet.strength")
    record = s.ListField(child=s.IntegerField(), help_text="Battles won, drawn and lost.")
    balances = s.DictField(child=s.IntegerField(), source="fleet.balances")
    places = s.SerializerMethodField()

    def get_places(self, row: Standing) -> list[str]:
        return [place.key for place in row.places]


class OrderOnOffer(Serializer):
    order = s.CharField()
    title = s.CharField()
    help = s.CharField(allow_blank=True)
    inputs = s.ListField(child=s.DictField(), help_text="Each with its default `value`.")


class RosterShip(Serializer):
    id = s.CharField()
    purchase = s.CharField(help_text="A force is made of these. A pair of ships shares one.")
    entry = s.CharField()
    name = s.CharField()
    unavailable = s.CharField(allow_blank=True)
    fate = s.CharField(allow_blank=True)
    marks = s.DictField(child=s.IntegerField(), help_text="What it has lost, such as damage.")
    most = s.DictField(child=s.IntegerField(), help_text="How far each track can be marked.")
    tallies = s.DictField(child=s.IntegerField())
    notes = s.ListField(child=s.CharField())
    orders = OrderOnOffer(many=True)


class CampaignRoster(Serializer):
    standing = CampaignStanding()
    strengths = s.DictField(child=s.IntegerField(), help_text="By turn.")
    ships = RosterShip(many=True)
    orders = OrderOnOffer(many=True, help_text="Those that you may give now.")
    file = s.DictField(help_text="What is left of it, as a list file.")


def roster_data(at: CampaignAccess, roster_id: int) -> dict[str, Any]:
    book, player = at.book, at.book.player(roster_id)
    standing, fighting = viewmodel.standing_of(book, player), orders.in_battle(book)
    ships = [
        {
            **vars(ship),
            "id": ship.key,
            "name": ship.label,
            "unavailable": book.rules.unfit(ship, book.state),
            "marks": +ship.marks,
            "most": {gauge.key: gauge.most for gauge in ship.gauges},
            "orders": list(map(_on_offer, orders.for_ship(at, ship, fighting))),
        }
        for ship in standing.fleet.ships
    ]
    return {
        "standing": standing,
        "strengths": book.state.strengths[roster_id],
        "ships": ships,
        "orders": list(map(_on_offer, orders.for_fleet(at, player))),
        "file": listfile.dump(book.rules.roster(standing.fleet)),
    }


def _on_offer(order: Order) -> dict[str, Any]:
    told = ("key", "label", "type", "value", "choices", "minimum", "maximum")
    inputs = [{name: getattr(one, name) for name in told} for one in order.inputs]
    return {"order": order.key, "title": order.label, "help": order.help, "inputs": inputs}


class NewRoster(StrictSerializer):
    list = s.CharField(help_text="One of your lists.")
    inputs = s.DictField(default=dict, help_text="Such as `roll`, for crew quality.")


class RosterPresence(StrictSerializer):
    active = s.BooleanField()


class NewOrder(StrictSerializer):
    order = s.CharField()
    ship = s.CharField(default="", help_text="For an order to one ship.")
    inputs = s.DictField(default=dict)
    price = s.IntegerField(required=False, help_text="With it, any other price is refused.")


class OrderQuote(Serializer):
    price = s.IntegerField()
    obstacle = s.CharField(allow_blank=True, help_text="Why it cannot be paid for.")

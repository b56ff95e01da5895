"""A campaign between the cast, driven through its services."""

from builder.campaigns.services import (
    campaigns,
    engagements,
    forces,
    orders,
    players,
    reports,
    turns,
)
from builder.campaigns.services.access import campaign_access
from rules.engine.campaign.reports import Report
from tests.support.cast import newest
from tests.support.lists import fleet, pick

NARN = fleet(
    "narn",
    pick("narn/gquan", name="G'Tok", notes="ship-secret"),
    pick("narn/katoc", 2, name="Blade"),
    name="Kha'Ri",
    notes="list-secret",
)
CENTAURI = fleet(
    "centauri",
    pick("centauri/primus", name="Valerius"),
    pick("centauri/vorchan", name="Talon"),
    name="Lion",
)


class Season:
    """The first person organises. Ships are known by their names."""

    def __init__(self, club, organiser, game="acta", ruleset=None, **options):
        self.organiser, member = organiser, club.memberships.get(user=organiser.user)
        self.campaign = campaigns.create(member, ruleset or newest(game), "Border War", **options)
        self.url = self.campaign.get_absolute_url()

    def at(self, person=None):
        return campaign_access((person or self.organiser).user, self.campaign.pk)

    @property
    def book(self):
        return self.at().book

    def join(self, person, document):
        given = {one.key: False for one in self.book.rules.enlisting}
        return players.join(self.at(person), person.start(document).pk, given)

    def fleet(self, person):
        at = self.at(person)
        return at.book.state.fleets[at.player.pk]

    def money(self, person):
        return self.fleet(person).balances[self.book.rules.setup.money.key]

    def ship(self, name):
        return next(one for one in self.book.state.ships.values() if name in (one.name, one.label))

    def order(self, person, key, ship="", **given):
        at = self.at(person)
        return orders.give(at, at.player.pk, key, given, ship=ship and self.ship(ship).key)

    def award(self, person, amount):
        given = {"amount": amount, "reason": "A gift"}
        return orders.give(self.at(), self.at(person).player.pk, "award", given)

    def arrange(self, attacker, defender, **terms):
        sides = (self.at(one).player.pk for one in (attacker, defender))
        return engagements.arrange(self.at(attacker), *sides, **terms)

    def send(self, person, engagement, *names):
        """With no names, all that the fleet has."""
        chosen = [self.ship(name).purchase for name in names] or list(self.fleet(person).purchases)
        forces.send(self.at(person), engagement.pk, chosen)

    def ready(self, attacker, defender, **terms):
        engagement = self.arrange(attacker, defender, **terms)
        for person in (attacker, defender):
            self.send(person, engagement)
        return engagement

    def report(self, ships=None, **told):
        named = {self.ship(name).key: one for name, one in (ships or {}).items()}
        return Report.from_data({**told, "ships": named})

    def settle(self, engagement, ships=None, **told):
        """Gives its entry in the ledger."""
        engagement.refresh_from_db()
        reports.propose(self.at(), engagement.pk, self.report(ships, **told), engagement.version)
        engagement.refresh_from_db()
        reports.confirm(self.at(), engagement.pk, engagement.version)
        return self.book.entries[-1]

    def advance(self, steps=1):
        for _ in range(steps):
            turns.advance(self.at(), *turns.following(self.book))

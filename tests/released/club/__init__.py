"""A small club that has used every part of the site."""

from builder.clubs.services import members
from tests.released.club import accounts, battles, campaigns, events, house_rules, lists


def populate():
    """Gives the owner's legal list."""
    owner, clubmate = accounts.populate()
    member = members.create(owner, "Tuesday Club")
    mate = members.join(clubmate, member.club)
    narn, vree = lists.populate(member, mate)
    house_rules.populate(member, mate)
    battles.populate(owner, clubmate, narn, vree)
    events.populate(member, mate, narn, vree)
    campaigns.populate(member, mate)
    return narn

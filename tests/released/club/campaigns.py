from builder.accounts.viewer import Viewer
from builder.campaigns.services import engagements, reversals
from tests.released.club import lists
from tests.support.campaigns import CENTAURI, NARN, Season


class Commander:
    """All that a `Season` needs of a person."""

    def __init__(self, user):
        self.user = user

    def start(self, document):
        return lists.start(Viewer(self.user), document)


def populate(member, mate):
    """One battle is behind it, and the next is at the table."""
    narn, centauri = Commander(member.user), Commander(mate.user)
    season = Season(member.club, narn)
    season.join(narn, NARN)
    season.join(centauri, CENTAURI)
    told = {"G'Tok": {"marks": {"damage": 20}}, "Talon": {"fate": "lost"}}
    told["Valerius"] = {"marks": {"damage": 9, "crew": 4, "critical.fire": 1}}
    season.settle(season.ready(narn, centauri, place="target-1"), told, winner=0)
    season.advance()
    mistake = season.award(centauri, 50)
    season.order(narn, "repair", "G'Tok")
    season.award(narn, 30)
    season.order(narn, "reinforce", entry="narn/katoc", name="Newcomer")
    reversals.reverse(season.at(), mistake.number, "The wrong fleet")
    season.advance()
    second = season.arrange(centauri, narn)
    season.send(centauri, second, "Valerius")
    season.send(narn, second, "G'Tok", "Newcomer")
    engagements.take_to_table(season.at(), second.pk)

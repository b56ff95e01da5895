from builder.accounts.viewer import Viewer
from builder.battles.services import battles, moves, results, sides
from builder.battles.services.access import battle_access
from builder.battles.services.sent_moves import SentMove
from tests.support.acta import NUMBERS
from tests.support.battles import hit


def populate(owner, clubmate, narn, vree):
    """One that both players have finished, and one that is just begun."""
    battle = battles.start(Viewer(owner), narn)
    host = battle_access(Viewer(owner), battle.pk)
    guest = sides.join(Viewer(clubmate), host.sides[1].token)
    sides.set_list(guest, 1, vree)
    critical = {"critical": NUMBERS["Fire"], "times": 1}
    for at, move in (
        (host, hit(12, id="hit")),
        (host, hit(7, id="slip")),
        (host, {"id": "undo", "undoes": "slip"}),
        (host, {"id": "fire", "unit": "flag.1", "action": "critical", "inputs": critical}),
        (guest, {"id": "next", "stage": 1}),
        (guest, hit(99, unit="xill.1", id="kill")),
    ):
        moves.record(at, SentMove(**move))
    for at in (host, guest):
        results.confirm(at, results.Result.by_score(10, 2.5))
    results.share_report(host, True)

    begun = battles.start(Viewer(owner), narn)
    moves.record(battle_access(Viewer(owner), begun.pk), SentMove(id="first", stage=1))

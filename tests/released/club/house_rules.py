import json

from builder.accounts.viewer import Viewer
from builder.houserules.owners import Player
from builder.houserules.services import drafts, upload_tasks, uploads
from builder.lists import revisions
from builder.lists.evaluation import pinned
from rules.engine.roster import Roster
from tests.support import battlescribe
from tests.support.cast import newest
from tests.support.datafiles import large_data
from tests.support.games import example_game


def populate(member, mate):
    """The club's rules, a player's own game, and uploaded data with a list."""
    draft = drafts.copy(member, newest("tomorrows-war"), "Tuesday rules")
    drafts.publish(member, draft, draft.digest)
    drafts.create_game(Player(mate.user), example_game("Mine"))

    files = {f"{n}.json": json.dumps(d).encode() for n, d in enumerate(battlescribe.documents())}
    [(data, _)] = uploads.add(files, member.club)
    force = battlescribe.pick(battlescribe.FLEET, battlescribe.pick("admiral", count=2))
    void = Roster(data.game.key, name="Two admirals", selections=(force,))
    revisions.create(Viewer(mate.user), pinned(void, data))
    # Large enough to wait as a task.
    upload_tasks.ask_for(member, large_data())

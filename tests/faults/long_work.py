"""Scenarios for tasks. Each asserts what must hold, and gives a line that says what happened."""

import io
import re
import statistics
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pypdf

from tests.faults.writers import rows, wait_until
from tests.support.visitor import PASSWORD, Visitor

SHIPS = [{"id": "a", "entry": "narn/katoc"}, {"entry": "narn/gquan"}]
LIST = {"game": "acta", "settings": {"fleet": "narn"}, "selections": SHIPS}
#: Gives `user` copies of their one list, as `made`.
COPIES = """
from django.db import transaction
from builder.accounts.models import User
from builder.lists.models import FleetList, Revision, new_id
user = User.objects.get(username={name!r})
first, made = user.fleetlists.get(), []
revision = first.revisions.get()
with transaction.atomic():
    for _ in range({count}):
        first.pk = new_id()
        first.save(force_insert=True)
        revision.pk, revision.fleet_list_id = None, first.pk
        revision.save(force_insert=True)
        made.append(revision.pk)
"""
EVENT = """
from django.utils import timezone
from builder.clubs.services import members
from builder.events.models import Event, Submission
event = Event.objects.create(
    club=members.create(user, "Hall").club, name="Open", ruleset=first.ruleset,
    deadline=timezone.now(), time_zone="UTC",
)
formats = [event.formats.create(name=f"Round {{n}}") for n in range({formats})]
for number in range({players}):
    player = event.players.create(name=f"Player {{number}}")
    for one in formats:
        Submission.objects.create(player=player, format=one, revision_id=made.pop())
print(event.pk)
"""


def account(server, name, lists, then=""):
    """The signed-in user, the path of their first list, and what the script `then` printed."""
    person = Visitor(server.url)
    person.sign_up(name)
    path = person.start(LIST)
    done = server.store.run("shell", "-v0", "-c", COPIES.format(name=name, count=lists) + then)
    assert done.returncode == 0, done.stderr
    return person, path, done.stdout.strip()


@contextmanager
def editing(person, path):
    """Edits the list throughout the block. Gives each edit's status and seconds."""
    edits, going = [], True

    def edit():
        while going or not edits:
            start, form = time.monotonic(), {"op": ("more", "fewer")[len(edits) % 2], "id": "a"}
            status, _ = person.send(f"{path}edit/", form, {"HX-Request": "true"})
            edits.append((status, time.monotonic() - start))
            time.sleep(0.1)

    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(edit)
        try:
            yield edits
        finally:
            going = False
        running.result()


@contextmanager
def bystander(server):
    visitor = Visitor(server.url)
    with editing(visitor, visitor.start(LIST)) as edits:
        yield edits
    assert {status for status, _ in edits} == {200}, Counter(status for status, _ in edits)


def timings(edits):
    times = [1000 * seconds for _, seconds in edits]
    middle, most = statistics.median(times), max(times)
    return f"{len(times):,} edits by another player: median {middle:.0f} ms, slowest {most:.0f} ms"


def wait_for_tasks(store):
    """Gives up only if they stop moving."""

    def progress():
        time.sleep(0.3)
        return rows(store, "SELECT done FROM tasks_task WHERE finished_at IS NULL ORDER BY id")

    while before := progress():
        wait_until(lambda: progress() != before)


def pack_and_server_killed(server, players, formats, heir=None):
    """The killed server starts again, unless another, the `heir`, is to finish the pack."""
    script = EVENT.format(players=players, formats=formats)
    organiser, _, event = account(server, "organiser", players * formats, script)
    page = re.search(r"/tasks/\w+/", organiser.get(f"/events/{event}/pack.pdf").decode())[0]
    progress = f"SELECT done FROM tasks_task WHERE id = '{page.split('/')[2]}'"
    wait_until(lambda: rows(server.store, progress)[0][0] >= players * formats // 4)
    server.kill()
    [(done,)] = rows(server.store, progress)
    server = heir or server
    server.start()
    server.wait()
    organiser.url = server.url
    with bystander(server) as edits:
        assert rows(server.store, progress)[0][0] >= done
        wait_for_tasks(server.store)
    pack = organiser.get(f"{page}?as=file")
    outline = pypdf.PdfReader(io.BytesIO(pack)).outline
    assert [item.title for item in outline if not isinstance(item, list)] == [
        f"Player {player}: Round {one}" for player in range(players) for one in range(formats)
    ]
    size = f"{len(pack) / 1e6:.0f} MB"
    return f"killed at {done} of {players * formats} lists, each once in {size}; {timings(edits)}"


def account_deleted(server, lists):
    """While another player edits, and so does the account itself on a second device."""
    leaver, path, _ = account(server, "leaver", lists)
    [(user,)] = rows(server.store, "SELECT id FROM accounts_user WHERE username = 'leaver'")
    phone = Visitor(server.url)
    phone.post("/account/sign-in/", {"login": "leaver", "password": PASSWORD})
    with bystander(server) as edits, editing(phone, path) as own:
        wait_until(lambda: own)
        start = time.monotonic()
        page = leaver.post("/account/delete/", {"password": PASSWORD})
        closing = time.monotonic() - start
        assert phone.send(path)[0] == 404
        wait_for_tasks(server.store)
    assert b"Your account is deleted" in leaver.get(page)
    assert own[0][0] == 200
    assert max(status for status, _ in own) < 500
    assert not rows(server.store, f"SELECT 1 FROM accounts_user WHERE id = {user}")
    return f"{lists:,} lists, closed in {closing:.1f} s; {timings(edits)}"


def upgraded(server, lists):
    """Every list's summary is out of date, as the worst upgrade would find it."""
    spoil = (
        "user.fleetlists.update(total='stale')\n"
        "from builder.upkeep.models import Upgrade; Upgrade.objects.all().delete()"
    )
    account(server, "veteran", lists, spoil)
    stale = "SELECT count(*) FROM lists_fleetlist WHERE total = 'stale'"
    server.kill()
    assert server.store.run("backup", "upgraded.zip").returncode == 0
    assert rows(server.store, stale) == [(lists + 1,)]
    server.start()
    server.wait()
    [(left,)] = rows(server.store, stale)
    assert left
    with bystander(server) as edits:
        wait_for_tasks(server.store)
    assert rows(server.store, "SELECT 1 FROM upkeep_upgrade")
    assert rows(server.store, stale) == [(0,)]
    return f"serving with {left:,} lists still to check; {timings(edits)}"

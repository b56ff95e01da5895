"""Packs and uploads as tasks, and what becomes of a task whose worker dies."""

import io
from datetime import UTC, datetime, timedelta

import pypdf
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from builder.clubs.models import Role
from builder.core import jobs
from builder.events.services import events, packs, submissions
from builder.events.services.access import event_access
from builder.profile import deletion
from builder.tasks import files, services, supervisor
from builder.tasks.models import Chunk, Task
from rules.archives import zipped
from rules.models import RuleSet
from tests.support.cast import now, text_of
from tests.support.datafiles import large_data
from tests.support.tasks import work

HTMX = {"HX-Request": "true"}


@pytest.fixture
def event(owner, club, narn):
    member, deadline = club.memberships.get(user=owner.user), datetime(2999, 1, 1, tzinfo=UTC)
    event = events.create(member, narn.ruleset, name="Open", deadline=deadline, time_zone="UTC")
    access = event_access(owner.user, event.pk)
    for name in ("One", "Two"):
        one = events.save_format(access, None, name=name, values={}, extras={})
        submissions.submit(access, one, now(narn).revision)
    return event


@pytest.fixture
def pack(owner, event, monkeypatch):
    """The address of the task's page."""
    monkeypatch.setattr(packs, "AT_ONCE", 1)
    return owner.get(f"/events/{event.pk}/pack.pdf?layout=summary").url


def bookmarks(person, url):
    reader = pypdf.PdfReader(io.BytesIO(person.get(f"{url}?as=file").getvalue()))
    return [item.title for item in reader.outline if not isinstance(item, list)]


def upload(person, path, contents=None):
    sent = [SimpleUploadedFile(*file) for file in (contents or large_data()).items()]
    return person.post(f"{path}upload/", {"file": sent})


def drafts():
    return RuleSet.objects.filter(published_at=None)


def test_a_large_pack_shows_its_progress_and_then_downloads(owner, event, pack, monkeypatch):
    monkeypatch.setattr(files, "CHUNK_BYTES", 10_000)
    assert owner.get(f"/events/{event.pk}/pack.pdf?layout=summary").url == pack
    work(steps=1)
    assert 'http-equiv="refresh"' in owner.read(pack)
    assert "<b>50%</b>" in text_of(owner.get(pack, headers=HTMX))
    assert pack in owner.read(event.get_absolute_url())
    work()
    assert not any(poll in owner.read(pack) for poll in ("hx-trigger", 'http-equiv="refresh"'))
    assert bookmarks(owner, pack) == ["owner: One", "owner: Two"]
    assert set(Chunk.objects.values_list("file", flat=True)) == {Task.objects.get().file}


def test_a_step_that_runs_twice_adds_its_sheet_once(owner, pack):
    late = services.work_of(Task.objects.get())
    work(steps=2)
    late.step()
    assert Task.objects.get().done == 2
    work()
    assert bookmarks(owner, pack) == ["owner: One", "owner: Two"]


def test_a_busy_moment_delays_a_pack_and_does_not_abort_it(owner, event, settings):
    settings.JOBS, settings.JOB_WAIT = 1, 0
    with jobs.turn():
        url = owner.get(f"/events/{event.pk}/pack.pdf?layout=summary").url
        work(steps=2)
    work()
    assert len(bookmarks(owner, url)) == 2


@pytest.mark.parametrize("loss", ["demoted", "removed", "verdicts only", "expired"])
def test_a_result_is_only_for_who_asked_while_they_may_see_it(owner, clubmate, club, pack, loss):
    club.memberships.update(role=Role.OWNER)
    Task.objects.update(finished_at=timezone.now(), file=files.write(pack.split("/")[2], b"%PDF"))
    assert [one.get(f"{pack}?as=file").status_code for one in (owner, clubmate)] == [200, 404]
    {
        "demoted": lambda: owner.user.memberships.update(role=Role.MEMBER),
        "removed": lambda: owner.user.memberships.all().delete(),
        "verdicts only": lambda: owner.user.players.update(verdicts_only=True),
        "expired": lambda: Task.objects.update(finished_at=timezone.now() - services.KEPT),
    }[loss]()
    assert owner.get(pack).status_code == owner.get(f"{pack}?as=file").status_code == 404


def test_a_large_upload_makes_one_draft_however_often_it_is_sent_or_run(owner):
    url = upload(owner, "/my-games/").url
    assert upload(owner, "/my-games/").url == url
    assert url in owner.read("/my-games/upload/")
    late = services.work_of(Task.objects.get())
    services.work_of(Task.objects.get()).step()
    draft = drafts().get()
    late.step()
    work()
    assert drafts().get() == draft
    assert owner.get(url, headers=HTMX)["HX-Redirect"] == f"/my-games/{draft.pk}/publish/"
    assert not Chunk.objects.exists()


def test_a_small_zip_of_large_data_is_a_task_too(owner):
    sent = upload(owner, "/my-games/", {"data.zip": zipped(large_data())})
    assert sent.url == Task.objects.get().get_absolute_url()


def test_a_large_upload_that_is_faulty_names_the_file(owner):
    url = upload(owner, "/my-games/", large_data() | {"Torn.cat": b"<catalogue"}).url
    work()
    assert "Torn.cat" in owner.read(url)
    assert not drafts()


def test_an_upload_is_dropped_if_its_sender_no_longer_organises(owner, club):
    upload(owner, f"/clubs/{club.pk}/rules/")
    owner.user.memberships.update(role=Role.MEMBER)
    work()
    assert not drafts()
    assert "no longer allowed" in Task.objects.get().error


def test_an_account_has_a_limit_of_tasks_and_of_results(owner, monkeypatch):
    monkeypatch.setattr(services, "MOST_TASKS", 2)
    for price in (1, 2):
        upload(owner, "/my-games/", large_data(price=price))
    assert "2 packs and uploads under way" in text_of(upload(owner, "/my-games/"))
    work()
    upload(owner, "/my-games/")
    assert Task.objects.count() == 2


def test_tidying_takes_old_results_and_stray_files_and_leaves_work_under_way(owner):
    upload(owner, "/my-games/")
    needed, long_ago = set(Chunk.objects.all()), timezone.now() - timedelta(days=2)
    files.write(Task.objects.create(finished_at=long_ago).pk, b"old")
    Chunk.objects.update(created_at=long_ago)
    files.write("arriving", b"new")
    call_command("tidy")
    assert Task.objects.get().finished_at is None
    assert set(Chunk.objects.all()) == needed | {Chunk.objects.get(task="arriving")}


@pytest.fixture
def watcher(db, monkeypatch):
    watcher = supervisor.Supervisor()
    monkeypatch.setattr(watcher, "spawn", work)
    return watcher


def test_an_idle_server_only_reads_one_table(watcher, django_assert_num_queries):
    with django_assert_num_queries(1) as captured:
        watcher.look()
    assert captured[0]["sql"].startswith("SELECT")


def test_a_server_takes_up_its_own_dead_run_at_once(owner, watcher):
    upload(owner, "/my-games/")
    DBTaskResult.objects.get().claim(watcher.name)
    watcher.look()
    assert drafts()
    watcher.look()
    assert not DBTaskResult.objects.exists()


def test_another_servers_run_is_taken_up_once_its_lease_lapses(owner, watcher):
    upload(owner, "/my-games/")
    DBTaskResult.objects.get().claim("another")
    watcher.look()
    assert not drafts()
    DBTaskResult.objects.update(started_at=timezone.now() - supervisor.LEASE)
    watcher.look()
    assert drafts()


def test_a_server_renews_the_lease_while_its_worker_lives(owner, watcher):
    upload(owner, "/my-games/")
    DBTaskResult.objects.get().claim(watcher.name)
    DBTaskResult.objects.update(started_at=timezone.now() - supervisor.LEASE)
    watcher.worker = object()
    for one in (watcher, supervisor.Supervisor()):
        one.name += "" if one is watcher else "-another"
        one.review(DBTaskResult.objects.get())
    assert DBTaskResult.objects.running()


def test_a_task_that_keeps_killing_its_worker_is_given_up(owner, watcher):
    url = upload(owner, "/my-games/").url
    for _ in range(supervisor.MOST_TRIES):
        DBTaskResult.objects.get().claim(watcher.name)
    watcher.look()
    assert services.FAILED in owner.read(url)


@pytest.mark.parametrize("finished", [True, False])
def test_a_pack_is_withdrawn_when_a_player_deletes_their_account(
    owner, clubmate, event, pack, finished
):
    event.players.update(user=clubmate.user)
    if finished:
        Task.objects.get().delete()
        pack = owner.get(f"/events/{event.pk}/pack.pdf?layout=summary&paper=letter").url
        assert "PDF pack (summary, Letter)" in owner.read(event.get_absolute_url())
    work(steps=3 if finished else 1)
    deletion.delete(clubmate.user)
    work()
    assert "Make it again." in owner.read(pack)
    assert owner.get(f"{pack}?as=file")["Content-Type"] != "application/pdf"

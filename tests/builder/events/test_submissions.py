from builder.events.models import Event, Submission
from tests.support.cast import text_of
from tests.support.events import PAST, add_format, post, submit, table
from tests.support.lists import fleet, pdf_text

CHANGED = "Changed after the reveal"


def review(owner, submission, status, **form):
    path = f"submissions/{submission.pk}/review/"
    return post(owner, submission.format.event, path, status=status, note="Why", **form)


def test_after_the_reveal_a_returned_list_needs_fresh_leave_and_is_marked(
    owner, clubmate, event, raid, entry
):
    first = Submission.objects.get()
    post(owner, event, f"players/{first.player_id}/", late="true")
    review(owner, first, "returned")
    assert Submission.objects.get().reviewed_at
    post(owner, event, "reveal/")
    clubmate.edit(entry, op="more", id="x")
    assert "have been revealed" in submit(clubmate, raid, entry)
    assert Submission.objects.count() == 1
    post(owner, event, f"players/{first.player_id}/", late="true")
    assert CHANGED in submit(clubmate, raid, entry)
    assert CHANGED in owner.read(Submission.objects.last().get_absolute_url())
    assert table(owner, event)[0][CHANGED] == "yes"
    assert CHANGED.upper() in pdf_text(owner.get(f"/events/{event.pk}/pack.pdf").content).upper()


def test_the_list_that_everyone_saw_is_not_marked_when_it_is_sent_again(
    owner, clubmate, event, raid, entry
):
    post(owner, event, "reveal/")
    first = Submission.objects.get()
    assert "Allow late lists”" in review(owner, first, "returned")
    post(owner, event, f"players/{first.player_id}/", late="true")
    assert CHANGED not in submit(clubmate, raid, entry)
    assert Submission.objects.get().status == "submitted"


def test_a_late_list_shows_as_late_in_the_preview_and_the_csv(owner, clubmate, event, raid, entry):
    def preview():
        return clubmate.read(f"/events/{event.pk}/formats/{raid.pk}/submit/", list=entry.pk)

    assert (">Late<" in preview(), table(owner, event)[0]["Late"]) == (False, "no")
    Event.objects.update(deadline=PAST)
    assert "The deadline has passed" in preview()
    event.players.update(may_be_late=True)
    assert (">Late<" in preview(), table(owner, event)[0]["Late"]) == (True, "yes")


def test_a_stale_accept_says_what_became_of_the_list(owner, clubmate, event, raid, entry):
    first = Submission.objects.get()
    assert "has just been changed" in review(owner, first, "accepted", digest="older")
    clubmate.edit(entry, op="more", id="x")
    submit(clubmate, raid, entry)
    assert "clubmate has replaced that list" in review(owner, first, "accepted")
    assert owner.get(first.get_absolute_url()).status_code == 410
    post(clubmate, event, "withdraw/")
    assert "no longer playing" in review(owner, Submission.objects.last(), "accepted")
    assert not Submission.objects.filter(status="accepted")


def test_enter_in_the_note_box_cannot_send_its_form(owner, event, entry):
    assert '<textarea name="note"' in owner.read(event.get_absolute_url())


def test_a_player_is_told_while_their_list_differs_from_the_one_submitted(clubmate, event, entry):
    def told():
        pages = event.get_absolute_url(), entry.get_absolute_url()
        return {"differs from the one that you submitted" in clubmate.read(one) for one in pages}

    clubmate.edit(entry, op="settings", notes="Go left")
    assert told() == {False}
    clubmate.edit(entry, op="more", id="x")
    assert told() == {True}
    sent = Submission.objects.get().get_absolute_url()
    assert "Xill" in clubmate.read("/compare/", a=sent, b=entry.get_absolute_url())
    clubmate.edit(entry, op="fewer", id="x")
    assert told() == {False}


def test_an_organiser_is_a_player_only_by_playing(owner, event, raid):
    post(owner, event, "verdicts-only/", verdicts_only="true")
    owner.post(f"/events/{event.pk}/formats/{raid.pk}/build/")
    assert "0 missing" in text_of(owner.get(event.get_absolute_url()))
    assert table(owner, event) == []
    submit(owner, raid, owner.start(fleet("narn")))
    assert event.players.taking_part().get().verdicts_only


def test_the_editor_names_an_event_once_however_many_formats_have_the_list(
    owner, clubmate, event, entry
):
    submit(clubmate, add_format(owner, event, name="Siege"), entry)
    assert Submission.objects.count() == 2
    assert clubmate.read(entry.get_absolute_url()).count("the list that you submitted to") == 1

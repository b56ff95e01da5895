import pytest
from django.utils import timezone

from builder.clubs.models import Comment
from builder.clubs.services import library
from tests.support.cast import queries


@pytest.fixture
def thread(api, club, narn):
    api.owner(f"PUT clubs/{club.pk}/library/{narn.pk}/")
    return f"clubs/{club.pk}/library/{narn.pk}/comments/"


def test_members_comment_and_authors_or_organisers_delete(api, thread):
    first = api.owner(f"POST {thread}", {"text": "Mine"}, 201)
    second = api.clubmate(f"POST {thread}", {"text": "Nice"}, 201)
    assert api.clubmate(f"GET {thread}")["results"] == [first, second]
    assert (second["author"], second["text"]) == ("clubmate", "Nice")
    api.outsider(f"POST {thread}", {"text": "Hello"}, 404)
    api.clubmate(f"DELETE {thread}{first['id']}/", status=403)
    api.owner(f"DELETE {thread}{second['id']}/", status=204)
    assert api.owner(f"GET {thread}")["results"] == [first]


def test_a_withdrawn_lists_comments_are_hidden(api, thread):
    made = api.clubmate(f"POST {thread}", {"text": "Nice"}, 201)
    api.owner(f"DELETE {thread.removesuffix('comments/')}", status=204)
    api.clubmate(f"GET {thread}", status=404)
    api.clubmate(f"GET {thread}{made['id']}/", status=404)


def test_a_comment_sent_twice_is_one_comment(api, clubmate, club, narn, thread, limit):
    limit(list_comments=2)
    first = api.clubmate(f"POST {thread}", {"text": "Yes\nplease"}, 201)
    api.owner(f"POST {thread}", {"text": "Yes\nplease"}, 201)
    assert api.clubmate(f"POST {thread}", {"text": "Yes\nplease"}, 201) == first
    page = f"/clubs/{club.pk}/lists/{narn.pk}/comments/"
    assert clubmate.post(page, {"text": "Yes\r\nplease "}).status_code == 302
    assert Comment.objects.count() == 2
    api.clubmate(f"POST {thread}", {"text": "One too many"}, 413)


def test_the_same_words_later_are_a_new_comment(api, thread):
    for text in ("Yes", "No", "Yes"):
        api.clubmate(f"POST {thread}", {"text": text}, 201)
    Comment.objects.update(created_at=timezone.now() - library.REPEAT)
    api.clubmate(f"POST {thread}", {"text": "Yes"}, 201)
    assert Comment.objects.count() == 4


def test_a_thread_costs_the_same_at_any_size(api, thread):
    costs = set()
    for person in (api.owner, api.clubmate):
        person(f"POST {thread}", {"text": "Nice"}, 201)
        costs.add(queries(lambda: api.owner.get(f"/api/v1/{thread}")))
    assert len(costs) == 1

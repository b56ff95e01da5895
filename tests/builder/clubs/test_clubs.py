import pytest

from builder.clubs.models import Comment
from tests.support.cast import Person, queries, text_of
from tests.support.lists import army, fleet, pick


def share(person, club, fleet_list, **form):
    person.post(f"/clubs/{club.pk}/lists/{fleet_list.pk}/share/", form)
    return f"/clubs/{club.pk}/lists/{fleet_list.pk}/"


def member_url(club, person):
    return f"/clubs/{club.pk}/members/{club.memberships.get(user=person.user).pk}/"


def test_an_invitation_works_until_it_is_replaced(owner, clubmate, outsider, club):
    link = f"/join/{club.invitation}/"
    assert link in owner.read(f"/clubs/{club.pk}/members/")
    assert link not in clubmate.read(f"/clubs/{club.pk}/members/")
    owner.post(f"/clubs/{club.pk}/invitation/", {"renew": ""})
    assert outsider.post(link).status_code == 404
    club.refresh_from_db()
    outsider.post(f"/join/{club.invitation}/")
    assert club.memberships.get(user=outsider.user).role == "member"


def test_the_last_owner_must_hand_over_first(owner, clubmate, club):
    for action, form in (("remove/", {}), ("role/", {"role": "member"})):
        assert "needs an owner" in text_of(
            owner.post(member_url(club, owner) + action, form, follow=True)
        )
    owner.post(member_url(club, clubmate) + "role/", {"role": "owner"})
    owner.post(member_url(club, owner) + "remove/")
    assert [member.user for member in club.memberships.all()] == [clubmate.user]


def test_an_organiser_cannot_remove_an_owner_or_promote_anyone(owner, clubmate, club):
    club.memberships.filter(user=clubmate.user).update(role="organiser")
    assert clubmate.post(member_url(club, owner) + "remove/").status_code == 403
    assert clubmate.post(member_url(club, clubmate) + "role/", {"role": "owner"}).status_code == 403


def test_removal_ends_a_members_shares_and_leaves_them_their_lists(owner, clubmate, club):
    theirs = clubmate.start(fleet("vree"))
    url = share(clubmate, club, theirs)
    assert owner.get(url).status_code == 200
    owner.post(member_url(club, clubmate) + "remove/")
    assert owner.get(url).status_code == clubmate.get(club.get_absolute_url()).status_code == 404
    assert clubmate.get(theirs.get_absolute_url()).status_code == 200


def test_members_read_copy_and_comment_but_notes_stay_private(owner, clubmate, club, narn):
    url = share(owner, club, narn)
    assert "secret" not in clubmate.read(url) + clubmate.read(url + "?as=json")
    assert "G'Tok" in text_of(clubmate.post(url, follow=True))
    owner.post(url + "comments/", {"text": "<b>Mine</b>"})
    assert b"&lt;b&gt;Mine" in clubmate.get(url).content
    delete = f"{url}comments/{Comment.objects.get().pk}/delete/"
    assert [clubmate.post(delete).status_code, owner.post(delete).status_code] == [403, 302]
    share(owner, club, narn, notes="on")
    assert "list-secret" in clubmate.read(url)


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ({}, {"Kha'Ri", "Saucers", "Militia"}),
        ({"q": "sauc"}, {"Saucers"}),
        ({"game": "tomorrows-war"}, {"Militia"}),
        ({"fleet": "narn"}, {"Kha'Ri"}),
        ({"size": "3"}, {"Saucers"}),
        ({"legal": "false"}, {"Militia"}),
        ({"owner": "clubmate", "legal": "true"}, {"Saucers"}),
        ({"ship": "gquan"}, {"Kha'Ri"}),
        ({"ship": "saucers"}, set()),
    ],
)
def test_the_library_filters(owner, clubmate, club, narn, query, found):
    share(owner, club, narn)
    share(clubmate, club, clubmate.start(fleet("vree", "vree/xill", name="Saucers", points=3)))
    share(clubmate, club, clubmate.start(army(name="Militia")))
    page = owner.get(club.get_absolute_url(), query).context["page"]
    assert {listing.fleet_list.name for listing in page} == found


def test_no_library_filter_is_required(owner, club):
    form = owner.get(club.get_absolute_url()).context["form"]
    assert [field.name for field in form if field.field.required] == []


def test_collection_pages_keep_their_query_count_as_they_grow(owner, club, narn):
    url = share(owner, club, narn)
    pages = [club.get_absolute_url(), f"/clubs/{club.pk}/members/", "/clubs/", url, "/compare/"]
    owner.post(url + "comments/", {"text": "First"})
    few = [queries(lambda page=page: owner.get(page)) for page in pages]
    for number in range(26):
        member = Person(f"member{number}")
        member.post(f"/join/{club.invitation}/")
        share(member, club, member.start(fleet("vree")))
        member.post(url + "comments/", {"text": "Another"})
    owner.get(url)  # The first look also marks the comments as read.
    assert [queries(lambda page=page: owner.get(page)) for page in pages] == few
    assert len(owner.get(pages[0], {"page": 2}).context["page"]) == 3


def test_any_two_lists_or_revisions_can_be_compared(owner, clubmate, club, narn):
    theirs = share(clubmate, club, clubmate.start(fleet("narn", pick("narn/katoc", 4))))
    rows = owner.get("/compare/", {"a": narn.get_absolute_url(), "b": theirs}).context["rows"]
    assert ("Ka'Toc-class Battle Destroyer", "2×", "4×") in rows
    assert ("G'Quan-class Heavy Cruiser", "1× G'Tok", "") in rows
    owner.edit(narn, op="more", id="flag")
    pair = {"a": f"/lists/{narn.pk}/history/1/", "b-link": f"http://testserver/lists/{narn.pk}/"}
    assert ("Total", "3 of 5 raid points", "5 of 5 raid points") in owner.get(
        "/compare/", pair
    ).context["rows"]
    assert clubmate.get("/compare/", pair).status_code == 404


def test_each_tab_of_a_club_has_its_own_page_title(owner, club):
    for tab in ("Events", "Results", "Campaigns", "House rules", "Members"):
        page = owner.get(f"/clubs/{club.pk}/{tab.split()[-1].lower()}/")
        assert f"<title>{tab} · {club} · Battleline</title>" in page.content.decode()

"""A club in mid-season, made over HTTP on a running server."""

import base64
import re
import time
from dataclasses import dataclass

from tests.faults.writers import wait_until
from tests.support.datafiles import large_data, rosz
from tests.support.lists import army, fleet, pick
from tests.support.visitor import Visitor

EXAMPLES = (
    "acta/army-of-light",
    "gothic/imperial-patrol",
    "ship-types/carrier-group",
    "tomorrows-war/mechanised-platoon",
    "vargr/deneb-task-force",
)


@dataclass(frozen=True)
class World:
    #: Runs the club and its event.
    owner: Visitor
    #: Has a list, and no account.
    visitor: Visitor
    #: Addresses that people are sent: an invitation, a share, a recovery link and matchups.
    sent_links: list[str]
    #: Sets a third user's password. Opening it signs anyone else out.
    reset_link: str
    #: Pages about the owner's list that no link leads to.
    own_links: list[str]


def populate(server):
    owner, clubmate, outsider, visitor, stranger = (Visitor(server.url) for _ in range(5))
    for person, name in ((owner, "owner"), (clubmate, "clubmate"), (outsider, "outsider")):
        person.sign_up(name)
    owner.post("/account/tokens/", {"name": "Script"})

    club = owner.post("/clubs/new/", {"name": "Tuesday Club"}).removesuffix("members/")
    invitation = find(owner, f"{club}members/", r"/join/[\w-]+/")
    clubmate.post(invitation, {})
    _house_rules(owner, club)
    _own_rules(owner)

    for example in EXAMPLES:
        owner.post(f"/examples/{example}/", {})
    owner.upload("/import/", ("Patrol.rosz", rosz()))
    owner.post(owner.start(army(name="Binned")) + "delete/", {})
    squad = owner.start(army({**pick("leader"), "id": "unit"}, name="Edited"))
    owner.edit(squad, op="save-design", id="unit")
    owner.edit(squad, op="duplicate", id="unit")
    owner.start(fleet("narn", pick("narn/gquan", 9), name="Too big"))
    narn = owner.start(fleet("narn", pick("narn/katoc", 2), name="Room for more"))
    owner.post(f"{narn}share/", {})
    owner.post("/ticked/move/", {"list": narn.split("/")[2], "name": "League"})
    tables = _battles(owner, clubmate, narn)

    theirs = clubmate.start(fleet("vree", "vree/xill", name="Saucers"))
    for person, shared in ((owner, narn), (clubmate, theirs)):
        person.post(f"{club}{shared[1:]}share/", {})
        person.post(f"{club}{shared[1:]}comments/", {"text": "Bring more fighters."})
    clubmate.post(f"{club}{narn[1:]}comments/", {"text": "And a carrier."})
    _event(owner, clubmate, club, theirs)
    _tournament(owner, clubmate, club, narn)
    _campaign(owner, clubmate, club, narn, theirs)

    for person in (visitor, stranger):
        person.start(army(name="No account"))
    reset = server.store.run("reset-link", "outsider", check=True).stdout
    links = [
        invitation,
        *tables,
        find(owner, f"{narn}share/", r"/s/[\w-]+/"),
        find(stranger, "/lists/", r"/recover/[\w-]+/"),
        *(f"/matchup/?a=/examples/{one}/&b=/examples/{one}/" for one in EXAMPLES),
    ]
    own_links = [f"/play/resume/?a={narn}", f"/play/new{narn}"]
    return World(owner, visitor, links, re.search(r"/account/reset/\S+/", reset)[0], own_links)


def find(person, path, pattern):
    """The first match on that page: its group, if the pattern has one."""
    return re.findall(pattern, person.get(path).decode())[0]


def _battles(owner, clubmate, narn):
    """One game that has ended, one that is joined and one that is not. Gives their links."""
    ended = owner.post("/play/", {"a": narn})
    owner.post(f"{ended}result/", {"first": 3, "second": 1})
    owner.post(f"{ended}report/", {"shared": "yes"})
    joined = owner.post(f"{ended}again/", {})
    clubmate.post(find(owner, joined, r"/play/join/[\w-]+/"), {"fleet": "none"})
    waiting = owner.post(f"{ended}again/", {})
    return [
        find(owner, f"{ended}report/", r"/play/report/[\w-]+/"),
        find(owner, waiting, r"/play/join/[\w-]+/"),
    ]


def _house_rules(owner, club):
    """A published rule set, two drafts, and an uploaded game."""
    index = f"{club}rules/"
    for game, name in (("Tomorrow", "Published"), ("Tomorrow", "Prices"), ("A Call", "Ships")):
        source = find(owner, index, rf'<option value="(\d+)"[^>]*>{game}')
        draft = owner.post(index, {"source": source, "name": name})
        if name == "Published":
            _publish(owner, f"{draft}publish/")
    # Large enough to be read as a task, whose page the upload form then links to.
    owner.upload(f"{index}upload/", *large_data().items())
    task = find(owner, f"{index}upload/", r"/tasks/\w+/")
    wait_until(lambda: time.sleep(0.3) or b"hx-trigger" not in owner.get(task))
    _publish(owner, find(owner, index, rf"{index}\d+/publish/"))


def _own_rules(owner):
    source = find(owner, "/my-games/", r'<option value="(\d+)"[^>]*>Ship Types')
    _publish(owner, owner.post("/my-games/", {"source": source, "name": "Mine"}) + "publish/")
    data = base64.b64encode(owner.get("/example-game.xlsx")).decode()
    owner.post("/my-games/spreadsheet/", {"data": data, "seen": "new"})


def _publish(owner, page):
    owner.post(page, {"digest": find(owner, page, r'name="digest" value="(\w+)"')})


def open_event(owner, club, name, players=(), walk_ins=()):
    """An event with no format. Gives its address."""
    new = f"{club}events/new/"
    ruleset = find(owner, new, r'<option value="(\d+)"[^>]*>A Call')
    form = {"name": name, "ruleset": ruleset, "deadline": "2998-01-01T09:00", "time_zone": "UTC"}
    event = owner.post(new, {**form, "sign_up_open": "on"}).removesuffix("formats/new/")
    for person in players:
        person.post(f"{event}enter/", {})
    if walk_ins:
        owner.post(f"{event}players/", {"name": "\n".join(walk_ins)})
    return event


def _tournament(owner, clubmate, club, own_list):
    """A published round of one game with no result, in which the owner has two lists."""
    event = open_event(owner, club, "Cup", (owner, clubmate))
    for name in ("Raid", "Siege"):
        form = {"name": name, "form-TOTAL_FORMS": 0, "form-INITIAL_FORMS": 0}
        owner.post(f"{event}formats/new/", form)
    for submit in set(re.findall(rf"{event}formats/\d+/submit/", owner.get(event).decode())):
        owner.post(submit, {"list": own_list.split("/")[2]})
    owner.post(f"{event}rounds/pair/", {"number": 1})
    seen = find(owner, f"{event}rounds/", r'name="seen" value="(\w+)"')
    owner.post(f"{event}rounds/1/details/", {"publish": "yes", "seen": seen, "minutes": 90})


def _event(owner, clubmate, club, their_list):
    """One format, the clubmate's submission, and two players with no account, of whom one waits."""
    new = f"{club}events/new/"
    ruleset = find(owner, new, r'<option value="(\d+)"[^>]*>A Call')
    form = {"name": "Open", "ruleset": ruleset, "deadline": "2999-01-01T09:00", "time_zone": "UTC"}
    new_format = owner.post(new, {**form, "public_page": "lists", "cap": 2})
    event = owner.post(new_format, {"name": "Raid", "form-TOTAL_FORMS": 0, "form-INITIAL_FORMS": 0})
    submit = find(clubmate, event, rf"{event}formats/\d+/submit/")
    clubmate.post(submit, {"list": their_list.split("/")[2]})
    owner.post(f"{event}players/", {"name": "Walk-in\nLatecomer"})


def _campaign(owner, clubmate, club, *lists):
    """One that nobody has joined, and one with a battle behind it and two ahead."""
    new = f"{club}campaigns/new/"
    form = {"ruleset": find(owner, new, r'<option value="(\d+)"[^>]*>A Call'), "players": 2}
    owner.post(new, {**form, "name": "Planned"})
    campaign = owner.post(new, {**form, "name": "Border War", "own_places": "on"})
    people = (owner, clubmate)
    rosters = [
        person.post(f"{campaign}join/", {"list": one.split("/")[2]}).split("/")[-2]
        for person, one in zip(people, lists, strict=True)
    ]

    def arrange(key, *, sent):
        sides = dict(zip(("attacker", "defender"), rosters, strict=True))
        battle = owner.post(f"{campaign}battles/new/", {**sides, "level": "raid", "key": key})
        for person in people * sent:
            draft = person.post(f"{battle}act/", {"do": "draw"})
            person.edit(draft, op="add", entry=find(person, draft, r'id="add-(roster-\w+)"'))
            person.post(f"{battle}act/", {"do": "send", "seen": 2})
        return battle

    fought = arrange("a", sent=True)
    tracks = re.findall(
        r'name="(\S+-mark-\S+)" value="(\d+)"', owner.get(f"{fought}report/").decode()
    )
    report = {name: int(left) - 1 for name, left in tracks}
    owner.post(f"{fought}report/", {**report, "seen": 0, "winner": 0, "score-0": 5, "score-1": 0})
    owner.post(f"{fought}act/", {"do": "confirm", "seen": 1})
    for turn, step in ((1, "repairs"), (2, "battles")):
        owner.post(f"{campaign}advance/", {"turn": turn, "step": step})
    arrange("b", sent=True)
    arrange("c", sent=False)

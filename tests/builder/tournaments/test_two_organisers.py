import re
import threading
from concurrent.futures import ThreadPoolExecutor

from tests.support.server import Server, Store
from tests.support.visitor import Visitor
from tests.support.world import find, open_event


def test_two_organisers_who_press_pair_at_once_make_one_round(tmp_path):
    with Server(Store(tmp_path, BATTLELINE_MAX_JOBS="2")) as server:
        owner, other = Visitor(server.url), Visitor(server.url)
        owner.sign_up("owner"), other.sign_up("other")
        club = owner.post("/clubs/new/", {"name": "Club"}).removesuffix("members/")
        other.post(find(owner, f"{club}members/", r"/join/[\w-]+/"), {})
        roles = re.findall(rf"{club}members/\d+/role/", owner.get(f"{club}members/").decode())
        owner.post(roles[-1], {"role": "organiser"})
        event = open_event(owner, club, "Open", walk_ins=[f"Player {n}" for n in range(8)])
        together = threading.Barrier(2)

        def press(person):
            together.wait()
            return person.send(f"{event}rounds/pair/", {"number": 1})

        with ThreadPoolExecutor(2) as pool:
            replies = list(pool.map(press, (owner, other)))
        assert [status for status, _ in replies] == [200, 200]
        assert not any("notice error" in page for _, page in replies)
        assert len({re.search(r'name="seen" value="(\w+)"', page)[1] for _, page in replies}) == 1
        assert owner.send(f"{event}rounds/2/")[0] == 404

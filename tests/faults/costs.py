"""Small inputs that could cost much. Each scenario gives a line that says what happened."""

import json
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from tests.faults.writers import rows
from tests.support.lists import fleet, pick
from tests.support.visitor import Visitor

COPIES = fleet("narn", *[pick("narn/gquan", 999)] * 10, level="patrol")
PROSE = "The fleets met late in the evening, and neither admiral would give way.\n"
USUAL = fleet("narn", {**pick("narn/katoc"), "id": "a"})


def costly_requests(server, times):
    """Eight clients send costly inputs, while a player edits."""
    player = Visitor(server.url)
    own, shared = player.start(USUAL), player.start(COPIES)
    text = {"Content-Type": "text/plain"}
    requests = [
        (f"{shared}sheet/?as=pdf&layout=summary", None, None),
        ("/api/v1/check/", json.dumps(COPIES).encode(), {"Content-Type": "application/json"}),
        ("/api/v1/check/", (PROSE * 1500).encode(), text),
        ("/api/v1/check/", (PROSE * 100).encode(), text),
    ]
    with ThreadPoolExecutor(8) as pool:
        replies = pool.map(lambda request: player.send(*request)[0], requests * times)
        for _ in range(times):
            player.edit(own, op="more", id="a")
        statuses = Counter(replies)
    assert statuses.keys() <= {200, 400, 413, 429, 503}
    assert statuses[200]
    assert player.document(own)["selections"][0]["count"] == 1 + times
    return f"{times} edits stored, beside replies of {dict(sorted(statuses.items()))}"


def endless_lists(server, quota):
    visitor, form = Visitor(server.url), {"text": json.dumps(USUAL)}
    statuses = [visitor.send("/import/", form)[0] for _ in range(quota + 2)]
    assert statuses == [200] * quota + [400] * 2
    assert Visitor(server.url).send("/import/", form)[0] == 200
    return f"refused after {quota} lists, and the next visitor was not"


def long_history(server, selections, edits):
    ships = [pick("narn/katoc", name=f"{7**number % 10**100}") for number in range(selections)]
    visitor = Visitor(server.url)
    path = visitor.start(fleet("narn", *({**s, "id": str(n)} for n, s in enumerate(ships))))
    query = (
        "SELECT (SELECT SUM(LENGTH(CAST(document AS TEXT)) + COALESCE(LENGTH(patch), 0)) "
        "FROM lists_revision) + (SELECT SUM(LENGTH(packed)) FROM lists_baseline)"
    )
    [(before,)] = rows(server.store, query)
    for number in range(edits):
        visitor.edit(path, op="more", id=str(number * 37 % selections))
    [(after,)] = rows(server.store, query)
    each, whole = (after - before) // edits, len(json.dumps(ships))
    assert each < whole / 10
    assert sum(s["count"] for s in visitor.document(path)["selections"]) == selections + edits
    return f"{each:,} bytes a revision"

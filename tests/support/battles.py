"""A battle, as its players' browsers would play it."""

import json
import secrets

from builder.battles.models import Battle
from builder.battles.services.boards import board_of
from tests.support.lists import fleet

HTMX = {"HX-Request": "true"}


def hit(value=1, unit="flag.1", counter="damage", how="add", **more):
    return {"changes": [{"unit": unit, "counter": counter, "how": how, "value": value}], **more}


class Table:
    def __init__(self, url):
        self.url, self.id = url, url.split("/")[2]

    @classmethod
    def of(cls, person, fleet_list):
        return cls(person.post("/play/", {"a": fleet_list.get_absolute_url()}).url)

    @property
    def battle(self):
        return Battle.objects.get(pk=self.id)

    @property
    def board(self):
        return board_of(self.battle)

    @property
    def invitation(self):
        return self.battle.sides.get(number=1).join_url

    def marks(self, side=0):
        return {key: value for key, value in self.board.sides[side].marks.items() if value}

    def join(self, person, name="Guest"):
        """With a fleet of one ship, `xill.1`."""
        theirs = person.start(fleet("vree", {"id": "xill", "entry": "vree/xill", "notes": "Ram"}))
        form = {"player": name, "fleet": theirs.get_absolute_url()}
        assert person.post(self.invitation, form).url == self.url

    def tap(self, person, **form):
        return person.post(f"{self.url}edit/", form, headers=HTMX)

    def move(self, person, status=200, **move):
        """Gives the move's id."""
        move = {"id": secrets.token_hex(4), **move}
        response = self.tap(person, op="move", move=json.dumps(move))
        assert response.status_code == status, response.content
        return move["id"]

    def end(self, person, first, second, winner=""):
        person.post(f"{self.url}result/", {"first": first, "second": second, "winner": winner})

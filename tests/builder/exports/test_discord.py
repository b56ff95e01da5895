import re

import pytest

from builder.accounts.viewer import Viewer
from builder.exports import discord
from builder.imports.importer import open_any
from builder.lists import shares
from builder.lists.evaluation import evaluate_roster
from builder.lists.examples import examples
from rules.engine import listfile
from rules.engine.limits import Limits
from tests.builder.imports.test_paste import shape
from tests.support.lists import army, fleet, pick

pytestmark = pytest.mark.sqlite
HOST = Viewer(host=True)
RISKY = "@everyone <@12> <@&3> <#4> ||x|| ~~y~~ `z` **b** :joy: https://a.example/_b_ [a](b) \\"
OMEGA = "ea-third-age/omega"


def evaluated(document):
    return evaluate_roster(listfile.parse(document, Limits()), HOST)


def omegas(count, name):
    ships = (pick(OMEGA, 1, "ea-third-age/badger", name=f"{name} {n}") for n in range(count))
    return fleet("ea-third-age", *ships)


LONG = {
    "many ships": omegas(60, "Agamemnon"),
    "emoji": omegas(20, "🚀" * 90),
    "risky names": omegas(20, RISKY),
    "a long note": fleet("narn", pick("narn/gquan", notes=(RISKY + " 🚀… ") * 60 + "END")),
    "a long word": fleet("narn", "narn/gquan", notes="*" * 5_000),
    "one large unit": army(
        pick("leader", 1, *(pick("extra", name=f"Trait {n}", cost=1) for n in range(120)))
    ),
}


def test_each_example_is_one_message_that_reads_back(db):
    for roster in examples().values():
        before = evaluate_roster(roster, HOST)
        (message,) = discord.messages(before)
        assert message.startswith(f"## {before.title}\n")
        assert shape(open_any(message.encode(), HOST)) == shape(before)


@pytest.mark.parametrize("document", LONG.values(), ids=LONG)
def test_a_long_list_is_numbered_messages_that_fit_and_read_back(db, document):
    before = evaluated(document)
    parts = discord.messages(before)

    assert len(parts) > 1
    for number, part in enumerate(parts, 1):
        assert part.startswith(f"-# Part {number} of {len(parts)}\n")
        assert len(part.encode("utf-16-le")) <= 4_000
    # Discord trims each message, and a form sends line breaks as CRLF.
    for pasted in ("".join(parts), "\n\n".join(map(str.strip, parts)).replace("\n", "\r\n")):
        assert shape(open_any(pasted.encode(), HOST)) == shape(before)


def test_messages_part_between_ships(db):
    for part in discord.messages(evaluated(LONG["many ships"])):
        assert part.count("x Omega") == part.count("x Badger")


def test_a_players_words_neither_ping_nor_format(db):
    ship = pick("narn/gquan", name=RISKY, notes=RISKY, squadron=RISKY)
    (message,) = discord.messages(evaluated(fleet("narn", ship, name=RISKY, notes=f"> {RISKY}")))

    assert not re.search("@(?!\u200b)", message)
    ours = re.sub(r"\\.|\A## |^\*\*Narn Regime\*\*$", "", message, flags=re.MULTILINE)
    assert not re.search(r"[<>#|~`*_\[\]\\]|:\S", ours)


def test_a_list_without_a_name_goes_by_its_title(db):
    (message,) = discord.messages(evaluated(fleet("narn", name="")))
    assert message.startswith("## Narn, 5 Raid\n")
    assert open_any(message.encode(), HOST).roster.name == ""


def test_each_message_has_its_button(owner, visitor, narn):
    long = owner.start(LONG["many ships"])
    count = len(discord.messages(evaluated(LONG["many ships"])))
    assert "Copy for Discord" in visitor.read(shares.create(narn).get_absolute_url())
    for page in ("sheet", "share"):
        found = re.findall(r"Copy part (\d) of", owner.read(f"/lists/{long.pk}/{page}/"))
        assert found == [str(number + 1) for number in range(count)]

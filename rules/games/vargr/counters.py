"""A pick as a counter, and as one line of text."""

from rules.engine import wording
from rules.engine.catalogue import Catalogue, Match
from rules.engine.force import Force, Pick
from rules.engine.rule import Rule
from rules.engine.verdict import Chit, Detail
from rules.games.vargr.fleet import chosen
from rules.games.vargr.matchup import signed

MARKS = {
    "battle": "BAT",
    "cruiser": "CRU",
    "scout": "SCT",
    "assault": "ASLT",
    "tanker": "TNK",
    "carrier": "CAR",
    "monitor": "MON",
    "jump-bridge": "JB",
    "planetary-defence": "PD",
    "anti-orbital": "AO",
}


class CounterRemark(Rule):
    """The row's name and text go on the card of each matching counter."""

    kind = "counter-remark"
    match: Match

    def sentences(self, catalogue: Catalogue) -> list[str]:
        return [f"This is printed on the cards of {wording.matched(self.match, catalogue)}."]


def factors(squadron: Pick) -> str:
    return "-".join(str(squadron.number(key)) for key in ("attack", "bombardment", "defence"))


def chit(pick: Pick) -> Chit | None:
    number, options = pick.number, pick.options
    sort = str(options.get("type") or options.get("kind") or "")
    mark = MARKS.get(sort, sort[:3].upper())
    match pick.entry.kind:
        case "squadron":
            jump, level = f"J{number('jump')}", f"TL{number('tech_level')}"
            return Chit(jump, level, mark, factors(pick), bool(options.get("reduced")))
        case "troops":
            qualities = (key[0] for key in ("armoured", "elite", "fanatic") if options.get(key))
            foot = f"{number('factor')}-{number('tech_level')}"
            return Chit("".join(qualities).upper(), "", mark, foot)
        case "admiral":
            foot = f"No. {number('precedence')}"
            return Chit(f"P{number('planning')}", f"T{signed(number('tactical'))}", "ADM", foot)
    return None


def summary(force: Force, pick: Pick) -> list[Detail]:
    number, options = pick.number, pick.options
    level = f"TL {number('tech_level')}"
    match pick.entry.kind:
        case "squadron":
            parts = [chosen(force, pick, "type"), factors(pick), f"Jump {number('jump')}", level]
            if options.get("allegiance") != force.settings.get("faction"):
                parts.append(chosen(force, pick, "allegiance"))
        case "troops":
            parts = [chosen(force, pick, "kind"), f"Factor {number('factor'):,}", level]
        case "admiral":
            parts = [
                f"Precedence {number('precedence')}",
                f"Planning {number('planning')}",
                f"Tactical {signed(number('tactical'))}",
            ]
        case _:
            parts = []
    known = force.catalogue.options_of[pick.entry.key]
    parts += [known[key].label for key, value in options.items() if value is True]
    return [Detail(part) for part in parts if part]

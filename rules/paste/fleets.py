"""Which of a post's lists is meant, and its fleet and size."""

from collections.abc import Mapping
from dataclasses import replace

from rules.engine.roster import Value
from rules.engine.text import counted, listed
from rules.paste.post import Part, clash, phrases
from rules.paste.result import Candidate, Item
from rules.paste.vocabulary import Said, Vocabulary

#: The id of the question, and its answer for a post that is one list after all.
WHICH, TOGETHER = "which", "all"
MOST_SHIPS_NAMED = 3


def choose(
    parts: list[Part], answers: Mapping[str, str], vocabulary: Vocabulary
) -> tuple[Part, Item | None]:
    """The list to read, and the question if there are several. Unanswered, it is the first."""
    parts = [part for part in parts if part.listed] or parts[:1]
    if len(parts) == 1:
        return parts[0], None
    options = [_candidate(number, part, vocabulary) for number, part in enumerate(parts, 1)]
    options.append(Candidate(TOGETHER, "All of them as one list"))
    answer, start = answers.get(WHICH, ""), parts[1].listed[0].row
    chosen = next((option for option in options if option.key == answer), None)
    question = Item(start.number, start.raw, "setting" if chosen else "ambiguous", id=WHICH)
    question.remark = f"The text holds {len(parts)} lists."
    question.candidates, question.answer = tuple(options), answer
    first = parts[0]
    sizes = {key: values for key, values in first.said.items() if key != vocabulary.fleet}
    if answer == TOGETHER:
        return replace(first, listed=[one for part in parts for one in part.listed]), question
    part = parts[options.index(chosen)] if chosen else first
    return replace(part, said=sizes | part.said, hints=part.hints or first.hints), question


def _candidate(number: int, part: Part, vocabulary: Vocabulary) -> Candidate:
    fleets = possible_fleets(part, vocabulary)
    name = vocabulary.catalogue.faction_name(*fleets) if len(fleets) == 1 else ""
    ships = [wanted.mention.text for wanted in part.listed]
    if more := len(ships[MOST_SHIPS_NAMED:]):
        ships[MOST_SHIPS_NAMED:] = [counted(more, "other")]
    return Candidate(str(number), f"List {number}{name and f', {name}'}", listed(ships))


def settings_of(part: Part, vocabulary: Vocabulary) -> dict[str, Value]:
    """What the list's own lines state, and else what its running text agrees on."""
    hinted: Said = {}
    for item, said in part.hints:
        new = {key: meant for key, meant in said.items() if key not in part.said}
        if other := [key for key, meant in new.items() if not hinted.get(key, meant) & meant]:
            item.kind, item.meaning = "unread", clash(other[0], vocabulary)
        elif new:
            hinted |= new
            item.remark = phrases(new, vocabulary)
    said = part.total | hinted | part.said
    return {key: next(iter(meant)) for key, meant in said.items() if len(meant) == 1}


def possible_fleets(part: Part, vocabulary: Vocabulary) -> set[Value]:
    """Of the fleets that the text names, or else of all, those that best hold its ships."""
    stated = part.said.get(vocabulary.fleet, set())
    if len(stated) == 1:
        return set(stated)
    mentions = [w.mention for w in part.listed or part.talked_of if not w.mention.holder]
    ships = [
        set(m.likeliest) & vocabulary.members_of(m.factions) or set(m.likeliest) for m in mentions
    ]
    named = stated or part.hinted_fleets
    held = {
        fleet: (
            sum(not vocabulary.offered(fleet).isdisjoint(keys) for keys in ships),
            # A fleet with none of its own ships is not meant, unless it has none to take.
            any(vocabulary.members_of([fleet]) & keys for keys in ships)
            or not vocabulary.members_of([fleet]),
        )
        for fleet in named
    }
    best = max(held.values(), default=(0, False))
    if stated or (held and 2 * best[0] >= len(ships)):
        return {fleet for fleet in held if held[fleet] == best}
    if all(mention.by_type for mention in mentions):
        return set()
    members = vocabulary.members
    return {f for f in members if f and all(members[f] & keys for keys in ships)}

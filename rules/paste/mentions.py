"""The entries that a line mentions, each with its count, name and asides.

An aside is text in brackets or after a dash, such as “CQ 5” in “Omega (CQ 5)”.
"""

import re
from dataclasses import dataclass, field

from rules.engine.roster import Value
from rules.paste.headers import LONGEST, NUMBERS, QUOTED, header, parts, unquoted
from rules.paste.vocabulary import FACTION, Fit, Vocabulary, singulars, words

EXPORTED = re.compile(
    rf'([0-9]{{1,9}})x ([^"]{{1,250}}?)(?: ({QUOTED}))?'
    rf'(?: \(((?:{QUOTED}|[^"()]|\([^"()]*\))*+)\))?(?: // (.*))?'
)
NAME = re.compile(
    r'["\u201c\u201e\u00ab]([^"\u201c\u201d\u00bb]+)["\u201d\u201c\u00bb]'
    r"|(?<!\w)['\u2018](.+?)['\u2019](?!\w)"
)
ASIDE = re.compile(r"\(([^()]*)\)|\[([^\[\]]*)\]")
TIMES = r"[x\u00d7*]"
COUNT_WORDS = {"a": 1, "an": 1, "a pair of": 2, "pair of": 2} | {
    word: number for number, word in enumerate(NUMBERS, 1)
}
COUNTS = (
    rf"^([0-9]{{1,9}}) ?{TIMES}(?: |(?<=\W))",
    rf"^{TIMES} ?([0-9]{{1,9}}) ",
    r"^([0-9]{1,9}) (?:- )?",
    rf"^({'|'.join(sorted(COUNT_WORDS, key=len, reverse=True))}) (?:x )?",
    r"^([0-9]{1,9})x",
    r"(?:[ ,:-]+x|[ ,:-]*[\u00d7*]) ?([0-9]{1,9})$",
    rf"[ ,:-]+([0-9]{{1,9}}) ?{TIMES}$",
)
LEAD_IN = re.compile(
    r"^(?:(?:i|we)(?:['\u2019](?:m|ll|ve|re)| am| will)? )?(?:also )?"
    r"(?:(?:tak(?:e|ing)|took|bring(?:ing)?|brought|run(?:ning)?|field(?:ing|ed)?|have|got) )",
    re.IGNORECASE,
)
#: Struck out, or put as a question.
UNSURE = re.compile(r"~~|\[/s\]|\?")
MOST_MENTIONS = 30


@dataclass
class Mention:
    text: str
    count: int = 1
    counted: bool = False
    name: str = ""
    notes: str = ""
    asides: list[str] = field(default_factory=list)
    #: The line is from our own export: it counts purchases, and unknown asides can be ignored.
    exported: bool = False
    fits: dict[str, Fit] = field(default_factory=dict)
    #: `typo`: the name is misspelt. `doubtful`: so badly that the player must confirm the match.
    typo: bool = False
    doubtful: bool = False
    factions: set[Value] = field(default_factory=set)
    level: str = ""
    #: The count is of whole purchases, as in “2 wings of”.
    whole: bool = False


def mentions(text: str, vocabulary: Vocabulary, exported: bool) -> list[Mention]:
    """Empty unless every part of the line may be an entry."""
    if found := EXPORTED.fullmatch(text):
        title, asides = found[2], parts(found[4] or "")
        fits = {k: fit for k, fit in vocabulary.exact(title).items() if fit < Fit.CLASS}
        if fits and (exported or len(asides) > 1):
            name, notes = unquoted(found[3] or ""), found[5] or ""
            return [Mention(title, int(found[1]), True, name, notes, asides, True, fits)]
    text, _, notes = text.partition(" // ")
    if len(text) > LONGEST or UNSURE.search(NAME.sub("", text)):
        return []
    text = LEAD_IN.sub("", text).rstrip(".!,; ")
    one = _mention(text, vocabulary)
    several = [one]
    if not one.fits or one.typo:
        pieces = _pieces(text)
        if 1 < len(pieces) <= MOST_MENTIONS:
            several = [_mention(piece, vocabulary) for piece in pieces]
    several[-1].notes = notes
    return several if all(mention.fits and mention.count for mention in several) else []


def _pieces(text: str) -> list[str]:
    masked = NAME.sub(lambda m: "_" * len(m[0]), ASIDE.sub(lambda m: "_" * len(m[0]), text))
    cuts = [m.span() for m in re.finditer(r"(?i),? (?:and|plus|[+&]) |[,;] ?", masked)]
    edges = [0, *(edge for cut in cuts for edge in cut), len(text)]
    return [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]


def _mention(text: str, vocabulary: Vocabulary) -> Mention:
    mention = Mention(text)
    if (named := NAME.search(text)) and words(rest := text.replace(named[0], " ", 1)):
        mention.name, text = named[1] or named[2], rest
    counts = []
    for aside in list(ASIDE.finditer(text)):
        inside = (aside[1] or aside[2] or "").strip()
        if Fit.WHOLE in vocabulary.exact(_counted(text[: aside.end()])[1]).values():
            continue
        text = text[: aside.start()] + " " * len(aside[0]) + text[aside.end() :]
        if times := re.fullmatch(rf"{TIMES} ?([0-9]{{1,9}})|([0-9]{{1,9}}) ?{TIMES}", inside):
            counts.append(int(times[1] or times[2]))
        else:
            mention.asides += parts(inside, "·,;")
    text, *tails = re.split(r"(?<=\D) [-\u2013\u2014=@] ", " ".join(text.split()))
    for tail in tails:
        if re.fullmatch(rf"{TIMES} ?\d+|\d+ ?{TIMES}", tail):
            text += f" {tail}"
        else:
            mention.asides.append(tail)
    count, text = _counted(text.strip(" ,:;"))
    counts += [] if count is None else [count]
    mention.count, mention.counted = counts[0] if counts else 1, bool(counts)
    if len(counts) < 2:
        _look_up(mention, text, vocabulary)
    return mention


def _counted(text: str) -> tuple[int | None, str]:
    for pattern in COUNTS:
        if found := re.search(pattern, text, re.IGNORECASE):
            count = COUNT_WORDS.get(found[1].lower()) or int(found[1])
            return count, text[: found.start()] + text[found.end() :]
    return None, text


def _look_up(mention: Mention, text: str, vocabulary: Vocabulary) -> None:
    own, kind, size = words(text), "", None
    if own and not vocabulary.exact(text):
        for group in vocabulary.groups:
            if group in singulars(own[0]) and own[1:]:
                own, kind = own[2:] if own[1] == "of" else own[1:], group
                if own and re.fullmatch("[0-9]{1,3}", own[0]):
                    own, size = own[1:], int(own[0])
                break
            if group in singulars(own[-1]):
                own, kind = own[:-1], group
                break
    if not own:
        return
    mention.text, mention.whole = " ".join(own), bool(kind)
    fits = vocabulary.exact(mention.text)
    for cut in range(len(own) - 1, 0, -1):
        for name, rest in ((own[cut:], own[:cut]), (own[:cut], own[cut:])):
            said = None if fits else header(" ".join(rest), vocabulary)
            if said and said.keys() == {FACTION} and (fits := vocabulary.exact(" ".join(name))):
                mention.factions = said[FACTION]
    if not fits:
        length = len("".join(own))
        # A number or a short last word may be a count or a mark, so it is never taken for a typo.
        slip = length > 4 and len(own[-1]) > 3 and not re.search(r"\d", mention.text)
        fits = vocabulary.near(mention.text, 1 if length < 10 else 2) if slip else {}
        mention.typo, mention.doubtful = True, not fits
        if not fits and 3 < length < 60:
            fits = vocabulary.near(mention.text, min(3, length // 3))
    entries = vocabulary.catalogue.entry
    mention.fits = {
        key: fit
        for key, fit in fits.items()
        if kind in ("", entries[key].kind) and size in (None, entries[key].per_purchase)
    }

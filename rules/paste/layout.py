"""What a line is, to judge by its looks and by where it stands in the post."""

from itertools import pairwise

from rules.paste import english
from rules.paste.lines import Line
from rules.paste.post import Wanted
from rules.paste.sentences import Sentence
from rules.paste.statements import Statement
from rules.paste.terms import Tag, Term
from rules.paste.tokens import Kind
from rules.paste.vocabulary import Said

#: With more words than this, a line that names nothing is talk, and not a misspelt entry.
LONGEST_ENTRY = 4
#: The lines about one ship lie within so many of its own.
LONGEST_BLOCK = 6


def is_item(line: Line, sentence: Sentence) -> bool:
    """An item of a list is never talk, whatever else it says."""
    terms = sentence.terms
    times = any(token.kind is Kind.TIMES for term in terms[:2] for token in term.tokens)
    brief = len(terms) <= (2 if terms[-1].kind is Kind.STOP else LONGEST_ENTRY + 1)
    return sentence is line.sentences[0] and (line.row.bulleted or times or brief)


def is_heading(line: Line, sentence: Sentence) -> bool:
    """“Escorts:” heads a list, and “Hunter Group” above the settings is its title."""
    row, mention = line.row, sentence.mentions[0]
    if mention.counted or row.bulleted or len(sentence.mentions) > 1 or not line.ahead:
        return False
    title = line.first and bool(mention.doubt or mention.names)
    if mention.by_type or mention.misspelt:
        plural = mention.plural and not english.SECTIONS.isdisjoint(row.text.lower().split())
        return row.stressed or row.text.endswith(":") or plural or title
    below = line.below.sentences if line.below and not line.below.lists else []
    return title and (row.stressed or any(term.said for one in below for term in one.terms))


def stands_over(line: Line, last: Wanted, unread: bool) -> bool:
    """Whether a line between ships stands as a heading would, and not as a remark on the last."""
    row = line.row
    if not line.ahead or row.bulleted:
        return row.text.endswith(":")
    keys = {key for sentence in line.sentences for key in sentence.keys}
    apart = row.number > line.above + 1 and row.number > last.row.number + 1
    telling = keys & (english.RETRACTIONS | english.HEDGES | english.LOSSES | english.NEGATIONS)
    close = line.ahead.row.number == row.number + 1
    unended = not row.text.endswith((".", "!"))
    return (
        row.text.endswith((":", "...", "\u2026"))
        or row.stressed
        # Unknown words with no count are a phrase, and one alone is a misspelt ship.
        or (unread and len(keys) > 1 and not any(map(str.isdigit, row.text)))
        or bool(keys & english.SPARES)
        or (apart and (close or unended or bool(telling)))
    )


def sorts(terms: list[Term]) -> bool:
    """Whether a heading only sorts a list's ships, as “Capital ships (3 points)” does."""
    return all(
        term.tag in (Tag.MARK, Tag.SETTING, Tag.NUMBER, Tag.COUNT)
        or english.SORTING.issuperset(token.key for token in term.tokens)
        or (term.tag is Tag.HULL and not term.misspelt)
        for term in terms
    )


def sums_up(sentence: Sentence) -> bool:
    """“Total: 3 Vorchans”, “So that's 6 Vorchans in total”."""
    first = next((at for at, term in enumerate(sentence.terms) if term.tag is Tag.HULL), 0)
    before = {term.key for term in sentence.terms[:first]}
    return bool(
        before & english.SUMMARIES or ("thats" in before and sentence.keys & english.SUMMARIES)
    )


def continues(line: Line, sentence: Sentence, last: Wanted, stated: Said) -> bool:
    """Whether it is “CQ 5” or a remark, after a ship or indented under it."""
    row, terms = line.row, sentence.terms
    options = any(term.options for term in terms)
    if row is last.row:
        return options or (row.bulleted and not any(term.said for term in terms))
    if _is_field(terms, stated) and row.number - last.row.number <= LONGEST_BLOCK:
        return True
    if options and row.number == last.row.number + 1 and row.indent == last.row.indent:
        # After the last ship, it may as well be meant for all of them.
        return bool(line.ahead) and sentence.keys.isdisjoint({"all", "everything"})
    margin = row.indent - last.row.indent
    if margin <= 0 or row.text.endswith(":") or row.number - last.row.number > LONGEST_BLOCK:
        return False
    numbered = terms[0].tag in (Tag.COUNT, Tag.NUMBER)
    return options or not (numbered or margin < 2 or any(term.said for term in terms))


def _is_field(terms: list[Term], stated: Said) -> bool:
    """“Quantity: 2”, and “Priority: Raid” once the list has its own."""
    if terms[0].key in english.COLUMNS["count"] | {"cost", "price"}:
        return len(terms) > 1 and all(t.tag is not Tag.WORD for t in terms[1:])
    said = {key for term in terms for key in term.said}
    return terms[0].key in english.COLUMNS["level"] and len(said) == 1 and said <= stated.keys()


def is_entry(line: Line, sentence: Sentence, found: Statement, last: Wanted | None) -> bool:
    """Whether a sentence that lists no ship stands as a ship's line would."""
    row, terms = line.row, sentence.terms
    if any(term.options and not term.said for term in terms):
        return len(terms) <= 2 * LONGEST_ENTRY
    if line.label or row.text.endswith(":") or sentence is not line.sentences[0]:
        return False
    odd = [
        t for t in terms if t.tag in (Tag.WORD, Tag.NAME, Tag.HULL) and t.key not in english.FILLERS
    ]
    brief, settings = len(odd) <= LONGEST_ENTRY, bool(found.said or found.fleets)
    times = any(term.tag is Tag.COUNT and term.kind is not Kind.WORD for term in terms)
    if not odd or times or (brief and terms[0].tag in (Tag.NUMBER, Tag.COUNT)):
        return bool(odd)
    beside = last is not None and row.number == last.row.number + 1
    among = beside or bool(last and line.ahead)
    if row.bulleted:
        return among or bool(line.ahead and not settings)
    if line.below and line.ahead is line.below and not (settings or line.below.row.bulleted):
        among |= line.below.row.number == row.number + 1 and len(terms) < LONGEST_ENTRY
    keys = {key for term in terms for key in (term.key, f"{term.key}s")}
    heading = row.stressed or keys & (english.GREETINGS | english.SECTIONS) or opens_list(terms)
    if line.below and line.below is line.ahead and line.below.row.indent > row.indent:
        return False
    ended = terms[-1].kind in (Kind.STOP, Kind.COMMA)
    return among and brief and not (heading or ended or (found.fleets and not beside))


def opens_list(terms: list[Term]) -> bool:
    """“Option B”, “My opponent's fleet:”, “versus”, “Sam brought”, “the other list”."""
    keys = [term.key for term in terms if term.tag is not Tag.MARK]
    if not keys:
        return False
    numbered = any(
        key in english.ALTERNATIVES
        and (mark.isdigit() or len(mark) == 1 or mark in english.NUMBERS)
        for key, mark in pairwise(keys)
    )
    takes = keys[-1] in english.TAKE - english.ESCORTED
    someone = takes and english.SELF.isdisjoint(keys) and keys[0] not in english.FILLERS
    introduces = takes or terms[-1].key == ":" or len(keys) < LONGEST_ENTRY
    opponent = introduces and not english.OTHERS.isdisjoint(keys)
    second = english.SECOND.intersection(keys) and english.LIST.intersection(keys)
    versus = keys[0] in english.VERSUS | {"or", "alternatively", "mine"}
    revised = english.REVISED.issuperset(keys)
    return revised or numbered or someone or opponent or bool(second) or versus

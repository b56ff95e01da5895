"""Finding an entry by its name, however it is spaced. static/js/search.js does the same."""

from collections.abc import Callable
from functools import lru_cache

from rules.engine.text import fold

#: Marks that phones and keyboards give for an apostrophe, and letters whose accent is built in.
PLAIN = str.maketrans({"\u00b4": "", "\u02bc": "", "_": " ", "ł": "l", "ø": "o", "đ": "d"})


@lru_cache(maxsize=5_000)
def keywords(*phrases: str) -> str:
    """What `finder` searches. Commas keep the phrases apart, so that no match runs across two."""
    return ",".join(filter(None, map(_plain, phrases)))


def finder(query: str) -> Callable[[str], bool]:
    """Tests keywords for every word of the query, or else for all of it run together."""
    words = _words(query)
    whole, distinct = "".join(words), set(words)

    def found(among: str) -> bool:
        return all(w in among or _spelt(w, among) for w in distinct) or _spelt(whole, among)

    return found


def _plain(text: str) -> str:
    return fold(text.casefold().translate(PLAIN))


def _words(query: str) -> list[str]:
    """A lone letter joins the next word: “g lan” means G'Lan, not any lance with a g."""
    words: list[str] = []
    for word in _plain(query).split():
        if words and len(words[-1]) == 1 and words[-1].isalpha():
            words[-1] += word
        else:
            words.append(word)
    return words


def _spelt(word: str, among: str) -> bool:
    """Whether whole words of one phrase, in their order, spell it. The last may be cut short."""
    for phrase in among.split(","):
        rests = {word}
        for own in phrase.split():
            if any(own.startswith(rest) for rest in rests):
                return True
            rests |= {rest.removeprefix(own) for rest in rests}
    return False

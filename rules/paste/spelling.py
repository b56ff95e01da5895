"""Words as the rules spell them: without plurals, stray spaces, abbreviations and typos."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from importlib.resources import files
from itertools import pairwise

import yaml
from rapidfuzz import process
from rapidfuzz.distance import OSA

from rules.paste import english
from rules.paste.tokens import Kind, Token, tokenise, words

LONGEST_JOIN = 6
#: The shortest words in which one typo is mended, and two.
ONE_TYPO, TWO_TYPOS = 5, 9


@cache
def abbreviations() -> dict[str, list[str]]:
    listed = yaml.safe_load(files("rules.paste").joinpath("abbreviations.yaml").read_bytes())
    return {
        "".join(token.key for token in tokenise(short)): words(full)
        for short, full in listed.items()
    }


def singulars(word: str) -> list[str]:
    endings = (("", ""), ("s", ""), ("es", ""), ("ies", "y"))
    return [word.removesuffix(old) + new for old, new in endings if word.endswith(old)]


class Spelling:
    def __init__(self, names: Iterable[Sequence[str]], phrases: Iterable[Sequence[str]]) -> None:
        """`names` are the words of the entries, and `phrases` those of all else in the rules."""
        names, phrases = list(names), list(phrases)
        named = {word for name in names for word in name}
        self.known = named | english.TYPES
        for word in sorted({word for phrase in phrases for word in phrase}):
            if self.known.isdisjoint(singulars(word)):
                self.known.add(word if word in english.COMMON else word.removesuffix("s") or word)
        #: What a run of letters stands for, such as “whitestar” or “ws”.
        self.meanings = {word: [word] for word in self.known}
        for name in (*names, *phrases):
            for run in (*pairwise(name), name[:3]):
                if "".join(run) not in english.COMMON and not "".join(run).isdigit():
                    self.meanings.setdefault("".join(run), self.plain(run))
        self._spellings = sorted(word for word in self.meanings if len(word) > 3)
        self._shortened = set[str]()
        for short, full in abbreviations().items():
            if self.known.issuperset(self.plain(full)) and short not in named:
                self.meanings[short] = self.plain(full)
                self._shortened.add(short)
        self._starts = {word[:end] for word in self.meanings for end in range(1, len(word) + 1)}
        self._near = lru_cache(maxsize=20_000)(self._nearest)

    def plain(self, run: Iterable[str]) -> list[str]:
        return [next((s for s in singulars(word) if s in self.known), word) for word in run]

    def respell(self, tokens: list[Token]) -> Iterator[Token]:
        at = 0
        while at < len(tokens):
            size, found = self._word(tokens, at)
            yield from found
            at += size

    def suggestions(self, word: str) -> tuple[str, ...]:
        """Words that are too far from this one to be taken without asking."""
        return self._near(word, max(1, min(3, len(word) // 3))) if len(word) > 2 else ()

    def _word(self, tokens: list[Token], at: int) -> tuple[int, list[Token]]:
        first = tokens[at]
        if first.kind not in (Kind.WORD, Kind.NUMBER):
            return 1, [first]
        for size, run in reversed(list(enumerate(self._runs(tokens, at), 1))):
            for form in singulars(run):
                if self._means(form, run, tokens[at : at + size]):
                    end = tokens[at + size - 1].end
                    return size, [
                        Token(Kind.WORD, word, first.start, end, form != run)
                        for word in self.meanings[form]
                    ]
        word = first.key
        if len(word) >= ONE_TYPO and word.isalpha() and english.COMMON.isdisjoint(singulars(word)):
            near = self._near(word, 1 if len(word) < TWO_TYPOS else 2)
            if near:
                return 1, [replace(first, key=key, near=near) for key in self.meanings[near[0]]]
        return 1, [first]

    def _means(self, form: str, run: str, tokens: list[Token]) -> bool:
        if form not in self.meanings or run.isdigit():
            return False
        if len(tokens) == 1:
            return form == run or not (run in english.COMMON or tokens[0].initials)
        everyday = all(token.key in english.COMMON for token in tokens)
        # Words that the rules know apart are joined only into one word, as in “battle cruiser”.
        return not everyday and (form in self.known or form in self._shortened)

    def _runs(self, tokens: list[Token], at: int) -> Iterator[str]:
        """The word, then the same with each of those after it that may be part of it."""
        run = tokens[at].key
        yield run
        for before, token in pairwise(tokens[at : at + LONGEST_JOIN]):
            numeric = Kind.NUMBER in (before.kind, token.kind)
            if run not in self._starts or token.kind not in (Kind.WORD, Kind.NUMBER):
                return
            if numeric and before.end != token.start:
                return
            run += token.key
            yield run

    def _nearest(self, word: str, typos: int) -> tuple[str, ...]:
        found = [
            (distance, known)
            for form in singulars(word)[:2]
            for known, distance, _ in process.extract(
                form, self._spellings, scorer=OSA.distance, score_cutoff=typos, limit=None
            )
        ]
        least = min(found, default=(0, ""))[0]
        nearest = {tuple(self.meanings[w]): w for distance, w in sorted(found) if distance == least}
        return tuple(nearest.values())

"""Fills a mention's slots from the terms beside its hull."""

import re
from collections.abc import Sequence

from rules.engine.roster import Value
from rules.paste import english
from rules.paste.mentions import Mention
from rules.paste.terms import PREFIXED, Tag, Term
from rules.paste.tokens import Kind, words
from rules.paste.vocabulary import FACTION, POINTS, YEAR, Vocabulary

IDLE = (
    english.FILLERS
    | english.SWAP
    | english.NAMED
    | english.POINTS
    | english.COLUMNS["count"]
    | {"cost", "costs", "price", "ea", "off"}
)
#: Beside a bare number, only these leave it a count.
COUNTING = english.COLUMNS["count"] | {"of", "off", "ships", "total", "in", "all"}
LONGEST_NAME = 8
#: After a hull, these may mark a model of it that the rules lack.
MARK = re.compile(r"(?i)(?:mk|mark)\b|[ivx]+$")


class Slots:
    def __init__(self, line: str, vocabulary: Vocabulary) -> None:
        self.line, self.vocabulary = line, vocabulary

    def text(self, terms: Sequence[Term]) -> str:
        return self.line[terms[0].tokens[0].start : terms[-1].tokens[-1].end] if terms else ""

    def has_count(self, terms: Sequence[Term]) -> bool:
        if (
            self.is_name(terms)
            and all(term.kind is Kind.WORD for term in terms)
            and self.stray([t for t in terms if t.tag is not Tag.HULL])
        ):
            return False
        article = bool(terms) and terms[0].key in english.ARTICLES
        return article or any(term.tag in (Tag.COUNT, Tag.NUMBER, Tag.GROUP) for term in terms)

    def stray(self, terms: Sequence[Term]) -> list[Term]:
        """The words that fill no slot, unless they are a name or a remark."""
        return [
            term
            for term in terms
            if term.tag is Tag.HULL or (term.tag is Tag.WORD and term.key not in IDLE)
        ]

    def is_name(self, terms: Sequence[Term]) -> bool:
        """Whether it is written as a name is: “Hand of Fate”."""
        if terms and terms[0].key == "the":
            terms = terms[1:]
        typed = self.text(terms).split()
        if not 0 < len(typed) <= LONGEST_NAME or terms[0].kind is not Kind.WORD:
            return False
        if any(t.tag is Tag.NAME or Kind.TIMES in [k.kind for k in t.tokens] for t in terms):
            return False
        lower = [word for word in typed if word[0].islower()]
        return english.NAME_LINKS.issuperset(lower) and not (
            typed[0] in lower or typed[-1] in lower
        )

    def is_slots(self, terms: Sequence[Term]) -> bool:
        """Whether every word has a slot, a name being one."""
        return not (run := self._name_run(terms)) or self._is_own_name(run)

    def mention(self, hull: Term) -> Mention:
        fits = self.vocabulary.fits(hull.words)
        for token in hull.tokens:
            for rival in token.near[1:]:
                others = [word for word in hull.words if word != token.key]
                fits |= self.vocabulary.fits([*others, *self.vocabulary.spelling.meanings[rival]])
        plural = any(token.plural for token in hull.tokens)
        return Mention(self.text([hull]), hull.words, fits, hull.misspelt, plural)

    def around(self, mention: Mention, before: list[Term], after: list[Term]) -> bool:
        """Reads the rest of the hull's own segment. False if some of it has no slot."""
        for at, term in enumerate(after):
            if (
                term.key in english.REMARK
                and self._name_run(after[at:])
                and not self.is_name(after[: at + 2])
            ):
                self.remark(mention, after[at:], self.text(after[at:]))
                after = after[:at]
                break
        understood = True
        for terms in (before, after):
            run = self._name_run(terms, mention)
            keys = {term.key for term in run}
            # “Sulust Beam Destroyer” is a Sulust by another description.
            typed = (
                terms is after
                and 1 < len(run) < 4
                and run[-1].key in english.TYPES
                and not mention.by_type
                and len(mention.words) == 1
                and keys.isdisjoint(english.COMMON)
                and all(
                    t.tag is not Tag.HULL or self.vocabulary.proper.isdisjoint(t.words) for t in run
                )
            )
            if typed or (run and keys <= english.DESCRIPTIONS | english.TYPES | IDLE):
                mention.notes.append(self.text(run))
            elif (
                run
                and self._is_own_name(run)
                and not MARK.match(self.text(run))
                and not (mention.by_type and not PREFIXED.match(self.text(run)))
            ):
                mention.names.append(self.text(run))
            elif run:
                mention.notes.append(self.text(run))
                understood = False
            rest = [term for term in terms if term not in run]
            self._fill(mention, rest, "" if terms is before else "after", leading=terms is before)
        return understood

    def aside(self, mention: Mention, terms: list[Term], bare: str, joined: bool = False) -> None:
        """Reads a segment of which every word has a slot. `joined`: it follows an “and”."""
        run = self._name_run(terms, mention)
        if run and not self._choice(mention, run):
            text = self.text(run)
            last = mention.names[-1] if mention.names else ""
            one_name = (mention.count or 1) == 1
            if not self._is_own_name(run):
                mention.notes.append(text)
            elif joined and last and one_name and not (mention.plural and not mention.counted):
                mention.names[-1] += f" and {text}"
            else:
                mention.names.append(text)
        counted = mention.counted
        self._fill(mention, [term for term in terms if term not in run], bare)
        said = {term.key for term in terms if term.tag is Tag.WORD and term not in run}
        if mention.bare and not counted and said - COUNTING:
            mention.doubt = f"“{self.text(terms)}” may not be its count."

    def remark(self, mention: Mention, terms: list[Term], text: str) -> None:
        if self._choice(mention, terms):
            return
        mention.notes.append(text)
        if english.NEGATIONS.isdisjoint(term.key for term in terms):
            firm = (
                t
                for t in terms
                if t.tag in (Tag.OPTION, Tag.NAME)
                or (t.tag is Tag.COUNT and t.kind is not Kind.WORD)
            )
            self._fill(mention, list(firm), "")
        if (
            terms[0].number
            and len(terms) < 4
            and self.text(terms[1:]) in ("of them", "of these", "off", "copies")
        ):
            mention.counts(terms[0].number)

    def cell(self, mention: Mention, terms: list[Term], column: str) -> bool:
        """Reads a table's cell by its column's heading. False if that does not say how."""
        number, text = terms[0].number, self.text(terms)
        option = next(
            (
                o
                for key in mention.fits
                if (o := self.vocabulary.catalogue.options_of[key].get(column))
            ),
            None,
        )
        if column == "name" and terms[0].tag is not Tag.NAME and self.stray(terms):
            mention.names.append(text)
        elif column == "notes" and self.stray(terms):
            self.remark(mention, terms, text)
        elif column in ("count", "number") and len(terms) == 1 and terms[0].tag is Tag.NUMBER:
            self._count(mention, terms[0], None, "", leading=False)
            mention.bare = "column" if column == "number" else ""
        elif option and len(terms) == 1 and terms[0].tag is not Tag.OPTION and option.type == "int":
            mention.options.append(
                (f"{option.label} {text}", {column: text if number is None else number})
            )
        else:
            return column == "price" or (column == "unknown" and terms[0].tag is Tag.NUMBER)
        return True

    def _is_own_name(self, run: Sequence[Term]) -> bool:
        keys = {term.key for term in run}
        unsure = english.DESCRIPTIONS | english.NEGATIONS | english.OTHERS | english.VERSUS
        alone = len(run) == 1 and bool(keys & (english.HEDGES | english.LOSSES))
        alone = alone or (keys <= english.TYPES and run[-1].tokens[-1].kind is not Kind.NUMBER)
        return (
            self.is_name(run)
            and not alone
            and not (keys & unsure and (len(run) < 3 or keys & english.DESCRIPTIONS))
        )

    def _name_run(self, terms: Sequence[Term], mention: Mention | None = None) -> list[Term]:
        """From the first word that has no slot to the last, with capitalised words beside them."""
        odd = self.stray(terms)
        if mention:
            odd += [
                term
                for term in terms
                if term.tag is Tag.SETTING and not self._is_hint(term, mention)
            ]
        places = [at for at, term in enumerate(terms) if any(term is one for one in odd)]
        if not places:
            return []
        first, last = places[0], places[-1]

        def joins(term: Term) -> bool:
            plain = (
                term.kind is Kind.WORD and term.tag is not Tag.OPTION and POINTS not in term.said
            )
            return (
                plain
                and term.key not in english.NAMED
                and (self.text([term])[0].isupper() or term.key in english.NAME_LINKS)
            )

        while first and joins(terms[first - 1]):
            first -= 1
        while last + 1 < len(terms) and joins(terms[last + 1]):
            last += 1
        while first < places[0] and (
            self.text([terms[first]])[0].islower() or terms[first].key in english.ARTICLES
        ):
            first += 1
        while last > places[-1] and self.text([terms[last]])[0].islower():
            last -= 1
        return list(terms[first : last + 1])

    def _is_hint(self, term: Term, mention: Mention) -> bool:
        if FACTION in term.said:
            return True
        return bool(term.options) or term.said.keys() <= {POINTS, YEAR, self.vocabulary.level}

    def _choice(self, mention: Mention, terms: Sequence[Term]) -> bool:
        """Reads a choice that is given without its label: “tracked”, “flash”."""
        typed = [token.key for term in terms for token in term.tokens if token.key not in IDLE]
        found: dict[str, Value] = {}
        labels = set()
        for key in mention.likeliest:
            for option in self.vocabulary.catalogue.options_of[key].values():
                for value, label in option.choices if option.type == "choice" else ():
                    if self.vocabulary.spelling.plain(words(label)) == typed:
                        found[option.key] = value
                        labels.add(option.label.split()[-1])
        if len(labels) > 1:
            mention.doubt = f"“{self.text(terms)}” could set several things, and is kept as a note."
        elif found:
            mention.options.append((self.text(terms), found))
        return len(labels) == 1

    def _fill(self, mention: Mention, terms: list[Term], bare: str, leading: bool = False) -> None:
        for term, following in zip(terms, [*terms[1:], None], strict=False):
            grouped = following is not None and following.tag is Tag.GROUP
            if term.tag is Tag.NAME:
                mention.names.append(self.text([term])[1:-1].strip())
            elif term.options:
                mention.options.append((self.text([term]), term.options))
            elif term.tag is Tag.SETTING:
                mention.factions = mention.factions & term.said.get(
                    FACTION, set()
                ) or term.said.get(FACTION, mention.factions)
                if self.vocabulary.level in term.said and POINTS not in term.said:
                    mention.level = str(*term.said[self.vocabulary.level])
            elif term.tag is Tag.GROUP and mention.groups is None:
                mention.squadron = term.key.startswith(english.SQUADRON)
                # In “2 Frazi wings” the count came before the hull.
                mention.groups, mention.count = (
                    (None, mention.count) if mention.pieces else (mention.count, None)
                )
                mention.groups, mention.plural = mention.groups or 0, term.key.endswith("s")
            elif term.tag is Tag.PIECE:
                mention.pieces |= term.key.endswith("s") or leading
                mention.plural = term.key.endswith("s") or (mention.plural and not leading)
            elif term.tag in (Tag.COUNT, Tag.NUMBER):
                self._count(mention, term, following, "" if grouped else bare, leading)
            elif term.key in english.ARTICLES and leading and not mention.counted:
                mention.plural = False

    def _count(
        self, mention: Mention, term: Term, following: Term | None, bare: str, leading: bool
    ) -> None:
        pieces = following is not None and following.tag is Tag.PIECE
        if mention.groups == 0 and not (leading or pieces):
            mention.groups = term.number
        elif pieces and mention.count is not None and mention.groups is None:
            mention.groups, mention.count = mention.count, term.number
        elif term.tag is Tag.COUNT or pieces or not bare:
            if mention.bare and term.tag is Tag.COUNT:
                mention.count, mention.bare = None, ""
            mention.counts(term.number)
            mention.pieces |= any(
                token.key in english.SETS and english.SETS[token.key] > 1 for token in term.tokens
            ) and all(
                self.vocabulary.catalogue.entry[key].per_purchase == term.number
                for key in mention.likeliest
            )
        elif not mention.counted and term.number is not None:
            # A second bare number is a price, and so is a fraction.
            mention.count, mention.bare = term.number, bare

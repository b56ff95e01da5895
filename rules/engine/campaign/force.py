"""A force for a campaign battle, as the editor sees it: the game's evaluation, and the muster's."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any, cast

from rules.engine.campaign import wording
from rules.engine.campaign.muster import Muster
from rules.engine.campaign.ships import Purchase
from rules.engine.protocol import Addition, Evaluation, Field, Offer, Restrictions, StatLine
from rules.engine.roster import Roster, walk
from rules.engine.search import keywords
from rules.engine.sheet import Profile
from rules.engine.verdict import Detail, Line, Verdict, by_severity

#: Before a purchase's id, it is the key by which the picker offers it.
PREFIX = "roster-"


def evaluate(muster: Muster, roster: Roster) -> Evaluation:
    return cast(Evaluation, ForceEvaluation(muster, muster.prepared(roster)))


class ForceEvaluation:
    def __init__(self, muster: Muster, roster: Roster) -> None:
        self.muster, self.roster, self.purchases = muster, roster, muster.fleet.purchases
        self.inner = muster.rules.evaluator.evaluate(roster, Restrictions(settings=muster.locked))

    def __getattr__(self, name: str) -> Any:
        """All that a campaign leaves as it is."""
        return getattr(self.inner, name)

    @cached_property
    def verdict(self) -> Verdict:
        verdict = self.inner.verdict
        titles = {line.id: line.title for line in verdict.every_line()}
        return replace(
            verdict,
            problems=by_severity([*self.muster.problems(self.roster, titles), *verdict.problems]),
            lines=tuple(map(self._line, verdict.lines)),
            terms=("Drawn from a campaign roster", *verdict.terms),
        )

    def _line(self, line: Line) -> Line:
        if (purchase := self.purchases.get(line.id)) is None:
            return replace(line, children=tuple(map(self._line, line.children)))
        scars = map(Detail, wording.scars(self.muster.rules, purchase))
        return replace(line, offer=PREFIX + line.id, details=(*line.details, *scars))

    def offers(self, place: str | None) -> tuple[Offer, ...]:
        if not (here := self._at(place)):
            return ()
        usual = {offer.entry: offer for offer in self.inner.offers(place)}
        taken, order = set(self.muster.taken(self.roster)), list(usual)
        offers = []
        for one in here:
            entry = one.selection.entry
            like = usual.get(entry, Offer(entry, one.title))
            obstacle = self.muster.obstacle(one)
            offer = replace(
                like,
                entry=PREFIX + one.selection.id,
                title=one.label,
                group="Not available" if obstacle else like.group,
                cost=one.cost,
                stats="",
                keywords=f"{like.keywords} {keywords(one.label)}",
                obstacle=obstacle or ("In this force" if one in taken else like.obstacle),
                designed=False,
            )
            offers.append((bool(obstacle), order.index(entry) if entry in usual else -1, offer))
        return tuple(offer for *_, offer in sorted(offers, key=lambda row: row[:2]))

    def stat_lines(self, place: str | None) -> Mapping[str, StatLine]:
        return {PREFIX + one.selection.id: self._stat_line(one) for one in self._at(place)}

    def _stat_line(self, purchase: Purchase) -> StatLine:
        if not purchase.afloat:
            return StatLine()
        rules, first = self.muster.rules, purchase.afloat[0]
        return StatLine(
            wording.brief(rules, first), tuple(wording.scars(rules, purchase, told=first))
        )

    def fields(self, place: str | None) -> tuple[Field, ...]:
        free = self.muster.rules.free_options if place in self.purchases else ()
        fields = self.inner.fields(place)
        return tuple(one if one.key in free else replace(one, locked=True) for one in fields)

    def create(self, place: str | None, entry: str) -> Addition | None:
        if (one := self._offered(entry)) is None or one not in self._at(place):
            return None
        return Addition(self.muster.rules.selection(one), one.label, stacks=False)

    def preview(self, entry: str) -> Profile:
        if (one := self._offered(entry)) is None:
            return self.inner.preview(entry)
        alone = self.muster.rules.evaluator.evaluate(self.muster.force([one]))
        return alone.profile(one.selection.id)

    def adviser(self) -> None:
        """It would suggest ships that the roster lacks."""

    def _offered(self, entry: str) -> Purchase | None:
        return self.purchases.get(entry.removeprefix(PREFIX)) if entry.startswith(PREFIX) else None

    def _at(self, place: str | None) -> list[Purchase]:
        if place and place not in {one.id for one in walk(self.roster.selections)}:
            return []
        return [one for one in self.purchases.values() if one.holder == (place or "")]

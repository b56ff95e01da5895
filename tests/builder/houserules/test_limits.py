"""Limits that a club adds to its rules."""

import pytest

from builder.houserules.limits import Limit, constraint_for, kinds_for
from rules.engine.catalogue import Match
from rules.engine.limits import Refused
from tests.support.lists import army, bundled, fleet, pick

GQUAN, KATOC = "narn/gquan", "narn/katoc"


@pytest.mark.sqlite
@pytest.mark.parametrize(
    ("kind", "typed", "legal", "illegal"),
    [
        ("at-most", {"number": 2}, [pick(GQUAN, 2)], [pick(GQUAN, 3)]),
        ("at-least", {"number": 2}, [pick(GQUAN, 2)], [GQUAN, KATOC]),
        ("share-at-most", {"number": 59}, [pick(GQUAN, 2), KATOC], [pick(GQUAN, 3)]),
        ("requires", {"other.entries": [KATOC]}, [GQUAN, KATOC], [GQUAN]),
        ("excludes", {"other.entries": [KATOC]}, [pick(GQUAN, 2)], [GQUAN, KATOC]),
    ],
)
def test_a_limit_tells_a_legal_fleet_from_an_illegal_one(acta, kind, typed, legal, illegal):
    acta.save(f"limit/{kind}/", {"match.entries": [GQUAN], **typed})
    assert acta.errors(fleet("narn", *legal, level="battle")) == set()
    assert acta.errors(fleet("narn", *illegal, level="battle")) == {f"limit-{kind}"}
    assert acta.errors(fleet("minbari", "minbari/tinashi", level="battle")) == set()


@pytest.mark.sqlite
def test_a_limit_can_be_for_one_faction(acta):
    acta.save("limit/at-most/", {"match.kinds": ["ship"], "when.fleet": ["narn"]})
    assert acta.errors(fleet("narn", pick(KATOC, 2))) == {"limit-at-most"}
    assert acta.errors(fleet("drazi", pick("drazi/warbird", 2))) == set()


def test_a_limit_on_nothing_or_a_repeated_one_is_refused(war):
    assert "Tick what the limit is on" in war.refusal("limit/at-most/", {})
    typed = {"match.entries": ["dropship"], "number": 19}
    war.save("limit/share-at-most/", typed)
    assert "such a limit already" in war.refusal("limit/share-at-most/", typed)
    assert "limit-share-at-most" in war.errors(army("dropship", points=526))
    assert "limit-share-at-most" not in war.errors(army("dropship", points=527))


@pytest.mark.parametrize(
    ("limit", "reason"),
    [
        (Limit("share-at-least", Match(kinds=("ship",)), 20), "only be a ceiling"),
        (Limit("at-least", Match(kinds=("ship",)), 0), "from 1 to 1,000"),
        (Limit("at-most", Match(entries=(GQUAN,), levels=("war",)), 1), "apply to nothing"),
        (Limit("excludes", Match(entries=(GQUAN,)), None, Match(entries=(GQUAN,))), "itself"),
        (Limit("requires", Match(entries=(GQUAN,)), None, Match(kinds=("ship",))), "itself"),
    ],
)
def test_a_limit_that_cannot_work_is_refused_with_the_reason(limit, reason):
    with pytest.raises(Refused, match=reason):
        constraint_for(limit, bundled("acta").catalogue)


def test_a_share_is_offered_only_where_it_can_be_checked():
    def shares(game):
        return [kind for kind in kinds_for(bundled(game).catalogue) if kind.startswith("share")]

    assert shares("tomorrows-war") == ["share-at-least", "share-at-most"]
    assert shares("acta") == ["share-at-most"]
    assert shares("vargr") == []

from rules import formats
from rules.engine.limits import Limits
from rules.models import RuleSet
from tests.support.datafiles import data, ros, rosz


def test_every_format_that_a_rule_set_can_have_is_registered():
    assert {*formats.FORMATS, RuleSet.Format.BATTLELINE} == set(RuleSet.Format.values)


def test_battlelines_own_files_belong_to_no_other_format():
    assert formats.of_data({"ruleset.yaml": b"key: acta"}) is None
    assert formats.of_roster(b'{"game": "acta", "selections": []}') is None
    assert formats.of_roster(b"2 Omega Destroyers") is None


def test_data_and_a_roster_go_in_and_out_through_the_protocol_alone():
    data_format, limits = formats.of_data(data()), Limits()
    [package] = data_format.read_data(data(price=25), limits)
    [again] = data_format.read_data({"out.zip": data_format.write_data(package.packed)}, limits)
    assert (again.format, again.digest) == ("battlescribe", package.digest)

    game = data_format.unpack(package.packed)
    saved = formats.of_roster(rosz()).read_roster(rosz(), limits)
    roster, comparison = data_format.convert(saved, game, limits)
    assert saved.game_key == package.game_key
    assert [(total.saved, total.now) for total in comparison.totals] == [(60, 70)]
    assert data_format.evaluator(game, "Skiffs").evaluate(roster).verdict.spent == 70

    [writer] = data_format.roster_writers
    exported = data_format.read_roster(writer.write(roster, game, package.digest), limits)
    assert data_format.convert(exported, game, limits)[0] == roster
    assert exported.fit(package.revisions, package.digest) > exported.fit(package.revisions, "f00")


def test_a_roster_fits_its_own_revision_best_and_needs_one_of_its_catalogues():
    saved = formats.DEFAULT.read_roster(ros(), Limits())
    same, newer = (formats.DEFAULT.read_data(data(revision=n), Limits())[0] for n in (1, 2))
    assert saved.fit(same.revisions, same.digest) > saved.fit(newer.revisions, newer.digest)
    assert saved.fit({"skiffs": "1"}, same.digest) is None

import json
import zlib
from pathlib import Path

import pytest

from rules.archives import path_files, zipped
from rules.battlescribe import datafiles
from rules.battlescribe.format import BattleScribe
from rules.engine.limits import Limits, Refused

INPUTS = Path(__file__).parent / "inputs"
FORMAT = BattleScribe()


def files(name):
    return dict(path_files(INPUTS / name / "data", Limits()))


def added(contents):
    packages = FORMAT.read_data({"repo.zip": zipped(contents)}, Limits())
    return [(package, FORMAT.unpack(package.packed)) for package in packages]


def names(system):
    return [catalogue.name for catalogue in system.catalogues.values()]


def catalogue(**attributes):
    return json.dumps({"catalogue": attributes}).encode()


def test_another_systems_catalogue_is_left_out_and_the_digest_still_covers_it():
    [(package, system)] = added(files("foreign-catalogue"))
    assert names(system) == ["Navy"]
    assert "“Old Navy” is left out: it names another game system" in system.warnings[0]
    assert "oc" not in package.revisions
    everything = [json.loads(content) for content in files("foreign-catalogue").values()]
    [(again, _)] = added({"out.zip": FORMAT.write_data(package.packed)})
    assert package.digest == datafiles.digest(everything) == again.digest


def test_data_that_was_stored_with_such_a_catalogue_keeps_it():
    stored = datafiles.documents(files("foreign-catalogue"), Limits())
    assert names(FORMAT.unpack(zlib.compress(json.dumps(stored).encode()))) == ["Navy", "Old Navy"]


def test_each_game_system_gets_its_own_catalogues_and_the_digest_that_it_has_alone():
    both = files("two-systems")
    (old, old_system), (_, new_system) = added(both)
    assert (names(old_system), names(new_system)) == (["Old Navy"], ["Navy"])
    assert old_system.warnings == new_system.warnings == ()
    [(alone, _)] = added({name: part for name, part in both.items() if "old-" in name})
    assert alone.digest == old.digest


@pytest.mark.parametrize("folder", ["two-systems", "foreign-catalogue"])
def test_a_catalogue_is_not_displaced_by_another_systems_with_its_id(folder):
    copy = catalogue(id="c", name="Copy", revision=9, gameSystemId="old-edition")
    assert names(added(files(folder) | {"copy.json": copy})[-1][1]) == ["Navy"]


def test_a_catalogue_that_names_no_system_goes_only_to_a_lone_one():
    loose = {"loose.json": catalogue(id="l", name="Loose")}
    assert "Loose" in names(added(files("foreign-catalogue") | loose)[0][1])
    for _, system in added(files("two-systems") | loose):
        assert "Loose" not in names(system)
        assert system.warnings == ("The catalogue “Loose” is left out: it names no game system.",)


def test_old_files_do_not_refuse_the_rest():
    torn = {"torn.cat": b'<catalogue id="t" battleScribeVersion="1.13b"><entries>'}
    [(_, system)] = added(files("reissued-id") | torn)
    assert names(system) == ["Navy"]
    assert "torn.cat is passed over: it is in the format of BattleScribe 1.13" in system.warnings[0]


def test_too_many_game_systems_are_refused():
    many = {f"{n}.gst": b'<gameSystem id="%d"/>' % n for n in range(21)}
    with pytest.raises(Refused, match="holds 21 game systems"):
        added(many)

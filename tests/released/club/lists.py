from django.conf import settings

from builder.accounts.viewer import Viewer, digest
from builder.clubs.services import library
from builder.collection import services as collection
from builder.collection.edits import CountEdit
from builder.exports.exporters import EXPORTERS
from builder.imports.importer import open_file
from builder.lists import designs, edits, folders, revisions, shares
from builder.lists.evaluation import evaluate_list, evaluate_roster
from builder.lists.examples import examples
from builder.upkeep.services import retention
from rules.engine import listfile
from tests.support.datafiles import rosz
from tests.support.lists import army, fleet, pick


def populate(member, mate):
    """Gives a legal list of each."""
    viewer = Viewer(member.user)
    flagship = {**pick("narn/gquan", name="G'Tok 旗艦 🚀", notes='a\t"b"\n\\N'), "id": "flag"}
    narn = start(viewer, fleet("narn", flagship, pick("narn/katoc", 2)))
    revisions.apply_edit(viewer, narn.pk, edits.Update(id="flag", count=10), "a key")
    evaluated = revisions.apply_edit(viewer, narn.pk, edits.Undo()).evaluated
    narn.refresh_from_db()
    EXPORTERS["pdf"].export(evaluated)
    shares.to_print(shares.create(narn), evaluated.revision)
    library.comment(mate, library.share(member, narn), "Bring more fighters.")
    designs.save(viewer, evaluated, "flag")
    collection.change(viewer, "acta", CountEdit({"narn/gquan": 1}).apply, key="a key")
    folders.move([narn], folders.named(viewer, "League"))

    vree = start(Viewer(mate.user), fleet("vree", {"id": "xill", "entry": "vree/xill"}))
    _long_list(viewer)
    _own_price(viewer)
    _visitors_list()
    unchecked = open_file(rosz(), viewer)
    assert unchecked.verdict.unchecked
    revisions.create(viewer, unchecked)
    return evaluate_list(narn), evaluate_list(vree)


def start(viewer, document):
    roster = listfile.parse(document, settings.LIMITS)
    return revisions.create(viewer, evaluate_roster(roster, viewer))


def _long_list(viewer):
    ship = pick("narn/katoc", notes="Holds the left flank. " * 40)
    ships = ({**ship, "id": f"s{n}"} for n in range(25))
    armada = start(viewer, fleet("narn", *ships, name="Armada"))
    edited = revisions.apply_edit(viewer, armada.pk, edits.Update(id="s7", count=2))
    assert edited.evaluated.revision.patch


def _own_price(viewer):
    squad = pick("infantry", 1, {**pick("weapon", name="SAW"), "id": "saw"})
    platoon = start(viewer, army(squad, name="Platoon", tech_level=2))
    revisions.apply_edit(viewer, platoon.pk, edits.Update(id="saw", values={"cost": 8}))


def _visitors_list():
    visitor = Viewer(visitor=digest("v" * 32))
    example = next(r for (game, _), r in examples().items() if game == "tomorrows-war")
    revisions.create(visitor, evaluate_roster(example, visitor))
    retention.note_visit(visitor.visitor)

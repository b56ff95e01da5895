import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from builder.core import spreadsheets as sheets
from builder.houserules.services import changes, spreadsheets
from tests.support.lists import bundled


@pytest.mark.parametrize("write", [sheets.write_csv, sheets.write_xlsx])
@pytest.mark.parametrize("game", ["acta", "tomorrows-war"])
def test_every_figure_comes_back_from_a_spreadsheet(game, write):
    catalogue = bundled(game).catalogue
    odd = {"name": "=1+1", "traits": ('a, "b"', "c;d"), "abilities": ("x | y\nz",)}
    catalogue = changes.put_entries(catalogue, [catalogue.entries[0].model_copy(update=odd)])
    data = write(spreadsheets.rows(catalogue))
    assert spreadsheets.preview(catalogue, data).changes == []
    blanks = [
        type(e)(key=e.key, name="Blank", kind=e.kind, level=e.level) for e in catalogue.entries
    ]
    found = spreadsheets.preview(changes.put_entries(catalogue, blanks), data)
    assert [e.model_dump() for e in found.entries] == [e.model_dump() for e in catalogue.entries]


def test_errors_name_their_row_and_column():
    text = (
        "Ships\n\nKey;Hull;Level;Turn;Craft\nnarn/gquan;six;huge;Jan-45;\nnarn/katoc;5;;;none | 2"
    )
    found = spreadsheets.preview(bundled("acta").catalogue, text.encode())
    assert [(fault.row, fault.column) for fault in found.faults] == [
        (4, "hull (B)"),
        (4, "level (C)"),
        (4, "turn (D)"),
        (5, "craft (E)"),
    ]


def test_a_short_name_finds_its_ship_and_does_not_rename_it():
    text = "Name,Fleet,Hull\ng’quan,Narn,5\nOmega,,5"
    found = spreadsheets.preview(bundled("acta").catalogue, text.encode())
    assert found.changes == [(2, "G'Quan-class Heavy Cruiser", "Hull", "6", "5")]
    [fault] = found.faults
    assert (fault.row, "ea-third-age/omega" in fault.message) == (3, True)


def test_an_upload_is_previewed_and_then_applied(war):
    sent = SimpleUploadedFile(
        "a.csv", b"Name,Kind,Price\nStrategic dropship,transport,7\nKit,extra,3"
    )
    shown = war.person.post(war.url + "spreadsheet/", {"file": sent}).context
    assert shown["preview"].changes[0] == (2, "Strategic dropship", "Cost", "100", "7")
    assert war.catalogue.entry["dropship"].cost == 100
    war.person.post(war.url + "spreadsheet/", {"data": shown["data"], "digest": shown["digest"]})
    entry = war.catalogue.entry
    assert (entry["dropship"].cost, entry["dropship"].confidence, entry["kit"].cost) == (
        7,
        "house",
        3,
    )
    assert b"kit,Kit,extra" in war.person.get(war.url + "entries.csv").content


def test_figures_that_are_out_of_order_name_the_column_of_the_lower_one():
    text = "Key,Damage threshold,Service from,Service to\nnarn/gquan,999,,\nnarn/katoc,,2260,2250"
    found = spreadsheets.preview(bundled("acta").catalogue, text.encode())
    assert [(fault.column, fault.message) for fault in found.faults] == [
        ("damage_threshold (B)", "Damage threshold is more than damage."),
        ("service_from (C)", "service_from is after service_to."),
    ]

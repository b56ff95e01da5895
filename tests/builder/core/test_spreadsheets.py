import io
import zipfile

import openpyxl
import pytest

from builder.core import spreadsheets
from rules.engine.limits import Limits, Refused, TooLarge

COLUMNS = {"name": (), "unit_cost": ("price",)}


def read(data):
    return [
        (row.number, *row.cells.values()) for row in spreadsheets.read(data, COLUMNS, Limits()).rows
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("mark", ",;\t|")
def test_a_file_is_read_as_people_save_it(encoding, mark):
    text = f'Our prices\r\n\r\n NAME {mark}Unit Cost\r\n{mark}\r\n"Café, bar"{mark} 5\r\n'
    assert read(text.encode(encoding)) == [(5, "Café, bar", "5")]


def test_text_never_becomes_a_formula_and_comes_back_whole():
    rows = [["name", "price"], ["=1+1", -3], ["'@x", None]]
    assert spreadsheets.write_csv(rows).decode("utf-8-sig").split()[1:] == ["'=1+1,-3", "''@x,"]
    assert (
        openpyxl.load_workbook(io.BytesIO(spreadsheets.write_xlsx(rows))).active["A2"].data_type
        == "s"
    )
    for write in (spreadsheets.write_csv, spreadsheets.write_xlsx):
        assert read(write(rows)) == [(2, "=1+1", "-3"), (3, "'@x", "")]


@pytest.mark.parametrize("text", ["1200", "1,200", "1\xa0200", "1200.0", "1.200,00", "1.2E+03"])
def test_numbers_are_read_however_they_are_spelled(text):
    assert spreadsheets.whole_number(text) == 1200


@pytest.mark.parametrize("text", ["1.200", "1,5", "ten", ""])
def test_a_doubtful_number_is_refused(text):
    with pytest.raises(Refused):
        spreadsheets.whole_number(text)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"a,b\n1,2", "no header row"),
        (b"name,price,unit cost\n", "two columns"),
        (b"name,price\na,b,3", "Row 2 has more cells"),
        (b'name,price\n"a,1\nb,2', "quotation mark"),
        (b"PK\x03\x04cut", "not a readable workbook"),
    ],
)
def test_a_refusal_names_the_cause(data, cause):
    with pytest.raises(Refused, match=cause):
        read(data)


def test_a_zip_bomb_is_refused():
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", " " * 300_000)
    with pytest.raises(TooLarge, match="unpacks"):
        spreadsheets.read(out.getvalue(), COLUMNS, Limits(file_bytes=10_000))


def test_a_row_of_totals_is_left_out_and_odd_spaces_are_evened():
    assert read("name,price\nBig\xa0gun,5\nTotal,5\n".encode()) == [(2, "Big gun", "5")]

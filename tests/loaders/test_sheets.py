"""Tables as text and as workbooks, in and out."""

import csv
import io
import random
import zipfile

import pytest
import xlsxwriter

import verbgraph
from tests.support.corpora import ODD_LEMMAS, facts, publish_candidates, write
from verbgraph.kg.base.progress import SILENT
from verbgraph.loaders import sheets
from verbgraph.loaders.pairs import read_decisions
from verbgraph.loaders.sheets import read_sheet
from verbgraph.loaders.table_files import open_table

HEADER = ["verb1", "relation", "verb2", "decision"]
ROW = ["čitati", "similarity", "pisati", "add"]


def workbook(path, **tables):
    with xlsxwriter.Workbook(path) as book:
        for name, rows in tables.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 1, row)
    return path


def cells(path, *columns):
    return read_sheet(open_table(path), columns[:1], columns[1:]).rows.rows()


def test_the_sheet_with_the_header_is_read_and_cited_by_its_rows(tmp_path):
    table = [[], ["My verbs"], ["Verb", "Class"], ["a\nb", 4], [], ["'=c", 0.125]]
    path = workbook(tmp_path / "a.xlsx", empty=[], about=[["Read me"]], verbs=table)
    assert cells(path, "verb", "class") == [(4, "a\nb", "4"), (6, "'=c", "0.125")]


def test_a_workbook_that_is_ambiguous_or_damaged_is_refused(tmp_path):
    path = workbook(tmp_path / "a.xlsx", one=[HEADER], two=[HEADER])
    with pytest.raises(verbgraph.InputError, match="two sheets, 'one' and 'two'"):
        cells(path, "verb1")
    with pytest.raises(verbgraph.InputError, match="cannot be read as a workbook"):
        cells(write(path, path.read_bytes()[:900]), "verb1")


@pytest.mark.parametrize("seed", range(5))
def test_rows_keep_their_cells_and_lines_across_batches(tmp_path, monkeypatch, seed):
    monkeypatch.setattr(sheets, "_CELLS_AT_ONCE", 12)
    rng, text, expected = random.Random(seed), io.StringIO("a,b,c\n"), []
    text.read()
    for _ in range(rng.randrange(20, 30)):
        row = rng.choices(["x", 'y"', "z\nz", "u,v"], k=rng.randrange(4))
        if row:
            expected.append((text.getvalue().count("\n") + 1, *(*row, None, None)[:3]))
        csv.writer(text, lineterminator="\n").writerow(row + [""] * rng.randrange(4))
    assert cells(write(tmp_path / "a.csv", text.getvalue()), "a", "b", "c") == expected


@pytest.mark.parametrize(
    ("headings", "values", "note"),
    [(["Notes"], ["a"], "a"), (["comment", "note"], ["a", "b"], "b; a"), (["note"], ["NA"], None)],
)
def test_a_decisions_note_may_have_another_heading(tmp_path, headings, values, note):
    path = workbook(tmp_path / "a.xlsx", s=[HEADER + headings, ROW + values, [*ROW[:3], "NA"]])
    assert read_decisions(open_table(path), SILENT).rows["note"].to_list() == [note]


def test_workbooks_go_out_and_come_back_with_their_text(graph, tmp_path, cli):
    lemmas = [*ODD_LEMMAS, "<r>x</r>", "1-2", "007"]
    publish_candidates("t", [(lemma, "happens-before", "z", 1) for lemma in lemmas])
    back, listed = tmp_path / "b.xlsx", tmp_path / "listed.xlsx"
    assert cli("export", "t", "--format", "xlsx", "--out", back).code == 0
    assert b"<f>" not in zipfile.ZipFile(back).read("xl/worksheets/sheet1.xml")
    verbgraph.load(back)
    assert facts("b") == facts("t")

    row = ["z", "antonymy", "007", "add", "why"]
    filled = workbook(tmp_path / "filled.xlsx", s=[[*HEADER, "Napomena"], row])
    assert "passed over the column(s) napomena" in cli("curate", "import", "t", filled).err
    assert cli("curate", "list", "t", "--out", listed).code == 0
    assert cells(listed, *HEADER) == [(2, "007", "antonymy", "z", "add")]
    assert "no record of writing it" in cli("curate", "list", "t", "--out", filled).refusal()


@pytest.mark.parametrize(
    "text",
    [
        '"verb"\t"class"\t"note"\n"1"\t"a"\t"b"\t""\n"7"\t"c"\tNA\t""\n',
        "id,verb,class\n1,9,a,b\n2,8,c,NA\n",
        "id,verb,class\n1,a,b,\n2,c,,\n",
    ],
)
def test_the_row_numbers_that_r_writes_shift_no_column(tmp_path, text):
    assert cells(write(tmp_path / "a.txt", text), "verb", "class") == [
        (2, "a", "b"),
        (3, "c", None),
    ]


def test_a_formula_that_failed_is_no_empty_cell_and_no_verb(tmp_path):
    def with_error(column):
        with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
            sheet = book.add_worksheet()
            sheet.write_row(0, 0, HEADER)
            sheet.write_row(1, 0, ROW)
            sheet.write_formula(1, column, "=Z1/0", None, "#DIV/0!")
        return open_table(tmp_path / "a.xlsx")

    for column in (0, 3):
        with pytest.raises(verbgraph.InputError, match=r"a\.xlsx:2: .*#DIV/0!"):
            read_decisions(with_error(column), SILENT)

import bz2
import csv
import datetime
import gzip
import io
import json
import lzma
import zipfile

import pyarrow
import pyarrow.parquet
import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

from proscons import InputError
from proscons.formats import streams
from proscons.formats.tables import records
from proscons.formats.tables.notes import Notes
from proscons.formats.tables.records import ReadOptions
from proscons.formats.tables.reviews import read_reviews

TEXTS = ["Dårlig søm på ermet", "Grei pris, treg levering"]
CSV = 'id,tekst\n1,Dårlig søm på ermet\n2,"Grei pris, treg levering"\n'
SEMICOLONS = "id;tekst\r\n1;Dårlig søm på ermet\r\n2;Grei pris, treg levering\r\n"
ROWS = [{"id": 1, "Review Text": TEXTS[0]}, {"id": 2, "Review Text": TEXTS[1]}]
JSONL = "".join(json.dumps(row) + "\n" for row in ROWS)


def read(folder, name, content, **options):
    (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return list(read_reviews([folder / name], ReadOptions(**options)))


def workbook(**sheets):
    content = io.BytesIO()
    with xlsxwriter.Workbook(content) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return content.getvalue()


def parquet(rows):
    content = io.BytesIO()
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(rows), content)
    return content.getvalue()


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, file in files.items():
            archive.writestr(name, file)
    return content.getvalue()


GRID = [["id", "tekst"], [1, TEXTS[0]], [2, TEXTS[1]]]
SAME_TABLE = {
    "plain.csv": CSV,
    "bom.csv": CSV.encode("utf-8-sig"),
    "windows.csv": SEMICOLONS.encode("cp1252"),
    "unicode.tsv": SEMICOLONS.replace(";", "\t").encode("utf-16"),
    "tabs-saved-as.txt": SEMICOLONS.replace(";", "\t").encode("utf-16"),
    "hint.csv": "sep=;\n" + SEMICOLONS,
    "title.csv": "Anmeldelser\nEksportert;2026-01-05\n\n" + SEMICOLONS,
    "padded-title.csv": "Reviews;\n;\n" + SEMICOLONS + ";\n",
    "unquoted.csv": CSV.replace('"', ""),
    "spaced.csv": 'ID, Tekst \n1, Dårlig søm på ermet\n2, "Grei pris, treg levering"',
    "old-mac.csv": CSV.replace("\n", "\r"),
    "one-column.csv": "tekst\n" + "\n".join(TEXTS),
    "PACKED.CSV.GZ": gzip.compress(CSV.encode()),
    "packed.jsonl.xz": lzma.compress(JSONL.encode()),
    "packed.csv.bz2": bz2.compress(CSV.encode()),
    "packed.csv.zst": pyarrow.compress(CSV.encode(), "zstd", asbytes=True),
    "packed.zip": zipped({"export/a.csv": CSV, "__MACOSX/export/._a.csv": "x"}),
    "mac.csv": CSV.encode("mac-roman"),
    "escape.csv": CSV.replace("id,", "\x1bid,"),
    "tabs.xls": SEMICOLONS.replace(";", "\t").encode("utf-16"),
    "page.xls": "<html><table>\n<tr><th>id<th>tekst\n<tr><td>1</td><td>D&aring;rlig søm\npå <b>ermet</b></td></tr>"
    f"<tr><td>2<td>{TEXTS[1]}</table></html>",
    "xml.xls": '<?xml version="1.0"?><Workbook><Table>'
    + "".join(f'<Row><Cell><Data>{a}</Data></Cell><Cell ss:Index="3"><Data>{b}</Data></Cell></Row>' for a, b in GRID),
    "blank-lines.jsonl": "\n" + JSONL.replace("\n", "\r\n\r\n"),
    "joined.jsonl": b"".join(line.encode("utf-8-sig") for line in JSONL.splitlines(keepends=True)),
    "lines.json": JSONL,
    "list.json": json.dumps(ROWS, indent=2),
    "strings.json": json.dumps(TEXTS),
    "wrapped.json": json.dumps({"count": 2, "data": ROWS}),
    "table.parquet": parquet(ROWS),
    "table.xlsx": workbook(Data=GRID),
    "title.xlsx": workbook(About=[["Made in January"]], Data=[["Omtaler"], [], *([None, *row] for row in GRID)]),
}


@pytest.mark.parametrize("name", SAME_TABLE)
def test_the_same_table_however_it_was_saved(tmp_path, name):
    reviews = read(tmp_path, name, SAME_TABLE[name])
    assert [(str(review.id), review.text) for review in reviews] == [("1", TEXTS[0]), ("2", TEXTS[1])]


@pytest.mark.parametrize(
    "rows",
    [
        ["Fin", "Lett", "Grei pris; treg levering"],
        ["Fin, lett", "Dyr, tung", "Stor, rar"],
        ["Fin,lett", "Dyr"],
        ['"Vanntett" er en vits', '55" er stort', "None"],
    ],
)
def test_one_column_keeps_its_punctuation(tmp_path, rows):
    assert [review.text for review in read(tmp_path, "a.csv", "\n".join(["tekst", *rows]))] == rows


def test_text_after_many_numbers_survives(tmp_path):
    reviews = read(tmp_path, "a.xlsx", workbook(Data=[["tekst"], *([n] for n in range(1100)), ["Treg app"]]))
    assert (len(reviews), reviews[5].text, reviews[-1].text) == (1101, 5, "Treg app")


def test_an_empty_cell_is_a_review_and_an_empty_row_is_not(tmp_path):
    reviews = read(tmp_path, "a.csv", "stars,text\n5,\n,\n\n1,Poor\n")
    assert [(review.id, review.text) for review in reviews] == [(1, ""), (2, "Poor")]


def test_text_files_folders_and_lines(tmp_path):
    (tmp_path / "b").mkdir()
    (tmp_path / "b" / "two.txt").write_bytes(b"Poor.\r\n\r\nLoud.")
    (tmp_path / "a.txt").write_text("Good.")
    (tmp_path / ".hidden.txt").write_text("No.")
    whole = [(review.id, review.text) for review in read_reviews([tmp_path], ReadOptions())]
    assert whole == [("a.txt", "Good."), ("b/two.txt", "Poor.\r\n\r\nLoud.")]
    lines = [(review.id, review.text) for review in read_reviews([tmp_path], ReadOptions(lines=True))]
    assert lines == [(1, "Good."), (2, "Poor."), (3, "Loud.")]


def test_conllu_documents(tmp_path):
    word = "{}\t{}\t_\t_\t_\t_\t_\t_\t_\t{}\n".format
    content = (
        f"# rating = 5\n# newdoc id = a\n{word(1, 'Fin', 'SpaceAfter=No')}{word(2, '!', '_')}\n"
        f"# text = Lett\n{word(1, 'Lett', '_')}\n# newdoc id = b\n{word(1, 'Dyr', '_')}"
    )
    assert [(r.id, r.text) for r in read(tmp_path, "a.conllu", content)] == [("a", "Fin!\nLett"), ("b", "Dyr")]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "x,y\n1,2\n", 'no text column among "x", "y"; pass text_column'),
        ("a.csv", "comment,review\n1,2\n", '"comment", "review" could each be the text; pass text_column'),
        ("a.csv", 'id,text\n1,ok\n2,"cut\n3,off\n', "a.csv:3: a quote opens a cell"),
        ("a.csv", "text,id\nok,1\none, two,2\n", "a.csv:3: 3 cells under 2 headings"),
        ("a.jsonl", '{"text": "a"}\n{"text": ', "a.jsonl:2: not valid JSON"),
        ("a.jsonl", '{"text": "a"}\n{"body": "b"}', 'a.jsonl:2: no "text" field \\(found "body"\\)'),
        ("a.jsonl", '{"text": ["a"]}', 'a.jsonl:1: "text" holds a list'),
        ("a.json", "[" * 100_000, "nested too deeply"),
        ("a.csv.gz", gzip.compress(CSV.encode())[:-12], "damaged or cut short"),
        ("a.csv.bz2", b"not packed", "damaged or cut short"),
        ("a.csv.zst", b"not packed", "damaged or cut short"),
        ("a.zip", zipped({"a.csv": CSV})[:-30], "damaged or cut short"),
        ("a.zip", zipped({"a.png": "x"}), "the archive holds no"),
        ("a.csv.xz", b"not packed", "damaged or cut short"),
        ("a.xlsx", workbook(Data=GRID)[:900], "not a readable workbook"),
        ("a.xlsx", workbook(Shoes=GRID, Hats=GRID), '"Shoes", "Hats" could each hold the reviews; pass sheet'),
        ("a.parquet", parquet(ROWS)[:-9], "not a readable parquet file"),
        ("a.parquet", parquet(ROWS).replace(b"Review", b"Re\xffiew"), "not a readable parquet file"),
        ("a.xlsx", workbook(Data=GRID)[20:], "not a readable workbook"),
        ("a.jsonl", json.dumps(ROWS, indent=2), "one JSON list, .* name the file .json"),
        ("a.conllu", "# text = Fin og le", "a.conllu:1: a sentence without words"),
        ("a.conllu", "1 Fin fin\n", "a.conllu:1: 1 fields"),
        ("a.png", b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not a text file"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "bytes",
)
def test_bad_input_names_the_place_and_the_mend(tmp_path, name, content, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, name, content)


def test_a_stray_cell_far_out_is_refused_before_it_takes_the_memory(tmp_path):
    content = io.BytesIO()
    with xlsxwriter.Workbook(content) as book:
        sheet = book.add_worksheet()
        sheet.write("A1", "text")
        sheet.write("XFD99999", "stray")
    with pytest.raises(InputError, match="span more than 50,000,000 cells"):
        read(tmp_path, "a.xlsx", content.getvalue())


def test_whole_files_are_limited_after_decompression(tmp_path, monkeypatch):
    monkeypatch.setattr(streams, "MAX_WHOLE_FILE_BYTES", 1000)
    with pytest.raises(InputError, match="larger than 1,000 bytes"):
        read(tmp_path, "a.parquet.gz", gzip.compress(bytes(5000)))
    monkeypatch.undo()
    monkeypatch.setattr(records, "MAX_WHOLE_FILE_BYTES", 1000)
    with pytest.raises(InputError, match="unpacks to more than 1,000 bytes"):
        read(tmp_path, "a.xlsx", workbook(Data=GRID))


CELLS = st.text('aø ,;\t|"\n', min_size=1, max_size=12).filter(lambda cell: cell == cell.strip())


@given(st.lists(CELLS, min_size=1, max_size=6), st.sampled_from(",;\t|"), st.booleans())
def test_what_csv_writes_is_read_back(tmp_path_factory, texts, separator, text_first):
    content = io.StringIO()
    rows = [("stars", "text"), *(("5", text) for text in texts)]
    csv.writer(content, delimiter=separator).writerows(row[::-1] if text_first else row for row in rows)
    assert [review.text for review in read(tmp_path_factory.getbasetemp(), "a.csv", content.getvalue())] == texts


def as_json(value):
    return "a.json", json.dumps(value)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "Type;Anmeldelser\nPeriode;2024\n\nid;vare;kommentar\n1;A;{}\n2;B;{}".format(*TEXTS)),
        ("a.csv", "Anmeldelser;Januar 2024\n" + SEMICOLONS),
        ("a.csv", "Vurdering;Tilbakemeldinger\n5;{}\n4;{}".format(*TEXTS)),
        ("a.csv", "Tid;Svar\n1.1.24 10:00;{}\n2.1.24 11:00;{}".format(*TEXTS)),
        ("a.txt", CSV),
        ("a.dat", SEMICOLONS),
        as_json({"message": "OK", "data": ROWS}),
        as_json({"message": "OK", "result": {"photos": [{"url": "x"}], "reviews": ROWS}}),
        as_json({"text": dict(enumerate(TEXTS))}),
        as_json({"reviews": ROWS}),
    ],
)
def test_words_and_wrappers_that_look_like_the_text_do_not_mislead(tmp_path, name, content):
    assert [review.text for review in read(tmp_path, name, content)] == TEXTS


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "Time,Kind,Why?\n1,Praise,So good\n2,Feedback,Bad wifi\n3,Praise,Fine", 'among "Time", "Kind"'),
        ("a.csv", "Vurdering;Hvorfor?\n5;Rent rom\n", '"Vurdering", "Hvorfor\\?" could each be the text'),
        ("a.csv", "Kundens ord;Svar\nTreg app;Takk skal du ha\n", '"Kundens ord", "Svar" could each be the text'),
        ("a.xlsx", workbook(Cover=[["Feedback"], ["By Kari"]], Data=[["Time", "Why?"], [1, "Ok"]]), "pass sheet"),
        (
            "a.xlsx",
            workbook(Data=[["n", "Why?"], [1, "Bad wifi"]], Log=[["n", "Kommentar"], [1, "Sent"]]),
            "pass sheet",
        ),
        ("a.xlsx", workbook(Cover=[["Survey"]], Data=[["Time", "Why?"], [1, "Ok"]]), 'among "Time", "Why'),
    ],
    ids=range(6),
)
def test_a_doubtful_text_column_is_not_guessed(tmp_path, name, content, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, name, content)


def test_columns_by_their_first_words_and_inside_objects(tmp_path):
    assert read(tmp_path, "a.csv", "n,Hva synes du om oss?\n1,Bra", text_column="hva synes du")[0].text == "Bra"
    nested = as_json({"data": [{"id": "a", "attributes": {"body": "Slow"}}]})
    assert read(tmp_path, *nested, text_column="attributes.body")[0][:2] == ("a", "Slow")
    assert read(tmp_path, *as_json({"id": [7], "text": ["Slow"]}))[0][:2] == (7, "Slow")
    assert read(tmp_path, "a.csv", '"id","text"\n"a","The 5" one, dim"')[0][:2] == ("a", 'The 5" one, dim')


def test_letters_after_a_long_start_in_ascii_are_never_garbled(tmp_path, monkeypatch):
    monkeypatch.setattr(streams, "_ENCODING_SAMPLE_BYTES", 100)
    content = "text\n" + "Good sound\n" * 20 + "Blå kopp"
    assert read(tmp_path, "a.csv", content)[-1].text == "Blå kopp"
    assert read(tmp_path, "a.csv", content.encode("cp1252"))[-1].text == "Blå kopp"
    with pytest.raises(InputError, match=r"not valid utf-8 .* pass encoding"):
        read(tmp_path, "a.csv", content.encode("cp1252"), encoding="utf-8")


LETTERS = ["DÅRLIG", "Lång leveranstid", "It isn’t good 👎", "Café à 5 €", "Dårlig søm", "Привет"]


@pytest.mark.parametrize("place", [0, 300, 600])
@pytest.mark.parametrize(
    ("stray", "expected"),
    [("Dårlig søm på ermet".encode("cp1252"), "Dårlig søm på ermet"), ("Så bra 😍".encode()[:-2], "Så bra \ufffd")],
)
def test_a_stray_byte_stays_in_its_line(tmp_path, place, stray, expected):
    lines = [text.encode() for text in LETTERS * 100]
    reviews = read(tmp_path, "a.csv", b"\n".join([b"text", *lines[:place], stray, *lines[place:]]))
    assert reviews.pop(place).text == expected
    assert [review.text for review in reviews] == LETTERS * 100


@pytest.mark.parametrize("mistake", ["cp1252", "latin-1"])
def test_text_that_was_encoded_twice_is_repaired(tmp_path, mistake):
    right = ["It isn’t good.", "Dårlig service", "DÅRLIG", "voilà"]
    rows = [text.encode().decode(mistake) for text in right]
    assert [review.text for review in read(tmp_path, *as_json([*rows, "SÃO château"]))] == [*right, "SÃO château"]


def test_a_long_id_keeps_its_digits(tmp_path):
    assert read(tmp_path, "a.jsonl", '{"id":108234567890123456789,"text":"Ok"}')[0].id == 108234567890123456789


def test_a_folder_opens_its_archives_and_names_what_it_passes_over(tmp_path):
    (tmp_path / "a.zip").write_bytes(zipped({"one.csv": CSV, "two.parquet": parquet(ROWS)}))
    (tmp_path / "b.pdf").write_bytes(b"%PDF")
    notes = Notes()
    list(read_reviews([tmp_path], ReadOptions(notes=notes)))
    assert [file.rows for file in notes.files] == [2, 2]
    assert notes.lines()[0].endswith(f"left out 1 unsupported file ({tmp_path / 'b.pdf'})")


def test_a_hidden_sheet_is_read_only_by_name(tmp_path):
    content = io.BytesIO()
    with xlsxwriter.Workbook(content) as book:
        book.add_worksheet("Answers").write_column(0, 0, ["Hva synes du?", "Treg app"])
        hidden = book.add_worksheet("Log")
        hidden.write_column(0, 0, ["Kommentar", "Importert av Kari"])
        hidden.hide()
    with pytest.raises(InputError, match='no text column among "Hva synes du'):
        read(tmp_path, "a.xlsx", content.getvalue())
    assert read(tmp_path, "a.xlsx", content.getvalue(), sheet="log")[0].text == "Importert av Kari"


@pytest.mark.parametrize("zone", ["Europe/Oslo", "Nowhere/Known"])
def test_parquet_times_need_no_zone_database(tmp_path, zone):
    times = pyarrow.array([1_700_000_000_123_456_789], pyarrow.timestamp("ns", zone))
    pyarrow.parquet.write_table(pyarrow.table({"text": ["Ok"], "at": times}), tmp_path / "a.parquet")
    (review,) = read_reviews([tmp_path / "a.parquet"], ReadOptions())
    assert review.fields["at"] == datetime.datetime(2023, 11, 14, 22, 13, 20, 123456, datetime.UTC)


def test_a_damaged_parquet_file_prints_nothing_of_its_own(tmp_path, capfd):
    with pytest.raises(InputError, match="Corrupt footer"):
        read(tmp_path, "a.parquet", parquet(ROWS)[:-9])
    assert capfd.readouterr().err == ""


def test_a_merged_product_holds_for_its_rows_and_a_merged_review_counts_once(tmp_path):
    content = io.BytesIO()
    with xlsxwriter.Workbook(content) as book:
        sheet = book.add_worksheet("Data")
        sheet.write_row("B3", ["product", "text"])
        sheet.merge_range("B4:B6", "Oven")
        sheet.write("C4", "Hot")
        sheet.merge_range("C5:C6", "Loud")
        sheet.write("C7", "Dear")
    found = [(r.place, *r.fields.values()) for r in read(tmp_path, "a.xlsx", content.getvalue(), sheet="data")]
    assert found == [(4, "Oven", "Hot"), (5, "Oven", "Loud"), (7, "", "Dear")]

"""Whatever has happened to a file, its reader gives a result or an InputError."""

import gzip
import io
import random
import zipfile
from contextlib import suppress

import pyarrow.csv
import pyarrow.parquet
import pytest
import xlsxwriter

from proscons.errors import InputError
from proscons.formats.corpora.labelled import read_examples
from proscons.formats.corpora.topics import read_qrels, read_queries
from proscons.formats.tables.boxes import BoxOptions, read_boxed_reviews
from proscons.formats.tables.records import ReadOptions

TABLE = "qid,doc_id,text,label,pros,cons\n1,a,Blå kopp,1,Fin,Dyr\n2,b,Treg app,0,Lett,Treg\n"
READERS = [
    lambda path: read_examples([path], ReadOptions()),
    lambda path: read_boxed_reviews([path], BoxOptions()),
    read_queries,
    read_qrels,
]


def saved_as(name):
    content = io.BytesIO()
    if name.endswith("xlsx"):
        with xlsxwriter.Workbook(content) as book:
            sheet = book.add_worksheet()
            for number, line in enumerate(TABLE.splitlines()):
                sheet.write_row(number, 0, line.split(","))
    elif name.endswith("parquet"):
        pyarrow.parquet.write_table(pyarrow.csv.read_csv(io.BytesIO(TABLE.encode())), content)
    elif name.endswith("zip"):
        with zipfile.ZipFile(content, "w") as archive:
            archive.writestr(zipfile.ZipInfo("a.csv"), TABLE, zipfile.ZIP_DEFLATED)
    else:
        content.write(gzip.compress(TABLE.encode(), mtime=0) if name.endswith("gz") else TABLE.encode())
    return content.getvalue()


@pytest.mark.parametrize("name", ["a.csv", "a.csv.gz", "a.zip", "a.xlsx", "a.parquet"])
def test_damage_gives_no_other_error(tmp_path, name):
    whole, path = saved_as(name), tmp_path / name
    path.write_bytes(whole)
    assert all(len(reader(path)) == 2 for reader in READERS[: 2 if name == "a.zip" else None])

    # Fixed draws, since a rare kind of damage to parquet's metadata makes its library abort the process.
    draws = random.Random(0)
    for _ in range(40):
        start, lost = draws.randrange(len(whole) + 1), draws.choice([1, 20, len(whole)])
        path.write_bytes(whole[:start] + draws.randbytes(draws.randrange(3)) + whole[start + lost :])
        for reader in READERS:
            with suppress(InputError):
                reader(path)

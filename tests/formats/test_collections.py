import gzip
from collections import namedtuple
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from proscons.errors import InputError
from proscons.formats.corpora import trec
from proscons.formats.corpora.collections import read_documents
from proscons.formats.corpora.irds import document_text, query_text
from proscons.formats.corpora.topics import read_qrels, read_queries
from proscons.formats.tables.records import ReadOptions


@pytest.fixture
def saved(tmp_path):
    def save(name, content):
        content = content.encode() if isinstance(content, str) else content
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(gzip.compress(content) if name.endswith(".gz") else content)
        return tmp_path / name

    return save


def read(*paths, first=1):
    broken = []
    return {name: text for name, text, _ in read_documents(paths, ReadOptions(), broken.append, first)}, broken


SGML = b"""<!-- news -->
<DOC>
<DOCNO> A-1 </DOCNO><FILEID>x9</FILEID><HEAD>Fish &amp; chips</HEAD>
<TEXT><P>One
line.</P><P>Bl\xe5b\xe6r.</P></TEXT>
</DOC>
<DOC><DOCNO>unclosed</DOCNO>
<DOC><DOCNO>A-2</DOCNO>bare text
</DOC>
<DOC>no number</DOC>
<doc id="A-3"><text>3 < 4</text></doc>
<DOC><DOCNO>cut</DOCNO>short"""


@pytest.mark.parametrize("block", [7, 1 << 20])
def test_trec_sgml_with_broken_records(saved, monkeypatch, block):
    monkeypatch.setattr(trec, "_BLOCK_BYTES", block)
    documents, broken = read(saved("00.gz", SGML))
    assert documents == {"A-1": "Fish & chips\nOne line.\nBlåbær.", "A-2": "bare text", "A-3": "3 < 4"}
    assert [message.rpartition("00.gz:")[2] for message in broken] == [
        "7: a <DOC> without its </DOC>",
        "10: a <DOC> without a <DOCNO>",
        "12: a <DOC> without its </DOC>",
    ]


@given(st.lists(st.sampled_from(["<DOC>", "</DOC>", "<DOCNO>", "</DOCNO>", "</DOCHDR>", "<TEXT>", "x", "\n", "<"])))
def test_no_debris_hides_the_next_trec_record(tmp_path_factory, debris):
    path = tmp_path_factory.getbasetemp() / "debris"
    path.write_text(f"<DOC>{''.join(debris)}<DOC><DOCNO>last</DOCNO>kept</DOC>")
    assert list(trec.trec_documents(path, lambda _: None))[-1] == ("last", "kept")


PAGE = "<html><title>Tittel</title><script>x()</script><p>Blåbær<p><pre><DOC>\nsylt</pre></html>".encode("cp1252")
HTTP = b"HTTP/1.1 200 OK\r\nContent-Type: text/html; charset=iso-8859-1\r\n\r\n"


def test_trecweb_pages_become_text(saved):
    documents, broken = read(saved("web", b"<DOC>\n<DOCNO>W</DOCNO><DOCHDR>" + HTTP + b"</DOCHDR>" + PAGE + b"</DOC>"))
    assert (documents["W"].split(), broken) == (["Tittel", "Blåbær", "sylt"], [])


def warc(name, block, end="\r\n"):
    lines = ["WARC/1.0", "WARC-Type: response", f"WARC-TREC-ID: {name}", "Content-Type: application/http"]
    return end.join([*lines, f"Content-Length: {len(block)}", "", ""]).encode() + block + 2 * end.encode()


@pytest.mark.parametrize("end", ["\r\n", "\n"])
def test_warc_pages_become_text_and_other_records_are_counted(saved, end):
    picture = b"HTTP/1.1 200 OK\r\nContent-Type: image/png\r\n\r\n\x89PNG"
    records = [warc("a", HTTP + PAGE, end), warc("b", picture, end), warc("c", HTTP + "Blå".encode(), end)]
    documents, broken = read(saved("crawl.warc.gz", b"".join(records) + warc("d", HTTP + PAGE, end)[:-30]))
    assert {name: text.split() for name, text in documents.items()} == {"a": ["Tittel", "Blåbær", "sylt"], "c": ["Blå"]}
    assert [message.partition(": ")[2] for message in broken] == [
        "record b is image/png, not text",
        "record d is cut short",
    ]


def test_a_damaged_warc_record_does_not_take_the_others_with_it(saved):
    packed = b"HTTP/1.1 200 OK\r\nContent-Type: text/html; charset=nonsense\r\nContent-Encoding: gzip\r\n\r\n"
    records = [
        warc("packed", packed + gzip.compress(b"one")),
        warc("lost", HTTP + PAGE).replace(b"WARC/1.0", b"junk"),
        warc("unpacked", packed + b"two"),
        warc("noise", packed + b"\x1f\x8b\0\0\0"),
        warc("last", HTTP + b"three"),
    ]
    documents, broken = read(saved("crawl.warc", b"".join(records)))
    assert documents == {"packed": "one", "unpacked": "two", "last": "three"}
    assert "unreadable bytes before record 2" in broken[0] and "noise cannot be unpacked" in broken[1]


def test_a_beir_folder_gives_its_corpus_with_titles(saved):
    saved("beir/queries.jsonl", '{"_id": "q", "text": "lamp"}')
    path = saved("beir/corpus.jsonl.gz", '{"_id": 7, "title": "Lamp", "text": "Bright."}\n{"_id": \n{"_id": "b"}\n')
    documents, broken = read(path.parent)
    assert documents == {"7": "Lamp\nBright.", "b": ""}
    assert len(broken) == 1 and "corpus.jsonl.gz:2" in broken[0]
    assert read_queries(path.parent) == {"q": "lamp"}


def test_a_beir_title_counts_in_any_letter_case(saved):
    assert read(saved("corpus.csv", "_ID,Title,Text\n7,Lamp,Bright."))[0] == {"7": "Lamp\nBright."}


def test_reviews_without_ids_are_numbered_on(saved):
    assert read(saved("a.csv", "tekst\nEn\nTo"), saved("b.txt", "Tre"), first=5)[0] == {
        "5": "En",
        "6": "To",
        "7": "Tre",
    }


def test_ir_datasets_ids(monkeypatch, tmp_path):
    monkeypatch.setenv("IR_DATASETS_HOME", str(tmp_path))
    import ir_datasets
    from ir_datasets.formats import GenericDoc, TrecQrel, TrecQuery

    parts = {
        "docs": [GenericDoc("d", "Text.")],
        "queries": [TrecQuery("1", "short", "long", "")],
        "qrels": [TrecQrel("1", "d", 2, "0")],
    }
    methods = {f"{part}_iter": items.__iter__ for part, items in parts.items()}
    dataset = SimpleNamespace(**methods, **{f"has_{part}": lambda: True for part in parts})
    monkeypatch.setattr(ir_datasets, "load", {"mine/all": dataset}.__getitem__)
    source = Path("irds:mine/all")
    assert (read(source)[0], read_qrels(source)) == ({"d": "Text."}, {"1": {"d": 2}})
    assert (read_queries(source), read_queries(source, "description")) == ({"1": "short"}, {"1": "long"})
    with pytest.raises(InputError, match='no "other"'):
        read(Path("irds:other"))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("topics.txt", "<top>\n<num> Number: 7\n<title> Topic: fish\n& chips\n<desc> Description:\nLong.\n</top>"),
        ("topics", "<top><num>7</num><title>\nfish & chips\n</title></top>"),
        ("web.xml", '<?xml?><t><topic number="7" type="x"><query>fish &amp; chips</query><subtopic number="1">'),
        ("queries.tsv", "7\tfish & chips\r\n"),
        ("queries.tsv", '"7"\t"fish & chips"\r7\tfish & chips\r'),
        ("queries.csv", "\ufeffqid;query\r\n7;fish & chips\r\n"),
        ("queries.jsonl", '{"_id": 7, "text": "fish & chips"}'),
    ],
)
def test_queries_in_every_form(saved, name, content):
    assert read_queries(saved(name, content)) == {"7": "fish & chips"}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("qrels.gz", "7 0 a 2\n7  0  b   -2\n\n7 0 a 1\n"),
        ("prels.txt", "7 a 2 1 0.013\n7 b -2 0 1\n"),
        ("test.tsv", "query-id\tcorpus-id\tscore\r\n7\ta\t2\r\n7\tb\t-2\r\n"),
        ("test.tsv", "7\ta\t2\n7\tb\t-2\n"),
        ("test.tsv", '"7"\t"a"\t"2"\n"7"\t"b"\t"-2"\n'),
        ("qrels.jsonl", '{"qid":7, "docid":"a", "rel":2}\n{"qid":7, "docid":"b", "rel":-2}'),
        ("qrels.csv", "doc_id;query_id;relevance\na;7;2,0\nb;7;-2\n"),
        (
            "qrels.jsonl",
            '{"query_id": 7, "doc_id": "a", "relevance": 2}\n{"query_id": 7, "doc_id": "b", "relevance": -2}',
        ),
    ],
)
def test_judgements_in_every_form(saved, name, content):
    assert read_qrels(saved(name, content)) == {"7": {"a": 2, "b": -2}}


@pytest.mark.parametrize(
    ("reader", "content", "message"),
    [
        (read_qrels, "7 0 a 1\n7 0 b\n", ":2: 3 fields"),
        (read_qrels, "7 0 a 1\n7 0 b 0.5\n", ':2: the grade is "0.5"'),
        (read_qrels, "7 Q0 a 1 2.5 bm25\n", "this is a run"),
        (read_qrels, "7\ta\t1\n#REF!\tb\t1\n", ":2: the query id or the document id is empty"),
        (read_qrels, "7\t\t1\n", ":1: the query id or the document id is empty"),
        (read_queries, "<top><num>7<title>fish</top><top><num>8<title>chi", "the last topic is not closed"),
        (read_qrels, "", "no judgements"),
        (read_queries, "7\ta\n7\tb\n", 'two queries have the id "7"'),
        (read_queries, "<top><num>7</top>", "topic 1 has no title"),
        (read_queries, "just words\n", "neither a TREC file nor a table"),
    ],
)
def test_faults_are_named(saved, reader, content, message):
    with pytest.raises(InputError, match=message):
        reader(saved("file", content))


def test_the_tracks_own_files(shared_data):
    folder = shared_data / "ir/trec-topics-qrels"
    for topics, judged, first in [
        ("topics.terabyte04.701-750.txt", "qrels.terabyte04.701-750.txt.gz", "U.S. oil industry history"),
        ("topics.web.1-50.txt", "prels.web.1-50.txt", "obama family tree"),
    ]:
        queries, qrels = read_queries(folder / topics), read_qrels(folder / judged)
        assert (len(queries), next(iter(queries.values()))) == (50, first)
        assert set(qrels) <= set(queries)
        assert {grade for own in qrels.values() for grade in own.values()} == {0, 1, 2}


def test_a_data_set_without_a_default_text_gives_its_prose():
    document = namedtuple("Document", "doc_id url title year body")("d", "http://x", "Lamps", 2020, "They shine.")
    query = namedtuple("Query", "query_id need narrative")("1", "lamps", "Any lamp will do.")
    assert (document_text(document), query_text(query)) == ("Lamps\nThey shine.", "lamps")
    with pytest.raises(InputError, match="no text among its fields"):
        document_text(namedtuple("Page", "doc_id body")("d", b"<p>"))

import pytest

from proscons.errors import InputError
from proscons.formats.corpora.labelled import read_examples
from proscons.formats.tables.records import ReadOptions


def conllu(*comments):
    return "".join(f"# {comment}\n" for comment in comments) + "1\tGod\tgod\tADJ\t_\t_\t0\troot\t_\t_\n\n"


def rows(path, label_column=None):
    return [example[:3] for example in read_examples([path], ReadOptions(), label_column)]


def test_a_file_for_each_label(tmp_path):
    (tmp_path / "rt-polarity.pos").write_bytes(
        "the café scenes are free of clichés … and truly moving . \nfun . \n".encode("cp1252")
    )
    (tmp_path / "rt-polarity.neg").write_text("dull . \n\n")
    (tmp_path / "README.txt").write_text("About the data.")
    assert rows(tmp_path) == [
        ("dull . ", "con", None),
        ("the café scenes are free of clichés … and truly moving . ", "pro", None),
        ("fun . ", "pro", None),
    ]


def test_conllu_labels_come_from_comments_ratings_or_boxes(tmp_path):
    path = tmp_path / "a.conllu"
    path.write_text(conllu("rating = 5", "newdoc id = 7", "label = Positive") + conllu("text = Treg", "label = con"))
    assert rows(path) == [("God", "pro", "7"), ("Treg", "con", "7")]
    assert rows(path, "rating") == [("God", "5", "7"), ("Treg", "5", "7")]
    path.write_text(conllu("newdoc id = cons-7") + conllu("text = Treg"))
    assert rows(path) == [("God", "con", "7"), ("Treg", "con", "7")]
    path.write_text(conllu("label = pro") + conllu("text = Treg"))
    with pytest.raises(InputError, match=r'conllu:4: "label" is empty'):
        rows(path)


def test_a_label_is_the_same_however_it_is_typed(tmp_path):
    typed = ["Pro.", "ｃｏｎ", "Spam", "spam ", "Spam"]
    (path := tmp_path / "a.csv").write_text("text,label\n" + "".join(f"A b,{x}\n" for x in typed), encoding="utf-8")
    assert [label for _, label, _ in rows(path)] == ["pro", "con", "Spam", "Spam", "Spam"]


@pytest.mark.parametrize("label", ["NaN", "#N/A", "#DIV/0!"])
def test_a_missing_value_is_no_label(tmp_path, label):
    (path := tmp_path / "a.csv").write_text(f"text,label\nGood,5\nPoor,{label}\n")
    with pytest.raises(InputError, match=r'a\.csv:3: "label" is empty'):
        rows(path)


def test_the_public_sets_as_distributed(shared_data):
    assert len(rows(shared_data / "en/mr")) == 10_662
    sentences = rows(shared_data / "no/norec_sentence/3class/dev.json")
    assert len(sentences) == 1411 and sentences[0][1:] == ("neutral", "108886")

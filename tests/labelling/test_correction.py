from proscons.formats.tables.records import ReadOptions
from proscons.labelling.correction import read_corrected


def test_a_corrected_sheet_may_change_its_letter_case(tmp_path):
    (path := tmp_path / "a.csv").write_text("Text;Label;Keyphrase;Suggested;EXACT_LOCAL\nGod lyd.;pro;lyd;Pro;Con\n")
    ((sentence, automatic),) = read_corrected(path, ReadOptions())
    assert (sentence.label, sentence.keyphrase, automatic) == ("pro", "lyd", {"exact local": "con"})

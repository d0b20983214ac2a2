from proscons.formats.corpora.conllu import conllu_sentences


def test_a_token_of_several_words_is_spelt_as_it_was_written():
    rows = [("1-2", "Don't", "_"), ("1", "Do", "_"), ("2", "n't", "_"), ("2.1", "go", "_")]
    rows += [("3-4", "zum", "SpaceAfter=No"), ("3", "zu", "_"), ("4", "dem", "_"), ("5", "!", "_")]
    lines = ["\t".join([number, form, form.lower(), *"______", misc]) for number, form, misc in rows]
    first, second = conllu_sentences([*lines, "", *lines[1:3]], "a.conllu")
    assert (first.text, second.text) == ("Don't zum!", "Do n't")
    assert [word.lemma for word in first.words] == ["do", "n't", "zu", "dem", "!"]

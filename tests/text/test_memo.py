from proscons.text.memo import Memo


def test_values_are_computed_once_until_the_memo_is_full():
    asked = []
    memo = Memo(lambda word: asked.append(word) or word.upper(), 2)
    assert [memo[word] for word in "abaca"] == list("ABACA")
    assert asked == list("abca")
    assert len(memo) == 2

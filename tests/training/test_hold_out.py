from proscons.formats.corpora.labelled import Example
from proscons.training.data.assembly import user_data


def test_more_data_holds_out_what_the_earlier_model_did_not_train_on():
    examples = [Example(f"Remark number {at}.", ("pro", "con")[at % 2], None, {}) for at in range(1000)]
    earlier, later = (user_data("reviews", own, None, None) for own in (examples[:800], examples[::-1]))
    assert len(later.held_out) == 100
    assert sum(example.text in earlier.train.texts for example in later.held_out) <= 10

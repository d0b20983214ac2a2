import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from proscons.themes import texts
from proscons.themes.texts import Texts


@given(st.lists(st.text(st.characters(), max_size=12), max_size=12))
@settings(derandomize=True, max_examples=60, deadline=None)
def test_texts_on_disk_come_back_as_they_were_given(given_texts):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(texts, "_CHARACTERS_IN_MEMORY", 10)
        stored = Texts(may_use_disk=True)
        for position, text in enumerate(given_texts):
            stored.append(text)
            assert stored[position // 2] == given_texts[position // 2]
        assert list(stored) == list(pickle.loads(pickle.dumps(stored))) == given_texts

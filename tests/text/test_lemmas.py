import pytest

from proscons.text.lemmas import lemmas


@pytest.mark.parametrize(
    ("text", "language", "wanted"),
    [
        ("Den SKARPE skjermen!", "nb", "den skarp skjerm"),
        ("Dårlige skærme", "da", "dårlig skærm"),
        ("Snabba leveranser", "sv", "snabb leverans"),
        ("smak, smaken", "nn", "smak smak"),
        ("The batteries don’t last<br>in 1080p", "en", "the battery do not last in 1080p"),
        ("It isn&#39;t the camera's fault", "en", "it be not the camera fault"),
        ("da\u030arlige", "nb", "dårlig"),
        ("?! 👎", "en", ""),
    ],
)
def test_lemmas(text, language, wanted):
    assert lemmas(text, language) == tuple(wanted.split())

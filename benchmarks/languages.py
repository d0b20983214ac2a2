"""Which language is found in texts of a known one: python benchmarks/languages.py DATA [--errors]

The spelling model was trained on none of the sets, but for the nynorsk one.
"""

import random
import sys
from collections import Counter
from pathlib import Path

from proscons.formats.tables.records import ReadOptions
from proscons.formats.tables.reviews import read_reviews
from proscons.text.language import detect_language
from proscons.text.languages import LANGUAGES

WRITTEN = Path(__file__).parents[1] / "recipes/written"
SAMPLE = 2000


def known_sets(data):
    yield "Danish gym reviews", "da", [data / "da/gyms.jsonl.xz"]
    yield "Swedish Trustpilot reviews, some in English", "sv", [data / "sv/trustpilot.jsonl.xz"]
    yield "English customers' reviews", "en", [data / f"en/customers/{kind}.jsonl.xz" for kind in ("gyms", "dating")]
    yield "Model-written sentences, mostly bokmål", "nb", [WRITTEN / "dev_no.tsv"]
    yield "Model-written sentences in nynorsk", "nn", [WRITTEN / "nn_all.tsv"]


if __name__ == "__main__":
    print(f"| Set | {' | '.join(LANGUAGES)} | Refused |\n|{' --- |' * (len(LANGUAGES) + 2)}")
    for name, language, paths in known_sets(Path(sys.argv[1])):
        texts = [review.text for review in read_reviews(paths, ReadOptions(text_column="text")) if review.text]
        texts = random.Random(0).sample(texts, min(SAMPLE, len(texts)))
        found = [detect_language(text) for text in texts]
        counts = Counter(found)
        print(f"| {name} | {' | '.join(f'{100 * counts[each] / len(texts):.1f}' for each in (*LANGUAGES, None))} |")
        wrong = [(own, text) for own, text in zip(found, texts, strict=True) if own != language]
        for own, text in wrong[:20] if "--errors" in sys.argv else ():
            print(f"  {own}: {text[:90]!r}")

"""Ordered global matching beside plain Python: python benchmarks/matching.py DATA [SENTENCES]"""

import random
import sys
import time
from collections import Counter, defaultdict
from functools import partial
from itertools import chain, islice
from pathlib import Path

from box_data import markdown, read

from proscons.labelling.matching import GlobalMatcher, all_keyphrases, global_phrases
from proscons.labelling.reviews import prepare
from proscons.labelling.strategies import STRATEGIES

PHRASES = 15_000
LABELS = {(True, False): "pro", (False, True): "con", (True, True): "mixed", (False, False): "neutral"}


def plain_labels(phrases, sentences, key):
    """Each phrase is filed under the word that `key` picks, and tried on the sentences that have that word."""
    index = defaultdict(list)
    for phrase in phrases:
        index[key(phrase.lemmas)].append((phrase.lemmas, phrase.side))
    labels = []
    for sentence in sentences:
        sides = set()
        for word in set(sentence):
            for lemmas, side in index.get(word, ()):
                rest = iter(sentence)
                if side not in sides and all(each in rest for each in lemmas):
                    sides.add(side)
        labels.append(LABELS["pro" in sides, "con" in sides])
    return labels


def main(data, count):
    boxed = [prepare(review, "en") for review in read(data, "en/pros_cons/inline_products*", "en/pros_cons/capterra*")]
    phrases = list(chain(*global_phrases(all_keyphrases(boxed)).values()))
    phrases = random.Random(0).sample(phrases, PHRASES)
    reviews = (review for path in sorted(data.glob("en/reviews/amazon*")) for review in read(path.parent, path.name))
    sentences = list(islice((each for review in reviews for each in prepare(review, "en").lemmas), count))
    frequency = Counter(word for phrase in phrases for word in phrase.lemmas)

    def timed(matcher, own):
        started = time.process_time()
        return matcher(own), len(own) / (time.process_time() - started)

    ours, speed = timed(lambda own: [m.label for m in GlobalMatcher(phrases, STRATEGIES["ordered"])(own)], sentences)
    rows = [("proscons", f"{speed:,.0f}", "", "")]
    for name, key, own in (
        ("first word (on a tenth)", lambda words: words[0], sentences[: count // 10]),
        ("longest word", lambda words: max(words, key=len), sentences),
        ("rarest word", lambda words: min(words, key=frequency.get), sentences),
    ):
        labels, plain = timed(partial(plain_labels, phrases, key=key), own)
        differing = sum(map(str.__ne__, labels, ours))
        rows.append((f"Plain Python, filed by the {name}", f"{plain:,.0f}", f"{speed / plain:.1f}", differing))
    title = f"{len(phrases):,} phrases, {len(sentences):,} sentences"
    print(markdown((title, "Sentences a second", "Ours, times as fast", "Labels that differ"), rows))


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 160_000)

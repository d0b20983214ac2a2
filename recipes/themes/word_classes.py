"""Build the word classes behind themes: python recipes/themes/word_classes.py DATA VECTORS WORDNET

VECTORS is the output of recipes/bundled/vectors.toml, and WORDNET is WordNet 3.0's dict folder. A regression from a
word's vector and usual neighbours to its share of uses as noun, verb and adjective is fitted on the words that WordNet
(English) or the UD treebanks (Norwegian) have counted, and is then applied to every word that reviews often use.
"""

import sys
import textwrap
from collections import Counter, defaultdict
from itertools import islice
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from proscons.formats.corpora.conllu import conllu_sentences
from proscons.formats.corpora.vectors import read_word_vectors
from proscons.formats.streams import read_lines
from proscons.formats.tables.records import ReadOptions
from proscons.formats.tables.reviews import read_reviews
from proscons.text.lemmas import lemma
from proscons.text.words import ChunkWords

OUTPUT = Path(__file__).parents[2] / "src/proscons/themes/words"
NOUN, VERB, ADJECTIVE, OTHER = range(4)
CORPORA = {"en": ("en/reviews/*", 6000), "no": ("no/norec/*_train*.jsonl.xz", 8000)}
LEAST_USES = 8
NEIGHBOURS = 150
# A word that is this many times as frequent in the other language is only being quoted.
FOREIGN = 15
# Adjectives near these give a verdict without saying on what.
VERDICTS = {
    "en": "great excellent awesome fantastic wonderful superb terrible awful horrible disappointing pathetic mediocre "
    "pleased happy disappointed frustrated annoying impressive ridiculous decent useless stupid lovely enjoyable",
    "no": "fantastisk glimrende utmerket strålende flott ypperlig imponerende elendig skuffende begredelig middelmådig "
    "fornøyd skuffet irriterende håpløs forferdelig herlig hyggelig grei vellykket meningsløst fabelaktig",
}
VERDICT_SIMILARITY = 0.72


def neighbour_counts(paths, most_reviews):
    """The frequent words, their shares of the text, and how often each of the commonest stands on either side."""
    cutter, numbers = ChunkWords(), defaultdict(lambda: len(numbers))
    reviews = (review for path in paths for review in islice(read_reviews([path], ReadOptions()), most_reviews))
    text = np.fromiter((numbers[word] for review in reviews for word in cutter.tokenize(review.text or "")), np.int32)
    uses = np.bincount(text)
    order = np.argsort(-uses, kind="stable")
    ranks = np.argsort(order)[text]
    kept = int((uses >= LEAST_USES).sum())
    sides = []
    for word, neighbour in ((ranks[1:], ranks[:-1]), (ranks[:-1], ranks[1:])):
        pairs = (word * NEIGHBOURS + neighbour)[(word < kept) & (neighbour < NEIGHBOURS)]
        sides.append(np.bincount(pairs, minlength=kept * NEIGHBOURS).reshape(kept, NEIGHBOURS))
    words, uses = np.array(list(numbers), object)[order[:kept]], uses[order[:kept]]
    return dict(zip(words, uses / len(text), strict=True)), np.hstack(sides) / uses[:, None]


def wordnet_counts(folder, words):
    senses = defaultdict(Counter)
    for line in (folder / "cntlist.rev").read_text().splitlines():
        word, sense = line.split("%")
        senses[word][(NOUN, VERB, ADJECTIVE, OTHER, ADJECTIVE)[int(sense[0]) - 1]] += int(line.split()[2])
    counts = {}
    for word in words:
        base = lemma(word, "en")
        inherited = (NOUN, VERB) if word.endswith("s") else (ADJECTIVE,) if word.endswith(("er", "est")) else (VERB,)
        # A dictionary form's count is spread over several inflected ones.
        counts[word] = senses[word] + Counter({kind: senses[base][kind] / 3 for kind in inherited if base != word})
    return counts


def treebank_counts(folder):
    kinds = {"NOUN": NOUN, "VERB": VERB, "AUX": VERB, "ADJ": ADJECTIVE}
    counts = defaultdict(Counter)
    for path in sorted(folder.glob("*.conllu")):
        for sentence in conllu_sentences(read_lines(path), path.name):
            for word in sentence.words:
                counts[word.form.lower()][kinds.get(word.pos, OTHER)] += 1
    return counts


def class_shares(words, features, counts):
    """Prints how often the likeliest class is right for one counted word in ten, which is held out."""
    counted = [at for at, word in enumerate(words) if counts[word]]
    rows, kinds, weights = zip(
        *(
            (at, kind, count / counts[words[at]].total() * min(counts[words[at]].total(), 10))
            for at in counted
            for kind, count in counts[words[at]].items()
            if at % 10
        ),
        strict=True,
    )
    model = LogisticRegression(C=2, max_iter=300).fit(features[list(rows)], kinds, sample_weight=weights)
    shares = model.predict_proba(features)
    right = [shares[at].argmax() == counts[words[at]].most_common(1)[0][0] for at in counted if not at % 10]
    print(f"{len(words):,} words; class right for {np.mean(right):.1%} of {len(right):,} held out")
    return shares


def class_name(shares, is_verdict):
    if shares[NOUN] >= 0.85:
        return "noun"
    rival = 1 + shares[1:].argmax()
    if shares[NOUN] >= 0.25:
        return "noun_or_adjective" if rival == ADJECTIVE else "noun_or_verb" if rival == VERB else "noun"
    if is_verdict and rival != OTHER:
        return "verdict"
    return {VERB: "verb", ADJECTIVE: "adjective", OTHER: "other"}[rival]


def main(data, vectors_path, wordnet):
    table = read_word_vectors(vectors_path)
    vectors = dict(zip(table.words, table.vectors / np.linalg.norm(table.vectors, axis=1, keepdims=True), strict=True))
    corpora = {name: neighbour_counts(sorted(data.glob(files)), most) for name, (files, most) in CORPORA.items()}
    for (language, (rates, neighbours)), (other_rates, _) in zip(
        corpora.items(), reversed(corpora.values()), strict=True
    ):
        wanted = [w.isalpha() and w in vectors and other_rates.get(w, 0) < FOREIGN * rate for w, rate in rates.items()]
        words = [word for word, keep in zip(rates, wanted, strict=True) if keep]
        meanings = np.array([vectors[word] for word in words])
        counts = wordnet_counts(wordnet, words) if language == "en" else treebank_counts(data / "no/ud")
        shares = class_shares(words, np.hstack([meanings, np.sqrt(neighbours[wanted], dtype=np.float32)]), counts)
        nearest = (meanings @ np.array([vectors[word] for word in VERDICTS[language].split()]).T).max(axis=1)
        classes = defaultdict(list)
        for word, row, similarity in zip(words, shares, nearest, strict=True):
            classes[class_name(row, similarity >= VERDICT_SIMILARITY)].append(word)
        with (OUTPUT / f"{language}-classes.txt").open("w", encoding="utf-8") as file:
            file.write("# Made by recipes/themes/word_classes.py. In each class the most frequent words come first.\n")
            for name, members in sorted(classes.items()):
                file.write(f"[{name}]\n{textwrap.fill(' '.join(members), 120)}\n")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))

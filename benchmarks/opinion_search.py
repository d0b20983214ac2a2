"""`search --polarity` on SemEval's aspect labels: python benchmarks/opinion_search.py DATA [--split train]

A query is an aspect and a sign. A document is relevant if it has an opinion of that sign on that aspect.
"""

import argparse
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np

from proscons.evaluation.significance import paired_t_test
from proscons.formats.corpora.collections import Document
from proscons.formats.tables.records import ReadOptions
from proscons.formats.tables.reviews import read_reviews
from proscons.models.loading import open_classifier
from proscons.ranking.index import Index
from proscons.ranking.indexing import build_index
from proscons.ranking.measures import MAP, NDCG, Measures, ranked
from proscons.ranking.search import OPINION_DEPTH, search_opinions
from proscons.reports.ranking import p_value
from proscons.text.labels import CON, PRO, standard_label
from proscons.text.sentences import split_sentences

SETS = {
    "2016 restaurants, reviews": "en/semeval16/restaurants_{}.jsonl",
    "2016 laptops, reviews": "en/semeval16/laptops_{}.jsonl",
    "2014 restaurants, sentences": "en/semeval14/restaurants_{}.jsonl",
    "2014 laptops, sentences": "en/semeval14/laptops_{}.jsonl",
}
SYSTEMS = ("BM25", "BM25 × document sentiment", "`--polarity`")
LEAST_RELEVANT = 3


def collection(path):
    """Each document's text, and its opinions as (aspect, sign). The 2016 laptops name an entity, not a target."""
    sentences, opinions = defaultdict(list), defaultdict(set)
    for review in read_reviews([path], ReadOptions()):
        name = review.fields.get("doc_id", review.id)
        sentences[name].append(review.text)
        for opinion in review.fields["opinions"]:
            entity = (
                opinion["aspect"].partition("#")[0].replace("_", " ")
                if "laptops" in path.name and "aspect" in opinion
                else None
            )
            aspect, sign = opinion.get("target") or entity, standard_label(opinion["polarity"])
            if aspect and sign in (PRO, CON):
                opinions[name].add((aspect.lower(), sign))
    return {name: "\n".join(own) for name, own in sentences.items()}, opinions


def judgements(index, opinions):
    """An opinion on "battery life" is also one on "battery"."""
    held = {name: [(set(index.analyser.terms(aspect)), sign) for aspect, sign in own] for name, own in opinions.items()}
    qrels, seen = {}, set()
    for (aspect, sign), _ in Counter(sorted(pair for own in opinions.values() for pair in own)).most_common():
        terms = frozenset(index.analyser.terms(aspect))
        relevant = {name: 1 for name, own in held.items() if any(terms <= theirs and sign == s for theirs, s in own)}
        if terms and (terms, sign) not in seen and len(relevant) >= LEAST_RELEVANT:
            qrels[f"{sign} {aspect}"] = relevant
        seen.add((terms, sign))
    return qrels


def scores(path, classifier):
    """For each system and measure, a value for each query."""
    texts, opinions = collection(path)
    moods = {
        name: classifier.predict_proba([text[a:b] for a, b in split_sentences(text)]).mean(axis=0)
        for name, text in texts.items()
    }
    with tempfile.TemporaryDirectory() as folder:
        build_index(Path(folder), lambda _: map(Document, texts, texts.values()), "en", append=False)
        index = Index(Path(folder))
        qrels, runs = judgements(index, opinions), [{}, {}, {}]
        for query in qrels:
            sign, aspect = query.split(" ", 1)
            matches = index.retrieve(index.analyser.terms(aspect), OPINION_DEPTH)
            mood = np.array([moods[name][classifier.labels.index(sign)] for name in matches.ids])
            hits = search_opinions(index, aspect, OPINION_DEPTH, classifier, sign)
            runs[0][query] = ranked(matches.ids, matches.bm25)
            runs[1][query] = ranked(matches.ids, matches.bm25 * mood)
            runs[2][query] = ranked([hit.id for hit in hits], np.array([hit.score for hit in hits]))
    return [Measures(qrels)({query: found for query, found in run.items() if found}) for run in runs]


def row(name, systems):
    cells = [f"{own[MAP].mean():.3f} / {own[NDCG].mean():.3f}" for own in systems]
    p = paired_t_test(systems[2][MAP], systems[1][MAP])
    return f"| {name} | {len(systems[0][MAP])} | {' | '.join(cells)} | {p_value(p)} |"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--split", choices=("train", "test"), default="test")
    parser.add_argument("--model")
    arguments = parser.parse_args()
    model = open_classifier(arguments.model)
    found = {name: scores(arguments.data / path.format(arguments.split), model) for name, path in SETS.items()}
    pooled = [{key: np.concatenate([own[at][key] for own in found.values()]) for key in (MAP, NDCG)} for at in range(3)]
    print(f"| SemEval, MAP / NDCG@20 | Queries | {' | '.join(SYSTEMS)} | p of the last two MAPs |\n|---{'|--:' * 5}|")
    print("\n".join(row(*item) for item in (found | {"All": pooled}).items()))

"""`search --polarity` beside simpler methods.

python benchmarks/opinion_search.py DATA            the coded issues: a query is an issue's name, with its side
python benchmarks/opinion_search.py DATA --semeval  SemEval's test sets: a query is an aspect and a side
python benchmarks/opinion_search.py DATA --large    what is lost where an index is too large to read whole
python benchmarks/opinion_search.py DATA --fit      the weights in ranking/opinions.py
"""

import argparse
import json
import lzma
import tempfile
from collections import Counter, defaultdict
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from word_opinions import word_opinions

from proscons.evaluation.significance import paired_t_test
from proscons.formats.corpora.collections import Document
from proscons.formats.tables.records import ReadOptions
from proscons.formats.tables.reviews import read_reviews
from proscons.models.loading import open_classifier
from proscons.ranking.index import Index
from proscons.ranking.indexing import build_index
from proscons.ranking.measures import MAP, Measures, ranked
from proscons.ranking.opinion_search import OPINION_DEPTH, opinion_hits, read_for_query, search_opinions
from proscons.ranking.opinions import WEIGHTS
from proscons.reports.ranking import p_value
from proscons.text.labels import CON, PRO, standard_label
from proscons.text.sentences import split_sentences

CHOSEN_ON = ("da_shops", "en_airline", "en_employers", "en_headset", "en_music_app", "en_restaurant", "no_workwear")
HELD_OUT = ("en_recipe_app", "en_resort", "en_tablet", "no_restaurants")
SEMEVAL = {
    "2016 restaurants, reviews": "en/semeval16/restaurants_{}.jsonl",
    "2016 laptops, reviews": "en/semeval16/laptops_{}.jsonl",
    "2014 restaurants, sentences": "en/semeval14/restaurants_{}.jsonl",
    "2014 laptops, sentences": "en/semeval14/laptops_{}.jsonl",
}
SYSTEMS = ("BM25", "BM25 × document sentiment", "By the query's words", "`--polarity`")
LEAST_RELEVANT = 3
LARGE_REVIEWS, LARGE_QUERIES, LARGE_TOPS = 18_000, 10, (10, 100)


class Judged(NamedTuple):
    index: Index
    texts: dict[str, str]
    # A query is a side and its words: "con battery life".
    qrels: dict[str, dict[str, int]]


def indexed(texts, scratch):
    folder = Path(tempfile.mkdtemp(dir=scratch))
    build_index(folder, lambda _: map(Document, texts, texts.values()), None, append=False)
    return Index(folder)


def coded_issues(data, name, scratch):
    coded = json.loads(lzma.decompress((data / f"coded/issues/{name}.json.xz").read_bytes()))
    texts = {str(number): text for number, text in enumerate(coded["texts"])}
    issues = [issue for issue in coded["issues"] if issue["reviews"]]
    qrels = {f"{issue['side']} {issue['name']}": dict.fromkeys(map(str, issue["reviews"]), 1) for issue in issues}
    return Judged(indexed(texts, scratch), texts, qrels)


def semeval(path, scratch):
    texts, opinions = collection(path)
    index = indexed(texts, scratch)
    return Judged(index, texts, judgements(index, opinions))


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


def precisions(judged, classifier):
    """A row for each system, with each query's average precision."""
    index, texts, qrels = judged
    moods = {
        name: classifier.predict_proba([text[a:b] for a, b in split_sentences(text)] or [text]).mean(axis=0)
        for name, text in texts.items()
    }
    runs = [{} for _ in SYSTEMS]
    for query in qrels:
        side, words = query.split(" ", 1)
        matches = index.retrieve(index.analyser.terms(words), OPINION_DEPTH)
        bm25 = dict(zip(matches.ids, matches.bm25, strict=True))
        systems = (
            bm25,
            {name: score * moods[name][classifier.labels.index(side)] for name, score in bm25.items()},
            word_opinions(index, words, classifier, side, OPINION_DEPTH),
            {hit.id: hit.score for hit in search_opinions(index, words, OPINION_DEPTH, classifier, side)},
        )
        for run, scores in zip(runs, systems, strict=True):
            run[query] = ranked(list(scores), np.array(list(scores.values())))
    return np.array([Measures(qrels)(run)[MAP] for run in runs])


def rows(sets, total, classifier):
    """A row for each set, and one for all their queries."""
    found = {name: precisions(judged, classifier) for name, judged in sets.items()}
    for name, own in (found | {f"**{total}**": np.hstack(list(found.values()))}).items():
        means = " | ".join(f"{mean:.3f}" for mean in own.mean(axis=1))
        yield f"| {name} | {own.shape[1]} | {means} | {p_value(paired_t_test(own[-1], own[-2]))} |"


def compare(groups, classifier):
    print(f"| MAP | Queries | {' | '.join(SYSTEMS)} | p of the last two |\n|---{'|--:' * (len(SYSTEMS) + 2)}|")
    for total, sets in groups.items():
        print("\n".join(rows(sets, total, classifier)), flush=True)


def large(data, scratch, classifier):
    """One app's reviews, asked for the commonest issues of another's."""
    reviews = read_reviews(sorted(data.glob("en/customers/recipe_app*")), ReadOptions())
    index = indexed({str(at): review.text for at, review in enumerate(islice(reviews, LARGE_REVIEWS))}, scratch)
    qrels = coded_issues(data, "en_music_app", scratch).qrels
    kept = []
    for query in sorted(qrels, key=lambda query: -len(qrels[query]))[:LARGE_QUERIES]:
        side, words = query.split(" ", 1)
        readings = (read_for_query(index, words, classifier, side, depth) for depth in (OPINION_DEPTH, index.documents))
        usual, whole = ([hit.id for hit in opinion_hits(reading, side)] for reading in readings)
        kept.append([len({*whole[:top]} & {*usual}) / len(whole[:top]) for top in LARGE_TOPS])
    print(f"| Reviews | Queries | {' | '.join(f'Found, of the top {top}' for top in LARGE_TOPS)} |\n{'|--:' * 4}|")
    print(f"| {index.documents:,} | {len(kept)} | {' | '.join(f'{share:.0%}' for share in np.mean(kept, axis=0))} |")


def fit(sets, classifier):
    """By likelihood: a document is relevant if any of its pieces is about the query and has the side."""
    queries = []
    for index, _, qrels in sets:
        for query, relevant in qrels.items():
            side, words = query.split(" ", 1)
            if reading := read_for_query(index, words, classifier, side, OPINION_DEPTH):
                queries.append((reading.evidence, side, np.array([name in relevant for name in reading.ids])))

    def loss(weights):
        total = 0
        for evidence, side, is_relevant in queries:
            chances = evidence.aboutness(weights) * evidence.pieces.chances[side]
            # A little is left for the relevant documents in which no piece shows it.
            log_none = np.bincount(evidence.pieces.owners, np.log1p(-0.999 * chances), len(is_relevant)) - 1e-3
            likelihoods = np.where(is_relevant, np.log(-np.expm1(log_none)), log_none)
            # So that the few very common issues do not decide alone.
            total -= likelihoods.sum() / np.sqrt(is_relevant.sum())
        return total / len(queries)

    print("WEIGHTS =", tuple(minimize(loss, WEIGHTS, method="L-BFGS-B", tol=1e-5).x.round(1).tolist()))


def main(options, scratch):
    data, classifier = options.data, open_classifier(options.model)

    def coded(names):
        return {f"`{name}`": coded_issues(data, name, scratch) for name in names}

    def aspects(names, split):
        return {name: semeval(data / SEMEVAL[name].format(split), scratch) for name in names}

    if options.fit:
        fit((coded(CHOSEN_ON) | aspects(list(SEMEVAL)[:2], "train")).values(), classifier)
    elif options.large:
        large(data, scratch, classifier)
    elif options.semeval:
        compare({"All": aspects(SEMEVAL, "test")}, classifier)
    else:
        compare({"The sets chosen on": coded(CHOSEN_ON), "The held-out sets": coded(HELD_OUT)}, classifier)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--model")
    for job in ("--semeval", "--large", "--fit"):
        parser.add_argument(job, action="store_true")
    with tempfile.TemporaryDirectory() as folder:
        main(parser.parse_args(), folder)

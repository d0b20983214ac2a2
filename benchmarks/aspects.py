"""Themes and quotes on the sets that people labelled, beside baselines: python benchmarks/aspects.py DATA [--dev]

--dev scores SemEval's train splits and OpoSum's dev segments, and leaves out the gold extracts, which are all test.
"""

import random
import sys
from collections import Counter, defaultdict
from itertools import pairwise, zip_longest
from pathlib import Path
from statistics import mean, stdev

import proscons
from proscons.formats.tables.records import ReadOptions
from proscons.formats.tables.reviews import open_table
from proscons.models.points import bundled_points
from proscons.text.lemmas import lemma, lemmas
from proscons.text.tokens import tokenize

SEEDS = 10
EXTRACT_WORDS = 100
CATEGORY_SETS = {
    "Restaurants 2014": "semeval14/restaurants",
    "Restaurants 2016": "semeval16/restaurants",
    "Laptops 2016": "semeval16/laptops",
}


def rows_of(path):
    return [record for _, record in open_table(path, ReadOptions()).records]


def nouns(text):
    """For the baselines: the words that the encoder takes for things."""
    return [
        lemma(word, "en") for word in tokenize(text) if (roles := bundled_points().roles_of(word)) and roles.is_thing
    ]


def by_frequent_noun(texts):
    uses = Counter(noun for text in texts for noun in set(nouns(text)))
    return [max(nouns(text), key=uses.get, default="") for text in texts], uses


def by_topic(texts):
    """The topic of each sentence's most typical finding. A sentence with no theme is in one group with its like."""
    coding, found = proscons.summarize(texts, language="en").coding, {}
    for at in coding.strengths.argsort():
        found[coding.evidence.reviews[coding.findings[at]]] = coding.headings[coding.themes[at]].topic
    return [found.get(at, "") for at in range(len(texts))]


def b_cubed(groups, gold):
    """F1 of the mean share of a sentence's group that has its category, and of its category that is in its group."""
    both, sizes, gold_sizes = Counter(zip(groups, gold, strict=True)), Counter(groups), Counter(gold)
    precision = sum(count**2 / sizes[group] for (group, _), count in both.items()) / len(gold)
    recall = sum(count**2 / gold_sizes[category] for (_, category), count in both.items()) / len(gold)
    return 200 * precision * recall / (precision + recall)


def category_scores(path):
    """Over the sentences with one category. 2016's is the entity, but the attribute for the thing as a whole."""

    def category(aspect):
        return aspect if aspect.startswith(("RESTAURANT#", "LAPTOP#")) else aspect.split("#")[0]

    rows = [(row["text"], {category(o["aspect"]) for o in row["opinions"] if "aspect" in o}) for row in rows_of(path)]
    texts, gold = zip(*((text, *categories) for text, categories in rows if len(categories) == 1), strict=True)
    return {
        "Lead": [b_cubed([next(iter(nouns(text)), "") for text in texts], gold)],
        "Random": [b_cubed(random.Random(seed).sample(gold, len(gold)), gold) for seed in range(SEEDS)],
        "Most frequent noun": [b_cubed(by_frequent_noun(texts)[0], gold)],
        "proscons": [b_cubed(by_topic(texts), gold)],
    }


def in_turns(lists):
    return list(dict.fromkeys(item for row in zip_longest(*lists) for item in row if item is not None))


def rankings(segments):
    """For each system and seed, the positions of one product's segments, the best first."""
    reviews = defaultdict(list)
    for at, segment in enumerate(segments):
        reviews[segment["doc_id"]].append(at)
    texts = [segment["text"] for segment in segments]
    keys, uses = by_frequent_noun(texts)
    groups = [[at for at, key in enumerate(keys) if key == noun] for noun, _ in uses.most_common()]
    # One segment a line, so that the quotes can be traced to the segments that were voted on.
    summary = proscons.summarize(["\n".join(texts[at] for at in review) for review in reviews.values()])
    themes = sorted([*summary.pros, *summary.cons], key=lambda theme: -theme.count)
    positions = list(reviews.values())
    found = summary.evidence

    def segment_of(finding):
        review = found.reviews[finding]
        return positions[review][found.texts[review].count("\n", 0, found.starts[finding])]

    homes = [
        list(map(segment_of, theme.examples[:3]))
        for theme in (*themes, summary.other_pros, summary.other_cons, summary.general_pros, summary.general_cons)
    ]
    return {
        "Lead": [in_turns(positions)],
        "Random": [random.Random(seed).sample(range(len(texts)), len(texts)) for seed in range(SEEDS)],
        "Most frequent noun": [in_turns(groups)],
        "proscons": [in_turns(homes)],
    }


def rouge(words, gold, size):
    ours, theirs = (Counter(pairwise(text) if size == 2 else text) for text in (words, gold))
    return 200 * (ours & theirs).total() / (ours.total() + theirs.total())


def oposum_scores(folder, split):
    products, extracts = defaultdict(list), defaultdict(list)
    for segment in rows_of(folder / "segments.jsonl.xz"):
        products[segment["product"]].append(segment)
    for row in rows_of(folder / "summaries.jsonl"):
        if row["kind"] == "all":
            extracts[row["product"]].append(lemmas(" ".join(row["segments"]), "en"))
    scores = defaultdict(lambda: defaultdict(lambda: defaultdict(list)))
    for product, segments in products.items():
        for system, orders in rankings(segments).items():
            for seed, order in enumerate(orders):
                voted = [segments[at]["salience"] for at in order if segments[at]["split"] == split]
                scores["Salient, top 5"][system][seed].append(20 * sum(sum(votes) >= 2 for votes in voted[:5]))
                words = [word for at in order[:50] for word in lemmas(segments[at]["text"], "en")][:EXTRACT_WORDS]
                for size in (1, 2) if split == "test" else ():
                    scores[f"ROUGE-{size}"][system][seed].append(mean(rouge(words, g, size) for g in extracts[product]))
    return {
        measure: {system: [mean(values) for values in seeds.values()] for system, seeds in systems.items()}
        for measure, systems in scores.items()
    }


def cell(values):
    return "" if not values else f"{mean(values):.1f}" + (f" ± {stdev(values):.1f}" if len(values) > 1 else "")


if __name__ == "__main__":
    data, is_dev = Path(sys.argv[1]) / "en", "--dev" in sys.argv
    columns = {
        name: category_scores(data / f"{stem}_{'train' if is_dev else 'test'}.jsonl")
        for name, stem in CATEGORY_SETS.items()
    }
    systems = list(next(iter(columns.values())))
    columns |= oposum_scores(data / "oposum", "dev" if is_dev else "test")
    print(f"| | {' | '.join(columns)} |\n|---|{'--:|' * len(columns)}")
    for system in systems:
        print(f"| {system} | {' | '.join(cell(scores.get(system)) for scores in columns.values())} |")

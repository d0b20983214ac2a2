"""Themes against the coded issues of real products: python benchmarks/themes.py DATA [--bertopic]

--bertopic adds that peer, and needs: pip install bertopic
"""

import csv
import random
import sys
import tempfile
from pathlib import Path
from statistics import mean

from coded import COMMONEST, DEV, LISTED, issue_f1, issue_sets, overlap, scored_issues

import proscons
from proscons.formats.corpora.points import source_rows

HALVED = ("en/customers/recipe_app", "en/customers/government", "en/customers/hotel_boxes", "da/gyms")


def lists(summary):
    return {"pro": summary.pros, "con": summary.cons}


def own_themes(coded):
    summary = proscons.summarize(coded["texts"])
    return issue_f1(coded, {side: [theme.review_ids for theme in own] for side, own in lists(summary).items()})


def with_codebook(coded, given):
    """The names of the given issues are the codebook, and each is scored against the theme of its own name."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "codebook.csv")
        with path.open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, ["side", "topic", "name"], extrasaction="ignore")
            writer.writeheader()
            writer.writerows(given)
        summary = proscons.summarize(coded["texts"], codebook=path, top=100)
    found = {(side, theme.name): theme.review_ids for side, own in lists(summary).items() for theme in own}
    issues = [issue for side in COMMONEST for issue in scored_issues(coded, side) if issue in given]
    return 100 * mean(overlap(issue["reviews"], found.get((issue["side"], issue["name"]), ())) for issue in issues)


def outside_listed_topics(coded):
    """The share of the findings that are no general verdict, and have no theme under a listed theme's topic."""
    summary = proscons.summarize(coded["texts"])
    coding, topics = summary.coding, {theme.topic for theme in (*summary.pros, *summary.cons)}
    pairs = zip(coding.findings.tolist(), coding.themes, strict=True)
    inside = {finding for finding, theme in pairs if coding.headings[theme].topic in topics}
    return 100 * (1 - len(inside) / (len(coding.evidence.sides) - len(coding.general)))


def bertopic(coded, name):
    from peers import bertopic_groups

    analyses, themes = list(proscons.extract_many(coded["texts"])), {}
    for side in COMMONEST:
        findings = [(at, each.text) for at, found in enumerate(analyses) for each in getattr(found, f"{side}s")]
        groups = bertopic_groups([text for _, text in findings], is_english=name.startswith("en"))
        themes[side] = sorted(({findings[at][0] for at in group} for group in groups), key=len, reverse=True)
    return issue_f1(coded, themes)


def shared_by_halves(path):
    texts = [row["text"] for row in source_rows(path)]
    random.Random(0).shuffle(texts)
    one, other = (lists(proscons.summarize(half)) for half in (texts[::2], texts[1::2]))
    return [len({theme.key for theme in one[side]} & {theme.key for theme in other[side]}) for side in COMMONEST]


def main(data):
    sets = issue_sets(data)
    columns = {"proscons": {name: own_themes(coded) for name, coded in sets.items()}}
    if "--bertopic" in sys.argv:
        columns["BERTopic"] = {name: bertopic(coded, name) for name, coded in sets.items()}
    columns["Given the coder's names"] = {name: with_codebook(coded, coded["issues"]) for name, coded in sets.items()}
    columns["Given three of them"] = {
        name: with_codebook(coded, scored_issues(coded, "con")[::3][:3]) for name, coded in sets.items()
    }
    columns["Findings outside the listed topics, %"] = {
        name: outside_listed_topics(each) for name, each in sets.items()
    }
    print(f"| Set | {' | '.join(columns)} |\n| --- |{' --: |' * len(columns)}")
    others = [name for name in sets if name not in DEV]
    means = {"**Mean of the seven chosen on**": DEV, "**Mean of the other four**": others, "**Mean of all**": sets}
    for label, names in ({f"`{name}`": [name] for name in (*DEV, *others)} | means).items():
        cells = (f"{mean(scores[name] for name in names):.1f}" for scores in columns.values())
        print(f"| {label} | {' | '.join(cells)} |")
    print(f"\n| Two random halves of | Cons in both top {LISTED} | Pros |\n| --- | --: | --: |")
    for name in HALVED:
        print(f"| `{name}` |", " | ".join(map(str, shared_by_halves(data / f"{name}.jsonl.xz"))), "|")


if __name__ == "__main__":
    main(Path(sys.argv[1]))

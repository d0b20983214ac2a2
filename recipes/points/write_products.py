"""Write one batch for each product: python recipes/points/write_products.py DATA FOLDER SOURCE...

Give the labeller guide.md and coding.md. Where a source names no products, its categories stand in. The products of the
scored sets are left out, so that those sets still show what an unknown product gets.
"""

import argparse
from collections import defaultdict
from pathlib import Path

from write_batches import Batches, candidates, scored_prints

from proscons.formats.corpora.points import source_rows
from proscons.text.tokens import fingerprint

LEAST_REVIEWS = 90
# "Great app" is in every set, so a product counts as a scored one from so many shared reviews of some length.
SHARED_REVIEWS, TELLING_LETTERS = 20, 40


def products(path, scored):
    """The rows of each product that has enough, the largest first."""
    rows = list(source_rows(path))
    for column in ("product", "category", None):
        groups = defaultdict(list)
        for row in rows:
            groups[row.get(column)].append(row)
        large = sorted((own for own in groups.values() if len(own) >= LEAST_REVIEWS), key=len, reverse=True)
        if large and (len(groups) > 1 or column is None):
            break
    for own in large:
        prints = (fingerprint(row["text"]) for row in own)
        if sum(len(each) >= TELLING_LETTERS and each in scored for each in prints) < SHARED_REVIEWS:
            yield own


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("sources", nargs="+")
    parser.add_argument("--most", type=int, default=8, help="the most products to take from a source")
    arguments = parser.parse_args()
    batches, scored = Batches(arguments.data, arguments.folder), scored_prints(arguments.data)
    for source in arguments.sources:
        for rows in list(products(arguments.data / source, scored))[: arguments.most]:
            chosen = list(candidates(rows, batches.taken, count=1, model=None))
            if len(chosen) >= LEAST_REVIEWS:
                batches.write(source, chosen)


if __name__ == "__main__":
    main()

"""A sample of themes for a judge to read: python benchmarks/theme_sample.py DATA SHEET [ANSWERS]

Without ANSWERS it writes the sheet. The judge answers each numbered line with its number and y or n: for a name,
whether it is one specific problem or merit in plain words that a manager could act on, and true of most of its
members; for a member, whether it makes the named point. With ANSWERS it prints the shares of y.
"""

import random
import sys
from pathlib import Path
from statistics import mean

import proscons
from proscons.formats.corpora.points import read_pointed, source_rows

LABELS = Path(__file__).parents[1] / "recipes/points"
# Each has enough reviews that were not trained on.
PRODUCTS = {
    "en/customers/business_software": "Stripe",
    "en/customers/transport": "Uber app",
    "en/reviews/restaurants_yelp": "Blu Jam Café",
    "en/reviews/amazon_tablets": "Apple iPad 2",
    "da/trustpilot": "komplett",
}
REVIEWS, THEMES, MEMBERS = 400, {"con": 12, "pro": 6}, 6


def lines(data):
    trained_on = {review.text for path in LABELS.glob("*.labels.xz") for review in read_pointed(path, data)}
    draw = random.Random(0)
    for source, product in PRODUCTS.items():
        rows = source_rows(data / f"{source}.jsonl.xz")
        own = (row for row in rows if (row.get("product_name") or row["product"] or "").startswith(product))
        texts = [row["text"] for row in own if row["text"] not in trained_on]
        summary = proscons.summarize(draw.sample(texts, min(len(texts), REVIEWS)))
        for side, count in THEMES.items():
            for theme in summary.side(side)[0][:count]:
                yield f"NAME ({side} of {product}): {theme.name}"
                for member in draw.sample(theme.examples.tolist(), min(theme.count, MEMBERS)):
                    yield "    " + " ".join(summary.evidence.finding_text(member).split())


def main(data, sheet, answers=None):
    if answers is None:
        sheet.write_text("".join(f"{at} {line}\n" for at, line in enumerate(lines(data), 1)), encoding="utf-8")
        return
    verdicts = dict(line.split() for line in answers.read_text(encoding="utf-8").splitlines() if line.strip())
    rows = [line.partition(" ")[::2] for line in sheet.read_text(encoding="utf-8").splitlines()]
    for what, is_name in (("names are useful", True), ("members belong", False)):
        own = [verdicts[number] == "y" for number, line in rows if line.startswith("NAME") == is_name]
        print(f"{100 * mean(own):.0f}% of {len(own)} {what}")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))

"""A sample of automatic labels for a person to correct, and what the corrections show (Alvarez 2019, §3.3)."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from proscons.errors import InputError
from proscons.evaluation.results import Result
from proscons.formats.tables.choosing import text_column
from proscons.formats.tables.columns import LABEL, REVIEW, name_key, quoted
from proscons.formats.tables.records import ReadOptions
from proscons.formats.tables.reviews import open_table
from proscons.formats.tables.values import is_blank
from proscons.labelling.coverage import STRATEGY_NAMES, labels_by_strategy
from proscons.labelling.matching import LabelledSentence, all_keyphrases, match_reviews
from proscons.labelling.reviews import Keyphrase, PreparedReview
from proscons.text.labels import CON, MIXED, PRO, VERDICTS, standard_label

CHOICES = (*VERDICTS, MIXED)


class Checked(NamedTuple):
    sentence: LabelledSentence
    # What each strategy made of it. The sheet carries these, so it can be sorted, and read back on its own.
    automatic: dict[str, str]


def sample(
    reviews: Sequence[PreparedReview],
    count: int,
    match: str,
    scope: str,
    phrases: Sequence[Keyphrase] | None,
    seed: int,
) -> list[Checked]:
    """The sentences of so many random reviews. As in the thesis, those in which every strategy matches go first."""
    phrases = all_keyphrases(reviews) if phrases is None else phrases
    shuffled = random.Random(seed).sample(list(reviews), len(reviews))
    # Whatever matches exactly also matches in every laxer way.
    strictest = [match_reviews(shuffled, "exact", each, phrases) for each in ("local", "global")]
    lacks = [sum(not any(found.keyphrase for found in own) for own in both) for both in zip(*strictest, strict=True)]
    order = sorted(range(len(shuffled)), key=lacks.__getitem__)
    chosen = [shuffled[at] for at in order if shuffled[at].sentences][:count]
    labels = labels_by_strategy(chosen, phrases)
    return [
        Checked(
            LabelledSentence(review.id, text, found.label, found.keyphrase),
            {name: own[number][place] for name, own in labels.items()},
        )
        for number, (review, matches) in enumerate(
            zip(chosen, match_reviews(chosen, match, scope, phrases), strict=True)
        )
        for place, (text, found) in enumerate(zip(review.sentences, matches, strict=True))
    ]


def read_corrected(path: Path, options: ReadOptions) -> Iterator[Checked]:
    table = open_table(path, options)
    columns = {name_key(column): column for column in table.columns}
    strategies = {name: columns[name_key(name)] for name in STRATEGY_NAMES if name_key(name) in columns}
    if not strategies:
        raise InputError(f"{table.source}: no strategy's column is here", "give the sheet that {sample} wrote")
    text, label = text_column(table, options), LABEL.require(table.columns, None, table.source)
    review = REVIEW.find(table.columns, None, table.source) or ""
    for place, record in table.records:
        labels = {column: standard_label(record.get(column) or "") for column in (label, *strategies.values())}
        for column, value in labels.items():
            if value not in CHOICES:
                raise InputError(f'{table.source}:{place}: "{column}" is "{value}"; choose one of {quoted(CHOICES)}')
        if is_blank(record.get(text)):
            raise InputError(f'{table.source}:{place}: "{text}" is empty; fill it in or remove the row')
        corrected, automatic = labels[label], {name: labels[column] for name, column in strategies.items()}
        suggested, phrase = (record.get(columns.get(name, name)) for name in ("suggested", "keyphrase"))
        # The keyphrase is evidence only for a side that it came from.
        keyphrase = phrase if corrected == standard_label(suggested) else None
        yield Checked(LabelledSentence(record.get(review), str(record[text]), corrected, keyphrase or None), automatic)


class Precision(Result, frozen=True):
    # The sentences that a strategy called pro or con, and the share of them that the person gave the same label.
    labelled: int
    precision: float | None


def precisions(rows: Sequence[Checked]) -> dict[str, Precision]:
    """For each strategy that the sheet has a column for."""
    report = {}
    for name in STRATEGY_NAMES:
        if all(name in row.automatic for row in rows):
            right = [row.automatic[name] == row.sentence.label for row in rows if row.automatic[name] in (PRO, CON)]
            report[name] = Precision(len(right), sum(right) / len(right) if right else None)
    return report

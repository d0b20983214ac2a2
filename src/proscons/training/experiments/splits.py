"""The train, dev and test sets of an experiment: folds, or one fixed split, repeated for each seed."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from proscons.errors import InputError
from proscons.evaluation.folds import assign_folds
from proscons.formats.corpora.labelled import Example
from proscons.text.labels import ordered_labels
from proscons.text.tokens import fingerprint
from proscons.training.data.assembly import user_data, without_mixed
from proscons.training.data.dataset import Dataset


@dataclass(frozen=True)
class Split:
    # Added to each recipe's seed.
    repeat: int
    # From 1; None for a fixed split.
    fold: int | None
    train: Dataset
    dev: Dataset
    test: Dataset
    # The review of each test sentence.
    groups: list[str]


@dataclass(frozen=True)
class Design:
    name: str
    examples: Sequence[Example]
    # Without it, a tenth of each training set.
    dev: Sequence[Example] | None = None
    # With neither this nor folds, the dev set is the test set too: that is for tuning.
    test: Sequence[Example] | None = None
    folds: int | None = None
    seeds: int = 1

    def splits(self, seed: int) -> list[Split]:
        """All of them at once, so that data too thin for any is refused before training."""
        examples = without_mixed(self.examples)
        dev, test = (None if part is None else without_mixed(part) for part in (self.dev, self.test))
        if not examples or test == []:
            raise InputError("every sentence is labelled mixed; give some that have one verdict")
        labels = ordered_labels({example.label for example in examples})
        splits, plain = [], cache(fingerprint)
        for repeat in range(self.seeds):
            for fold, train, tested in self._parts(examples, test, seed + repeat):
                held_out = {plain(example.text) for example in tested}
                unseen = [example for example in train if plain(example.text) not in held_out]
                name = f"{self.name}, less the test sentences" if tested else self.name
                if not unseen:
                    raise InputError(f"{name}: nothing is left to train on; the test set must be other sentences")
                data = user_data(name, unseen, dev, labels, seed + repeat)
                scored = Dataset.of(tested, labels) if tested else data.dev["dev"]
                reviews = [example.group for example in tested] if tested else scored.texts
                splits.append(Split(repeat, fold, data.train, data.dev["dev"], scored, reviews))
        return splits

    def _parts(
        self, examples: list[Example], test: list[Example] | None, seed: int
    ) -> Iterator[tuple[int | None, list[Example], list[Example]]]:
        """Each fold's number, and the sentences to train and to test on."""
        if self.folds is None:
            yield None, examples, test or []
            return
        self._check_folds(examples, self.folds)
        groups, labels = [example.group for example in examples], [example.label for example in examples]
        placed = list(zip(examples, assign_folds(groups, self.folds, seed, labels).tolist(), strict=True))
        for fold in range(self.folds):
            train = [example for example, own in placed if own != fold]
            tested = [example for example, own in placed if own == fold]
            yield fold + 1, train, tested

    def _check_folds(self, examples: Sequence[Example], folds: int) -> None:
        spread = Counter(label for label, _ in {(example.label, example.group) for example in examples})
        label, count = spread.most_common()[-1]
        if count < folds:
            unit = "reviews" if examples[0].review else "distinct sentences"
            raise InputError(
                f'{self.name}: the label "{label[:60]}" is on {count} {unit}, too few for {folds} folds',
                "give more, lower {folds}, or check {label_column}",
            )

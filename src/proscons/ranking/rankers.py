"""The two learned rankers, and the JSON file that holds one."""

import hashlib
import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Literal, get_args

import numpy as np

from proscons.errors import InputError
from proscons.formats.streams import read_bytes
from proscons.models.classifier import Integers
from proscons.ranking.index import Doubles
from proscons.stored import parse_stored

RankerKind = Literal["ranksvm", "lambdamart"]

FORMAT = 1
# SVMrank's trade-off between margin and training error, as Haaf set it.
C = 35.0

_TREES = 100
_LAMBDAMART = {
    "objective": "lambdarank",
    "learning_rate": 0.05,
    "num_leaves": 15,
    "deterministic": True,
    "force_col_wise": True,
    "verbose": -1,
}


@dataclass(frozen=True)
class Ranker:
    kind: RankerKind
    features: list[int]
    means: list[float]
    deviations: list[float]
    # RankSVM's weights for the standardised features, or LightGBM's trees in its own text form.
    weights: list[float] = field(default_factory=list)
    trees: str = ""
    # How many of BM25's documents it learned to reorder, and the hash of each model behind its features.
    depth: int = 0
    digests: dict[str, str] = field(default_factory=dict)

    def scores(self, matrix: Doubles) -> Doubles:
        standard = (matrix - self.means) / self.deviations
        if self.kind == "ranksvm":
            return np.asarray(standard @ self.weights)
        import lightgbm

        return np.asarray(lightgbm.Booster(model_str=self.trees).predict(standard))


def fit_ranker(
    kind: RankerKind, features: list[int], matrix: Doubles, gains: Integers, queries: Integers, c: float = C
) -> Ranker:
    """The rows of one query must stand together, and no gain may be negative."""
    means, deviations = matrix.mean(axis=0), matrix.std(axis=0)
    # Rounding leaves a constant feature a deviation just above zero.
    deviations[deviations < 1e-9] = 1
    standard = (matrix - means) / deviations
    if kind == "ranksvm":
        from proscons.ranking.ranksvm import fit_ranksvm

        weights = fit_ranksvm(standard, gains, queries, c)
        return Ranker(kind, features, means.tolist(), deviations.tolist(), weights=weights.tolist())
    import lightgbm

    # LightGBM's labels are places in a list of gains.
    values = np.union1d(gains, [0, 1])
    data = lightgbm.Dataset(standard, np.searchsorted(values, gains), group=np.unique(queries, return_counts=True)[1])
    booster = lightgbm.train(_LAMBDAMART | {"label_gain": values.tolist()}, data, _TREES)
    return Ranker(kind, features, means.tolist(), deviations.tolist(), trees=booster.model_to_string())


def _checksum(content: object) -> str:
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()


def write_ranker(path: Path, ranker: Ranker) -> None:
    content = asdict(ranker)
    sealed = {"format": FORMAT, "checksum": _checksum(content), **content}
    path.write_text(json.dumps(sealed, indent=1) + "\n", encoding="utf-8", newline="\n")


def read_ranker(path: Path) -> Ranker:
    """The checksum keeps damaged trees from LightGBM, which may crash on them."""
    remedy = "give one of the files in the rankers folder that `proscons rank` wrote"
    if path.is_dir():
        raise InputError(f"{path}: this is a folder; {remedy}")
    damaged = InputError(f"{path}: damaged, or not a ranker", remedy)
    return parse_stored(read_bytes(path), _ranker, place=path, noun="ranker", newest=FORMAT, damaged=damaged)


def _ranker(content: dict[str, Any]) -> Ranker:
    del content["format"]
    checksum = content.pop("checksum")
    if checksum != _checksum(content) or content["kind"] not in get_args(RankerKind):
        raise ValueError(checksum)
    return Ranker(**content)

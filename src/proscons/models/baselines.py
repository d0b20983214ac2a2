"""Classifiers that know only how common each label is."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from proscons.models.classifier import Floats
from proscons.models.folder import Manifest

_FILE = "shares.json"


@dataclass(frozen=True)
class Majority:
    labels: tuple[str, ...]
    shares: list[float]
    seed: int

    def predict_proba(self, sentences: Sequence[str]) -> Floats:
        return np.tile(np.array(self.shares, np.float32), (len(sentences), 1))

    def save(self, folder: Path) -> None:
        (folder / _FILE).write_text(json.dumps({"shares": self.shares, "seed": self.seed}), encoding="utf-8")

    @classmethod
    def load(cls, folder: Path, manifest: Manifest) -> Self:
        return cls(manifest.labels, **json.loads((folder / _FILE).read_text(encoding="utf-8")))


class Stratified(Majority):
    """Draws each label as often as training had it. The draw is a hash, so a sentence always gets the same."""

    def predict_proba(self, sentences: Sequence[str]) -> Floats:
        hashes = (hashlib.sha256(f"{self.seed} {text}".encode(errors="replace")).digest()[:4] for text in sentences)
        draws = np.frombuffer(b"".join(hashes), "<u4") / 2**32
        drawn = np.searchsorted(np.cumsum(self.shares)[:-1], draws)
        one_hot: Floats = np.eye(len(self.labels), dtype=np.float32)[drawn]
        return one_hot

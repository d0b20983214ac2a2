"""The model folder's manifest: what the folder holds, and proof that it is whole."""

import hashlib
import json
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from proscons.errors import InputError
from proscons.stored import parse_stored

FORMAT = 1
BUNDLED = Path(__file__).with_name("bundled")
MANIFEST = "manifest.json"
CARD = "README.md"


@dataclass(frozen=True)
class Manifest:
    kind: str
    labels: tuple[str, ...]
    # Tokens of a sentence beyond this many are not read.
    max_length: int = 0
    # The logits are divided by this, so that the probabilities are calibrated.
    temperature: float = 1.0
    recipe: dict[str, Any] = field(default_factory=dict)
    # The data, the learning curve and the dev scores.
    training: dict[str, Any] = field(default_factory=dict)
    # The SHA-256 of each file that predictions depend on.
    files: dict[str, str] = field(default_factory=dict)

    @property
    def digest(self) -> str:
        """Changes whenever the predictions may."""
        parts = [self.kind, self.labels, self.max_length, self.temperature, self.files]
        return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()


def model_folder(name: str | Path | None) -> Path:
    return BUNDLED if name in (None, "bundled") else Path(name or "").expanduser().absolute()


def file_sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def write_manifest(folder: Path, manifest: Manifest) -> Manifest:
    """Seal the folder: call it when the weights are in place."""
    paths = sorted(path for path in folder.rglob("*") if path.is_file() and path.name != CARD)
    files = {path.relative_to(folder).as_posix(): file_sha256(path) for path in paths if path != folder / MANIFEST}
    manifest = replace(manifest, files=files)
    content = json.dumps({"format": FORMAT, **asdict(manifest)}, indent=1, ensure_ascii=False)
    (folder / MANIFEST).write_text(content + "\n", encoding="utf-8", newline="\n")
    return manifest


def parse_manifest(folder: Path) -> Manifest:
    """The manifest of a folder that this release can read. The other files are not looked at."""
    if not (folder / MANIFEST).is_file():
        raise InputError(f"{folder}: no {MANIFEST} here; give a folder that `proscons train` wrote, or hf:NAME")
    damaged = InputError(f"{folder / MANIFEST}: damaged, or not from proscons", "copy the model folder again")
    stored = (folder / MANIFEST).read_bytes()
    return parse_stored(stored, _manifest, place=folder, noun="model", newest=FORMAT, damaged=damaged)


def read_manifest(folder: Path) -> Manifest:
    """The manifest of a folder whose files are as they were written."""
    manifest = parse_manifest(folder)
    for name, digest in manifest.files.items():
        if not (folder / name).is_file() or file_sha256(folder / name) != digest:
            raise InputError(f"{folder / name}: missing or damaged; copy the model folder again")
    return manifest


def _manifest(content: dict[str, Any]) -> Manifest:
    del content["format"]
    manifest = Manifest(**content)
    return replace(manifest, labels=tuple(manifest.labels), files=dict(manifest.files))

"""Putting a new model where an older one is, and keeping every file there that is the user's own."""

import shutil
from collections.abc import Sequence
from pathlib import Path

from proscons.errors import InputError
from proscons.formats.streams import atomic_output, check_output
from proscons.models.folder import CARD, MANIFEST, file_sha256, parse_manifest
from proscons.stored import NewerFormatError

# By these a word network is known when its manifest is damaged or gone.
_NETWORK_FILES = ("vocabulary.txt", "vectors.npy", "scales.npy", "network.onnx", "network.npz")
# A file manager leaves these in any folder that it has shown.
_FILE_MANAGERS_FILES = (".DS_Store", "Thumbs.db", "desktop.ini")


def is_occupied(output: Path) -> bool:
    return output.is_dir() and any(path.name not in _FILE_MANAGERS_FILES for path in output.iterdir())


def candidate_folder(output: Path) -> Path:
    """Where a new model waits until it has proved fit to replace the one in `output`."""
    return output.with_name(f"{output.name}.candidate")


def check_model_output(output: Path, inputs: Sequence[Path]) -> None:
    """Refuse an output that is neither new, empty nor a model, which may be a damaged one."""
    check_output(output, inputs)
    if output.is_file() or (is_occupied(output) and not _model_files(output)):
        raise InputError(f"{output}: it exists and holds no model; choose another name for the output")
    candidate = candidate_folder(output)
    if is_occupied(output) and (candidate.is_file() or (is_occupied(candidate) and _users_files(candidate))):
        raise InputError(f"{candidate}: the new model is to wait here, and other files are in the way; move them")


def replace_model(output: Path, candidate: Path) -> None:
    """The candidate takes the output's name. A user's file that has the name of a new one gets ".old" in its own."""
    with atomic_output(output) as folder:
        shutil.copytree(candidate, folder)
        for path in _users_files(output):
            copy = folder / path.relative_to(output)
            while copy.exists():
                copy = copy.with_stem(f"{copy.stem}.old")
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(path, copy, follow_symlinks=False)
    shutil.rmtree(candidate)


def _users_files(folder: Path) -> list[Path]:
    own = _model_files(folder)
    files = (path for path in sorted(folder.rglob("*")) if path.is_file() or path.is_symlink())
    return [path for path in files if path not in own and path.name not in _FILE_MANAGERS_FILES]


def _model_files(folder: Path) -> set[Path]:
    """The files that training wrote. A card that someone has edited is theirs."""
    try:
        manifest = parse_manifest(folder)
    except NewerFormatError:
        raise
    except InputError:
        found = {folder / name for name in _NETWORK_FILES if (folder / name).is_file()}
        return found | {folder / MANIFEST} if 2 * len(found) > len(_NETWORK_FILES) else set()
    files = {folder / name for name in manifest.files}
    stages = [path.parent for path in files if path.name == MANIFEST and path.parent != folder]
    files = files.union([folder / MANIFEST], *map(_model_files, stages))
    if (folder / CARD).is_file() and file_sha256(folder / CARD) == manifest.training.get("card"):
        files.add(folder / CARD)
    return files

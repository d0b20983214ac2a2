"""Recipes: every setting of a training run, as a value read from TOML."""

import difflib
import tomllib
from dataclasses import MISSING, dataclass, fields, is_dataclass
from pathlib import Path
from types import UnionType
from typing import Any, Literal, TypeVar, get_args, get_origin, get_type_hints

from proscons.errors import InputError
from proscons.formats.streams import read_text

_BUILT_IN = Path(__file__).with_name("recipes")
_Settings = TypeVar("_Settings")


@dataclass(frozen=True)
class Source:
    """A file, or a glob of files, below the data folder. A path that starts with "./" or "../" is beside the recipe."""

    path: str
    unit: Literal["sentences", "reviews", "opinions", "words"] = "sentences"
    # For a set without a dev split: a tenth of its reviews is "dev", the rest "train".
    part: Literal["all", "train", "dev"] = "all"
    column: str | None = None
    # The label of every row, for a word list.
    label: str | None = None
    # The labels to keep; all when empty.
    keep: tuple[str, ...] = ()
    limit: int | None = None
    weight: float = 1.0
    terms: str = ""


@dataclass(frozen=True)
class Teaching:
    """Unlabelled sentences that a teacher labels for the student."""

    teacher: str
    cache: str
    pool: tuple[Source, ...]
    count: int
    # A model whose doubts choose the sentences. Without one they are drawn at random.
    guide: str | None = None


@dataclass(frozen=True)
class Recipe:
    name: str = ""

    # The network.
    encoder: Literal["context", "transformer"] = "context"
    # A model folder, or "bundled", to train on from. It decides the network's shape.
    start: str | None = None
    # A Hugging Face encoder's name or folder.
    pretrained: str | None = None
    frozen_layers: int = 0
    trust_remote_code: bool = False
    vectors: str | None = None
    vector_size: int = 64
    vocabulary_size: int = 50_000
    min_count: int = 1
    subword_buckets: int = 0
    width: int = 64
    dilations: tuple[int, ...] = (1, 2)
    recurrent_size: int = 0
    dropout: float = 0.1
    word_dropout: float = 0.0
    max_length: int = 128

    # The run.
    optimizer: Literal["adam"] = "adam"
    learning_rate: float = 0.002
    vector_learning_rate: float | None = None
    weight_decay: float = 0.0
    schedule: Literal["constant", "linear"] = "linear"
    batch_size: int = 64
    epochs: int = 10
    patience: int | None = None
    metric: Literal["macro_f1", "accuracy"] = "macro_f1"
    calibrate: bool = True
    seed: int = 1

    # The data, when the recipe names it.
    train: tuple[Source, ...] = ()
    dev: tuple[Source, ...] = ()
    exclude: tuple[Source, ...] = ()
    teaching: tuple[Teaching, ...] = ()
    # Text for `proscons embed`.
    corpus: tuple[Source, ...] = ()
    # Markdown for the end of the model card.
    notes: str = ""

    def __post_init__(self) -> None:
        for name in ("vector_size", "vocabulary_size", "width", "max_length", "learning_rate", "batch_size", "epochs"):
            if not getattr(self, name) > 0:
                raise InputError(f"recipe {self.name}: {name} must be above 0, not {getattr(self, name)}")
        for name in ("dropout", "word_dropout"):
            if not getattr(self, name) < 1:
                raise InputError(f"recipe {self.name}: {name} must be below 1, not {getattr(self, name)}")
        if self.encoder == "transformer" and not (self.pretrained or self.start):
            raise InputError(f'recipe {self.name}: a transformer needs pretrained = "NAME" of a Hugging Face encoder')


def built_in_recipes() -> list[str]:
    return sorted(path.stem for path in _BUILT_IN.glob("*.toml"))


def load_recipe(name: str, changes: tuple[str, ...] = ()) -> Recipe:
    """A built-in recipe or a TOML file, with changes of the form "key=value"."""
    settings = _read_settings(name, Path(), ())
    for change in changes:
        key, _, value = change.partition("=")
        try:
            settings |= tomllib.loads(change)
        except tomllib.TOMLDecodeError:
            settings[key.strip()] = value.strip()  # The shell took a string's quotes.
    return recipe_from({"name": Path(name).stem} | settings)


def recipe_from(settings: dict[str, Any]) -> Recipe:
    return _build(Recipe, settings, f"recipe {settings.get('name', '')}")


def _read_settings(name: str, folder: Path, derived: tuple[Path, ...]) -> dict[str, Any]:
    path = _BUILT_IN / f"{name}.toml" if name in built_in_recipes() else folder / name
    if not path.is_file():
        raise InputError(f'no recipe "{name}"; give a TOML file, or one of {", ".join(built_in_recipes())}')
    if path.resolve() in derived:
        raise InputError(f"{path}: the recipe is its own base; remove the base key")
    try:
        settings: dict[str, Any] = _anchor(tomllib.loads(read_text(path)), path.parent.resolve())
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path}: not valid TOML ({error}); mend it") from None
    base = settings.pop("base", None)
    return settings if base is None else _read_settings(str(base), path.parent, (*derived, path.resolve())) | settings


def _anchor(value: Any, folder: Path) -> Any:
    """Make the paths that are relative to the recipe's file absolute."""
    if isinstance(value, dict):
        return {key: _anchor(inner, folder) for key, inner in value.items()}
    if isinstance(value, list):
        return [_anchor(inner, folder) for inner in value]
    return str((folder / value).resolve()) if isinstance(value, str) and value.startswith(("./", "../")) else value


def _build(kind: type[_Settings], settings: dict[str, Any], place: str) -> _Settings:
    types = get_type_hints(kind)
    for key in settings.keys() - types.keys():
        close = difflib.get_close_matches(key, types, 1)
        mend = f'did you mean "{close[0]}"?' if close else f"the keys are {', '.join(types)}"
        raise InputError(f'{place}: unknown key "{key}"; {mend}')
    for field in fields(kind):  # type: ignore[arg-type]
        if field.default is MISSING and field.name not in settings:
            raise InputError(f'{place}: "{field.name}" is missing; add it')
    return kind(**{key: _convert(types[key], value, f"{place}: {key}") for key, value in settings.items()})


def _convert(kind: Any, value: Any, place: str) -> Any:
    origin, options = get_origin(kind), get_args(kind)
    if origin is UnionType:
        # TOML has no null, so a recipe unsets what its base set with false.
        return None if value is None or value is False else _convert(options[0], value, place)
    if origin is Literal:
        if value not in options:
            raise InputError(f"{place} must be one of {', '.join(options)}, not {value!r}")
        return value
    if origin is tuple and isinstance(value, list | tuple):
        return tuple(_convert(options[0], item, place) for item in value)
    if isinstance(kind, type) and is_dataclass(kind) and isinstance(value, dict):
        return _build(kind, value, place)
    if type(value) is kind or (kind is float and type(value) is int):
        if kind in (int, float) and not value >= 0:
            raise InputError(f"{place} must be 0 or more, not {value}")
        return kind(value)
    wanted = {int: "a whole number", float: "a number", str: "a string", bool: "true or false", tuple: "a list"}
    raise InputError(f"{place} must be {wanted.get(origin or kind, 'a table')}, not {value!r}")

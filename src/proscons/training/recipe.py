"""Recipes: every setting of a training run, as a value read from TOML."""

import json
import re
import tomllib
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any, Literal

from proscons.errors import InputError
from proscons.formats.streams import read_text
from proscons.models.cascade import STAGES
from proscons.models.folder import MANIFEST, model_folder
from proscons.training.settings import checked

_BUILT_IN = Path(__file__).with_name("recipes")
_LARGEST_LAYER, _MOST_FILTER_WEIGHTS = 4096, 100_000_000
_INLINE_CHANGE = re.compile(r":(?=\w+=)")

# These learn no weights. "trained" is the model folder that `start` names, as it is.
BASELINES = ("majority", "stratified", "lexicon", "trained")
DATA_KEYS = ("train", "dev", "exclude", "teaching", "corpus", "notes")


@dataclass(frozen=True)
class Source:
    """A file, or a glob of files, below the data folder. A path that starts with "./" or "../" is beside the recipe."""

    path: str
    unit: Literal["sentences", "reviews", "clauses", "opinions", "words", "vocabulary"] = "sentences"
    # For a set without a dev split: a tenth of its reviews is "dev", the rest "train".
    part: Literal["all", "train", "dev"] = "all"
    column: str | None = None
    # The label of every row, for a word list.
    label: str | None = None
    # Sentences to put each word of a list into, at "{}".
    frames: tuple[str, ...] = ("{}",)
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
    weight: float = 1.0


@dataclass(frozen=True)
class Recipe:
    name: str = ""

    # "joint" takes the labels as they are. "hierarchical" is a relevance model followed by a polarity model.
    task: Literal["joint", "relevance", "polarity", "hierarchical"] = "joint"
    # The two models of a hierarchical task. Without them, this recipe makes both.
    stages: tuple["Recipe", ...] = ()

    # The network.
    encoder: Literal[
        "context", "stack", "transformer", "bow", "cbow", "cnn", "lstm", "majority", "stratified", "lexicon", "trained"
    ] = "context"
    # A model folder, or "bundled", to train on from. It decides the network's shape.
    start: str | None = None
    # A Hugging Face encoder's name or folder.
    pretrained: str | None = None
    frozen_layers: int = 0
    trust_remote_code: bool = False
    # A file of word vectors. "" means that the user must name one.
    vectors: str | None = None
    frozen_vectors: bool = False
    # A vector that is not pretrained starts within this distance of 0, in each dimension.
    vector_range: float = 0.25
    vector_size: int = 64
    vocabulary_size: int = 50_000
    min_count: int = 1
    subword_buckets: int = 0
    width: int = 64
    dilations: tuple[int, ...] = (1, 2)
    # stack: the size of each convolution's output, one for each dilation. Multiples of 16 are the quickest.
    channels: tuple[int, ...] = ()
    scope_size: int = 0
    recurrent_size: int = 0
    dropout: float = 0.1
    word_dropout: float = 0.0
    max_length: int = 128
    lemmas: bool = False
    language: Literal["auto", "nb", "nn", "en"] = "auto"
    # bow and cbow: the feed-forward layers.
    hidden: tuple[int, ...] = ()
    # cnn: the filters' widths in words, and how many there are of each.
    widths: tuple[int, ...] = (3, 4, 5)
    maps: int = 100
    pooling: Literal["max", "average"] = "max"
    # lstm: its size is `recurrent_size`, or else `vector_size`.
    peepholes: bool = False
    # lexicon: the folder with the word lists.
    lexicon: str | None = None

    # The run.
    optimizer: Literal["adam", "adadelta", "sgd"] = "adam"
    learning_rate: float = 0.002
    vector_learning_rate: float | None = None
    # Or, with `start`, that rate as a share of the spread of the model's vectors, which differs from model to model.
    relative_vector_rate: float | None = None
    weight_decay: float = 0.0
    # AdaDelta's decay.
    rho: float = 0.95
    # Times the sum of the squared weights, added to the loss.
    head_l2: float = 0.0
    convolution_l2: float = 0.0
    # The longest that a label's weights in the head may get.
    max_norm: float | None = None
    max_gradient_norm: float | None = 1.0
    schedule: Literal["constant", "linear", "plateau"] = "linear"
    # "plateau" multiplies the rate by this factor after so many epochs without a new lowest dev loss.
    plateau_factor: float = 0.1
    plateau_patience: int = 1
    batch_size: int = 64
    epochs: int = 10
    patience: int | None = None
    # "f1" leaves neutral out of the mean.
    metric: Literal["macro_f1", "accuracy", "f1"] = "macro_f1"
    keep_epoch: Literal["best", "last"] = "best"
    # Otherwise a model keeps the temperature of the one that it started from.
    calibrate: bool = True
    seed: int = 1

    # Against forgetting: so many general sentences, labelled by the `start` model, for each of the user's.
    rehearsal: float = 0.0
    # And so many blends of those with the reviews' sentences, or else with each other.
    blend_rehearsal: float = 0.0

    # Reviews with boxes give the thesis's ordered global "matches", or their box "lines" as examples.
    boxes: Literal["matches", "lines"] = "matches"
    # With "lines": how much a confirmed match counts, and the model-labelled body sentences for each example.
    match_weight: float = 0.0
    body_rehearsal: float = 0.0
    # A box line keeps over half of the probability that the model gave to neutral, up to this.
    kept_share: float = 0.0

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
        sizes = ("vector_size", "vocabulary_size", "width", "maps", "max_length", "batch_size", "epochs")
        for name in (*sizes, "learning_rate", "rho", "max_norm", "max_gradient_norm", "plateau_patience"):
            if getattr(self, name) is not None and not getattr(self, name) > 0:
                raise InputError(f"recipe {self.name}: {name} must be above 0, not {getattr(self, name)}")
        for name in ("dropout", "word_dropout", "rho", "plateau_factor"):
            if not getattr(self, name) < 1:
                raise InputError(f"recipe {self.name}: {name} must be below 1, not {getattr(self, name)}")
        if self.kept_share >= 0.5:
            raise InputError(f"recipe {self.name}: kept_share must be below 0.5, not {self.kept_share}")
        if self.encoder == "transformer" and not (self.pretrained or self.start):
            raise InputError(f'recipe {self.name}: a transformer needs pretrained = "NAME" of a Hugging Face encoder')
        if not self.widths or 0 in (*self.widths, *self.hidden):
            raise InputError(f"recipe {self.name}: widths and hidden take sizes above 0, and widths at least one")
        if self.encoder == "stack" and (len(self.channels) != len(self.dilations) or min(self.channels, default=0) < 2):
            raise InputError(f"recipe {self.name}: a stack takes a size of 2 or more in channels for each dilation")
        layers = (self.vector_size, self.width, self.recurrent_size, self.maps, *self.hidden, *self.channels)
        if max(layers) > _LARGEST_LAYER or sum(self.widths) * self.maps * self.vector_size > _MOST_FILTER_WEIGHTS:
            limits = f"{_LARGEST_LAYER:,} units in a layer, and {_MOST_FILTER_WEIGHTS:,} weights in the filters"
            raise InputError(f"recipe {self.name}: the network is too large; the limits are {limits}")
        if any(source.unit == "clauses" for source in (*self.dev, *self.exclude)):
            raise InputError(
                f'recipe {self.name}: clauses are only trained on; in dev and exclude, use unit = "reviews"'
            )
        if self.lemmas and self.encoder in ("transformer", "lexicon"):
            raise InputError(f"recipe {self.name}: a {self.encoder} reads words as written; remove lemmas")

    @property
    def parts(self) -> tuple["Recipe", ...]:
        """What is trained: the two stages of a hierarchical task, or else this recipe."""
        if self.task != "hierarchical":
            return (self,)
        stages = zip(self.stages or (self, self), STAGES, strict=True)
        return tuple(replace(stage, task=task, seed=self.seed) for stage, task in stages)

    @property
    def changed(self) -> dict[str, Any]:
        """The settings that are not at their defaults."""
        return {key.name: getattr(self, key.name) for key in fields(self) if getattr(self, key.name) != key.default}


def built_in_recipes() -> list[str]:
    return sorted(path.stem for path in _BUILT_IN.glob("*.toml"))


def load_recipe(name: str, changes: tuple[str, ...] = (), vectors: str | None = None) -> Recipe:
    """A built-in recipe or a TOML file, with changes of the form "key=value"."""
    return recipe_from(recipe_settings(name, changes), vectors)


def recipe_settings(name: str, changes: tuple[str, ...] = ()) -> dict[str, Any]:
    """Unchecked. Changes may also follow the name, as in "bow:task=polarity", and those have the last word."""
    name, *own = _INLINE_CHANGE.split(name)
    is_model = name not in built_in_recipes() and (model_folder(name) / MANIFEST).is_file()
    settings = {"encoder": "trained", "start": name} if is_model else _read_settings(name, Path(), ())
    for change in (*changes, *own):
        settings |= parse_change(change)
    return {"name": ":".join([Path(name).stem, *own])} | settings


def parse_change(change: str) -> dict[str, Any]:
    key, _, value = change.partition("=")
    try:
        return tomllib.loads(change)
    except tomllib.TOMLDecodeError:
        return {key.strip(): value.strip()}  # The shell took a string's quotes.


def recipe_from(settings: dict[str, Any], vectors: str | None = None) -> Recipe:
    """`vectors` is for a recipe that needs pretrained vectors and names none."""
    place, names = f"recipe {settings.get('name', '')}", settings.get("stages")
    recipe = checked(Recipe, settings | {"stages": []}, place)
    if recipe.vectors == "" and vectors:
        recipe = replace(recipe, vectors=vectors)
    if not names:
        return recipe
    if not (isinstance(names, list) and len(names) == len(STAGES) and all(isinstance(name, str) for name in names)):
        raise InputError(f'{place}: stages must name two recipes or model folders, as ["bow", "cnn-base"]')
    if recipe.task != "hierarchical" or "encoder" in settings:
        raise InputError(f'{place}: stages are for the recipe "hierarchical"; start from that one')
    shared = {key: value for key, value in settings.items() if key not in ("name", "task", *DATA_KEYS)}
    stages: list[dict[str, Any]] = [recipe_settings(name) | shared | {"stages": []} for name in names]
    return replace(recipe, stages=tuple(recipe_from(stage, vectors) for stage in stages))


def recipe_text(settings: dict[str, Any]) -> str:
    """A recipe file that works from any folder."""
    own = {key: value for key, value in settings.items() if key not in ("name", *DATA_KEYS)}
    for key in own.keys() & {"vectors", "lexicon", "start", "pretrained"}:
        own[key] = _absolute(own[key])
    if "stages" in own:
        own["stages"] = [name if name in built_in_recipes() else _absolute(name) for name in own["stages"]]
    return settings_text(own, "\n") + "\n"


def _absolute(name: Any) -> Any:
    return str(Path(name).resolve()) if name and Path(name).exists() else name


def settings_text(settings: dict[str, Any], separator: str) -> str:
    # JSON writes numbers, strings and lists as TOML does.
    return separator.join(f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in settings.items())


def read_toml(path: Path) -> dict[str, Any]:
    """With the paths that start with "./" or "../" made absolute."""
    try:
        settings: dict[str, Any] = _anchor(tomllib.loads(read_text(path)), path.parent.resolve())
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path}: not valid TOML ({error}); mend it") from None
    return settings


def _read_settings(name: str, folder: Path, derived: tuple[Path, ...]) -> dict[str, Any]:
    path = _BUILT_IN / f"{name}.toml" if name in built_in_recipes() else folder / name
    if not path.is_file():
        raise InputError(f'no recipe "{name}"; give a TOML file, or one of {", ".join(built_in_recipes())}')
    if path.resolve() in derived:
        raise InputError(f"{path}: the recipe is its own base; remove the base key")
    settings = read_toml(path)
    base = settings.pop("base", None)
    return settings if base is None else _read_settings(str(base), path.parent, (*derived, path.resolve())) | settings


def _anchor(value: Any, folder: Path) -> Any:
    """Make the paths that are relative to the recipe's file absolute."""
    if isinstance(value, dict):
        return {key: _anchor(inner, folder) for key, inner in value.items()}
    if isinstance(value, list):
        return [_anchor(inner, folder) for inner in value]
    return str((folder / value).resolve()) if isinstance(value, str) and value.startswith(("./", "../")) else value

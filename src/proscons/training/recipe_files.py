"""From a recipe's name, its TOML files and the user's changes to a `Recipe`; and back to TOML."""

import json
import re
import tomllib
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from proscons.errors import InputError
from proscons.formats.streams import read_text
from proscons.models.cascade import STAGES
from proscons.models.folder import MANIFEST, model_folder, parse_manifest
from proscons.training.recipe import Recipe, encoder_of
from proscons.training.settings.data import DataSettings
from proscons.training.settings.encoders import (
    ENCODER_DEFAULTS,
    ENCODERS,
    ContextSettings,
    TrainedSettings,
    TransformerSettings,
)

_BUILT_IN = Path(__file__).with_name("recipes")
_INLINE_CHANGE = re.compile(r":(?=\w+=)")

# Settings by their keys, or written out as "key=value".
Changes = Mapping[str, Any] | Sequence[str]


def built_in_recipes() -> list[str]:
    return sorted(path.stem for path in _BUILT_IN.glob("*.toml"))


def load_recipe(name: str, changes: Changes = (), vectors: str | None = None) -> Recipe:
    """A built-in recipe, a TOML file or a model folder. `vectors` is for a recipe that needs some and names none."""
    return recipe_from(recipe_settings(name, changes), vectors)


def load_recipes(names: Sequence[str], changes: Changes = (), vectors: str | None = None) -> list[Recipe]:
    """Each change goes to the recipes whose encoder has that key. At least one must have it."""
    shared = parse_changes(changes)
    recipes = [recipe_from(recipe_settings(name, shared), vectors, optional=shared) for name in names]
    _refuse_unused(shared, recipes)
    return recipes


def recipe_settings(name: str, changes: Changes = ()) -> dict[str, Any]:
    """Unchecked. Changes may also follow the name, as in "bow:task=polarity", and those have the last word."""
    name, *own = _INLINE_CHANGE.split(name)
    is_model = name not in built_in_recipes() and _is_model(name)
    settings = {"encoder": TrainedSettings.name, "start": name} if is_model else _read_settings(name, Path(), ())
    return {"name": ":".join([Path(name).stem, *own])} | overlaid(settings, parse_changes(changes) | parse_changes(own))


def parse_changes(changes: Changes) -> dict[str, Any]:
    if isinstance(changes, Mapping):
        return {key: str(value) if isinstance(value, Path) else value for key, value in changes.items()}
    settings: dict[str, Any] = {}
    for change in changes:
        try:
            settings |= tomllib.loads(change)
        except tomllib.TOMLDecodeError:
            key, _, value = change.partition("=")
            settings[key.strip()] = value.strip()  # The shell took a string's quotes.
    return settings


def overlaid(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """A change of encoder leaves behind the keys that the new encoder lacks."""
    left_behind = ENCODER_DEFAULTS.keys() - encoder_of(changes).defaults() if "encoder" in changes else set()
    return {key: value for key, value in base.items() if key not in left_behind} | dict(changes)


def recipe_from(settings: dict[str, Any], vectors: str | None = None, optional: Collection[str] = ()) -> Recipe:
    """A key of another encoder is refused, unless it is among the `optional` ones."""
    own = _shaped_by_start({key: value for key, value in settings.items() if key != "stages"})
    if own.get("vectors") == "" and vectors:
        own["vectors"] = vectors
    recipe = Recipe.of(own)
    if isinstance(recipe.encoder, TransformerSettings) and not (recipe.encoder.pretrained or recipe.start):
        raise InputError(f'recipe {recipe.name}: a transformer needs pretrained = "NAME" of a Hugging Face encoder')
    if settings.get("stages"):
        recipe = replace(recipe, stages=_stages(recipe, settings, vectors))
    _refuse_unused({key: value for key, value in own.items() if key not in optional}, [recipe])
    return recipe


def _shaped_by_start(settings: dict[str, Any]) -> dict[str, Any]:
    """With the encoder of the model to train on from. A model that is missing is reported before training."""
    start = settings.get("start")
    if not (isinstance(start, str) and _is_model(start)) or settings.get("encoder") == TrainedSettings.name:
        return settings
    encoder = Recipe.of(parse_manifest(model_folder(start)).recipe).encoder
    shape = {key: getattr(encoder, key) for key in encoder.defaults() if key not in encoder.free_keys}
    # What the recipe set for its own encoder is left behind. A key of neither encoder stays, to be refused.
    left_behind = ENCODERS.get(str(settings.get("encoder")), ContextSettings).defaults().keys() - encoder.defaults()
    kept = {key: value for key, value in settings.items() if key not in left_behind}
    return kept | shape | {"encoder": encoder.name}


def _stages(recipe: Recipe, settings: dict[str, Any], vectors: str | None) -> tuple[Recipe, ...]:
    names = settings["stages"]
    if not (isinstance(names, list) and len(names) == len(STAGES) and all(isinstance(name, str) for name in names)):
        raise InputError(f'recipe {recipe.name}: stages must name two recipes or model folders, as ["bow", "cnn-base"]')
    if recipe.task != "hierarchical" or "encoder" in settings:
        raise InputError(f'recipe {recipe.name}: stages are for the recipe "hierarchical"; start from that one')
    not_shared = ("name", "task", "stages", *DataSettings.defaults())
    shared = {key: value for key, value in settings.items() if key not in not_shared}
    return tuple(recipe_from(recipe_settings(name) | shared | {"stages": []}, vectors, shared) for name in names)


def _refuse_unused(settings: Mapping[str, Any], recipes: Sequence[Recipe]) -> None:
    """Refuse a key that none of the recipes' encoders has. One that is unset or at its default asks for nothing."""
    encoders = [part.encoder for recipe in recipes for part in recipe.parts]
    for key, value in settings.items():
        if key not in ENCODER_DEFAULTS or any(key in encoder.defaults() for encoder in encoders):
            continue
        if value is not False and (tuple(value) if isinstance(value, list) else value) != ENCODER_DEFAULTS[key]:
            names = ", ".join(recipe.name for recipe in recipes)
            used = " or ".join(dict.fromkeys(encoder.name for encoder in encoders))
            owners = ", ".join(name for name, encoder in ENCODERS.items() if key in encoder.defaults())
            raise InputError(f"recipe {names}: {key} is a setting of {owners}, not of {used}; remove it")


def _is_model(name: str) -> bool:
    return (model_folder(name) / MANIFEST).is_file()


def recipe_text(settings: dict[str, Any]) -> str:
    """A recipe file that works from any folder."""
    own = {key: value for key, value in settings.items() if key not in ("name", *DataSettings.defaults())}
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
    if base is None:
        return settings
    return overlaid(_read_settings(str(base), path.parent, (*derived, path.resolve())), settings)


def _anchor(value: Any, folder: Path) -> Any:
    """Make the paths that are relative to the recipe's file absolute."""
    if isinstance(value, dict):
        return {key: _anchor(inner, folder) for key, inner in value.items()}
    if isinstance(value, list):
        return [_anchor(inner, folder) for inner in value]
    return str((folder / value).resolve()) if isinstance(value, str) and value.startswith(("./", "../")) else value

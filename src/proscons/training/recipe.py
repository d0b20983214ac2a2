"""A recipe: every setting of a training run, as one checked value."""

from collections.abc import Mapping
from typing import Any, Literal, Self

from msgspec.structs import asdict, replace

from proscons.errors import InputError
from proscons.models.cascade import STAGES
from proscons.training.settings.data import DataSettings
from proscons.training.settings.encoders import ENCODER_DEFAULTS, ENCODERS, ContextSettings, EncoderSettings
from proscons.training.settings.run import AdaptingSettings, RunSettings
from proscons.training.settings.values import Count, Settings, checked, refuse_unknown

_GROUPS: dict[str, type[Settings]] = {"run": RunSettings, "adapting": AdaptingSettings, "data": DataSettings}
_OWN_KEYS = ("name", "task", "start", "trust_remote_code", "seed")


class Recipe(Settings, frozen=True):
    """Files and users name each setting by its key alone. Code finds it in its group: `recipe.run.epochs`."""

    name: str = ""
    # "joint" takes the labels as they are. "hierarchical" is a relevance model followed by a polarity model.
    task: Literal["joint", "relevance", "polarity", "hierarchical"] = "joint"
    # The two models of a hierarchical task. Without them, this recipe makes both.
    stages: tuple["Recipe", ...] = ()
    # A model folder, or "bundled", to train on from. It decides the encoder and its shape.
    start: str | None = None
    trust_remote_code: bool = False
    seed: Count = 1
    encoder: EncoderSettings = ContextSettings()
    run: RunSettings = RunSettings()
    adapting: AdaptingSettings = AdaptingSettings()
    data: DataSettings = DataSettings()

    @classmethod
    def of(cls, settings: Mapping[str, Any]) -> Self:
        """From flat settings. Keys of other encoders are passed over, since older manifests list every key."""
        try:
            refuse_unknown(settings, _DEFAULTS)
            groups = {**_GROUPS, "encoder": encoder_of(settings)}
            parts = {name: checked(group, _among(settings, group.defaults())) for name, group in groups.items()}
            return replace(checked(cls, _among(settings, _OWN_KEYS)), **parts)
        except InputError as error:
            raise error.at(f"recipe {settings.get('name', '')}") from None

    @property
    def settings(self) -> dict[str, Any]:
        """Flat, as `of` takes them, and without the stages."""
        flat = _among(asdict(self), _OWN_KEYS) | {"encoder": self.encoder.name}
        for group in (self.encoder, self.run, self.adapting, self.data):
            flat |= asdict(group)
        return flat

    @property
    def changed(self) -> dict[str, Any]:
        """The settings that are not at their defaults."""
        return {key: value for key, value in self.settings.items() if value != _DEFAULTS[key]}

    def changing(self, **changes: Any) -> Self:
        """A copy with other values for some flat keys."""
        return replace(self.of(self.settings | changes), stages=self.stages)

    @property
    def parts(self) -> tuple["Recipe", ...]:
        """What is trained: the two stages of a hierarchical task, or else this recipe."""
        if self.task != "hierarchical":
            return (self,)
        stages = zip(self.stages or (self, self), STAGES, strict=True)
        return tuple(replace(stage, task=task, seed=self.seed) for stage, task in stages)

    @property
    def names_its_data(self) -> bool:
        return bool(self.data.train or self.data.teaching)


def encoder_of(settings: Mapping[str, Any]) -> type[EncoderSettings]:
    name = settings.get("encoder", ContextSettings.name)
    if not isinstance(name, str) or name not in ENCODERS:
        raise InputError(f"encoder must be one of {', '.join(ENCODERS)}, not {name!r}")
    return ENCODERS[name]


def _among(settings: Mapping[str, Any], keys: Mapping[str, Any] | tuple[str, ...]) -> dict[str, Any]:
    return {key: value for key, value in settings.items() if key in keys}


# Every key of a recipe.
_DEFAULTS = ENCODER_DEFAULTS | Recipe().settings

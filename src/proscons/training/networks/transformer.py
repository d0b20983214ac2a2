"""Hugging Face encoders: fine-tuned as teachers, or run as they are."""

from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
import torch
from transformers import AutoConfig, AutoModelForSequenceClassification, AutoTokenizer
from transformers.utils import logging as transformers_logging

from proscons.arrays import softmax
from proscons.errors import InputError
from proscons.models.batches import Encoded
from proscons.models.classifier import Floats
from proscons.models.hub_labels import map_labels
from proscons.text.tokens import untokenize
from proscons.training.networks.network import Network, best_device, has_bfloat16
from proscons.training.settings.encoders import TransformerSettings

_LOAD_ERRORS = (OSError, ValueError, RuntimeError, ImportError)


def _most_tokens(model: torch.nn.Module) -> int | None:
    """How many positions the model has. A tokenizer often does not know."""
    positions = getattr(model.config, "max_position_embeddings", None)
    if not isinstance(positions, int) or positions < 1:
        return None
    # RoBERTa and its kin number their positions from after the padding's.
    tables = (module for name, module in model.named_modules() if name.endswith("position_embeddings"))
    padding = getattr(next(tables, None), "padding_idx", None)
    return positions if padding is None else positions - int(padding) - 1


class Transformer(Network):
    kind = "transformer"

    def __init__(self, name: str, labels: tuple[str, ...] | None, max_length: int, trust_remote_code: bool) -> None:
        """With labels, a head for them is added. Without, the model must have its own."""
        transformers_logging.set_verbosity_error()
        transformers_logging.disable_progress_bar()
        options: dict[str, Any] = {"trust_remote_code": trust_remote_code}
        try:
            config = AutoConfig.from_pretrained(name, **options)
            if labels is not None:
                config.id2label = dict(enumerate(labels))
                config.label2id = {label: index for index, label in enumerate(labels)}
                # Dropout inside attention rules out the fused kernel.
                config.attention_probs_dropout_prob = 0.0
            tokenizer = AutoTokenizer.from_pretrained(name, **options)
            model, loading = AutoModelForSequenceClassification.from_pretrained(
                name,
                config=config,
                dtype=torch.float32,
                output_loading_info=True,
                ignore_mismatched_sizes=labels is not None,
                **options,
            )
        except _LOAD_ERRORS as error:
            if "trust_remote_code" in str(error):
                raise InputError(f"{name}: it runs code of its own", "pass {trust_remote_code} to allow that") from None
            reason = str(error).strip().splitlines()[0]
            raise InputError(f"{name}: cannot load it ({reason}); check the name and the network") from None
        if labels is None and loading["missing_keys"]:
            raise InputError(f"{name}: it has no trained classification head; name a sentiment classifier")
        super().__init__(labels or tuple(config.id2label[index] for index in range(config.num_labels)))
        self.device = best_device()
        self.tokenizer = tokenizer
        self.model = model.to(self.device)
        self.max_length = min(max_length, tokenizer.model_max_length, _most_tokens(model) or max_length)

    @classmethod
    def for_training(
        cls, name: str, labels: tuple[str, ...], settings: TransformerSettings, trust_remote_code: bool
    ) -> "Transformer":
        network = cls(name, labels, settings.max_length, trust_remote_code)
        if settings.frozen_layers:
            stacks = [module for module in network.model.modules() if isinstance(module, torch.nn.ModuleList)]
            max(stacks, key=len)[: settings.frozen_layers].requires_grad_(False)
            # Gradients would still flow through the frozen layers to anything trainable below them.
            for key, parameter in network.model.named_parameters():
                if "embedding" in key:
                    parameter.requires_grad_(False)
        return network

    def encode(self, texts: Sequence[str]) -> Encoded:
        plain = [untokenize(text) for text in texts]
        ids = self.tokenizer(plain, truncation=True, max_length=self.max_length)["input_ids"] if plain else []
        lengths = np.fromiter(map(len, ids), np.int64, len(ids))
        return Encoded.of(np.fromiter(chain.from_iterable(ids), np.int64), lengths, self.max_length)

    def forward(self, ids: torch.Tensor, lengths: torch.Tensor) -> torch.Tensor:
        inside = torch.arange(ids.shape[1]) < lengths[:, None]
        ids = ids.masked_fill(~inside, self.tokenizer.pad_token_id or 0)
        with torch.autocast(self.device.type, torch.bfloat16, enabled=self.training and has_bfloat16(self.device)):
            output = self.model(input_ids=ids.to(self.device), attention_mask=inside.long().to(self.device))
        logits: torch.Tensor = output.logits.float()
        return logits

    def save(self, folder: Path) -> None:
        self.model.save_pretrained(folder)
        self.tokenizer.save_pretrained(folder)


class TransformerClassifier:
    """A hub model or a fine-tuned folder, with its labels mapped to ours where they say how."""

    def __init__(self, name: str, temperature: float = 1.0, trust_remote_code: bool = False, fast: bool = False):
        """`fast` computes in bfloat16 where it can, which makes the third decimal depend on the batch."""
        self._network = Transformer(name, None, 256, trust_remote_code)
        if fast and has_bfloat16(self._network.device):
            self._network.bfloat16()
        self._temperature = np.float32(temperature)
        self.labels, self._mapping = map_labels(self._network.labels)

    def predict_proba(self, sentences: Sequence[str]) -> Floats:
        return softmax(self._network.logits(self._network.encode(sentences)) / self._temperature) @ self._mapping

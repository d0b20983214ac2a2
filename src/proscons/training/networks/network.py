"""What the training loop needs of a network, and running one over many sentences."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

import numpy as np
import torch

from proscons.models.batches import Encoded
from proscons.models.classifier import Floats, Integers

# A processor is quickest on what fits in its cache, and an accelerator on as much as it can get.
_BATCH_TOKENS, _ACCELERATOR_BATCH_TOKENS = 2048, 32768


class Network(torch.nn.Module, ABC):
    """`forward(ids, lengths)` gives the logits of a padded batch."""

    # The manifest's name for what `save` writes.
    kind: str

    def __init__(self, labels: tuple[str, ...]) -> None:
        super().__init__()
        self.labels = labels
        self.device = torch.device("cpu")

    @abstractmethod
    def encode(self, texts: Sequence[str]) -> Encoded: ...

    @abstractmethod
    def save(self, folder: Path) -> None: ...

    def penalty(self) -> torch.Tensor | float:
        """What regularisation adds to the loss."""
        return 0.0

    def constrain(self) -> None:
        """Bring the weights back within their limits, after a step."""

    def kernels(self) -> AbstractContextManager[object]:
        """Chooses torch's kernels while the network trains."""
        return nullcontext()

    def seed(self, seed: int) -> None:
        """`torch.manual_seed` would look for every kind of device, which is slow beside a small network's step."""
        torch.default_generator.manual_seed(seed)
        if self.device.type != "cpu":
            torch.get_device_module(self.device).manual_seed(seed)

    def run(self, encoded: Encoded, chosen: Integers) -> torch.Tensor:
        ids, lengths = encoded.padded(chosen)
        logits: torch.Tensor = self(torch.from_numpy(ids).long(), torch.from_numpy(lengths))
        return logits

    def logits(self, encoded: Encoded) -> Floats:
        self.eval()
        logits = np.empty((len(encoded.lengths), len(self.labels)), np.float32)
        with torch.inference_mode():
            for chosen in encoded.by_length(_BATCH_TOKENS if self.device.type == "cpu" else _ACCELERATOR_BATCH_TOKENS):
                logits[chosen] = self.run(encoded, chosen).cpu().numpy()
        return logits


def best_device() -> torch.device:
    return torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")


def has_bfloat16(device: torch.device) -> bool:
    """Whether the hardware computes in bfloat16, which then about triples a transformer's speed."""
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    # Older releases of torch cannot tell, and stay with float32.
    capabilities = torch.cpu.get_capabilities() if hasattr(torch.cpu, "get_capabilities") else {}
    return device.type == "cpu" and bool(capabilities.get("avx512_bf16"))

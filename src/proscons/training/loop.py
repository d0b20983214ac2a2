"""The one training loop. Soft targets make it distillation."""

import hashlib
import logging
import time
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import torch

from proscons.formats.streams import atomic_output
from proscons.training.courses import Course
from proscons.training.networks.network import Network
from proscons.training.optimizers import Optimizer
from proscons.training.recipe import Recipe

logger = logging.getLogger(__name__)

_CHECKPOINT_SECONDS = 240
_WARM_UP = 0.06


@dataclass
class History:
    """Where a run stands."""

    # For each finished epoch: its training loss and accuracy, dev loss, dev score, and the score of each dev set.
    epochs: list[dict[str, Any]] = field(default_factory=list)
    # Within the unfinished epoch.
    steps: int = 0
    summed_loss: float = 0.0
    summed_accuracy: float = 0.0
    interrupted: bool = False
    keeps_last: bool = False

    @property
    def best_epoch(self) -> int:
        """The epoch that is kept, counted from 1; the first of equals."""
        if self.keeps_last:
            return len(self.epochs)
        return 1 + int(np.argmax([epoch["dev_score"] for epoch in self.epochs]))

    def is_done(self, recipe: Recipe) -> bool:
        done, patience = len(self.epochs), recipe.run.patience
        return done >= recipe.run.epochs or bool(done and patience and done - self.best_epoch >= patience)

    def plateaus(self, patience: int) -> int:
        """How often so many epochs in a row have brought no new lowest dev loss."""
        lowest, waited, count = np.inf, 0, 0
        for epoch in self.epochs:
            waited = 0 if epoch["dev_loss"] < lowest else waited + 1
            lowest = min(lowest, epoch["dev_loss"])
            count += waited > 0 and waited % patience == 0
        return count


def fit(
    network: Network,
    recipe: Recipe,
    course: Course,
    checkpoint: Path | None = None,
    watch: Callable[[History], None] | None = None,
) -> History:
    """Train, and leave the network at its best epoch by the dev sets' mean score, also when interrupted.

    The same call resumes from `checkpoint`, with the result that an unbroken run would have had. `watch` is called
    after each epoch, in place of the line in the log.
    """
    run = _Run(network, recipe, course, checkpoint)
    try:
        while not run.history.is_done(recipe):
            with network.kernels():
                run.train_epoch()
            run.finish_epoch()
            (watch or run.log_epoch)(run.history)
    except KeyboardInterrupt:
        if not run.history.epochs:
            raise
        run.history.interrupted = True
    network.load_state_dict(run.best, strict=False)
    network.eval()
    return run.history


class _Run:
    def __init__(self, network: Network, recipe: Recipe, course: Course, checkpoint: Path | None) -> None:
        self.network, self.recipe, self.course, self.checkpoint = network, recipe, course, checkpoint
        self.optimizer = Optimizer(network, recipe.run)
        self.history = History(keeps_last=recipe.run.keep_epoch == "last")
        self.best: dict[str, torch.Tensor] = {}
        self.saved_at = time.monotonic()
        settings = repr(recipe.changing(notes="").changed).encode()
        self.identity = hashlib.sha256(settings + course.identity).hexdigest()
        if checkpoint is not None and checkpoint.exists():
            self._resume(checkpoint)

    def train_epoch(self) -> None:
        history, recipe = self.history, self.recipe
        epoch = len(history.epochs)
        batches = self.course.steps(np.random.default_rng([recipe.seed, epoch]))
        self.network.train()
        for step in batches[history.steps :]:
            # Seeding each step makes dropout the same after a resume.
            self.network.seed(hash((recipe.seed, epoch, history.steps)) % 2**32)
            loss, accuracy = step()
            (loss + self.network.penalty()).backward()
            self.optimizer.step(self._rate_factor((epoch + (history.steps + 0.5) / len(batches)) / recipe.run.epochs))
            self.network.constrain()
            history.steps += 1
            history.summed_accuracy += accuracy
            history.summed_loss += loss.item()
            if self.checkpoint is not None and time.monotonic() - self.saved_at > _CHECKPOINT_SECONDS:
                logger.info("epoch %d: step %d of %d", epoch + 1, history.steps, len(batches))
                self._save(self.checkpoint)

    def _rate_factor(self, progress: float) -> float:
        if self.recipe.run.schedule == "linear":
            return min(progress / _WARM_UP, (1 - progress) / (1 - _WARM_UP))
        if self.recipe.run.schedule == "plateau":
            return self.recipe.run.plateau_factor ** self.history.plateaus(self.recipe.run.plateau_patience)
        return 1.0

    def finish_epoch(self) -> None:
        history = self.history
        results = self.course.dev_results()
        scores, losses = {name: result.score for name, result in results.items()}, [r.loss for r in results.values()]
        score, steps = float(np.mean(list(scores.values()))), max(history.steps, 1)
        trained = {"loss": history.summed_loss / steps, "accuracy": history.summed_accuracy / steps}
        if history.keeps_last or all(score > epoch["dev_score"] for epoch in history.epochs):
            self.best = {name: value.clone() for name, value in self._trained_weights().items()}
        history.epochs.append(trained | {"dev_loss": float(np.mean(losses)), "dev_score": score, "dev": scores})
        history.steps, history.summed_loss, history.summed_accuracy = 0, 0.0, 0.0

    def log_epoch(self, history: History) -> None:
        loss, score, scores = (history.epochs[-1][key] for key in ("loss", "dev_score", "dev"))
        each = f" ({' '.join(f'{100 * value:.1f}' for value in scores.values())})" if len(scores) > 1 else ""
        logger.info(
            "epoch %d: loss %.3f, dev %s %.1f%s", len(history.epochs), loss, self.recipe.run.metric, 100 * score, each
        )

    def _trained_weights(self) -> dict[str, torch.Tensor]:
        return {name: value.detach() for name, value in self.network.named_parameters() if value.requires_grad}

    def _save(self, checkpoint: Path) -> None:
        state = {
            "identity": self.identity,
            "history": asdict(self.history),
            "weights": self._trained_weights(),
            "best": self.best,
            "optimizer": self.optimizer.state_dict(),
        }
        with atomic_output(checkpoint) as partial:
            torch.save(state, partial)
        self.saved_at = time.monotonic()

    def _resume(self, checkpoint: Path) -> None:
        state = torch.load(checkpoint, map_location="cpu", weights_only=True)
        if state["identity"] != self.identity:
            logger.info("%s is from other data or settings: starting afresh", checkpoint)
            return
        self.history, self.best = History(**state["history"]), state["best"]
        self.network.load_state_dict(state["weights"], strict=False)
        self.optimizer.load_state_dict(state["optimizer"])
        logger.info("resuming in epoch %d", len(self.history.epochs) + 1)

"""Optimisers that update only the rows of the vector table that a batch touched."""

from typing import Any

import torch
from torch import Tensor, nn

from proscons.training.settings.run import RunSettings


def _optimizer(
    settings: RunSettings, parameters: list[Tensor], rate: float, weight_decay: float
) -> torch.optim.Optimizer:
    if settings.optimizer == "adadelta":
        return torch.optim.Adadelta(parameters, rate, settings.rho, weight_decay=weight_decay)
    if settings.optimizer == "sgd":
        return torch.optim.SGD(parameters, rate, weight_decay=weight_decay)
    return torch.optim.AdamW(parameters, rate, weight_decay=weight_decay, fused=True)


class _RowOptimizer:
    """Runs an ordinary optimiser on a copy of the touched rows, and of those rows of its state."""

    def __init__(self, table: Tensor, settings: RunSettings) -> None:
        self._table = table
        self._rows = nn.Parameter(table.detach()[:1].clone())
        self.inner = _optimizer(settings, [self._rows], settings.vector_learning_rate or settings.learning_rate, 0.0)
        # One empty step makes the optimiser show what state it keeps.
        self._rows.grad = torch.zeros_like(self._rows)
        self.inner.step()
        state = self.inner.state[self._rows]
        self.state = {key: torch.zeros_like(table) if value.dim() else value for key, value in state.items()}
        self._rho = settings.rho
        if settings.optimizer == "adadelta":
            self.state["last_step"] = torch.zeros(len(table), 1)

    @torch.no_grad()
    def step(self) -> None:
        if self._table.grad is None:
            return
        sparse = self._table.grad.coalesce()
        touched, gradient = sparse.indices()[0], sparse.values()
        self._rows.data = self._table.index_select(0, touched)
        self._rows.grad = gradient
        state = {key: full.index_select(0, touched) if full.dim() else full for key, full in self.state.items()}
        if "last_step" in state:
            # Without a gradient, AdaDelta only decays its averages. Catching up makes this equal to a dense update.
            decay = self._rho ** (state["step"] - state["last_step"])
            state["square_avg"] *= decay
            state["acc_delta"] *= decay
            state["last_step"].fill_(state["step"] + 1)
        self.inner.state[self._rows] = state
        self.inner.step()
        self._table.index_copy_(0, touched, self._rows)
        for key, full in self.state.items():
            if full.dim():
                full.index_copy_(0, touched, state[key])


class Optimizer:
    def __init__(self, network: nn.Module, settings: RunSettings) -> None:
        self._network, self._max_gradient_norm = network, settings.max_gradient_norm
        tables = [module.weight for module in network.modules() if isinstance(module, nn.Embedding) and module.sparse]
        trained = [parameter for parameter in network.parameters() if parameter.requires_grad]
        self._parameters: list[Tensor] = [p for p in trained if not any(p is table for table in tables)]
        self._dense = _optimizer(settings, self._parameters, settings.learning_rate, settings.weight_decay)
        self._sparse = [_RowOptimizer(table, settings) for table in tables if table.requires_grad]
        optimizers = [self._dense, *(rows.inner for rows in self._sparse)]
        self._rates = [optimizer.param_groups[0]["lr"] for optimizer in optimizers]

    def step(self, rate_factor: float) -> None:
        for optimizer, rate in zip([self._dense, *(rows.inner for rows in self._sparse)], self._rates, strict=True):
            optimizer.param_groups[0]["lr"] = rate * rate_factor
        if self._max_gradient_norm is not None:
            nn.utils.clip_grad_norm_(self._parameters, self._max_gradient_norm)
        self._dense.step()
        for rows in self._sparse:
            rows.step()
        self._network.zero_grad()

    def state_dict(self) -> dict[str, Any]:
        return {"dense": self._dense.state_dict(), "sparse": [rows.state for rows in self._sparse]}

    def load_state_dict(self, state: dict[str, Any]) -> None:
        self._dense.load_state_dict(state["dense"])
        for rows, saved in zip(self._sparse, state["sparse"], strict=True):
            rows.state = saved

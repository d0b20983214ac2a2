"""Haaf's LSTM: one direction, and the mean of its states over the sentence (Haaf 2017, §2.2.2)."""

from typing import Any

import torch
from torch import Tensor, nn

from proscons.training.networks.encoders import Encoder, token_mask
from proscons.training.settings.encoders import LstmSettings

_GATES = 4


class RecurrentEncoder(Encoder):
    def __init__(self, settings: LstmSettings) -> None:
        super().__init__()
        self.size = settings.recurrent_size or settings.vector_size
        self.lstm = nn.LSTM(settings.vector_size, self.size)
        # As in the tutorial that she follows: each gate's weights orthogonal, and no bias to begin with.
        for parameter in self.lstm.parameters():
            for gate in parameter.detach().chunk(_GATES):
                (nn.init.orthogonal_ if gate.dim() == 2 else nn.init.zeros_)(gate)
        # From the cell to the input, output and forget gates.
        self.peepholes = nn.Parameter(torch.zeros(3, self.size)) if settings.peepholes else None

    def forward(self, vectors: Tensor, lengths: Tensor) -> Tensor:
        steps = vectors.transpose(0, 1)
        states = self.lstm(steps)[0] if self.peepholes is None else self._with_peepholes(steps, self.peepholes)
        mean: Tensor = (states.transpose(0, 1) * token_mask(vectors, lengths)).sum(dim=1) / lengths[:, None]
        return mean

    def _with_peepholes(self, steps: Tensor, peepholes: Tensor) -> Tensor:
        inputs, recurrent, input_bias, recurrent_bias = self.lstm.parameters()
        if torch.onnx.is_in_onnx_export():
            biases = torch.cat([_in_onnx_order(input_bias), _in_onnx_order(recurrent_bias)], dim=1)
            weights = (_in_onnx_order(inputs), _in_onnx_order(recurrent), biases, peepholes.view(1, -1))
            exported: Tensor = _OnnxLstm.apply(steps, *weights, self.size)  # type: ignore[no-untyped-call]
            return exported.squeeze(1)
        to_input, to_output, to_forget = peepholes
        state = cell = steps.new_zeros(steps.shape[1], self.size)
        states, transposed = [], recurrent.T
        for projected in nn.functional.linear(steps, inputs, input_bias + recurrent_bias):
            entering, forgetting, new, leaving = projected.addmm(state, transposed).chunk(_GATES, dim=1)
            kept = forgetting.addcmul(to_forget, cell).sigmoid() * cell
            cell = kept.addcmul(entering.addcmul(to_input, cell).sigmoid(), new.tanh())
            state = leaving.addcmul(to_output, cell).sigmoid() * cell.tanh()
            states.append(state)
        return torch.stack(states)


def _in_onnx_order(weights: Tensor) -> Tensor:
    entering, forgetting, new, leaving = weights.chunk(_GATES)
    return torch.cat([entering, leaving, forgetting, new])[None]


class _OnnxLstm(torch.autograd.Function):
    """ONNX's LSTM has peepholes and torch's has none. A traced loop would fit sentences of one length only."""

    @staticmethod
    def forward(context: Any, steps: Tensor, *weights: Any) -> Tensor:
        """The tracer needs only the shape."""
        return steps.new_zeros(steps.shape[0], 1, steps.shape[1], weights[-1])

    @staticmethod
    def symbolic(graph: Any, steps: Any, inputs: Any, recurrent: Any, biases: Any, peepholes: Any, size: int) -> Any:
        unused = graph.op("prim::Constant")
        unused.setType(torch.OptionalType.ofTensor())
        return graph.op("LSTM", steps, inputs, recurrent, biases, unused, unused, unused, peepholes, hidden_size_i=size)

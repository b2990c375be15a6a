"""The gradient step that all networks here are trained by."""

import torch
from torch import Tensor


class Descent:
    """Takes `total` steps. The learning rate rises over the share `warm_up` of them, and falls
    linearly to 0 over the rest. Gradients are clipped to the norm 1."""

    def __init__(self, optimizer: torch.optim.Optimizer, total: int, warm_up: float) -> None:
        self.optimizer = optimizer
        self.weights = [weights for group in optimizer.param_groups for weights in group["params"]]
        self.schedule = torch.optim.lr_scheduler.LambdaLR(
            optimizer, lambda step: min((step + 1) / (warm_up * total), 1 - step / total)
        )

    def step(self, loss: Tensor) -> None:
        self.optimizer.zero_grad()
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(self.weights, 1.0)
        self.optimizer.step()
        self.schedule.step()

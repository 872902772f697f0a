"""Turning a teacher's vectors onto its student's axes, which changes no cosine between them."""

import torch
from torch import nn

_DECAY = 0.98  # the student moves, so old batches count less
# In batches. A fit takes as long as several updates on a GPU, and a student soon settles on its axes.
_FIT_EVERY, _SETTLED_AFTER, _THEN_EVERY = 4, 100, 32


class Alignment(nn.Module):
    """Two adapters that were trained apart have unrelated axes, even where they judge every pair alike.

    A student that copied the values as they are would first have to forget what it knows.
    """

    products: torch.Tensor
    rotation: torch.Tensor
    batches: torch.Tensor

    def __init__(self, size: int) -> None:
        super().__init__()
        # Buffers are in the checkpoints, so a resumed run goes the same way.
        self.register_buffer("products", torch.zeros(size, size))
        self.register_buffer("rotation", torch.eye(size))
        self.register_buffer("batches", torch.tensor(0))

    @torch.no_grad()
    def forward(self, wanted: torch.Tensor, given: torch.Tensor) -> torch.Tensor:
        """`wanted`, rotated as near to `given` as this and the earlier batches allow."""
        self.products.mul_(_DECAY).add_(wanted.T @ given)
        seen = int(self.batches)
        if seen % (_FIT_EVERY if seen < _SETTLED_AFTER else _THEN_EVERY) == 0:
            left, _, right = torch.linalg.svd(self.products.cpu())
            self.rotation.copy_(left @ right)
        self.batches += 1
        return wanted @ self.rotation

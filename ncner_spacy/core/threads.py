"""How many threads a model may use in this process."""

import os

from .pytorch import has_pytorch

_limits: list[int] = []


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def thread_count() -> int:
    """PyTorch's number. Without PyTorch, that of `OMP_NUM_THREADS`, or else one for each core."""
    if has_pytorch():
        import torch

        return torch.get_num_threads()
    if _limits:
        return _limits[0]
    wanted = os.environ.get("OMP_NUM_THREADS", "")
    return (wanted.isdecimal() and int(wanted)) or cores()


def set_thread_count(count: int) -> None:
    _limits[:] = [count]
    if has_pytorch():
        import torch

        torch.set_num_threads(count)

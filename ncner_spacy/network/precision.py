"""Choose between bfloat16 and full precision."""

from functools import cache
from typing import Literal

import torch

Precision = Literal["auto", "bf16", "fp32"]


@cache
def has_bf16(device_type: str) -> bool:
    """Whether the hardware computes in bfloat16. Where it is emulated, fp32 is faster."""
    if device_type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    probes = ("_is_avx512_bf16_supported", "_is_amx_tile_supported")
    return device_type == "cpu" and any(getattr(torch.cpu, probe, bool)() for probe in probes)


def use_bf16(precision: Precision, device: torch.device) -> bool:
    """Whether the setting `precision` means bfloat16 on this device."""
    return precision == "bf16" or (precision == "auto" and has_bf16(device.type))


def autocast(device: torch.device, bf16: bool) -> torch.autocast:
    """A context in which `device` computes in bfloat16, if `bf16` is set."""
    return torch.autocast("cuda" if device.type == "cuda" else "cpu", torch.bfloat16, enabled=bf16)

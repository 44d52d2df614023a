"""Turn a match's features into a score, with weights from `scripts/correction/fit.py`."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy
from numpy import ndarray

from .text_evidence import Features

WEIGHTS = Path(__file__).with_name("weights.json")


@dataclass(frozen=True)
class Scales:
    """A logistic regression with one hidden layer beside it."""

    features: list[str]
    #: (2, features): the range that was seen in fitting, which is mapped to -1 and 1.
    ranges: ndarray
    direct: ndarray  #: (features + 1,), with the bias last
    hidden: ndarray  #: (features + 1, units)
    output: ndarray  #: (units,)

    def __call__(self, features: Features) -> ndarray:
        """The score of each match, from 0 to 1."""
        inputs = scaled(features, self.features, self.ranges)
        log_odds = inputs @ self.direct + numpy.tanh(inputs @ self.hidden) @ self.output
        return 1 / (1 + numpy.exp(-log_odds.clip(-30, 30)))


def scaled(features: Features, names: list[str], ranges: ndarray) -> ndarray:
    """(matches, features + 1), within -1 and 1, with a last column of ones."""
    low, high = ranges
    columns = numpy.stack([features[name] for name in names], 1)
    inputs = (2 * (columns - low) / (high - low) - 1).clip(-1, 1)
    return numpy.pad(inputs, ((0, 0), (0, 1)), constant_values=1)


@cache
def fitted_scales(name: str, path: Path = WEIGHTS) -> Scales:
    """`text` weighs what needs no tagger, and `tagger` weighs everything."""
    stored: dict[str, Any] = json.loads(path.read_text("utf-8"))[name]
    features = stored.pop("features")
    return Scales(features, **{part: numpy.array(values) for part, values in stored.items()})

"""What the component asks of its encoder, whichever layer fills the slot."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from spacy.tokens import Doc
from spacy.vocab import Vocab
from thinc.api import Model
from torch import Tensor

from ...network.batching import Group
from ...network.passages import Units
from ...network.span_network import SpanBatch


@dataclass(frozen=True)
class Request:
    """The model's input. It returns a SpanScores for each batch, and backpropagates a loss."""

    groups: Sequence[Group]
    batches: Sequence[SpanBatch]
    vocab: Vocab
    #: The Docs that the encoder reads. Empty where units are characters.
    hosts: Sequence[Doc]
    bf16: bool

    @property
    def chars(self) -> bool:
        """Whether the units are characters, and not tokens."""
        return not self.hosts and all(isinstance(g.passages[0].units, str) for g in self.groups)


class Encoded(NamedTuple):
    """What a route returns for a request."""

    #: For each batch of the request, (batch, units, width).
    vectors: list[Tensor]
    #: Called after the backward pass. PyTorch needs no help where it holds the whole graph.
    send_gradient: Callable[[], None] = lambda: None


class Start(NamedTuple):
    """What a new span network takes from its encoder."""

    width: int
    #: Unit codes and their embeddings, for the context module's table to start from.
    seed: tuple[Tensor, Tensor] | None


class Route(Protocol):
    """A way to run an encoder layer. `routes.route_for` chooses one."""

    def initialize(self, units: Units, *, vocab: Vocab, others: Sequence[Model]) -> Start:
        """Make the layer's weights, for the distinct `units` of the training data.

        `others` are the pipeline's models, among which a listener has its encoder.
        """
        ...

    def encode(self, request: Request, *, is_train: bool) -> Encoded:
        """A vector for each unit of the request."""
        ...

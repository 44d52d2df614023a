"""Choose how to run whatever `tok2vec` layer fills the encoder slot.

| The layer | Units | Route |
|---|---|---|
| `ncner.CharEncoder.v1` | characters | `CharRoute` |
| `ncner.OnnxEncoder.v1` | characters | `OnnxRoute` |
| a plain BERT | characters | `BertRoute` |
| any | any | `DocRoute` |
"""

from thinc.api import Model

from .bert_route import BertRoute, plain_bert
from .char_layer import CharRoute, CharShim
from .doc_route import DocRoute
from .onnx_layer import OnnxRoute, OnnxShim
from .protocol import Route


def route_for(layer: Model, *, chars: bool, longest: int = 0) -> Route:
    """The fastest route for `layer`, on passages of up to `longest` characters, or of tokens."""
    shim = layer.shims[0] if layer.shims else None
    if isinstance(shim, OnnxShim):
        return OnnxRoute(shim, chars=chars)
    if isinstance(shim, CharShim):
        return CharRoute(layer, chars=chars)
    if chars and (bert := plain_bert(layer, longest)) is not None:
        return BertRoute(layer, bert)
    return DocRoute(layer)

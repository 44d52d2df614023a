"""Export a BERT pipeline with its encoder in int8, for ONNX Runtime."""

import tempfile
import warnings
from pathlib import Path
from typing import Any

import torch
from spacy.language import Language
from torch import Tensor, nn

from ..core.errors import InputError
from ..core.folding import fold
from ..files.atomic import new_folder
from ..files.overwrite_guard import check_new_folder
from ..models.loading import load_pipeline
from ..pipeline.component import find_component
from ..pipeline.encoders.bert_route import plain_bert
from ..pipeline.encoders.onnx_layer import import_runtime
from ..pipeline.shim import shim_of


def export_int8(pipeline: str | Path, output: str | Path) -> Language:
    """Turn a pipeline's BERT into an int8 ONNX model, which is faster on a CPU.

    pipeline: The name or folder of a pipeline whose `ncner` component has its own BERT.
    output: A new or empty folder, which gets an ordinary spaCy pipeline.
    Returns that pipeline.
    """
    import_runtime()
    output = Path(output)
    check_new_folder(output)
    nlp = load_pipeline(pipeline)
    name, old = find_component(nlp, str(pipeline))
    bert = plain_bert(old.model.get_ref("tok2vec"), old.settings.window)
    if bert is None or old.settings.unit != "char":
        raise InputError(
            'only an ncner component with its own BERT and unit = "char" can be exported. '
            "A small encoder is fast as it is.",
            pipeline,
        )
    config = nlp.config.interpolate()["components"][name]
    del config["factory"]
    config["model"]["tok2vec"] = {"@architectures": "ncner.OnnxEncoder.v1"}
    config["precision"] = "fp32"
    new: Any = nlp.replace_pipe(name, "ncner", config=config)
    new.from_bytes(old.to_bytes(exclude=["vocab", "model"]), exclude=["vocab", "model"])
    shim_of(new.model).from_bytes(shim_of(old.model).to_bytes())
    _fill(new.model.get_ref("tok2vec").shims[0], bert.transformer, bert.tokenizer)
    nlp.meta.pop("performance", None)
    with new_folder(output) as folder:
        nlp.to_disk(folder)
    return nlp


def _fill(shim: Any, bert: Any, tokenizer: Any) -> None:
    special = {name: getattr(tokenizer, f"{name}_token_id") for name in ("cls", "sep", "unk")}
    shim.cfg = {**special, "width": bert.config.hidden_size}
    # Folded text has only printable characters. Those past these planes are unknown to any BERT.
    chars = sorted({fold(chr(point)) for point in range(0x30000) if chr(point).isprintable()})
    pieces = tokenizer(chars, add_special_tokens=False)["input_ids"]
    pairs = zip(chars, pieces, strict=True)
    shim.pieces = {ord(char): ids[0] for char, ids in pairs if ids and ids[0] != special["unk"]}
    shim.graph = _quantized_graph(bert)


class _OneSequence(nn.Module):
    """The encoder on one sequence with no padding, which needs no mask."""

    def __init__(self, bert: Any) -> None:
        super().__init__()
        self.bert = bert

    def forward(self, ids: Tensor) -> Tensor:
        positions = torch.ones_like(ids).cumsum(1) - 1
        vectors = self.bert.embeddings(
            input_ids=ids, token_type_ids=torch.zeros_like(ids), position_ids=positions
        )
        vectors = getattr(self.bert, "embeddings_project", nn.Identity())(vectors)
        return self.bert.encoder(vectors).last_hidden_state


def _quantized_graph(bert: Any) -> bytes:
    from onnxruntime.quantization import QuantType, quantize_dynamic

    bert.set_attn_implementation("eager")
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
        plain, small = Path(folder, "fp32.onnx"), Path(folder, "int8.onnx")
        torch.onnx.export(
            _OneSequence(bert).cpu().eval(),
            (torch.ones(1, 8, dtype=torch.long),),
            plain,
            input_names=["ids"],
            dynamic_axes={"ids": {1: "units"}},
            opset_version=20,
            dynamo=False,
        )
        # The reduced range keeps a CPU without VNNI from overflowing.
        quantize_dynamic(
            plain, small, per_channel=True, reduce_range=True, weight_type=QuantType.QInt8
        )
        return small.read_bytes()

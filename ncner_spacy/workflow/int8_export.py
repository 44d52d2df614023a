"""Export a pipeline with its encoder in int8, for ONNX Runtime."""

from pathlib import Path
from typing import Any

from spacy.language import Language

from ..core.errors import InputError
from ..core.folding import fold
from ..core.pytorch import require_pytorch
from ..files.atomic import new_folder
from ..files.overwrite_guard import check_new_folder
from ..models.loading import load_pipeline
from ..pipeline.component import find_component


def export_int8(pipeline: str | Path, output: str | Path) -> Language:
    """Turn a pipeline's encoder into an int8 ONNX model, which is faster on a CPU.

    pipeline: The name or folder of a pipeline whose `ncner` component has its own BERT, or the
        small encoder.
    output: A new or empty folder, which gets an ordinary spaCy pipeline.
    Returns that pipeline.
    """
    require_pytorch("Exporting")
    output = Path(output)
    check_new_folder(output)
    nlp = load_pipeline(pipeline)
    name, old = find_component(nlp, str(pipeline))
    config = nlp.config.interpolate()["components"][name]
    del config["factory"]
    if old.fast_path.applies:
        old.fast_path.export(int8=True)
        new: Any = nlp.replace_pipe(name, "ncner", config={**config, "precision": "auto"})
        new.from_bytes(old.to_bytes(exclude=["vocab"]), exclude=["vocab"])
    else:
        bert = _own_bert(old, pipeline)
        config["model"]["tok2vec"] = {"@architectures": "ncner.OnnxEncoder.v1"}
        new = nlp.replace_pipe(name, "ncner", config={**config, "precision": "fp32"})
        new.from_bytes(old.to_bytes(exclude=["vocab", "model"]), exclude=["vocab", "model"])
        new.model.shims[0].from_bytes(old.model.shims[0].to_bytes())
        _fill(new.model.get_ref("tok2vec").shims[0], bert.transformer, bert.tokenizer)
    nlp.meta.pop("performance", None)
    with new_folder(output) as folder:
        nlp.to_disk(folder)
    return nlp


def _own_bert(component: Any, pipeline: str | Path) -> Any:
    from ..pipeline.encoders.bert_route import plain_bert

    bert = plain_bert(component.model.get_ref("tok2vec"), component.settings.window)
    if bert is None or component.settings.unit != "char":
        raise InputError(
            "only an ncner component with its own BERT or the small encoder, and with unit = "
            '"char", can be exported.',
            pipeline,
        )
    return bert


def _fill(shim: Any, bert: Any, tokenizer: Any) -> None:
    from ..network.bert_export import quantized_graph

    special = {name: getattr(tokenizer, f"{name}_token_id") for name in ("cls", "sep", "unk")}
    shim.cfg = {**special, "width": bert.config.hidden_size}
    # Folded text has only printable characters. Those past these planes are unknown to any BERT.
    chars = sorted({fold(chr(point)) for point in range(0x30000) if chr(point).isprintable()})
    pieces = tokenizer(chars, add_special_tokens=False)["input_ids"]
    pairs = zip(chars, pieces, strict=True)
    shim.pieces = {ord(char): ids[0] for char, ids in pairs if ids and ids[0] != special["unk"]}
    shim.graph = quantized_graph(bert)

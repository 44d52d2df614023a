import pytest
import spacy
import torch
from spacy.util import fix_random_seed
from thinc.api import Adam

from ncner_spacy import Entity, InputError, Record
from ncner_spacy.learning.optimizer import warm_up_and_decay
from ncner_spacy.pipeline.encoders.layer_search import transformer_nodes
from tests.small_models import (
    CHAR_ENCODER,
    CHINESE,
    ENGLISH,
    NO_AUGMENTATION,
    SPACY_CNN,
    bert_encoder,
    blank,
    component_config,
    examples_for,
    fit,
    found,
    learnt,
    marked,
    optimizer,
    trained,
)


def weights(nlp):
    return nlp.get_pipe("ncner").model.to_bytes()


def test_any_spacy_encoder_can_fill_the_slot():
    assert learnt(trained(steps=100, encoder=SPACY_CNN, augment=NO_AUGMENTATION), CHINESE)


def test_the_small_encoder_learns_in_bf16_on_any_cpu():
    nlp = trained(encoder=CHAR_ENCODER | {"lstm_width": 8}, precision="bf16")
    examples, sgd = examples_for(nlp, CHINESE), optimizer()
    losses = [nlp.update(examples, sgd=sgd)["ncner"] for _ in range(8)]
    assert losses[-1] < losses[0] / 2


def test_the_plain_span_model_has_no_name_weight():
    nlp = trained(steps=100, model={"context": False}, augment=NO_AUGMENTATION)
    assert learnt(nlp, CHINESE)
    assert {span["name_weight"] for span in nlp(CHINESE[0].text)._.ncner} == {None}


def test_english_by_tokens():
    assert learnt(trained(ENGLISH, 120, "en", encoder=SPACY_CNN, unit="token"), ENGLISH)


def test_nested_entities_are_learnt_and_come_out_in_spans():
    record = Record("他在成都大学读书", (Entity(2, 6, "ORG"), Entity(2, 4, "LOC")))
    doc = trained([record], 100, nested=True)(record.text)
    assert [span.text for span in doc.spans["ncner"]] == ["成都大学", "成都"]
    assert [ent.text for ent in doc.ents] == ["成都大学"]


def test_a_long_name_with_a_comma_is_learnt_or_reported(capsys):
    record = marked("他加入[" + "蓝山色，戒国际新能源" * 3 + " ORG]已经三年")
    assert learnt(trained([record], 100, theta=64, augment=NO_AUGMENTATION), [record])
    assert "0 of 1 gold spans are out of the finder's reach" in capsys.readouterr().err
    trained([record], max_width=25)
    assert "1 of 1 gold spans are out of the finder's reach (is longer" in capsys.readouterr().err


@pytest.mark.parametrize("extra", [Record("", ()), Record("孙磊还没有标注", None)])
def test_an_empty_or_unannotated_text_leaves_the_update_as_it_was(extra):
    def update(records):
        nlp = trained()
        fix_random_seed(1)
        nlp.update(examples_for(nlp, records), sgd=optimizer(), drop=0.1)
        return weights(nlp)

    assert update([*CHINESE[:3], extra, *CHINESE[3:]]) == update(CHINESE) != weights(trained())


def test_a_stock_optimiser_with_averages_works():
    nlp, sgd = trained(), Adam(0.01, use_averages=True)
    for _ in range(3):
        nlp.update(examples_for(nlp, CHINESE), sgd=sgd)
    latest = weights(nlp)
    with nlp.use_params(sgd.averages):
        assert weights(nlp) != latest
    assert weights(nlp) == latest


def test_a_label_met_after_initialize_is_added_and_saved(load_tiny, tmp_path):
    nlp, sgd = load_tiny(), optimizer()
    record = marked("[记者 JOB][王芳 PER]昨天到了[上海 LOC]。")
    assert not learnt(nlp, [record])
    for _ in range(40):
        nlp.update(examples_for(nlp, [record]), sgd=sgd)
    nlp.to_disk(tmp_path)
    assert learnt(nlp, [record]) and learnt(spacy.load(tmp_path), [record])


def test_the_rate_rises_and_falls():
    rates = warm_up_and_decay(1.0, warmup=0.2, steps=10)
    assert [next(rates) for _ in range(12)] == [0.5, 1, 1, *(n / 8 for n in range(7, -1, -1)), 0]


def bert_of(model):
    return transformer_nodes(model)[0].transformer


@pytest.mark.parametrize("precision", ["fp32", "bf16"])
@pytest.mark.parametrize("unit", ["char", "token"])
def test_bert_learns_at_its_own_rate_above_its_frozen_layers(tiny_bert, unit, precision):
    settings = {"unit": unit, "precision": precision, "model": {"frozen_layers": 1}}
    nlp = trained(encoder=bert_encoder(tiny_bert), **settings)
    model = nlp.get_pipe("ncner").model
    bert, network = bert_of(model), model.shims[0].module
    layers = [layer.output.dense for layer in bert.encoder.layer]
    watched = [
        part.weight for part in (bert.embeddings.word_embeddings, *layers, network.finder.edges)
    ]
    before = [weight.detach().clone() for weight in watched]
    nlp.update(examples_for(nlp, CHINESE), sgd=optimizer(encoder_rate=1e-4, weight_decay=0.0))
    moved = [(new - old).abs().max().item() for new, old in zip(watched, before, strict=True)]
    assert moved == pytest.approx([0, 0, 1e-4, 1e-2], rel=0.02)


def test_the_context_table_is_its_own_and_seeded_from_bert(tiny_bert):
    model = (
        trained(encoder=bert_encoder(tiny_bert), model={"embed_width": 32}).get_pipe("ncner").model
    )
    rows = transformer_nodes(model)[0].tokenizer.convert_tokens_to_ids(list("孙成都海"))
    theirs = torch.pdist(bert_of(model).embeddings.word_embeddings.weight[rows])
    ours = torch.pdist(model.shims[0].module.context.table(torch.tensor([*map(ord, "孙成都海")])))
    assert torch.allclose(ours / ours[0], theirs / theirs[0], atol=1e-3)


def shared_pipeline(tiny_bert, unit="token"):
    nlp = blank("en")
    transformer = bert_encoder(tiny_bert) | {
        "@architectures": "spacy-transformers.TransformerModel.v3"
    }
    del transformer["pooling"]
    nlp.add_pipe("transformer", config={"model": transformer})
    listener = {
        "@architectures": "spacy-transformers.TransformerListener.v1",
        "pooling": {"@layers": "reduce_mean.v1"},
    }
    nlp.add_pipe("ncner", config=component_config(listener, unit=unit))
    return nlp


def test_it_trains_on_a_shared_transformer(tiny_bert, tmp_path):
    nlp = fit(shared_pipeline(tiny_bert), [*ENGLISH, Record("", ())], 150)
    assert learnt(nlp, ENGLISH)
    fresh = fit(shared_pipeline(tiny_bert), ENGLISH)
    ours, theirs = (bert_of(n.get_pipe("transformer").model).encoder.layer[0] for n in (nlp, fresh))
    assert not torch.equal(ours.output.dense.weight, theirs.output.dense.weight)
    nlp.to_disk(tmp_path)
    texts = ["", ENGLISH[0].text]
    assert [*map(found, spacy.load(tmp_path).pipe(texts))] == [[], list(ENGLISH[0].spans)]


def test_a_shared_transformer_is_called_back_when_there_is_nothing_to_learn(tiny_bert):
    nlp = fit(shared_pipeline(tiny_bert), ENGLISH)
    nlp.update(examples_for(nlp, [Record("not annotated")]), sgd=False)
    layer = bert_of(nlp.get_pipe("transformer").model).encoder.layer[0]
    assert not layer.output.dense.weight.grad.any()


def test_a_listener_needs_tokens(tiny_bert):
    with pytest.raises(InputError, match='Set unit = "token"'):
        shared_pipeline(tiny_bert, unit="char")

"""What the shipped zh_ncner_full leaves of two realistic files, and of the development set."""

import re
from pathlib import Path

from ncner_spacy import redact, redact_file
from ncner_spacy.corpus import read_corpus
from scripts.redaction_rates import FOLDER, measure

FILES = Path(__file__).parents[1] / "cases" / "files"
PEOPLE = ("向阳", "任重", "成功", "单丹丹", "高　远", "文　静", "安　然")


def test_the_tickets_leak_nothing(full, tmp_path):
    redact_file(FILES / "tickets.csv", tmp_path / "out.csv", full, columns=["内容"])
    assert (tmp_path / "out.csv").read_text(encoding="utf-8-sig").splitlines() == [
        "工单号,时间,内容",
        "1000,2026-03-01 10:00,你好我叫[PERSON_1]，手机[PHONE_1]，地址是[ADDRESS_1]",
        "1001,2026-03-01 10:00,收件人：[PERSON_1] [PHONE_1] [ADDRESS_1]",
        '1002,2026-03-01 10:00,"客服[PERSON_1]：亲，请问是[PERSON_2]先生吗？',
        '用户：对，[PERSON_2]，身份证[ID_NUMBER_1]"',
        "1003,2026-03-01 10:00,帮我改下地址 改成[ADDRESS_1] 收货人改成[PERSON_1]",
    ]


def test_each_person_of_the_judgement_has_one_pseudonym_at_every_mention(full):
    text = (FILES / "judgement.txt").read_text(encoding="utf-8")
    masks = {at: span.mask for span in redact(text, full).spans for at in range(*span[:2])}
    for number, name in enumerate(PEOPLE, 1):
        places = [at for mention in re.finditer(name, text) for at in range(*mention.span())]
        assert {masks.get(at) for at in places} == {f"[PERSON_{number}]"}, name


def test_the_pipeline_itself_finds_every_mention_in_the_judgement(full):
    text = (FILES / "judgement.txt").read_text(encoding="utf-8")
    found = {(e.start_char, e.end_char) for e in full(text).ents if e.label_ == "PERSON"}
    mentions = [mention for name in PEOPLE for mention in re.finditer(name, text)]
    assert [mention for mention in mentions if mention.span() not in found] == []


def test_the_rates_on_the_development_set(full):
    records = list(read_corpus(FOLDER / "dev.jsonl"))
    rates = measure(records, redact([record.text for record in records], full))
    assert rates.leaked.total() <= 0.03 * (rates.details["PERSON"] + rates.details["ADDRESS"])
    assert rates.others_masked <= 0.02 * rates.others

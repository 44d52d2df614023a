import pytest

from ncner_spacy.core.errors import InputError
from ncner_spacy.corpus import read_corpus

CLEAN = "孙 B-PER\n磊 I-PER\n到 O\n\n去 O\n成 B-LOC\n都 I-LOC\n\n"
EXPECTED = [("孙磊到", [(0, 2, "PER")]), ("去成都", [(1, 3, "LOC")])]


def rows(text, tags):
    return "".join(f"{char} {tag}\n" for char, tag in zip(text, tags.split(), strict=True))


@pytest.mark.parametrize(
    "tags",
    [
        "B-ORG M-ORG E-ORG",
        "B-ORG I-ORG E-ORG",
        "B-ORG I-ORG L-ORG",
        "B_ORG I_ORG I_ORG",
        "I-ORG I-ORG I-ORG",
        "I-ORG I-ORG E-ORG",
        "ORG-B ORG-I ORG-I",
    ],
)
def test_each_scheme_gives_one_entity(read, tags):
    assert read(rows("新华社", tags)) == [("新华社", [(0, 3, "ORG")])]


@pytest.mark.parametrize("tags", ["S-LOC S-LOC", "U-LOC U-LOC", "B-LOC B-LOC", "I-LOC B-LOC"])
def test_neighbours_with_one_label_stay_apart(read, tags):
    assert read(rows("中美", tags)) == [("中美", [(0, 1, "LOC"), (1, 2, "LOC")])]


@pytest.mark.parametrize(
    ("tags", "message", "repaired"),
    [
        ("O B-LOC E-ORG", "line 3: E-ORG follows B-LOC", [(1, 2, "LOC"), (2, 3, "ORG")]),
        ("O B-LOC I-ORG", "line 3: I-ORG follows B-LOC", [(1, 2, "LOC"), (2, 3, "ORG")]),
        ("M-ORG E-ORG O", "line 1: M-ORG starts a sentence", [(0, 2, "ORG")]),
        ("B-ORG M-ORG O", "line 2: M-ORG is the last tag", [(0, 2, "ORG")]),
        ("S-LOC E-LOC O", "line 2: E-LOC follows S-LOC", [(0, 1, "LOC"), (1, 2, "LOC")]),
        ("S-LOC LOC O", "line 2: '华 LOC' is not a token and a tag", [(0, 1, "LOC")]),
    ],
)
def test_an_illegal_tag_is_an_error_or_a_reported_repair(read, tags, message, repaired):
    with pytest.raises(InputError, match=f"corpus.txt, {message}.*--lenient"):
        read(rows("新华社", tags))
    assert read(rows("新华社", tags), lenient=True, warns=message) == [("新华社", repaired)]


def test_an_inside_tag_that_starts_an_entity_in_bio_is_reported(read):
    found = read(rows("孙到蓉", "B-PER O I-LOC"), warns="line 3: I-LOC follows O")
    assert found == [("孙到蓉", [(0, 1, "PER"), (2, 3, "LOC")])]


@pytest.mark.parametrize("separator", [" ", "\t", ",", ";", "|"])
@pytest.mark.parametrize("char", [" ", "\u3000", "\xa0", "\u2028", ",", ";", "|", "#", '"', "O"])
def test_an_awkward_character_is_kept(read, separator, char):
    content = f"去{separator}O\n{char}{separator}O\n蓉{separator}B-LOC\n"
    assert read(content) == [(f"去{char}蓉", [(2, 3, "LOC")])]


def test_a_space_is_kept_among_three_columns(read):
    assert read("去 v O\n  w O\n蓉 n B-LOC\n") == [("去 蓉", [(2, 3, "LOC")])]


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\r\r\n"),
        CLEAN.rstrip(),
        CLEAN.lower(),
        CLEAN.replace("O\n", "0\n"),
        CLEAN.replace(" ", "   ").replace("\n", " \n"),
        CLEAN.replace(" ", ", "),
        "".join(f'"{line[:1]}",{line[2:]},\n' if line else ",,\n" for line in CLEAN.splitlines()),
        CLEAN.replace(" ", "\u3000"),
        CLEAN.replace(" ", "\t", 4),
        "\n\n" + CLEAN.replace("\n\n", "\n\n \n\n"),
        "Word;Tag\n" + CLEAN.replace(" ", ";").replace("\n\n", "\n;\n"),
        "# sent_id = 0\n# a comment\n" + CLEAN,
        "-DOCSTART- O\n\n" + CLEAN,
        "".join(" ".join(line.split()[::-1]) + "\n" for line in CLEAN.splitlines()),
        "1\t孙\tB-PER\n2\t磊\tI-PER\n3\t到\tO\n\n1\t去\tO\n2\t成\tB-LOC\n3\t都\tI-LOC\n",
        "孙0\tB-PER\n磊1\tI-PER\n到0\tO\n\n去0\tO\n成0\tB-LOC\n都1\tI-LOC\n",
        "孙磊 B-PER\n到 O\n\n去 O\n成都 B-LOC\n",
        "Sentence #,Word,POS,Tag\ns1,孙磊,n,B-PER\n,到,v,O\ns2,去,v,O\n,成都,n,B-LOC\n",
    ],
)
def test_a_file_as_people_save_it_reads_the_same(read, content):
    assert read(content) == EXPECTED


def test_a_title_is_reported_and_left_out(read):
    assert read("My corpus, second pass\n\n" + CLEAN, warns="line 1: 'My corpus") == EXPECTED


def test_words_are_spaced_as_their_language_is(read):
    english = 'New NNP I-NP I-LOC\nYork NNP I-NP I-LOC\n" " O O\n'
    assert read(english) == [('New York "', [(0, 8, "LOC")])]
    chinese = "去 O\nNew B-LOC\nYork I-LOC\n旅行 O\n"
    assert read(chinese) == [("去New York旅行", [(1, 9, "LOC")])]


def test_a_token_with_a_space_is_not_cut_short(read):
    content = "New York B-LOC\nis O\nbig O\n"
    with pytest.raises(InputError, match="line 1: .* has 3 fields"):
        read(content)
    assert read(content, lenient=True, warns="3 fields") == [("New York is big", [(0, 8, "LOC")])]


def test_a_second_column_of_entities_is_reported(read):
    found = read("蓉 B-ORG B-LOC\n报 I-ORG O\n", warns="column 2 holds entity tags too")
    assert found == [("蓉报", [(0, 1, "LOC")])]


def test_an_empty_line_after_every_row_is_reported(read):
    assert len(read("甲 O\n\n乙 O\n\n丙 O\n\n蓉 B-LOC\n", warns="every sentence is one token")) == 4


def test_numbered_columns_with_comments_give_their_own_text_and_ids(save):
    rows = [("孙磊", "B-PER"), ("买", "O"), ("(", "O"), ("iPhone", "O"), ("8", "O"), (")", "O")]
    body = "".join(f"{n}\t{word}\t{tag}\t-\t-\n" for n, (word, tag) in enumerate(rows, 1))
    content = f"# newdoc id = d\n# sent_id = d-1\n# text = 孙磊 买(iPhone8)\n{body}\n{body}"
    assert [(r.id, r.text, r.spans) for r in read_corpus(save(content))] == [
        ("d-1", "孙磊 买(iPhone8)", ((0, 2, "PER"),)),
        (None, "孙磊买(iPhone 8)", ((0, 2, "PER"),)),
    ]


@pytest.mark.parametrize("lenient", [False, True])
def test_an_id_above_each_sentence_is_its_id(save, lenient):
    path = save("WID:a1\r\n孙\tB-PER\r\n磊\tI-PER\r\n\r\nWID:b2\r\n好\tO\r\n")
    records = read_corpus(path, lenient=lenient)
    assert [(r.id, r.text) for r in records] == [("a1", "孙磊"), ("b2", "好")]


def test_any_other_heading_stays_out_of_the_text(read):
    content = "孙\tB-PER\n磊\tI-PER\n\nPost 2\n很\tO\n好\tO\n"
    with pytest.raises(InputError, match="line 4: 'Post 2' stands above a sentence"):
        read(content)
    assert read(content, lenient=True, warns="leave it out")[1] == ("很好", [])

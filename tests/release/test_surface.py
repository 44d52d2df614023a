"""A program written against the release keeps working. Additions pass, and breaks fail."""

import json
import shutil
from importlib import import_module

import pytest
import spacy

from tests.release import surface
from tests.release.surface import SAVED

RELEASE = json.loads((SAVED / "surface.json").read_text("utf-8"))
POSITIONAL = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD")


def breaks(old, new):
    """The arguments through which a call that fitted `old` could fail or change under `new`."""
    now = {name: (place, kind, default) for place, (name, kind, *default) in enumerate(new)}
    for place, (name, kind, *default) in enumerate(old):
        new_place, new_kind, new_default = now.pop(name, (None, None, []))
        if kind in POSITIONAL:
            fits = new_place == place and new_kind in (kind, "POSITIONAL_OR_KEYWORD")
        else:
            fits = new_kind in (kind, "POSITIONAL_OR_KEYWORD")
        # None may take a default's place, to tell an argument that was left out.
        if not fits or (default and new_default not in (default, ["None"])):
            yield name
    yield from (
        name for name, (_, kind, default) in now.items() if not default and "VAR" not in kind
    )


@pytest.mark.parametrize(
    ("new", "broken"),
    [
        (lambda a, b=1, more=0, *, c=2, extra=None: 0, []),
        (lambda b, a=1, *, c=2: 0, ["a", "b"]),
        (lambda a, *, b=1, c=3: 0, ["b", "c"]),
        (lambda a, b=1, *, d: 0, ["c", "d"]),
    ],
)
def test_the_comparison_tells_additions_from_breaks(new, broken):
    old = surface.arguments(lambda a, b=1, *, c=2: 0)
    assert list(breaks(old, surface.arguments(new))) == broken


@pytest.mark.parametrize("name", RELEASE["names"])
def test_a_public_name_takes_what_it_took(name):
    module, _, attribute = name.partition(":")
    assert name in surface.OTHER_NAMES or attribute in import_module(module).__all__
    old, new = RELEASE["names"][name], surface.describe(surface.find(name))
    assert [item for item in old.get("items", ()) if item not in new["items"]] == []
    assert list(breaks(old.get("arguments", ()), new.get("arguments", ()))) == []
    assert set(old.get("bases", ())) <= set(new.get("bases", ()))
    assert old.get("tuple") == new.get("tuple"), "a named tuple may be unpacked"
    for member, arguments in old.get("members", {}).items():
        assert member in new["members"]
        assert (arguments is None) == (new["members"][member] is None), member
        assert list(breaks(arguments or (), new["members"][member] or ())) == [], member


@pytest.mark.parametrize("command", RELEASE["commands"])
def test_a_command_keeps_its_flags(command):
    old, new = RELEASE["commands"][command], surface.commands()[command]
    assert old.keys() - new.keys() == set()
    for flag, now in new.items():
        assert not now["required"] or (flag in old and old[flag]["required"]), flag
    for flag, then in old.items():
        now = new[flag]
        assert now["switch"] == then["switch"] and now["repeats"] >= then["repeats"], flag
        assert not now["choices"] or set(then["choices"]) <= set(now["choices"]), flag
        assert "None" in (then["default"], now["default"]) or now["default"] == then["default"], (
            flag
        )


@pytest.mark.parametrize("entry", RELEASE["registered"])
def test_a_registered_name_takes_what_it_took(entry):
    group, name = entry.split()
    old, function = RELEASE["registered"][entry], surface.find(surface.entry_points()[entry])
    new = surface.arguments(function)
    if group == "spacy_factories":  # Its settings come by name, and their defaults from its config.
        names, needed = ({argument[0] for argument in side} for side in (old, new))
        assert (
            names <= needed <= names | spacy.Language.get_factory_meta(name).default_config.keys()
        )
        return
    assert list(breaks(old, new)) == []
    assert group == "console_scripts" or spacy.registry.has(group.partition("_")[2], name)


@pytest.fixture
def in_a_copy(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(SAVED, tmp_path / "copy"))


@pytest.mark.parametrize("command", RELEASE["json"])
def test_json_keeps_its_keys_and_their_types(ncner, in_a_copy, command):
    result = ncner(*command.split())
    assert result.code == 0, result.err
    assert set(RELEASE["json"][command]) - set(surface.json_keys(result.out)) == set()


def test_the_csv_of_entities_keeps_its_columns(ncner, in_a_copy, tmp_path):
    table = tmp_path / "entities.csv"
    assert ncner("asr", "corpus.jsonl", "heard.jsonl", "-m", "pipeline", "--csv", table).code == 0
    assert set(RELEASE["csv"]) <= set(table.read_text("utf-8-sig").splitlines()[0].split(","))

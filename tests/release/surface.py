"""Describe the public surface as plain data, so that the release's can be compared with today's."""

import inspect
import json
import tomllib
from enum import Enum
from importlib import import_module
from pathlib import Path
from typing import Literal, get_args, get_origin, get_type_hints

SAVED = Path(__file__).with_name("saved")
MODULES = ("ncner_spacy", "ncner_spacy.corpus", "ncner_spacy.evaluation", "ncner_spacy.asr")
#: Names outside those modules that the release's docs or entry points gave.
OTHER_NAMES = (
    "ncner_spacy.errors:InputError",
    "ncner_spacy.errors:InputWarning",
    "ncner_spacy.report.scores:label_table",
    "ncner_spacy.cli:main",
)
_TWO_MODELS = "-m pipeline -m pipeline --train corpus.jsonl --json"
#: Commands that print JSON, to be run in a copy of SAVED.
JSON_COMMANDS = (
    "tag corpus.jsonl -m pipeline",
    "tag corpus.jsonl -m pipeline --to doccano",
    "tag corpus.jsonl -m pipeline --to label-studio",
    "explain 孙磊在成都工作 -m pipeline --span 成都 --json",
    "check corpus.jsonl corpus.bmes --json",
    f"evaluate corpus.jsonl {_TWO_MODELS}",
    f"invariance corpus.jsonl {_TWO_MODELS}",
    "asr corpus.jsonl corpus.jsonl heard.jsonl -m pipeline --json",
    "train corpus.jsonl --dev corpus.jsonl -o run --base ./pipeline --epochs 1 --json",
)


def find(name):
    module, _, attribute = name.partition(":")
    return getattr(import_module(module), attribute)


def arguments(function):
    """[name, kind] for each argument, and then its default where it has one."""
    return [
        [p.name, p.kind.name, *([] if p.default is p.empty else [repr(p.default)])]
        for p in inspect.signature(function).parameters.values()
    ]


def describe(value):
    if isinstance(value, tuple):
        return {"items": list(value)}
    if not inspect.isclass(value):
        return {"arguments": arguments(value)}
    if issubclass(value, Enum):
        return {"items": [[member.name, member.value] for member in value]}
    ours = [base for base in value.__mro__ if base.__module__.startswith("ncner_spacy")]
    names = {name for base in ours for name in (*vars(base), *inspect.get_annotations(base))}
    members = {name: getattr(value, name, None) for name in sorted(names) if name[0] != "_"}
    return {
        "arguments": arguments(value.__init__ if issubclass(value, Warning) else value),
        "bases": [base.__name__ for base in value.__mro__],
        "tuple": list(getattr(value, "_fields", ())),
        "members": {
            name: arguments(member) if callable(member) else None
            for name, member in members.items()
        },
    }


def commands():
    """Each command's arguments by position, and its options by flag."""
    from typer.main import get_command

    from ncner_spacy.cli import app

    described = {}
    for name, command in get_command(app).commands.items():
        positional = [p for p in command.params if p.param_type_name == "argument"]
        hints = get_type_hints(command.callback)
        described[name] = {
            key: {
                "required": p.required,
                "repeats": p.multiple or p.nargs == -1,
                "switch": bool(getattr(p, "is_flag", False)),
                "choices": _choices(hints.get(p.name)),
                "default": repr(p.default),
            }
            for p in command.params
            for key in ([f"argument {positional.index(p) + 1}"] if p in positional else p.opts)
        }
    return described


def _choices(hint):
    if get_origin(hint) is Literal:
        return list(get_args(hint))
    return [choice for part in get_args(hint) for choice in _choices(part)]


def entry_points():
    """`group name`, and the function behind it."""
    project = tomllib.loads((SAVED.parents[2] / "pyproject.toml").read_text("utf-8"))["project"]
    groups = {"console_scripts": project["scripts"], **project["entry-points"]}
    return {f"{group} {name}": groups[group][name] for group in groups for name in groups[group]}


def json_keys(printed):
    """`path: type` of all that is not null in JSON, or in JSON Lines."""
    whole = printed.startswith(("[\n", "{\n"))
    values = json.loads(printed) if whole else list(map(json.loads, printed.splitlines()))
    return sorted(set(_paths(values, "")))


def _paths(value, path):
    if value is not None:
        yield f"{path}: {'number' if type(value) in (int, float) else type(value).__name__}"
    if isinstance(value, dict):
        for key, item in value.items():
            yield f"{path}.{key}"
            yield from _paths(item, f"{path}.{key}")
    elif isinstance(value, list):
        for item in value:
            yield from _paths(item, f"{path}[]")

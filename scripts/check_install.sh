#!/usr/bin/env bash
# Usage: scripts/check_install.sh MODEL...   (a zh_ncner wheel, or ./assets/zh_ncner)
# In a new environment outside the checkout, installs the library from a wheel and then from a git
# URL, and checks that each model loads and tags with no model hub. Then the same for zh_ncner_full.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
models=()
for model in "$@"; do models+=("$(realpath "$model")"); done
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
"$root/scripts/setup.sh" venv
git clone --quiet "$root" clone
venv/bin/pip wheel --quiet --no-deps --wheel-dir wheels ./clone
for library in wheels/*.whl "git+file://$root"; do
  for model in "${models[@]}"; do
    venv/bin/pip uninstall --quiet --yes ncner-spacy zh_ncner 2>/dev/null
    venv/bin/pip install --quiet "$library" "$model"
    HF_HUB_OFFLINE=1 HF_HOME="$scratch/no-hub" venv/bin/python -c '
import spacy
doc = spacy.load("zh_ncner")("张伟，男，现任北京大学教授。")
assert {"张伟", "北京大学"} <= {span["text"] for span in doc._.ncner}, doc._.ncner'
    echo "$(basename "$model") loads and tags, with the library from $library"
  done
done
# The full pipeline refuses any zh_ncner but its own, so both come from the same commit.
url="git+file://$root#subdirectory=assets"
venv/bin/pip install --quiet --force-reinstall --no-deps "$url/zh_ncner" "$url/zh_ncner_full"
HF_HUB_OFFLINE=1 HF_HOME="$scratch/no-hub" venv/bin/python -c '
import spacy
doc = spacy.load("zh_ncner_full")("张伟是北京大学教授。他明天到。")
assert {"PERSON", "ORG", "DATE"} <= {ent.label_ for ent in doc.ents}, doc._.ncner
assert len(list(doc.sents)) == 2'
echo "zh_ncner_full loads and tags, from $url"
# These two need the configs and the page templates to have been installed.
venv/bin/ncner train "$root/assets/sample/dev.jsonl" -o run --encoder cnn --epochs 3 >/dev/null 2>log ||
  { cat log; exit 1; }
venv/bin/ncner explain 张伟到了北京 --html why.html

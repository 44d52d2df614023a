#!/usr/bin/env bash
# Sets up .venv and runs the main workflow. Arguments go to spaCy, as in --vars.corpus resume.
set -euo pipefail
cd "$(dirname "$0")/.."
scripts/setup.sh .venv -e .
PATH="$PWD/.venv/bin:$PATH" python -m spacy project run all . "$@"

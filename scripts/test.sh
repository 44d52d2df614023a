#!/usr/bin/env bash
# Sets up .venv and runs the tests. Arguments go to pytest.
set -euo pipefail
cd "$(dirname "$0")/.."
scripts/setup.sh .venv -e '.[dev,docs,ray]'
PATH="$PWD/.venv/bin:$PATH" python -m pytest "$@"

#!/usr/bin/env bash
# Usage: scripts/setup.sh FOLDER [PIP ARGUMENTS...]
# Makes a virtual environment with the right build of PyTorch, and installs the rest into it.
set -euo pipefail
folder=$1
shift
if [ ! -x "$folder/bin/python" ]; then
  python=${PYTHON:-python3}
  if ! "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))'; then
    echo "Python 3.11 or later is needed. Name one in the PYTHON variable." >&2
    exit 2
  fi
  "$python" -m venv "$folder"
fi
pip=("$folder/bin/python" -m pip install --quiet)
if ! "$folder/bin/python" -m pip show --quiet torch 2>/dev/null; then
  echo "Installing PyTorch in $folder" >&2
  if nvidia-smi >/dev/null 2>&1; then
    "${pip[@]}" torch
    # spaCy reaches a GPU through CuPy, which must match PyTorch's CUDA.
    cuda=$("$folder/bin/python" -c 'import torch; print((torch.version.cuda or "").split(".")[0])')
    [ -z "$cuda" ] || "${pip[@]}" "cupy-cuda${cuda}x"
  elif [ "$(uname)" = Linux ]; then
    # Plain `torch` is a CUDA build of several gigabytes on Linux.
    "${pip[@]}" torch==2.13.0+cpu 2>/dev/null ||
      "${pip[@]}" torch --index-url https://download.pytorch.org/whl/cpu
  else
    "${pip[@]}" torch
  fi
fi
[ $# -eq 0 ] || "${pip[@]}" "$@"

#!/usr/bin/env bash
# Usage: scripts/check_light_install.sh FULL_ENVIRONMENT
# Makes the light install of docs/deploy.md in a new environment, and runs each job that it offers.
# The output must equal that of the full environment.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
full=$(cd "$1" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
git clone --quiet "$root" "$scratch/clone"
cd "$scratch/clone"
"$full/bin/python" -m venv ../light
../light/bin/pip install --quiet --no-compile -r requirements-light.txt
../light/bin/pip install --quiet --no-deps . ./assets/zh_ncner ./assets/zh_ncner_full
if ../light/bin/pip list 2>/dev/null | grep -E 'torch|transformers'; then exit 1; fi

mkdir ../work ../models
cp -r assets/zh_ncner/zh_ncner assets/zh_ncner_full/zh_ncner_full ../models
cp -r ../light/lib/*/site-packages/zh_ncner*.dist-info ../models
cd ../work
sample=../clone/assets/sample/dev.jsonl
asr=../clone/assets/asr/simulated
printf '孙磊\n华西医院\n' >names.txt
printf '孙雷在成都的华西医院工作。\n收件人：周全，电话15900001111\n' >texts.txt

run_jobs() {
  "$@" tag "$sample"
  "$@" tag "$sample" --model zh_ncner_full --processes 2
  "$@" redact texts.txt
  "$@" correct texts.txt --names names.txt
  "$@" evaluate "$sample" --json
  "$@" invariance "$sample" --max-cases 200 --json --png heatmap.png
  "$@" asr "$asr-reference.txt" "$asr-recogniser-a.txt" --json
}
run_jobs ../light/bin/ncner >light.out
run_jobs env PYTHONPATH=../models "$full/bin/python" -m ncner_spacy >full.out
grep -q '"孙磊"' light.out
diff light.out full.out
echo "The light install gives the output of the full one"

megabytes=$(($(du -sk ../light | cut -f1) * 1024 / 1000000))
echo "After those jobs, the light environment takes $megabytes MB"
[ "$megabytes" -lt 500 ]

for command in "explain 孙磊" "train $sample -o run --base zh_ncner" "export zh_ncner int8"; do
  # shellcheck disable=SC2086
  ../light/bin/ncner $command 2>error.txt && exit 1
  grep -q 'needs PyTorch.*pip install' error.txt || { cat error.txt; exit 1; }
done
echo "What needs PyTorch says how to get it"

#!/usr/bin/env bash
# run.sh [SECONDS [TARGET...]]: fuzzes each target. Corpora and findings stay in build-fuzz/.
set -euo pipefail
root=$(dirname "$(readlink -f "$0")")/../..
seconds=${1:-120}
targets=("${@:2}")
((${#targets[@]})) || targets=(protocol maze lexer names)
cd "$root/build-fuzz"
for target in "${targets[@]}"; do
  case $target in
    maze) seeds=("$root/problems/mouse/data") ;;
    lexer) seeds=("$root/submissions") ;;
    *) seeds=() ;;
  esac
  mkdir -p "corpus/$target"
  JUDGE_FUZZ_TARGET=$target tests/fuzz/fuzz_parsers "corpus/$target" "${seeds[@]}" -dict="$root/tests/fuzz/words.dict" \
    -max_total_time="$seconds" -max_len=2000 -timeout=20 -artifact_prefix="$target-" -verbosity=0 -print_final_stats=1
done

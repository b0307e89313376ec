#!/usr/bin/env bash
# Usage: fuzz.sh FUZZ-BUILD-FOLDER SECONDS [TARGET...]
# Runs each libFuzzer target for that long, as many at once as there are cores. The growing corpus
# and any finding stay in the build folder; a finding belongs in the target's folder of fixtures.
set -euo pipefail
build=$(realpath "$1")
seconds=$2
shift 2
kept=$(realpath "$(dirname "$0")/../grader/tests/fixtures/fuzz")
(($# > 0)) || mapfile -t targets < <(ls "$kept")

fuzz() {
    mkdir -p "$build/corpus/$1"
    local status=0
    GRADER_FUZZ_TARGET=$1 "$build/bin/fuzzer" -max_total_time="$seconds" -max_len=8192 -timeout=20 \
        -dict="$kept/../fuzz.dict" -artifact_prefix="$build/finding-$1-" "$build/corpus/$1" "$kept/$1" \
        2>"$build/$1.log" || status=1
    echo "$1: $(grep -E '^Done|Test unit written' "$build/$1.log")"
    return "$status"
}

export -f fuzz
export build seconds kept
# shellcheck disable=SC2016  # The inner shell expands it.
printf '%s\n' "$@" "${targets[@]}" | xargs -n 1 -P "$(nproc)" bash -c 'fuzz "$0"'

#!/usr/bin/env bash
# Usage: lint.sh BUILD-FOLDER [LANGUAGE...]   runs the linters and type checkers
#        lint.sh --format                     formats the C and C++
set -euo pipefail
cd "$(dirname "$0")/.."

# Fills `files` with the project's own files of those extensions. Fixtures are data.
find_files() {
    local IFS='|'
    mapfile -t files < <(find grader solutions scripts testcases -name fixtures -prune -o -name node_modules -prune \
        -o -type f -regextype egrep -regex ".*\.($*)" -print | sort)
}

lint_cpp() {
    /usr/bin/python3 scripts/lint/check_layers.py
    find_files cpp hpp c h
    clang-format --dry-run --Werror "${files[@]}"
    # A folder is linted as one unit, as it is compiled. The static analyzer follows included
    # sources only from a file with UnifiedSource in its name.
    local units=$build/lint
    # The analyzer's usual budget goes into the libraries' templates, and triples the time.
    # Templates that nothing uses, which are the libraries' too, are not parsed.
    local budget=(-Xclang -analyzer-config -Xclang max-nodes=10000 -fdelayed-template-parsing)
    rm -rf "$units" && mkdir -p "$units"
    cp .clang-tidy "$units"
    /usr/bin/python3 scripts/lint/list_units.py "$build/compile_commands.json" "$units" |
        xargs -0 -n 1 -P "$(nproc)" clang-tidy --quiet -p "$units" "${budget[@]/#/--extra-arg=}" \
            --extra-arg=-Wno-unknown-warning-option 2> >(grep -v ' generated\.$' >&2)
    clang-tidy --quiet scripts/lint/shim_user.cpp -- -std=c++20 -Igrader -Igrader/runtimes/plugin/include
    clang-tidy --quiet scripts/lint/shim_user.c -- -std=gnu17 -Igrader -Igrader/runtimes/plugin/include
}

lint_shell() {
    find_files sh bash
    shellcheck .ci/run grader/cmake/debian/* "${files[@]}"
}

lint_python() {
    find_files py
    /usr/bin/python3 -m flake8 "${files[@]}"
    mapfile -t files < <(printf '%s\n' "${files[@]}" | grep -v /tests/)
    /usr/bin/python3 -m mypy --strict --no-warn-unused-ignores --cache-dir "$build/mypy" "${files[@]}"
}

lint_javascript() {
    local tools=scripts/lint/node_modules
    [[ $tools/.package-lock.json -nt scripts/lint/package-lock.json ]] ||
        npm ci --prefix scripts/lint --no-audit --no-fund --ignore-scripts --loglevel=error
    # The report's scripts run in a browser as one, and all the rest in Node.
    local page=$build/page.js
    cat grader/report/html/*.js >"$page"
    find_files js cjs
    mapfile -t files < <(printf '%s\n' "${files[@]}" | grep -v ^grader/report/html/)
    "$tools/.bin/eslint" --no-eslintrc --config scripts/lint/eslintrc.json --max-warnings 0 "${files[@]}" "$page"
    local tsc=("$tools/.bin/tsc" --noEmit --allowJs --checkJs --strict --skipLibCheck --target es2022)
    "${tsc[@]}" --lib es2022 --module node16 --typeRoots "$tools/@types" --types node "${files[@]}"
    "${tsc[@]}" --lib es2022,dom,dom.iterable --moduleDetection force "$page"
}

lint_java() {
    find_files java
    checkstyle -c scripts/lint/checkstyle.xml "${files[@]}"
    javac --release 11 -encoding UTF-8 -Xlint:all -Werror -d "$build/lint-classes" \
        -cp /usr/share/java/junit-jupiter-engine.jar:/usr/share/java/junit-platform-launcher.jar:/usr/share/java/junit4.jar \
        "${files[@]}"
}

lint_go() {
    local folder=$PWD/grader/runtimes/go/shipped
    if gofmt -l "$folder" | grep .; then return 1; fi
    GOPATH=$folder GO111MODULE=off go vet judge/... && go vet "$folder/sum.go"
}

lint_rust() {
    local folder=grader/runtimes/rust/shipped
    find_files rs
    rustfmt --check --edition 2021 --config max_width=120,use_small_heuristics=Max "${files[@]}"
    clippy-driver --edition=2021 --crate-type=rlib --emit=metadata -o "$build/lint.rmeta" -Dwarnings "$folder/driver/lib.rs"
    RUSTC_BOOTSTRAP=1 clippy-driver --edition=2021 --crate-type=rlib --emit=metadata -o "$build/lint.rmeta" -Dwarnings \
        "$folder/tests/lib.rs"
}

lint_csharp() {
    local folder=grader/runtimes/csharp/shipped
    mcs -warn:4 -warnaserror -r:System.Numerics -target:library -out:"$build/lint.dll" "$folder"/*.cs
}

if [[ $1 == --format ]]; then
    find_files cpp hpp c h
    exec clang-format -i "${files[@]}"
fi
build=$1
shift
(($# > 0)) || set -- shell python javascript java go rust csharp cpp
for language in "$@"; do
    echo "Linting $language"
    "lint_$language"
done

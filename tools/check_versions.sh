#!/usr/bin/env bash
# Runs the tests that depend on versions at both ends of what we support: Python 3.11 with the lowest
# versions that pyproject.toml allows, and Binder's Python with Binder's pins. `make test` covers
# the newest.
set -euo pipefail
cd "$(dirname "$0")/.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

"${PYTHON:-python3}" -m venv "$work/tools"
"$work/tools/bin/pip" install --quiet uv
uv="$work/tools/bin/uv"

python_of() {
    if "$uv" python find --system "$1" 2>/dev/null; then return; fi
    if command -v micromamba >/dev/null; then
        micromamba create --quiet --yes --prefix "$work/python$1" --channel conda-forge "python=$1" >&2
        echo "$work/python$1/bin/python"
    else
        echo "$1" # uv fetches it
    fi
}

# The chapters hold every kind of figure and widget. The rest is where our code leans on a library
# or on Python's own: files, storage, parsing, search, signatures, servers and JupyterLab.
depends_on_versions=(
    workbooks
    tests/{app,core,storage,released,views}
    tests/{dice/test_pasted,whatif/test_links,reference/test_search}.py
    tests/{novus/roster,novus/test_house.py,widgets/test_at_home_in_python.py}
    tests/{test_discoverable,test_docs,test_public_names}.py
    tests/browser/test_lab.py
)

check() {
    local name=$1 version=$2
    shift 2
    "$uv" venv --quiet --python "$(python_of "$version")" "$work/$name"
    "$uv" pip install --quiet --python "$work/$name" "$@" --editable '.[test]'
    PATH="$work/$name/bin:$PATH" python -m pytest -q -p no:cacheprovider -m "not slow" \
        "${depends_on_versions[@]}" 2>&1 | sed "s/^/$name: /"
}

grep '==' binder/requirements.txt >"$work/pins.txt"
check lowest 3.11 --resolution lowest-direct &
lowest=$!
status=0
check pinned "$(sed 's/python-//' binder/runtime.txt)" --constraints "$work/pins.txt" &
wait $! || status=1
wait "$lowest" || status=1
exit "$status"

#!/usr/bin/env bash
# Check binder/ without Docker: let repo2docker read it, replay its install in a fresh environment,
# run a chapter there, and use that environment's server from a phone-sized Chromium.
#
# Any arguments are a command to run for that last step, such as all of the tests.
# Run it with the project's test environment active, or name that Python in $PYTHON.
# Binder's Python version comes from PATH, or else through micromamba or uv.
set -euo pipefail
cd "$(dirname "$0")/.."
python=${PYTHON:-python}
version=$(sed 's/^python-//' binder/runtime.txt)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Binder sees what git would publish, and nothing that is ignored.
mkdir "$work/repo"
git ls-files -z --cached --others --exclude-standard |
  tar --null --ignore-failed-read -T - -cf - | tar -C "$work/repo" -xf -

echo "== repo2docker reads binder/"
"$python" -m venv "$work/repo2docker"
"$work/repo2docker/bin/pip" install --quiet --no-compile "jupyter-repo2docker==2026.4.0"
"$work/repo2docker/bin/repo2docker" --no-build --user-name jovyan --user-id 1000 "$work/repo" \
  > "$work/Dockerfile"
grep -qF "py-2d${version/./-2e}-" "$work/Dockerfile" # its escaped name for that Python's lock file
# The packages come before the repository is copied in, so a push leaves their layer as it is.
line_of() { grep -n -m 1 "$1" "$work/Dockerfile" | cut -d : -f 1; }
packages=$(line_of 'pip install .*binder/requirements.txt')
repository=$(line_of '^COPY .* src/ ')
project=$(line_of '^RUN .*binder/postBuild')
test "$packages" -lt "$repository"
test "$repository" -lt "$project"

echo "== Its install, replayed on Python $version"
if "python$version" -c "import ensurepip" 2> /dev/null; then
  "python$version" -m venv "$work/env"
elif command -v micromamba > /dev/null; then
  micromamba create --quiet --yes --prefix "$work/env" --channel conda-forge "python=$version" pip
elif command -v uv > /dev/null; then
  uv venv --quiet --seed --python "$version" "$work/env"
else
  echo "Python $version is needed: put python$version, micromamba or uv on PATH." >&2
  exit 1
fi
(
  unset PYTHONPATH
  export PATH="$work/env/bin:$PATH"
  cd "$work/repo"
  python -m pip install --quiet --no-compile --requirement binder/requirements.txt
  bash binder/postBuild
  python -m pip check

  echo "== A chapter runs there"
  cd workbooks
  python -m nbconvert --to notebook --execute --output-dir "$work" 01-the-roll.ipynb
)

echo "== A phone uses it"
# With CI set, a missing Chromium is a failure and not a skip.
(($#)) || set -- "$python" -m pytest tests/browser/test_binder.py
CI=1 NOVUS_BINDER_PYTHON="$work/env/bin/python" "$@"

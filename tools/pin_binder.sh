#!/usr/bin/env bash
# Pin binder/requirements.txt to the newest releases, for Binder's Python. It needs uv.
set -euo pipefail
cd "$(dirname "$0")/.."

pins=$(uv pip compile --quiet --no-header --no-annotate --python-platform linux \
  --python-version "$(sed 's/^python-//' binder/runtime.txt)" pyproject.toml binder/requirements.in)
cat > binder/requirements.txt <<END
# Written by tools/pin_binder.sh. binder/postBuild installs the project itself.
$pins
END

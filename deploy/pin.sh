#!/bin/sh
# Regenerates both pin files from pyproject.toml. Present pins are kept; pass --upgrade to move them.
set -eu
cd "$(dirname "$0")/.."

pin() { uv pip compile pyproject.toml --universal --python-version 3.11 --no-header --no-annotate --quiet "$@"; }

pin "$@" --output-file requirements.txt
pin "$@" --output-file requirements-dev.txt --extra dev --constraint requirements.txt

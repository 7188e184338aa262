#!/bin/sh
# Checks the Terraform, the Dockerfile, the Compose files and these scripts. It needs no account and no Docker engine.
# The first run installs its tools with micromamba and pip; later runs are offline.
set -eu
cd "$(dirname "$0")/.."

conda_packages="opentofu=1.11.5 terraform-provider-google=7.33.0 terraform-provider-random=3.9.0
  docker-compose=5.5.1 shellcheck=0.11.0"
dockerfile_linter="tally-cli==0.45.0"

versions=$(echo "$conda_packages $dockerfile_linter" | cksum | cut -d' ' -f1)
tools="${XDG_CACHE_HOME:-$HOME/.cache}/dagdoctor/deploy-tools-$versions"
if [ ! -e "$tools/complete" ]; then
  command -v micromamba >/dev/null || { echo "Install micromamba: it fetches OpenTofu and the linters." >&2; exit 2; }
  rm -rf "$tools"
  # shellcheck disable=SC2086
  micromamba create --quiet --yes --prefix "$tools" --channel conda-forge $conda_packages
  python3 -m pip install --quiet --root-user-action ignore --target "$tools/python" "$dockerfile_linter"
  touch "$tools/complete"
fi
PATH="$tools/bin:$PATH"

# A copy, with the examples in place of an operator's own config, variables and state.
copy=$(mktemp -d)
trap 'rm -rf "$copy"' EXIT
mkdir -p "$copy/deploy/terraform"
cp -R deploy/terraform/*.tf deploy/terraform/policies.yaml deploy/terraform/tests "$copy/deploy/terraform"
cp deploy/compose*.yaml deploy/dagdoctor.example.yaml "$copy/deploy"
cp deploy/env.example "$copy/deploy/.env"

echo "Terraform"
(
  cd "$copy/deploy/terraform"
  export CHECKPOINT_DISABLE=1 TF_CLI_CONFIG_FILE=/dev/null TF_IN_AUTOMATION=1
  tofu fmt -check -diff -recursive
  tofu init -no-color -backend=false -plugin-dir="$tools/plugins" >/dev/null
  tofu validate -no-color
  tofu test -no-color
)

echo "Dockerfile"
# The slow checks would look the base image up. The rules left out ask for a layout, or for syntax that only BuildKit has.
PYTHONPATH="$tools/python" python3 -m tally_cli lint --no-config --slow-checks off --fail-level style --context . \
  --ignore tally/newline-between-instructions,tally/prefer-run-heredoc,tally/prefer-package-cache-mounts Dockerfile

echo "Compose"
docker-compose --file "$copy/deploy/compose.yaml" config --quiet
docker-compose --file "$copy/deploy/compose.yaml" --file "$copy/deploy/compose.google.yaml" config --quiet

echo "Scripts"
shellcheck deploy/*.sh

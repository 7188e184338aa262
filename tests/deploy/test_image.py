"""The Dockerfile, the Compose file, Terraform and the pins agree with each other."""

import json
import re
import tomllib
from pathlib import PurePosixPath

import pytest
import yaml
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.deploy.dockerfile import ROOT, stages, variables

BUILD, FINAL = stages()
IMAGE = dict(FINAL)
CONFIG = PurePosixPath(variables(IMAGE["ENV"])["DAGDOCTOR_CONFIG"])
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]


def pins(file):
    lines = (ROOT / file).read_text().splitlines()
    found = [re.fullmatch(r"([\w.-]+)==([\w.]+)( ; .*)?", line) for line in lines]
    assert all(found), f"{file} holds something other than exact pins"
    return {pin[1]: pin[2] for pin in found}


@pytest.mark.parametrize(
    ("file", "wanted"),
    [("requirements.txt", PROJECT["dependencies"]), ("requirements-dev.txt", PROJECT["optional-dependencies"]["dev"])],
)
def test_the_pins_satisfy_the_project(file, wanted):
    pinned = pins(file)
    for requirement in map(Requirement, wanted):
        version = pinned.get(canonicalize_name(requirement.name))
        assert version and version in requirement.specifier, f"{requirement}: run deploy/pin.sh"


def test_tests_run_on_the_versions_that_ship():
    assert pins("requirements.txt").items() <= pins("requirements-dev.txt").items()


def test_the_image_serves_every_address_and_not_as_root():
    assert int(IMAGE["USER"].split(":")[0]) > 0
    assert json.loads(IMAGE["CMD"]) == ["serve", "--host", "0.0.0.0"]


def test_both_stages_have_one_python():
    assert dict(BUILD)["FROM"].split()[0] == IMAGE["FROM"]


def test_the_build_context_is_what_is_copied_and_no_more():
    rules = [line for line in (ROOT / ".dockerignore").read_text().splitlines() if not line.startswith("#")]
    copied = {source for instruction, argument in BUILD if instruction == "COPY" for source in argument.split()[:-1]}
    assert rules[0] == "*"
    assert {rule[1:] for rule in rules if rule.startswith("!")} == copied


def test_compose_mounts_the_config_and_keeps_the_database():
    service = yaml.safe_load((ROOT / "deploy/compose.yaml").read_text())["services"]["dagdoctor"]
    state, config = service["volumes"]
    assert state == f"state:{IMAGE['WORKDIR']}"
    assert config["target"] == str(CONFIG)


def test_cloud_run_mounts_the_config_where_the_image_looks():
    service = (ROOT / "deploy/terraform/service.tf").read_text()
    assert re.search(rf'mount_path *= "{CONFIG.parent}"', service)
    assert re.search(rf'path *= "{CONFIG.name}"', service)

"""The Dockerfile's instructions."""

import shlex
from pathlib import Path

ROOT = Path(__file__).parents[2]


def stages():
    """For each stage, its (instruction, argument) pairs."""
    found = []
    for line in (ROOT / "Dockerfile").read_text().replace("\\\n", " ").splitlines():
        if line.strip() and not line.startswith("#"):
            instruction, argument = line.split(maxsplit=1)
            if instruction == "FROM":
                found.append([])
            found[-1].append((instruction, argument))
    return found


def variables(argument):
    return dict(word.split("=", 1) for word in shlex.split(argument))

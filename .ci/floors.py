"""Print the base install's requirements, each pinned to the oldest release that pyproject.toml allows."""

import tomllib
from pathlib import Path

project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text(encoding="utf-8"))["project"]
for requirement in project["dependencies"]:
    versions, semicolon, marker = requirement.partition(";")
    assert ">=" in versions, f"{requirement} has no floor"
    print(versions.replace(">=", "==") + semicolon + marker)

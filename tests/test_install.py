"""The product as users install it. Its dependencies are borrowed, so no network is needed."""

import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from tests.support import CHECKOUT, make_repository, write_files

PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]


def run(*command, **options):
    result = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stderr
    return result.stdout


def files_in(top, folder=""):
    paths = (path for path in (top / folder).rglob("*") if path.is_file())
    return {path.relative_to(top) for path in paths if path.suffix != ".pyc"}


@pytest.mark.parametrize("route", ["wheel", "git"])
def test_an_installation_outlines_a_file(tmp_path, route):
    source = tmp_path / "source"
    for folder in ("outline", "grammars"):
        shutil.copytree(CHECKOUT / folder, source / folder)
    for file in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(CHECKOUT / file, source)
    expected = files_in(source / "outline") | files_in(source, "grammars")
    environment = tmp_path / "environment"
    run(sys.executable, "-m", "venv", "--without-pip", environment)
    (site,) = environment.glob("lib/*/site-packages")
    (site / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    offline = ["--no-index", "--no-deps", "--no-build-isolation"]
    if route == "wheel":
        run(*PIP, "wheel", *offline, "--wheel-dir", tmp_path, source)
        (target,) = tmp_path.glob("*.whl")
    else:
        target = f"git+{make_repository(source, {}).as_uri()}"
    run(environment / "bin/python", *PIP[1:], "install", *offline, "--ignore-installed", target)
    shutil.rmtree(source)
    project = write_files(tmp_path / "project", {"a.rs": "fn main() {\n}\n"})

    text = run(environment / "bin/outline", "a.rs", cwd=project)

    assert text == "a.rs (rust, 2 lines)\n1-2 fn main()\n"
    script = "import outline; print(outline.__file__)"
    assert Path(run(environment / "bin/python", "-c", script, cwd=project)).parent.parent == site
    assert files_in(site / "outline") == expected

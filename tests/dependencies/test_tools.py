"""The agent tools read packages, but not whatever else a repository points to."""

import json
import os
from pathlib import Path

import pytest

from outline import OutlineError, Registry, Repo
from outline.tools import Toolbox
from tests.dependencies.installing import SITE, lay_out_python, make_environment, node_package
from tests.support import make_repository, write_files

PRIVATE = "kept private"
ELSEWHERE = {
    "lib/__init__.py": f"def f(): return '{PRIVATE}'\n",
    "lib/python3.11/os.py": f"def f(): return '{PRIVATE}'\n",
    "index.js": f"export function f() {{ return '{PRIVATE}'; }}\n",
    "package.json": json.dumps({"name": "lib", "version": PRIVATE}),
    "lib.go": f'package lib\n\nfunc F() string {{ return "{PRIVATE}" }}\n',
    "src/lib.rs": f'pub fn f() -> &str {{ "{PRIVATE}" }}\n',
    "Cargo.toml": '[package]\nname = "lib"\nversion = "1.0.0"\n',
}
PYTHON = {"a.py": "import lib\nimport os\n\ndef g():\n    lib.f()\n", "requirements.txt": "lib\n"}
NODE = node_package("a", "1", {"a.js": 'import * as lib from "lib";\n'}, dependencies={"lib": "1"})


def link(path, target):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.symlink_to(target)


def linked_package(root, outside):
    link(write_files(root, NODE) / "node_modules/lib", outside)


def linked_node_modules(root, outside):
    write_files(outside / "modules/lib", ELSEWHERE)
    link(write_files(root, NODE) / "node_modules", outside / "modules")


def linked_file(root, outside):
    write_files(root, NODE | {"node_modules/lib/package.json": "{}"})
    link(root / "node_modules/lib/index.js", outside / "index.js")


def escaping_main(root, outside):
    manifest = json.dumps({"main": f"../../../{outside.name}/index.js"})
    write_files(root, NODE | {"node_modules/lib/package.json": manifest})


def pth_file(root, outside):
    lay_out_python(write_files(root, PYTHON), "lib", "1", {"lib.pth": f"{outside}\n"})
    origin = json.dumps({"url": outside.as_uri(), "dir_info": {"editable": True}})
    write_files(root / SITE, {"lib-1.dist-info/direct_url.json": origin})


def escaping_record(root, outside):
    lay_out_python(write_files(root, PYTHON), "lib", "1", {})
    path = os.path.relpath(outside / "lib/__init__.py", root / SITE)
    write_files(root / SITE, {"lib-1.dist-info/RECORD": f"{path},,\nlib/__init__.py,,\n"})
    link(root / SITE / "lib", outside / "lib")


def linked_environment(root, outside):
    lay_out_python(outside, "lib", "1", {"lib/__init__.py": ELSEWHERE["lib/__init__.py"]})
    link(write_files(root, PYTHON) / ".venv", outside / ".venv")


def pyvenv_home(root, outside):
    lay_out_python(write_files(root, PYTHON), "other", "1", {})
    write_files(root, {".venv/pyvenv.cfg": f"home = {outside}/bin\nversion = 3.11.0\n"})


def go_replace(root, outside):
    manifest = f"module a\nrequire b.example/lib v1.0.0\nreplace b.example/lib => {outside}\n"
    write_files(root, {"go.mod": manifest, "a.go": 'package a\nimport "b.example/lib"\n'})


def cargo_path(root, outside):
    manifest = f'[package]\nname = "a"\n[dependencies]\nlib = {{ path = "{outside}" }}\n'
    write_files(root, {"Cargo.toml": manifest, "src/main.rs": "use lib::f;\n"})


def answers(tools, name, repo=None):
    """All that the tools say about a name and its package."""
    said, own = [], {"repo": repo} if repo else {}
    for tool, arguments in (
        ("show", {"targets": [name], **own}),
        ("symbol", {"name": name, "refs": True, "repo": "all"}),
        ("rg", {"pattern": "private", "repo": "dep:lib"}),
        ("rg", {"pattern": "private", "repo": "dep:os"}),
        ("fd", {"repo": "dep:"}),
    ):
        try:
            said.append(tools.call(tool, arguments).text)
        except OutlineError as refusal:
            said.append(str(refusal))
    return "\n".join(said)


@pytest.mark.parametrize(
    ("ship", "name"),
    [
        (linked_package, "lib.f"), (linked_node_modules, "lib.f"), (linked_file, "lib.f"),
        (pth_file, "lib.f"), (escaping_record, "lib.f"), (linked_environment, "lib.f"),
        (pyvenv_home, "os.f"), (go_replace, "lib.F"), (cargo_path, "lib::f"),
    ],
)  # fmt: skip
def test_what_a_repository_points_to_needs_allowing(tmp_path, ship, name):
    outside, root = write_files(tmp_path / "outside", ELSEWHERE), tmp_path / "app"
    ship(root, outside)
    with Toolbox(root) as tools:
        said = answers(tools, name)
        assert PRIVATE not in said
        assert "--allow" in said or ship is linked_file
        with pytest.raises(OutlineError, match="outside the repository"):
            tools.call("outline", {"path": str(outside / "lib/python3.11/os.py")})
    with Toolbox(root, allow=[outside]) as tools:
        assert PRIVATE in tools.call("show", {"targets": [name]}).text
    assert PRIVATE in Repo(root).show(name).results[0].text


def test_a_manifest_cannot_name_a_file_outside_its_package(tmp_path):
    escaping_main(tmp_path / "app", write_files(tmp_path / "outside", ELSEWHERE))
    with Toolbox(tmp_path / "app") as tools:
        assert PRIVATE not in answers(tools, "lib.f")


def test_a_reference_is_confined_too(tmp_path):
    go_replace(tmp_path / "source", write_files(tmp_path / "outside", ELSEWHERE))
    reference = Registry().add(str(make_repository(tmp_path / "source", {}))).repo
    with Toolbox(make_repository(tmp_path / "app", {})) as tools:
        said = answers(tools, "lib.F", reference.id)
    assert PRIVATE not in said
    assert "--allow" in said


def test_the_activated_environment_is_read_but_nothing_beside_it(tmp_path, monkeypatch):
    prefix = make_environment(tmp_path / ".venv")
    lay_out_python(tmp_path, "lib", "1", {"lib/__init__.py": "def f():\n    return 7\n"})
    write_files(prefix, {"notes.py": PRIVATE})
    monkeypatch.setenv("VIRTUAL_ENV", str(prefix))
    with Toolbox(write_files(tmp_path / "app", PYTHON)) as tools:
        path = tools.call("show", {"targets": ["lib.f"]}).text.partition(":")[0]
        assert "return 7" in tools.call("show", {"targets": [f"{path}:f"]}).text
        assert "def f" in tools.call("outline", {"path": ".", "repo": "dep:lib"}).text
        uses = tools.call("symbol", {"name": f"{path}:f", "refs": True})
        assert [each["path"] for each in uses.data["results"]] == [path, "a.py"]
        standard = tools.call("show", {"targets": ["os.makedirs"]}).text.split()[0]
        assert "def makedirs" in tools.call("show", {"targets": [standard]}).text
        with pytest.raises(OutlineError, match="outside the repository"):
            tools.call("show", {"targets": [str(prefix / "notes.py")]})


def test_the_module_cache_is_read_and_an_upgrade_is_seen(tmp_path):
    with Toolbox(make_repository(tmp_path, {"a.go": "package a\n"}), watch=True) as tools:
        for version in ("v1.0.0", "v1.1.0"):
            module = Path(os.environ["GOMODCACHE"], f"b.example/lib@{version}")
            write_files(module, {"l.go": f'package lib\n\nconst Version = "{version}"\n'})
            write_files(tmp_path, {"go.mod": f"module a\nrequire b.example/lib {version}\n"})
            found = tools.call("rg", {"pattern": "Version", "repo": "dep:lib"}).text
            assert f'Version = "{version}"' in found


def test_a_refused_node_modules_hides_no_other_ecosystem(tmp_path):
    root = write_files(tmp_path / "project", PYTHON)
    linked_node_modules(root, tmp_path / "outside")
    with Toolbox(root) as tools:
        found = tools.call("rg", {"pattern": "def dumps", "repo": "dep:json"})
    assert "def dumps(" in found.text

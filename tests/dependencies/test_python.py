import json
import os
import shutil
import sysconfig

import pytest

from outline import OutlineError, Repo
from tests.dependencies.installing import (
    SITE,
    install_python,
    lay_out_python,
    make_environment,
    places,
    wheel,
)
from tests.support import make_repository, run_outline, write_files

POOL = """\
from wire import Socket


class Base:
    def close(self): ...


class Pool(Base):
    def __init__(self, size=1): ...

    def request(self, url) -> Socket:
        return Socket()
"""
NET = {
    "net/__init__.py": "from ._sync import *\nfrom net._api import _get as get\n",
    "net/_sync/__init__.py": "from .pool import Base, Pool\n\n__all__ = ['Base', 'Pool']\n",
    "net/_sync/pool.py": POOL,
    "net/_api.py": "def _get(url):\n    return 'needle'\n",
    "net/lazy.py": "def __getattr__(name): ...\n",
}
APP = """\
import json
import net
from net import Pool as Connections, get
from fast import crunch
from jose import jwt


class Quiet(net.Base):
    def close(self): ...


def fetch(url):
    pool = Connections()
    pool.request(url).send()
    json.dumps(get(url))
    return helper()


def helper():
    return {}.get("request")


def start():
    return fetch("")
"""
MANIFEST = """\
[project]
name = "app"
version = "1"
dependencies = ["PyNet>=1", "single", "absent==2", "winonly; os_name == 'nt'"]
"""


@pytest.fixture(scope="module", params=["pip", "uv"])
def project(request, tmp_path_factory):
    scratch = tmp_path_factory.mktemp(request.param)
    files = {"app.py": APP, "pyproject.toml": MANIFEST, ".gitignore": ".venv\n"}
    root, wheels = make_repository(scratch / "app", files), scratch / "wheels"
    wheel(wheels, "PyNet", "1.2", NET, ["wire"])
    wheel(wheels, "wire", "0.3", {"wire/__init__.py": "class Socket:\n    def send(self): ...\n"})
    others = {
        "single": {"single.py": "def alone():\n    return 'needle'\n"},
        "fast": {"fast.cpython-311-x86_64-linux-gnu.so": "\0"},
        "typed": {"typed.abi3.so": "\0"},
        "types-typed": {"typed-stubs/__init__.pyi": "def mix(a: int) -> int: ...\n"},
        "cloud-one": {"cloud/one/__init__.py": "def first(): ...\n"},
        "cloud-two": {"cloud/two/__init__.py": "def second(): ...\n"},
        "twins": {"twins/__init__.py": "from _twins import a\n", "_twins/__init__.py": "a = 1\n"},
        "jose": {"jose/__init__.py": "", "jose/jwt.py": "def encode(): ...\n"},
        "PyJWT": {"jwt/__init__.py": "def encode(): ...\n"},
    }
    for name, files in others.items():
        wheel(wheels, name, "1.0", files)
    install_python(request.param, make_environment(root / ".venv"), wheels, "pynet", *others)
    return root


def test_the_list_has_direct_ones_first_and_names_what_is_missing(project):
    found = json.loads(run_outline("dependencies", "--json", cwd=project).stdout)
    assert found["results"][:2] == [
        {"name": name, "version": version, "ecosystem": "python", "path": path, "direct": True}
        for name, version, path in [
            ("PyNet", "1.2", f"{SITE}/net"),
            ("single", "1.0", f"{SITE}/single.py"),
        ]
    ]
    assert {each["name"] for each in found["results"][2:]} >= {"wire", "python"}
    assert "absent is declared but not installed" in found["notes"]
    assert "winonly" not in str(found["notes"])


@pytest.mark.parametrize(
    ("pattern", "names"),
    [("net", ["PyNet"]), ("CLOUD_*", ["cloud-one", "cloud-two"]), ("_twins", ["twins"])],
)
def test_a_pattern_is_a_part_a_glob_or_an_import_name(project, pattern, names):
    assert [each.name for each in Repo(project).dependencies(pattern)] == names


@pytest.mark.parametrize(
    ("name", "place"),
    [
        ("net.Pool.request", "_sync/pool.py:Pool.request"),
        ("net.Pool.close", "_sync/pool.py:Base.close"),
        ("Connections", "_sync/pool.py:Pool"),
        ("Connections.request", "_sync/pool.py:Pool.request"),
        ("get", "net/_api.py:_get"),
        ("net", "net/__init__.py:net"),
        ("send", "wire/__init__.py:Socket.send"),
        ("net._sync.pool.Socket", "wire/__init__.py:Socket"),
        ("single.alone", "site-packages/single.py:alone"),
        ("typed.mix", "typed-stubs/__init__.pyi:mix"),
        ("cloud.two.second", "two/__init__.py:second"),
        ("twins.a", "_twins/__init__.py:a"),
        ("jwt.encode", "jose/jwt.py:encode"),
        ("json.JSONDecoder.decode", "json/decoder.py:JSONDecoder.decode"),
        ("helper", "app.py:helper"),
    ],
)
def test_show_and_defs_go_through_re_exports(project, name, place):
    repo = Repo(project)
    assert places(repo.show(name)) == places(repo.defs(name)) == [place]


def test_the_answer_names_the_package_and_its_path_opens(project):
    shown = run_outline("show", "net.Pool.request", cwd=project).stdout
    assert "return Socket()" in shown
    assert "PyNet 1.2" in shown
    again = run_outline("show", shown.split()[0], cwd=project).stdout
    assert again.splitlines()[1:3] == shown.splitlines()[1:3]


def test_a_name_that_no_export_leads_to_is_marked_as_a_guess(project):
    found = Repo(project).defs("net.lazy.Pool")
    assert places(found) == ["_sync/pool.py:Pool"]
    assert "matched by name" in str(found.notes)


@pytest.mark.parametrize(
    ("name", "note"),
    [
        ("absent.thing", "absent is declared but not installed"),
        ("crunch", "fast 1.0 is compiled, and has no source or stubs"),
        (
            "net.Poool",
            "in the installed PyNet 1.2, no declaration matches 'Poool'; near names: Pool",
        ),
    ],
)
def test_a_miss_says_why(project, name, note):
    found = Repo(project).show(name)
    assert not found.results
    assert note in found.notes


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("absent", "absent is declared but not installed"),
        ("fast", "has no source"),
        ("pynett", "near names: PyNet"),
        ("pynet@9", "not installed at version 9, but at 1.2"),
        ("", "installed: PyNet 1.2, single 1.0"),
        ("../..", "is not installed"),
    ],
)
def test_a_package_that_cannot_be_opened_says_why(project, name, message):
    with pytest.raises(OutlineError, match=message):
        Repo(project).dependency(name)


def test_calls_name_the_declaration_and_go_no_further(project):
    found = Repo(project).calls("fetch", depth=3)
    assert [(each.callee.removeprefix(SITE), each.certainty) for each in found] == [
        ("/net/_sync/pool.py:Pool.__init__", "certain"),
        ("/net/_sync/pool.py:Pool.request", "certain"),
        ("/wire/__init__.py:Socket.send", "certain"),
        ("/net/_api.py:_get", "certain"),
        ("app.py:helper", "certain"),
    ]
    assert "from the installed PyNet 1.2 (dep:PyNet), wire 0.3 (dep:wire)" in found.notes


def test_chains_and_callers_reach_a_package(project):
    repo = Repo(project)
    chain = repo.calls("start", to="net.Pool.request")
    assert [each.caller for each in chain] == ["app.py:start", "app.py:fetch"]
    assert [each.caller for each in repo.calls("net.get", callers=True)] == ["app.py:fetch"]


@pytest.mark.parametrize(
    ("target", "lines"),
    [
        ("net.Pool.request", [14]),
        ("net.Pool", [3, 3, 13]),
        (f"{SITE}/net/_sync/pool.py:Pool.request", [14]),
        (f"{SITE}/net/_api.py:1", [3, 15]),
    ],
)
def test_refs_are_the_uses_in_the_project(project, target, lines):
    found = Repo(project).refs(target)
    assert {(each.path, each.line, each.certainty) for each in found} == {
        ("app.py", line, "certain") for line in lines
    }


def test_impls_are_the_projects(project):
    assert places(Repo(project).impls("net.Base")) == ["app.py:Quiet"]


@pytest.mark.parametrize(
    "words",
    [
        ("grep", "needle"), ("files", "api"), ("defs", "_get"), ("show", "_get"), ("map",),
        ("search", "get url"), ("refs", "_get"), ("scout", "get a url"), ("chunks", "."),
        ("show", "net/_api.py:_get"), ("_api.py",), (),
    ],
)  # fmt: skip
def test_every_reading_command_takes_a_package(project, words):
    done = run_outline(*words, "--in", "dep:net", cwd=project)
    assert done.returncode == 0, done.stderr
    assert "_api.py" in done.stdout
    assert "single" not in done.stdout


@pytest.mark.parametrize(
    ("name", "paths"),
    [
        ("single", ["single.py"]),
        ("twins", ["_twins/__init__.py", "twins/__init__.py"]),
        ("cloud.one", ["__init__.py"]),
    ],
)
def test_a_package_is_only_its_own_part_of_the_site(project, name, paths):
    with Repo(project).dependency(name) as package:
        assert sorted(each.path for each in package.files(type="file")) == paths
        assert package.index().files == len(paths)
        assert {each.path for each in package.grep("")} == set(paths)


def test_ordinary_commands_neither_show_packages_nor_load_the_code_for_them(project):
    for words in (["grep", "needle|Pool"], ["search", "pool"], ["map"], ["scout", "pool request"], ["defs", "fetch"], ["refs", "fetch"]):  # fmt: skip
        done = run_outline(*words, cwd=project, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
        assert "app.py" in done.stdout
        assert ".venv" not in done.stdout
        assert "outline.repo" in done.stderr
        assert "outline.dependencies" not in done.stderr


@pytest.mark.parametrize("installer", ["pip", "uv"])
def test_an_upgrade_is_seen_at_once(tmp_path, installer):
    root = make_repository(tmp_path / "app", {"a.py": "import lib\n", ".gitignore": ".venv\n"})
    prefix, wheels = make_environment(root / ".venv"), tmp_path / "wheels"
    with Repo(root, watch=True) as repo:
        for version in ("1", "2"):
            wheel(wheels, "lib", version, {"lib/__init__.py": f"def f(): return {version}\n"})
            install_python(installer, prefix, wheels, f"lib=={version}")
            found = repo.show("lib.f")
            assert found.results[0].text == f"def f(): return {version}"
            assert f"lib {version}" in found.notes[0]
            assert repo.dependency("lib").search("f").results[0].signature == "def f()"


def test_uv_may_install_links(tmp_path):
    root, wheels = write_files(tmp_path / "app", {"a.py": "import net\n"}), tmp_path / "wheels"
    wheel(wheels, "net", "1", NET)
    install_python("uv", make_environment(root / ".venv"), wheels, "net", "--link-mode=symlink")
    assert places(Repo(root).show("net.get")) == ["net/_api.py:_get"]
    assert [each.path for each in Repo(root).dependency("net").grep("needle")] == ["_api.py"]


def test_an_editable_install_is_its_checkout(tmp_path, monkeypatch):
    manifest = "[project]\nname = 'tool'\nversion = '3'\n[build-system]\nbuild-backend = 'hatchling.build'\nrequires = []\n"
    files = {"pyproject.toml": manifest, "src/tool/__init__.py": "def work(): ...\n"}
    checkout = write_files(tmp_path / "my tool", files)
    root = write_files(tmp_path / "app", {"a.py": "from tool import work\n"})
    wheel(tmp_path / "wheels", "unused", "1", {})
    with monkeypatch.context() as building:
        building.setenv("PYTHONPATH", sysconfig.get_path("purelib"))
        words = ("--no-build-isolation", "--editable", checkout)
        install_python("uv", make_environment(root / ".venv"), tmp_path / "wheels", *words)
    found = Repo(root).show("work")
    assert [each.path for each in found] == [str(checkout / "src/tool/__init__.py")]
    assert "tool 3" in found.notes[0]
    assert Repo(root).dependency("tool").root == str(checkout)


def test_the_finder_of_an_editable_install_is_read_and_not_run(tmp_path):
    write_files(
        tmp_path, {"src/code/__init__.py": "def work(): ...\n", "app/a.py": "import tool\n"}
    )
    finder = f"raise SystemExit\nMAPPING: dict[str, str] = {{'tool': '{tmp_path}/src/code'}}\n"
    lay_out_python(tmp_path / "app", "tool", "1", {"__editable___tool_1_finder.py": finder})
    assert places(Repo(tmp_path / "app").show("tool.work")) == ["code/__init__.py:work"]


@pytest.mark.parametrize("variable", ["VIRTUAL_ENV", "CONDA_PREFIX"])
def test_the_activated_environment_serves_a_project_that_has_none(tmp_path, monkeypatch, variable):
    root = write_files(tmp_path / "app", {"a.py": "import lib\n\ndef g():\n    lib.f()\n"})
    lay_out_python(tmp_path, "lib", "1", {"lib.py": "def f(): ...\n"})
    monkeypatch.setenv(variable, str(tmp_path / ".venv"))
    label = f"{tmp_path}/{SITE}/lib.py:f"
    assert [each.callee for each in Repo(root).calls("g")] == [label]
    assert [each.target for each in Repo(root).refs(label)] == [label]
    lay_out_python(root, "lib", "2", {"lib.py": "def f(): ...\n"})
    assert "lib 2" in Repo(root).show("lib.f").notes[0]


def test_each_project_of_a_monorepo_has_its_own_environment(tmp_path):
    make_repository(tmp_path, {".gitignore": ".venv\n"})
    for version, name in enumerate(("api", "jobs")):
        code = f"import lib\n\ndef {name}():\n    lib.f()\n"
        write_files(tmp_path / name, {"requirements.txt": "lib\n", "main.py": code})
        lay_out_python(tmp_path / name, "lib", version, {"lib.py": "def f(): ...\n"})
    repo = Repo(tmp_path)
    assert [each.callee for each in repo.calls("jobs")] == [f"jobs/{SITE}/lib.py:f"]
    assert [(each.version, each.direct) for each in repo.dependencies("lib")][:2] == [
        ("0", True),
        ("1", True),
    ]
    assert repo.dependency("lib@1").root == str(tmp_path / "jobs" / SITE)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("requirements.txt", "\ufeffMy_Lib[a]==1 \\\r\n  --hash=sha256:0\r\n".encode()),
        ("requirements.txt", "my-lib\r\n".encode("utf-16")),
        ("requirements.txt", "-e git+https://git.example/a#egg=my-lib\n-r requirements.txt\n"),
        ("setup.py", "NEEDS = ['my.lib>1']\nsetup(install_requires=NEEDS)\n"),
        ("setup.cfg", "[options]\ninstall_requires =\n  my-lib\n"),
        ("Pipfile", "[packages]\nmy-lib = '*'\n"),
        ("pyproject.toml", "[tool.poetry.dependencies]\npython = '3'\nmy-lib = '^1'\n"),
        ("pyproject.toml", "[dependency-groups]\ndev = ['my-lib', {include-group = 'a'}]\n"),
    ],
)
def test_manifests_tell_the_direct_ones(tmp_path, name, text):
    lay_out_python(write_files(tmp_path, {name: text}), "my-lib", "1", {"lib.py": ""})
    found = Repo(tmp_path).dependencies("my")
    assert [(each.name, each.direct) for each in found] == [("my-lib", True)]
    assert not found.notes


def test_an_import_that_nothing_provides_is_named(tmp_path):
    lay_out_python(write_files(tmp_path, {"a.py": "import numpy as np\n"}), "lib", "1", {})
    notes = Repo(tmp_path).defs("np.array").notes
    assert [note for note in notes if "provides" in note] == [
        "no installed package provides numpy, which is imported"
    ]


@pytest.mark.xfail(strict=True, reason="the grammar has another node for imports of `__future__`")
def test_a_future_feature_is_an_imported_name(tmp_path):
    make_environment(
        write_files(tmp_path, {"a.py": "from __future__ import annotations\n"}) / ".venv"
    )
    assert Repo(tmp_path).show("annotations").results


def test_a_broken_manifest_is_named(tmp_path):
    lay_out_python(write_files(tmp_path, {"pyproject.toml": "[a"}), "lib", "1", {"lib.py": ""})
    assert (
        "manifests that could not be parsed: pyproject.toml" in Repo(tmp_path).dependencies().notes
    )


def test_projects_share_what_was_read(tmp_path, private_home):
    lay_out_python(write_files(tmp_path / "a", {"a.py": "import net\n"}), "net", "1", NET)
    shutil.copytree(tmp_path / "a", tmp_path / "b")
    kept = []
    for name in "ab":
        assert Repo(tmp_path / name).show("net.Pool").results
        kept.append({p: p.stat().st_ino for p in private_home.glob("cache/dependencies/*/*")})
    assert kept[0] == kept[1] != {}
    for path in kept[0]:
        path.write_bytes(b"damaged")
    assert places(Repo(tmp_path / "b").show("net.Pool")) == ["_sync/pool.py:Pool"]


def test_the_command_yields_to_a_folder_of_its_name(tmp_path):
    lay_out_python(tmp_path, "lib", "1", {"lib.py": ""})
    write_files(tmp_path, {"dependencies/a.py": "def inside(): ...\n"})
    done = run_outline("dependencies", cwd=tmp_path)
    assert "inside" in done.stdout
    assert "'*'" in done.stderr
    assert "lib 1" in run_outline("dependencies", "*", cwd=tmp_path).stdout


def test_calls_name_a_stub_and_say_what_is_not_installed(tmp_path):
    source = "import absent, quick\n\ndef main():\n    quick.mix(absent.load())\n"
    write_files(tmp_path, {"a.py": source, "requirements.txt": "absent\nquick\n"})
    files = {
        "quick/__init__.py": "from .quick import *\n",
        "quick/quick.abi3.so": "\0",
        "quick/__init__.pyi": "def mix(a: int) -> int: ...\n",
    }
    lay_out_python(tmp_path, "quick", "1", files)
    found = Repo(tmp_path).calls("main")
    assert [call.callee for call in found] == [f"{SITE}/quick/__init__.pyi:mix"]
    assert "absent is declared but not installed" in found.notes


def test_a_chain_that_would_lead_through_a_package_says_where_to_go_on(project):
    found = Repo(project).calls("start", to="net.Pool.close")
    assert found.notes[0].startswith("found no chain")
    assert "--in dep:NAME" in found.notes[-1]


@pytest.mark.parametrize("words", ["diff", "diff --staged", "affected", "show Pool --rev HEAD"])
def test_a_package_has_no_history_though_the_project_around_it_has(project, words):
    done = run_outline(*words.split(), "--in", "dep:net", cwd=project)
    assert done.returncode == 2
    assert "an installed package has no history" in done.stderr


def test_affected_takes_a_name_of_a_package(tmp_path):
    files = {
        "app.py": "import lib\ndef fetch():\n    lib.get()\n",
        "test_app.py": "import app\ndef test_fetch():\n    app.fetch()\ndef test_other(): ...\n",
    }
    lay_out_python(write_files(tmp_path, files), "lib", "1", {"lib.py": "def get(): ...\n"})
    assert [test.name for test in Repo(tmp_path).affected("lib.get")] == ["test_fetch"]


@pytest.mark.xfail(strict=True, reason="an environment that is not ignored counts as a dotfile")
def test_grep_points_to_the_package_that_has_the_match(tmp_path):
    root = make_repository(tmp_path, {"app.py": "import lib\n"})
    lay_out_python(root, "lib", "1", {"lib.py": "def force_type(): ...\n"})
    assert "dep:lib" in str(Repo(root).grep("force_type").notes)

import os
from pathlib import Path

import pytest

from outline import OutlineError, Repo
from tests.dependencies.installing import places
from tests.support import make_repository, write_files

MODULE = "example.com/Acme/kit/v2"
MANIFEST = f"""\
module example.com/app

go 1.21

require (
\t{MODULE} v2.1.0
\texample.com/absent v1.0.0
\texample.com/wire v0.3.0 // indirect
)
"""
MAIN = f"""\
package main

import (
\t"strings"

\t"{MODULE}"
\tlg "{MODULE}/log"
)

func run() {{
\tclient := kit.New()
\tclient.Dial().Send()
\tlg.Print(strings.ToUpper(""))
}}
"""
KIT = {
    "go.mod": f"module {MODULE}\n",
    "kit.go": "package kit\n\ntype Client struct{}\n\nfunc New() *Client { return nil }\n",
    "dial.go": 'package kit\n\nimport "example.com/wire"\n\nfunc (c *Client) Dial() wire.Conn {}\n',
    "log/log.go": "package log\n\nfunc Print(text string) {}\n",
}
WIRE = {"wire.go": "package wire\n\ntype Conn struct{}\n\nfunc (c Conn) Send() {}\n"}


@pytest.fixture
def project(tmp_path, monkeypatch):
    cache = Path(os.environ["GOMODCACHE"], "example.com")
    write_files(cache / "!acme/kit/v2@v2.1.0", KIT)
    write_files(cache / "!acme/kit/v2@v2.9.0", {"kit.go": "package kit\n\nfunc New() {}\n"})
    write_files(cache / "wire@v0.3.0", WIRE)
    standard = {"VERSION": "go1.22.3\ntime 0\n", "src/strings/s.go": "package strings\n\nfunc ToUpper() {}\n"}  # fmt: skip
    monkeypatch.setenv("GOROOT", str(write_files(tmp_path / "goroot", standard)))
    return make_repository(tmp_path / "app", {"go.mod": MANIFEST, "main.go": MAIN})


def test_the_list_follows_go_mod(project):
    found = Repo(project).dependencies()
    assert [(each.name, each.version, each.direct) for each in found] == [
        (MODULE, "v2.1.0", True),
        ("example.com/wire", "v0.3.0", False),
        ("std", "1.22.3", False),
    ]
    assert found.notes == ("example.com/absent v1.0.0 is declared but not installed",)


@pytest.mark.parametrize(
    ("name", "place"),
    [
        ("kit.New", "v2@v2.1.0/kit.go:New"),
        ("kit.Client.Dial", "v2@v2.1.0/dial.go:Client.Dial"),
        ("lg.Print", "log/log.go:Print"),
        (f"{MODULE}/log.Print", "log/log.go:Print"),
        ("wire.Conn.Send", "wire@v0.3.0/wire.go:Conn.Send"),
        ("strings.ToUpper", "strings/s.go:ToUpper"),
    ],
)
def test_show_goes_to_the_required_version(project, name, place):
    assert places(Repo(project).show(name)) == [place]


def test_calls_and_refs_cross_modules(project):
    repo = Repo(project)
    found = repo.calls("run")
    assert [each.callee.rpartition(":")[2] for each in found] == ["New", "Client.Dial", "Conn.Send", "Print"]  # fmt: skip
    for call in found:
        assert [(each.line, each.certainty) for each in repo.refs(call.callee)] == [
            (call.line, "certain")
        ]


@pytest.mark.parametrize("name", [MODULE, "kit", "Acme/kit", f"{MODULE}/log"])
def test_a_module_has_several_names(project, name):
    assert Repo(project).dependency(name).defs("Print").results


def test_an_upgrade_and_a_replacement_are_seen(project, tmp_path):
    repo = Repo(project)
    (project / "go.mod").write_text(MANIFEST.replace("v2.1.0", "v2.9.0"))
    assert places(repo.show("kit.New")) == ["v2@v2.9.0/kit.go:New"]
    (project / "go.mod").write_text(f"{MANIFEST}replace {MODULE} v2.1.0 => {MODULE} v2.9.0\n")
    assert places(repo.show("kit.New")) == ["v2@v2.9.0/kit.go:New"]
    write_files(tmp_path / "fork", KIT)
    (project / "go.mod").write_text(f"{MANIFEST}replace {MODULE} => ../fork\n")
    assert places(repo.show("kit.New")) == ["fork/kit.go:New"]
    (project / "go.mod").write_text(f"{MANIFEST}replace {MODULE} => ../gone\n")
    with pytest.raises(OutlineError, match="which is not there"):
        repo.dependency("kit")


@pytest.mark.parametrize("ignored", ["", "vendor\n"])
def test_vendor_comes_before_the_cache(project, ignored):
    write_files(project / "vendor" / MODULE, KIT)
    write_files(project, {"vendor/modules.txt": f"# {MODULE} v2.1.0\n", ".gitignore": ignored})
    found = Repo(project).show("kit.New")
    assert [each.path for each in found] == [f"vendor/{MODULE}/kit.go"]
    assert f"{MODULE} v2.1.0" in found.notes[0]


def test_an_old_go_mod_leaves_out_the_indirect_ones(project):
    (project / "go.mod").write_text(f"module a\n\ngo 1.13\n\nrequire {MODULE} v2.1.0\n")
    kit = Path(os.environ["GOMODCACHE"], "example.com/!acme/kit/v2@v2.1.0")
    write_files(kit, {"go.mod": f"module {MODULE}\nrequire example.com/wire v0.3.0\n"})
    assert [each.version for each in Repo(project).dependencies("wire")] == ["v0.3.0"]


@pytest.mark.parametrize("ignored", ["", "vendor\n"])
def test_the_alias_of_a_vendored_package_leads_into_it(project, ignored):
    write_files(project / "vendor" / MODULE, KIT)
    write_files(project, {"vendor/modules.txt": f"# {MODULE} v2.1.0\n", ".gitignore": ignored})
    assert [each.path for each in Repo(project).defs("lg.Print")] == [f"vendor/{MODULE}/log/log.go"]


def test_a_workspace_builds_with_the_highest_version_that_a_member_requires(project):
    member = f"module example.com/tool\n\ngo 1.21\n\nrequire {MODULE} v2.9.0\n"
    write_files(project, {"go.work": "go 1.21\n\nuse (\n\t.\n\t./tool\n)\n", "tool/go.mod": member})
    (found,) = Repo(project).defs("kit.New")
    assert found.path.endswith("@v2.9.0/kit.go")


def test_a_missing_module_is_blamed_only_where_a_call_is_not_found(project):
    code = (
        f'package main\n\nimport (\n\t"example.com/absent"\n\t"{MODULE}"\n)\n\n'
        "func Start() { kit.New() }\nfunc Stop() { absent.Close() }\n"
    )
    repo = Repo(write_files(project, {"job.go": code}))
    assert "not installed" not in str(repo.calls("Start").notes)
    assert "not installed" in str(repo.calls("Stop").notes)

import os
from pathlib import Path

import pytest

from outline import OutlineError, Repo
from tests.dependencies.installing import places
from tests.support import make_repository, write_files

REGISTRY = "registry+https://github.example/crates.io-index"
COMMIT = "0123456789abcdef0123456789abcdef01234567"
MANIFEST = """\
[package]
name = "app"
version = "0.1.0"
edition = "2021"

[dependencies]
web-kit = "2"
hash = { package = "md-5", version = "1" }
tracked = { git = "https://git.example/tracked" }
near = { path = "../near" }
absent = "1"
"""
MAIN = """\
use web_kit::{Client, shout};

fn run() {
    let client = Client::new();
    client.dial().send();
    hash::digest();
    tracked::follow();
    near::greet();
    shout!();
}
"""
KIT = {
    "src/lib.rs": "mod client;\nmod dial;\nmod macros;\npub use client::Client;\n",
    "src/client.rs": "pub struct Client;\n\nimpl Client {\n    pub fn new() -> Self { Client }\n}\n",
    "src/dial.rs": "impl crate::Client {\n    pub fn dial(&self) -> wire::Conn { todo!() }\n}\n",
    "src/macros.rs": "#[macro_export]\nmacro_rules! shout {\n    () => {};\n}\n",
}
WIRE = {"src/lib.rs": "pub struct Conn;\n\nimpl Conn {\n    pub fn send(&self) {}\n}\n"}


def crate(folder, name, version, files, more=""):
    manifest = f'[package]\nname = "{name}"\nversion = "{version}"\nedition = "2021"\n{more}'
    return write_files(folder, files | {"Cargo.toml": manifest})


def locked(name, version, source=REGISTRY, dependencies=()):
    source = f'source = "{source}"\n' if source else ""
    return f'[[package]]\nname = "{name}"\nversion = "{version}"\n{source}dependencies = {list(dependencies)}\n'


@pytest.fixture
def project(tmp_path):
    home = Path(os.environ["CARGO_HOME"])
    sources = home / "registry/src/index-0123456789abcdef"
    crate(sources / "web-kit-2.0.0", "web-kit", "2.0.0", KIT, '[dependencies]\nwire = "0.3"\n')
    crate(sources / "web-kit-2.5.0", "web-kit", "2.5.0", {"src/lib.rs": "pub struct Client;\n"})
    for version in ("0.3.0", "0.9.0"):
        crate(sources / f"wire-{version}", "wire", version, WIRE)
    crate(sources / "md-5-1.0.0", "md-5", "1.0.0", {"md.rs": "pub fn digest() {}\n"}, '[lib]\nname = "md5"\npath = "md.rs"\n')  # fmt: skip
    checkout = home / "git/checkouts/tracked-0123456789abcdef" / COMMIT[:7]
    crate(checkout / "crates/tracked", "tracked", "0.2.0", {"src/lib.rs": "pub fn follow() {}\n"})
    crate(tmp_path / "near", "near", "0.1.0", {"src/lib.rs": "pub fn greet() {}\n"})
    lock = [
        locked("absent", "1.0.0"),
        locked("app", "0.1.0", "", ["absent", "md-5", "near", "tracked", "web-kit"]),
        locked("md-5", "1.0.0"),
        locked("near", "0.1.0", ""),
        locked("tracked", "0.2.0", f"git+https://git.example/tracked#{COMMIT}"),
        locked("web-kit", "2.0.0", dependencies=["wire 0.3.0"]),
        locked("wire", "0.9.0"),
        locked("wire", "0.3.0"),
    ]
    files = {"Cargo.toml": MANIFEST, "Cargo.lock": "".join(lock), "src/main.rs": MAIN}
    return make_repository(tmp_path / "app", files)


def test_the_list_follows_the_lock_file(project):
    found = Repo(project).dependencies()
    assert [(each.name, each.version, each.direct) for each in found] == [
        ("md-5", "1.0.0", True), ("near", "0.1.0", True), ("tracked", "0.2.0", True),
        ("web-kit", "2.0.0", True), ("wire", "0.9.0", False), ("wire", "0.3.0", False),
    ]  # fmt: skip
    assert found.notes == ("absent 1.0.0 is declared but not installed",)


@pytest.mark.parametrize(
    ("name", "place"),
    [
        ("Client", "src/client.rs:Client"),
        ("web_kit::Client::dial", "src/dial.rs:Client.dial"),
        ("hash::digest", "md-5-1.0.0/md.rs:digest"),
        ("md5::digest", "md-5-1.0.0/md.rs:digest"),
        ("tracked::follow", "src/lib.rs:follow"),
        ("near::greet", "src/lib.rs:greet"),
        ("shout", "src/macros.rs:shout"),
    ],
)
def test_show_goes_to_the_locked_version(project, name, place):
    assert places(Repo(project).show(name)) == [place]


def test_calls_and_refs_cross_crates(project):
    repo = Repo(project)
    found = repo.calls("run")
    assert [each.callee.rpartition(":")[2] for each in found] == [
        "Client.new", "Client.dial", "Conn.send", "digest", "follow", "greet", "shout",
    ]  # fmt: skip
    assert "wire 0.3.0" in str(found.notes)
    for call in found:
        uses = repo.refs(call.callee, role="call")
        assert [(each.line, each.certainty) for each in uses] == [(call.line, "certain")]


def test_a_vendored_crate_comes_before_the_registry(project):
    crate(project / "crates/web-kit", "web-kit", "2.0.0", KIT)
    config = '[source.crates-io]\nreplace-with = "v"\n[source.v]\ndirectory = "crates"\n'
    write_files(project, {".cargo/config.toml": config, ".gitignore": "/crates\n"})
    assert [each.path for each in Repo(project).show("Client")] == ["crates/web-kit/src/client.rs"]


def test_with_no_lock_file_the_version_is_not_guessed(project):
    (project / "Cargo.lock").unlink()
    with pytest.raises(OutlineError, match=r"no Cargo\.lock gives its version"):
        Repo(project).dependency("web_kit")
    assert Repo(project).show("near::greet").results


@pytest.mark.xfail(reason="a crate's blanket implementations are not searched", strict=True)
def test_calls_name_the_method_of_a_crates_extension_trait(tmp_path):
    source = "pub trait Context {\n    fn context(self) {}\n}\nimpl<T> Context for Option<T> {}\n"
    crate(tmp_path / "errors", "errors", "1.0.0", {"src/lib.rs": source})
    main = "use errors::Context;\nfn run() {\n    std::env::args().next().context();\n}\n"
    more = '[dependencies]\nerrors = { path = "../errors" }\n'
    root = crate(tmp_path / "app", "app", "0.1.0", {"src/main.rs": main}, more)
    assert [call.callee.rpartition(":")[2] for call in Repo(root).calls("run")] == [
        "Context.context"
    ]

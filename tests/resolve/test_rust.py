"""What the commands say about Rust, beyond the meaning of one name."""

import pytest

from outline import Repo
from tests.support import write_files

TRAITS = """\
use std::hash::Hash;
pub trait Sink {
    fn put(&self);
}
pub struct File;
impl Sink for File {
    fn put(&self) {}
}
impl Hash for File {
    fn hash<H>(&self, state: &mut H) {}
}
pub struct Door;
impl Door {
    fn put(&self, key: u8) {}
}
fn generic<S: Sink + Hash>(sink: S, file: Box<File>) {
    sink.put();
    sink.hash(state);
    file.hash(state);
    unknown().put();
    unknown().put(1);
    unknown().put;
    Door.put(1);
}
fn main() {
    assert!(generic(File, boxed));
}
"""


def lines_of(answer):
    return {use.line: use.certainty for use in answer.results}


@pytest.fixture
def repo(tmp_path):
    with Repo(write_files(tmp_path, {"src/main.rs": TRAITS})) as repo:
        yield repo


@pytest.mark.parametrize(
    ("target", "expected"),
    [
        ("Sink.put", {17: "certain", 20: "possible"}),
        ("File.put", {17: "dispatch", 20: "possible"}),
        ("Door.put", {21: "possible", 23: "certain"}),
        ("File.hash", {18: "dispatch", 19: "dispatch"}),
    ],
)
def test_a_trait_dispatches_and_a_guess_must_fit_the_call(repo, target, expected):
    assert lines_of(repo.refs(target)) == expected


def test_only_an_impl_of_the_trait_overrides(repo):
    assert [each.qualified for each in repo.impls("Sink.put").results] == ["File.put"]


def test_a_chain_leads_through_a_macro_and_a_trait(repo):
    hops = repo.calls("main", to="File.put").results
    assert [(hop.line, hop.certainty) for hop in hops] == [(26, "certain"), (17, "dispatch")]


@pytest.mark.parametrize("by_name", [False, True])
@pytest.mark.parametrize("name", ["union", "default", "char", "total"])
def test_every_word_in_a_macro_is_a_use(tmp_path, name, by_name):
    text = f"""\
fn {name}() {{}}
fn main() {{
    assert_eq!({name}(), 1);
    strange!(1 => {name} in 2);
    println!("{{{name}:?}}");
    println!("{name} {{{{{name}}}}}"); // {name}
}}
"""
    with Repo(write_files(tmp_path, {"src/main.rs": text})) as repo:
        assert set(lines_of(repo.refs(name, by_name=by_name))) == {3, 4, 5}


def test_a_broken_manifest_is_noted_and_its_mending_is_seen(tmp_path):
    files = {
        "app/Cargo.toml": "[package",
        "app/src/main.rs": "fn main() { money::total() }\n",
        "core/Cargo.toml": '[package]\nname = "shop"\n',
        "core/src/lib.rs": "pub fn total() {}\n",
    }
    mended = (
        '[package]\nname = "app"\n[dependencies]\nmoney = { package = "shop", path = "../core" }'
    )
    with Repo(write_files(tmp_path, files)) as repo:
        found = repo.refs("core/src/lib.rs:total")
        assert lines_of(found) == {1: "possible"}
        assert any("app/Cargo.toml could not be read" in note for note in found.notes)
        (tmp_path / "app/Cargo.toml").write_text(mended)
        assert lines_of(repo.refs("core/src/lib.rs:total")) == {1: "certain"}


@pytest.mark.parametrize("typed", ["let x = ", "if a.", "call(1, ", "match x {", 'println!("', "}"])
def test_no_use_vanishes_in_mid_edit(tmp_path, typed):
    text = TRAITS.replace("    sink.put();\n", f"    {typed}\n    sink.put();\n")
    with Repo(write_files(tmp_path, {"src/main.rs": text})) as repo:
        assert 18 in lines_of(repo.refs("Sink.put"))
        assert 24 in lines_of(repo.refs("Door.put"))

"""The lines that open a map, and the files that it passes over."""

import json

import pytest

from outline import EntryPoint, FileGroup, Package, Repo
from tests.support import make_repository, run_outline, write_files

POM = (
    '<project xmlns="http://maven.apache.org/POM/4.0.0"><parent><artifactId>all</artifactId>'
    "</parent><artifactId>shop</artifactId><description>Sells\n  things.</description></project>"
)
MANIFESTS = {
    "package.json": '{"name": "shop", "description": "Sells things. And more."}',
    "composer.json": '{"name": "shop", "description": "Sells things."}',
    "Cargo.toml": '[package]\nname = "shop"\ndescription = """\nSells\nthings.\n"""\n',
    "pyproject.toml": '[tool.poetry]\nname = "shop"\ndescription = "Sells things."\n',
    "setup.cfg": "[metadata]\nname = shop\ndescription = Sells things.\n",
    "setup.py": 'setup(name="shop", long_description="No", description="Sells things.")\n',
    "pom.xml": '<?xml version="1.0" encoding="UTF-8"?>\n' + POM,
    "build.gradle.kts": 'description = "Sells things."\n',
    "pubspec.yaml": "name: shop\ndescription: >-\n  Sells\n  things.\nversion: 1.0.0\n",
    "shop.gemspec": 'Gem::Specification.new do |s|\n  s.summary = "Sells things."\nend\n',
    "shop.csproj": "<Project><PropertyGroup><Description>Sells things.</Description>"
    "</PropertyGroup></Project>",
    "mix.exs": 'def project, do: [app: :shop, description: "Sells things."]\n',
}
WORKSPACE = {
    "package.json": '{"private": true, "workspaces": ["packages/*"]}',
    "packages/shop/package.json": json.dumps(
        {"name": "shop", "description": "Sells.", "main": "dist/index.js", "bin": "dist/cli.js"}
        | {"devDependencies": {"bundled": "*"}}
    ),
    "packages/shop/src/index.ts": "export function sell(item, price, customer, day, till) {}\n",
    "packages/shop/src/cli.ts": "function start() {}\n",
    "packages/shop/src/tools/saw.ts": "export function saw() {}\n",
    "packages/shop/src/index.test.ts": "function check() {}\n",
    "packages/shop/src/test-utils.ts": "export function fake() {}\n",
    "packages/shop/vite.config.ts": "function plugin() {}\n",
    "packages/bundled/package.json": '{"name": "bundled", "private": true}',
    "packages/bundled/index.ts": "export function shared() {}\n",
    "packages/site/package.json": '{"name": "site", "private": true}',
    "packages/site/page.ts": "export function page() {}\n",
    "examples/basic.ts": "function example() {}\n",
    "benchmarks/speed.ts": "function measure() {}\n",
    "scripts/release.ts": "function release() {}\n",
    "tests/helpers.ts": "export function helper() {}\n",
    "Makefile": "all:\n\ttrue\n",
    "README.md": "# Shop\n",
}


def names(found):
    return {item.qualified for item in found.results}


@pytest.mark.parametrize("form", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")])
@pytest.mark.parametrize("name", MANIFESTS)
def test_a_package_has_its_own_description(tmp_path, name, form):
    write_files(tmp_path, {f"shop/{name}": form(MANIFESTS[name]), "shop/a.py": "def a(): pass\n"})
    assert Repo(tmp_path).map().packages == (Package("shop", "shop", "Sells things."),)


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "files",
    [
        {
            "go.mod": "module shop\n",
            "a.go": "// Licence\n\n// Package shop\n// sells.\npackage shop\n",
        },
        {
            "Cargo.toml": '[package]\nname = "shop"\n',
            "src/lib.rs": "//! Package shop sells.\n//!\n",
        },
        {
            "setup.py": 'setup(name="shop")\n',
            "shop/__init__.py": '# a\n"""Package shop sells."""\n',
        },
    ],
)
def test_a_comment_stands_in_for_a_description(tmp_path, files, line_end):
    write_files(tmp_path, {path: text.replace("\n", line_end) for path, text in files.items()})
    assert Repo(tmp_path).map().packages == (Package(".", "shop", "Package shop sells."),)


@pytest.mark.parametrize("name", ["package.json", "Cargo.toml", "pom.xml", "setup.cfg"])
def test_a_broken_manifest_is_named(tmp_path, name):
    found = Repo(write_files(tmp_path, {name: "{[<", "a.py": "def a(): pass\n"})).map()
    assert (names(found), found.packages) == ({"a"}, ())
    assert any(name in note and "broken manifest" in note for note in found.notes)


@pytest.mark.parametrize(
    ("files", "entry"),
    [
        (
            {
                "pyproject.toml": '[project]\nname = "p"\nscripts = {go = "p.cli:start"}\n',
                "src/p/cli.py": "def main(): pass\ndef start(): pass\n",
            },
            ("go", "src/p/cli.py", 2),
        ),
        (
            {
                "Cargo.toml": '[package]\nname = "p"\n[[bin]]\nname = "go"\npath = "core/a.rs"\n',
                "core/a.rs": "fn main() {}\n",
                "build.rs": "fn main() {}\n",
            },
            ("go", "core/a.rs", 1),
        ),
        ({"cmd/p/a.go": "package main\nfunc main() {}\n"}, ("main", "cmd/p/a.go", 2)),
        ({"A.java": "class A {\n static void main(String[] a) {}\n}\n"}, ("main", "A.java", 2)),
        ({"p/__main__.py": "print(1)\n"}, ("main", "p/__main__.py", None)),
    ],
)
def test_commands(tmp_path, files, entry):
    assert Repo(write_files(tmp_path, files)).map().entry_points == (EntryPoint("command", *entry),)


def test_only_the_product_is_shown_unless_more_is_asked_for(tmp_path):
    repo = Repo(write_files(tmp_path, WORKSPACE))
    found = repo.map()
    assert names(found) == {"sell", "start", "saw", "shared"}
    assert FileGroup("packages/site/", 1) in found.left_out
    asked = {"examples": "example", "tests": "helper", "packages/site": "page", "README.md": "Shop"}
    for path, name in asked.items():
        assert name in names(repo.map(path))
        assert repo.map(focus=path).results[0].name == name
    assert repo.map(focus="measure").results[0].path == "benchmarks/speed.ts"


def test_unpublished_packages_are_the_product_where_they_are_most_of_it(tmp_path):
    page = "".join(f"export function page{n}() {{}}\n" for n in range(50))
    write_files(tmp_path, WORKSPACE | {"packages/site/page.ts": page})
    assert "page0" in names(Repo(tmp_path).map())


@pytest.mark.xfail(reason="a folder called doc is taken for documentation", strict=True)
def test_a_go_package_may_be_called_doc(tmp_path):
    files = {"a.go": "package a\nfunc A() {}\n", "doc/man.go": "package doc\nfunc Man() {}\n"}
    assert "Man" in names(Repo(write_files(tmp_path, files | {"go.mod": "module a\n"})).map())


def test_the_text_opens_with_the_layout(tmp_path):
    lines = run_outline("map", cwd=make_repository(tmp_path, WORKSPACE)).stdout.splitlines()
    assert lines[:6] == [
        "package shop (packages/shop/): Sells.",
        "other packages: packages/bundled/",
        "commands: shop (packages/shop/src/cli.ts)",
        "imported from: packages/shop/src/index.ts, packages/bundled/index.ts",
        "tests: *.test.ts (1), packages/shop/src/test-utils.ts, tests/ (1)",
        "not shown: Makefile, benchmarks/ (1), examples/ (1), packages/shop/vite.config.ts, "
        "packages/site/ (1), 1 more",
    ]


def test_a_description_cannot_drive_the_terminal(tmp_path):
    manifest = json.dumps({"name": "a\nb", "description": "\x1b[2J\ud800"})
    write_files(tmp_path, {"package.json": manifest, "a.js": "function a() {}\n"})
    assert run_outline("map", cwd=tmp_path).stdout.startswith("package a\\nb (./): \\x1b[2J")


def test_a_directory_too_large_to_outline_describes_its_folders(tmp_path):
    files = {f"{folder}/f{n}.py": "" for folder in ("libs/shop", "text", "misc") for n in range(40)}
    files |= {"libs/shop/Cargo.toml": MANIFESTS["Cargo.toml"], "text/__init__.py": '"""Words."""'}
    write_files(tmp_path, files | {"misc/package.json": "{"})
    lines = run_outline(".", "--max-bytes", 400, cwd=tmp_path).stdout.splitlines()
    assert lines[:3] == [
        "libs/shop/ (41 files): Sells things.",
        "misc/ (41 files)",
        "text/ (41 files): Words.",
    ]

import json
from pathlib import Path

import pytest

from tests.support import require

TAX = """\
const fs = require("node:fs")
function rate(label) { fs.appendFileSync(process.env.RAN, label + "\\n") }
module.exports = { rate }
"""
TITLES = r"""
const name = "computed"
describe("tax (v2)", () => {
  it("is [low]+ $5 | a.b*? {1} ^up/down", () => { rate("a") })
  it('has "quotes" and it\'s `ticks` !', () => { rate("b") })
  it("has a \\ and a\nbreak, \u00e9 and é", () => { rate("c") })
  it(`is ${name} at ${1 + 1}`, () => { rate("d") })
  it("  has   wide\tspaces ", () => { rate("e") })
  it("LONG", () => { rate("f") })
  it(`spans
      two lines`, () => { rate("g") })
  it("works", () => { rate("h") })
  it("fails", () => { throw 1 })
  describe("", () => { it("lies in a nameless group", () => { rate("n") }) })
  describe("inner", () => { it("--bail", () => { rate("i") }) })
  describe(name, () => { it("lies in a computed group", () => { rate("j") }) })
  describe("with set-up", () => {
    beforeEach(() => { rate("k") })
    it("is empty", () => {})
  })
  it("is 100% or %s, for $name", () => { rate("l") })
})
describe("wrapped", () => {
  const it = (title, body) => globalThis.it(title + " (web)", body)
  it("gets a suffix", () => { rate("o") })
})
it("/alone/i", () => { rate("m") })
""".replace("LONG", "is long " * 40)
COMPUTED = """
for (const label of ["a", "b"]) it(label, () => { rate(label) })
describe("tax", () => {
  it("is " + "joined", () => { rate("c") })
  it("named", () => { rate("d") })
})
describe("by a function", () => { it("is run", check) })
function check() { rate("e") }
"""
TABLES = """
describe.each([["a"], ["b"]])("group %s", (label) => { it("runs", () => { rate(label) }) })
it.each([{ label: "c", n: { m: 1 } }])("row $label, $n.m and %#", ({ label }) => { rate(label) })
it.each([["d", 1]])("is %s and %i%%", (label) => { rate(label) })
it.each`
  label
  ${"e"}
`("template $label", ({ label }) => { rate(label) })
it.concurrent("is concurrent", async () => { rate("f") })
it("other", () => { throw 1 })
"""
RUNNERS = ["jest", "vitest", "mocha", "node --test"]


@pytest.fixture
def package(tmp_path):
    """Makes the files of a package. Its runners are found in the folder above the project."""
    modules = Path(require("jest")).resolve().parents[2]
    (tmp_path / "node_modules").symlink_to(modules)

    def files(runner, tests, path="test/tax.test.js"):
        start = f'const {{ rate }} = require("{"../" * path.count("/")}tax.js")\n'
        if runner == "node --test":
            start += 'const { describe, it, beforeEach } = require("node:test")\n'
        made = {"package.json": json.dumps({"scripts": {"test": runner}}), "tax.js": TAX}
        if runner == "vitest":
            made["vitest.config.mjs"] = "export default { test: { globals: true } }"
        return made | {path: start + tests}

    return files


@pytest.fixture(autouse=True)
def offline(monkeypatch):
    monkeypatch.setenv("npm_config_offline", "true")


@pytest.mark.parametrize("runner", RUNNERS[:3])
def test_titles(ran, package, runner):
    assert ran(package(runner, TITLES)) == "a b c d e f g h i j k l m n o"


@pytest.mark.parametrize("runner", RUNNERS)
def test_computed_titles_and_odd_paths(ran, package, runner):
    files = package(runner, COMPUTED, "test/(shop)/[id] it's.test.js")
    assert ran(files) == ran(files, files=True) == "a b c d e"


@pytest.mark.parametrize("runner", RUNNERS[:2])
def test_tables(ran, package, runner):
    assert ran(package(runner, TABLES)) == "a b c d e f"


def test_a_workspace_with_a_runner_in_each_package(ran, package):
    files = {"package.json": '{"workspaces": ["packages/*"]}'}
    for runner in RUNNERS[:3]:
        own = package(runner, f'it("runs", () => {{ rate("{runner}") }})')
        files |= {f"packages/{runner}-shop/{path}": text for path, text in own.items()}
    assert ran(files) == "jest mocha vitest"


@pytest.mark.parametrize(
    "runner, script",
    [
        ("mocha", "SIDE=front mocha --require ./prepare.js --recursive 'test/**/*.js'"),
        ("jest", "eslint . && cross-env SIDE=front jest --config=own.json --coverage --watch"),
        ("vitest", "npm run lint && npm run test:unit"),
    ],
)
def test_the_settings_of_the_test_script(ran, package, runner, script):
    files = package(runner, 'it("runs", () => { rate(process.env.SIDE + prepared) })')
    scripts = {"test": script, "test:unit": "SIDE=front vitest -c own.mjs --coverage"}
    files |= {
        "package.json": json.dumps({"scripts": scripts}),
        "prepare.js": "globalThis.prepared = 1",
        "own.json": '{"setupFiles": ["./prepare.js"]}',
        "own.mjs": "export default { test: { globals: true, setupFiles: ['prepare.js'] } }",
    }
    assert ran(files) == "front1"

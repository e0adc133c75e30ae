import json

import pytest

from outline import OutlineError, Repo
from tests.dependencies.installing import install_node, node_package, places, tarball
from tests.support import make_repository, write_files

UI = {
    "dist/index.js": 'export { Panel, make as create } from "./panel.js";\n',
    "dist/index.d.ts": 'export * from "./panel.js";\nexport { make as create } from "./panel.js";\n',
    "dist/panel.js": "export class Panel {\n  open() { return 1; }\n}\nexport function make() {}\n",
    "dist/panel.d.ts": (
        'import { Color } from "colors";\n'
        "export declare class Panel {\n  open(): Color;\n}\nexport declare function make(): Panel;\n"
    ),
    "dist/forms/field.mjs": "export const Field = () => {};\n",
    "dist/forms/field.cjs": "exports.Field = function () {};\n",
    ".gitignore": "dist\n",
}
EXPORTS = {
    ".": {"types": "./dist/index.d.ts", "default": "./dist/index.js"},
    "./forms/*": {"require": "./dist/forms/*.cjs", "import": "./dist/forms/*.mjs"},
}
APP = """\
import { create, Panel as Box } from "@acme/ui";
import { Field } from "@acme/ui/forms/field";
import pad from "pad.js";
import * as tools from "tools";
import { readFile } from "node:fs";
import { gone } from "absent";

export function draw(other: Box) {
  create().open().darken();
  other.open();
  pad(tools.trim(""));
}
"""


@pytest.fixture(scope="module", params=["npm", "pnpm"])
def project(request, tmp_path_factory):
    scratch = tmp_path_factory.mktemp(request.param)

    def packed(name, version, files, **manifest):
        return {name: tarball(scratch / "packed", node_package(name, version, files, **manifest))}

    def colors(version):
        types = f"export declare class Color {{\n  darken(): {version[0]};\n}}\n"
        return packed("colors", version, {"main.d.ts": types}, types="main.d.ts")

    node_types = {"fs.d.ts": 'declare module "fs" {\n  function readFile(): void;\n}\ndeclare module "node:fs" {\n  export * from "fs";\n}\n'}  # fmt: skip
    dependencies = {
        **packed("@acme/ui", "2.0.0", UI, exports=EXPORTS, dependencies=colors("1.0.0")),
        **colors("3.0.0"),
        **packed("pad.js", "1.0.0", {"lib/p.js": "module.exports = function (a) {\n  return a;\n};\n"}, main="lib/p"),
        **packed("tools", "1.0.0", {"index.js": "function trim() {}\nmodule.exports = { trim };\n"}),
        **packed("@types/tools", "1.0.5", {"index.d.ts": "export = T;\ndeclare namespace T {\n  function trim(a: string): string;\n}\n"}),
        **packed("@types/node", "22.0.0", node_types),
    }  # fmt: skip
    files = {"src/app.ts": APP, ".gitignore": "node_modules\ndist\n"}
    root = make_repository(
        scratch / "app", node_package("app", "1.0.0", files, dependencies=dependencies)
    )
    install_node(request.param, root, scratch)
    write_files(root, node_package("app", "1.0.0", {}, dependencies=dependencies | {"absent": "1"}))
    return root


def test_the_list_has_every_version(project):
    found = Repo(project).dependencies()
    assert [(each.name, each.version) for each in found if each.direct] == [
        ("@acme/ui", "2.0.0"), ("@types/node", "22.0.0"), ("@types/tools", "1.0.5"),
        ("colors", "3.0.0"), ("pad.js", "1.0.0"), ("tools", "1.0.0"),
    ]  # fmt: skip
    assert [(each.name, each.version) for each in found if not each.direct] == [("colors", "1.0.0")]
    assert all((project / each.path / "package.json").is_file() for each in found)
    assert found.notes == ("absent is declared but not installed",)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("create", ["dist/panel.d.ts:make", "dist/panel.js:make"]),
        ("Box.open", ["dist/panel.d.ts:Panel.open", "dist/panel.js:Panel.open"]),
        ("@acme/ui.Panel", ["dist/panel.d.ts:Panel", "dist/panel.js:Panel"]),
        ("Field", ["forms/field.mjs:Field"]),
        ("tools.trim", ["tools/index.d.ts:T.trim", "tools/index.js:trim"]),
        ("readFile", ["node/fs.d.ts:fs.readFile"]),
    ],
)
def test_show_gives_the_types_and_then_the_code(project, name, expected):
    assert [each.replace('"', "") for each in places(Repo(project).show(name))] == expected


def test_an_export_with_no_name_is_shown_whole(project):
    found = Repo(project).show("pad")
    assert [each.text for each in found] == ["module.exports = function (a) {\n  return a;\n};"]
    assert "pad.js 1.0.0" in found.notes[0]


def test_a_package_gets_its_own_version_of_another(project):
    found = Repo(project).calls("draw")
    assert {each.callee.rpartition(":")[2] for each in found} >= {"make", "Panel.open", "Color.darken", "T.trim"}  # fmt: skip
    assert "colors 1.0.0" in str(found.notes)
    assert "colors 3.0.0" in Repo(project).show("colors.Color").notes[0]


def test_refs_find_the_uses_under_other_names(project):
    repo = Repo(project)
    assert [(each.line, each.certainty) for each in repo.refs("Panel.open")] == [
        (9, "certain"),
        (10, "certain"),
    ]
    for declared in repo.defs("create"):
        assert [each.line for each in repo.refs(f"{declared.path}:make")] == [1, 9]


def test_dist_is_a_packages_source(project):
    with Repo(project).dependency("@acme/ui") as package:
        assert "dist/panel.js" in {each.path for each in package.map()}
        assert "dist/panel" in json.dumps(package.scout("open a panel").to_json())
        assert not package.grep("darken").results
        assert package.grep("return 1").notes[-1] == "from the installed @acme/ui 2.0.0"
        assert places(package.show("Color")) == ["colors/main.d.ts:Color"]


def test_versions_and_types_are_offered(project):
    repo = Repo(project)
    assert "see also dep:colors@1.0.0" in repo.dependency("colors").files().notes[-1]
    assert "darken(): 1" in repo.dependency("colors@1.0.0").show("darken").results[0].text
    assert "dep:@types/tools" in repo.dependency("tools").files().notes[-1]


def test_what_is_not_installed_says_so(project):
    assert "absent is declared but not installed" in Repo(project).show("gone").notes


def lay_out(folder, name, files, **manifest):
    write_files(folder / "node_modules" / name, node_package(name, "1.0.0", files, **manifest))


@pytest.mark.parametrize(
    ("files", "manifest", "place"),
    [
        ({"a.cjs": "exports.f = () => {};", "a.mjs": "export function f() {}"}, {"exports": {"import": "./a.mjs", "require": "./a.cjs"}}, "lib/a.mjs:f"),
        ({"new/i.d.ts": "export function f();", "i.d.ts": ""}, {"types": "i.d.ts", "typesVersions": {"<4": {"*": ["old/*"]}, "*": {"*": ["new/*"]}}}, "new/i.d.ts:f"),
        ({"index.js": 'export * from "#impl";', "x/i.js": "export function f() {}"}, {"imports": {"#impl": "./x/i.js"}}, "x/i.js:f"),
        ({"index.d.ts": 'declare module "lib" {\n  export function f();\n}'}, {}, "lib/index.d.ts:lib.f"),
        ({"index.js": '__exportStar(require("./a"), exports);', "a.js": "function f() {}\nexports.f = f;"}, {}, "lib/a.js:f"),
        ({"index.js": "module.exports = m;\nm.f = f;\nfunction m() {}\nfunction f() {}"}, {}, "lib/index.js:f"),
        ({"index.d.ts": "export function f();", "index.d.ts.map": '{"sources": ["src/i.ts"]}', "src/i.ts": "export function f() {}"}, {}, "src/i.ts:f"),
    ],
)  # fmt: skip
def test_the_ways_to_publish_a_name(tmp_path, files, manifest, place):
    lay_out(write_files(tmp_path, {"a.ts": 'import { f } from "lib";\n'}), "lib", files, **manifest)
    assert places(Repo(tmp_path).show("f"))[-1].replace('"', "") == place


def test_a_name_that_is_both_imported_and_required_gives_both_builds(tmp_path):
    files = {"a.mjs": 'import { f } from "lib";\n', "b.cjs": 'const { f } = require("lib");\n'}
    builds = {"i.mjs": "export function f() {}", "i.cjs": "function f() {}\nexports.f = f;"}
    exports = {"import": "./i.mjs", "require": "./i.cjs"}
    lay_out(write_files(tmp_path, files), "lib", builds, exports=exports)
    assert sorted(places(Repo(tmp_path).defs("f"))) == ["lib/i.cjs:f", "lib/i.mjs:f"]


def test_each_importer_looks_upward_from_its_own_folder(tmp_path):
    make_repository(tmp_path, {".gitignore": "node_modules\n"})
    for name in ("web", "api"):
        code = f'const {{ f }} = require("lib");\nfunction {name}() {{ f(); }}\n'
        write_files(tmp_path / name, node_package(name, "1.0.0", {"i.js": code}))
    for folder in (tmp_path, tmp_path / "api"):
        lay_out(folder, "lib", {"index.js": "function f() {}\nexports.f = f;\n"})
    repo = Repo(tmp_path)
    assert [each.callee for each in repo.calls("i.web")] == ["node_modules/lib/index.js:f"]
    assert [each.callee for each in repo.calls("i.api")] == ["api/node_modules/lib/index.js:f"]
    assert [each.name for each in Repo(tmp_path / "web").dependencies()] == ["lib"]


def test_plug_n_play_is_named_as_the_cause(tmp_path):
    write_files(
        tmp_path, {"package.json": json.dumps({"dependencies": {"a": "1"}}), ".pnp.cjs": ""}
    )
    with pytest.raises(OutlineError, match="Plug'n'Play"):
        Repo(tmp_path).dependency("a")


@pytest.fixture
def augmented(tmp_path):
    """Types that are laid out as lodash's: other files add the members of an empty interface."""
    types = {
        "index.d.ts": '/// <reference path="./array.d.ts" />\nexport = _;\n'
        "declare const _: _.Static;\ndeclare namespace _ {\n  interface Static {}\n}\n",
        "array.d.ts": 'import _ = require("./index");\ndeclare module "./index" {\n'
        "  interface Static {\n    chunk(size: number): void;\n  }\n"
        "  interface Chain {\n    chunk(): void;\n  }\n}\n",
    }
    write_files(tmp_path, {"a.ts": 'import _ from "low";\nfunction main() { _.chunk(1); }\n'})
    lay_out(tmp_path, "@types/low", types)
    return Repo(tmp_path)


def test_a_member_that_another_file_adds_is_found_by_its_interface(augmented):
    found = augmented.defs("_.chunk")
    assert places(found) == ["low/array.d.ts:./index.Static.chunk"]
    assert "matched by name" in str(found.notes)


@pytest.mark.xfail(reason="the resolver does not merge a module's augmentations", strict=True)
def test_calls_name_a_member_that_another_file_adds(augmented):
    assert [call.callee.rpartition(".")[2] for call in augmented.calls("main")] == ["chunk"]


def test_types_that_describe_no_package_do_not_point_to_one(tmp_path):
    write_files(tmp_path, {"a.ts": 'import { f } from "core";\n'})
    lay_out(tmp_path, "@types/core", {"index.d.ts": "export function f(): void;\n"})
    found = Repo(tmp_path).defs("f")
    assert places(found) == ["core/index.d.ts:f"]
    assert "look for the code" not in str(found.notes)


@pytest.mark.xfail(
    reason="`default` does not name a module that has no default export", strict=True
)
def test_the_default_import_of_a_built_in_module_opens_its_types(tmp_path):
    types = 'declare module "node:os" {\n  function cpus(): void;\n}\n'
    types += 'declare module "os" {\n  export * from "node:os";\n}\n'
    write_files(tmp_path, {"a.ts": 'import os from "os";\nos.cpus();\n'})
    lay_out(
        tmp_path,
        "@types/node",
        {"index.d.ts": '/// <reference path="os.d.ts" />\n', "os.d.ts": types},
    )
    found = Repo(tmp_path).show("os.default")
    assert [each.path for each in found] == ["node_modules/@types/node/os.d.ts"]


@pytest.mark.xfail(reason="Babel's getters are not followed from a wrapper", strict=True)
def test_a_wrapper_of_commonjs_leads_on_to_the_function(tmp_path):
    files = {
        "wrapper.mjs": 'import lib from "./index.js";\nexport const f = lib.f;\n',
        "index.js": 'Object.defineProperty(exports, "f", { get: function () { return _f.default; } });\n'
        'var _f = _interopRequireDefault(require("./f.js"));\n',
        "f.js": "function f() {}\nexports.default = f;\n",
    }
    lay_out(
        write_files(tmp_path, {"a.mjs": 'import { f } from "lib";\n'}),
        "lib",
        files,
        exports="./wrapper.mjs",
    )
    assert "lib/f.js:f" in places(Repo(tmp_path).show("f"))


def test_calls_of_a_declaration_file_say_where_the_code_is(tmp_path):
    package = node_package(
        "router",
        "1.0.0",
        {"index.d.ts": "export function add(): void;\n", "index.js": "export function add() {}\n"},
    )
    write_files(tmp_path / "node_modules/router", package)
    write_files(tmp_path, {"package.json": "{}", "a.ts": "import { add } from 'router';\nadd();\n"})
    assert any("only its types" in note for note in Repo(tmp_path).calls("router.add").notes)


@pytest.mark.xfail(strict=True, reason="`calls` stops at a declaration file")
def test_calls_go_on_from_a_declaration_file_to_its_code(tmp_path):
    code = "export function add() { split(); }\nfunction split() {}\n"
    files = {"index.d.ts": "export function add(): void;\n", "index.js": code}
    write_files(tmp_path / "node_modules/router", node_package("router", "1.0.0", files))
    write_files(tmp_path, {"package.json": "{}", "a.ts": "import { add } from 'router';\n"})
    assert [each.callee[-5:] for each in Repo(tmp_path).calls("router.add")] == ["split"]

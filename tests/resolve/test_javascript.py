"""What `refs` lists in JavaScript and TypeScript where a name does not simply resolve."""

import pytest

from outline import Repo
from tests.support import write_files

SHAPES = """\
export interface Saver {
  save(): void;
  title: string;
}
export class Disk {
  save() {}
  title = "" }
export const memory: Saver = {
  save() {},
  title: "memory",
};
export const unrelated = { title: "other" };
export const keep = (saver: Saver) => saver.save();
"""
MODULES = {
    "list.ts": "export function map() {}\n",
    "use.ts": "import * as guessed from 'alias';\n"
    "guessed.map();\n"
    "export const double = (items: any) => items.map();\n"
    "export const late = async (path) => (await import(path)).map();\n",
    "passed.ts": "import * as list from './list';\n[list].forEach((each: any) => each.map());\n",
}
AUGMENTED = {
    "package.json": '{"dependencies": {"express": "5"}}',
    "types.d.ts": "declare module 'express' {\n  interface Request {\n    logIn(): void;\n  }\n}\n",
    "a.ts": "import { Request } from 'express';\n(request: Request) => request.logIn();\n",
}
OPTIONS = (
    "<script>\nexport default {\n  methods: {\n    save() {},\n  },\n};\n</script>\n"
    '<template><b @click="save" /></template>\n'
)
CASES = {
    "a key of a typed literal": ({"a.ts": SHAPES}, "Saver.title", {"a.ts:10": "certain"}),
    "a literal's method": ({"a.ts": SHAPES}, "a.ts:9", {"a.ts:13": "dispatch"}),
    "a class of the same shape": ({"a.ts": SHAPES}, "Disk.save", {"a.ts:13": "dispatch"}),
    "a method that the constructor binds": (
        {
            "a.ts": "class App {\n  constructor() { this.go = this.go.bind(this); }\n  go() {}\n}\n"
            "const handler = new App().go;\n"
        },
        "App.go",
        {"a.ts:2": "certain", "a.ts:5": "certain"},
    ),
    "a shape asks for its fields too, unless they are optional": (
        {
            "a.ts": "class App { go() {} }\n"
            "(a: { id: number; go: () => void }) => a.go();\n"
            "(a: { id?: number; stop?(): void; go: () => void }) => a.go();\n"
        },
        "App.go",
        {"a.ts:3": "dispatch"},
    ),
    "a function in a literal": (
        {"a.js": "function load() {}\nconst api = { load };\napi.load();\n"},
        "a.js:load",
        {"a.js:2": "certain", "a.js:3": "dispatch"},
    ),
    "receivers that may be modules": (
        MODULES,
        "list.ts:map",
        {"use.ts:2": "possible", "use.ts:4": "possible", "passed.ts:2": "possible"},
    ),
    "a member added to a dependency": (AUGMENTED, "types.d.ts:3", {"a.ts:2": "possible"}),
    "a member added to a built-in": (
        {"a.js": "Array.prototype.last = function () {};\n", "b.js": "[1].last();\n"},
        "a.js:1",
        {"b.js:1": "possible"},
    ),
    "a parameter property, by its line": (
        {"a.ts": "class A {\n  constructor(\n    readonly f: F,\n  ) {}\n}\nnew A(g)\n  .f();\n"},
        "a.ts:3",
        {"a.ts:7": "certain"},
    ),
    "a member of an inline type, by its line": (
        {"a.ts": "function run(options: {\n  done(): void;\n}) {\n  options.done();\n}\nrun(x);\n"},
        "a.ts:2",
        {"a.ts:2": "certain", "a.ts:4": "certain"},
    ),
    "a method in Vue's options": ({"A.vue": OPTIONS}, "A.vue:4", {"A.vue:8": "possible"}),
}


def uses_of(repo, target):
    return {f"{use.path}:{use.line}": use.certainty for use in repo.refs(target).results}


@pytest.mark.parametrize(("files", "target", "expected"), CASES.values(), ids=CASES)
def test_uses_and_their_certainty(files, target, expected, tmp_path):
    with Repo(write_files(tmp_path, files)) as repo:
        assert uses_of(repo, target) == expected


def test_a_broken_tsconfig_is_noted_and_its_repair_is_seen(tmp_path):
    config = '{"extends": "./tsconfig.json", "compilerOptions": {"paths": {"lib": ["./a.ts"]}}}'
    files = {"a.ts": "export function f() {}\n", "b.ts": "import { f } from 'lib';\n"}
    with Repo(write_files(tmp_path, files | {"tsconfig.json": config[:-5]})) as repo:
        assert uses_of(repo, "a.ts:f") == {"b.ts:1": "possible"}
        assert any("tsconfig.json could not be read" in n for n in repo.refs("a.ts:f").notes)
        write_files(tmp_path, {"tsconfig.json": config})
        assert uses_of(repo, "a.ts:f") == {"b.ts:1": "certain"}


def test_a_use_outlasts_an_edit_in_progress(tmp_path):
    text = "class A {\n  run() {}\n}\nfunction f(a: A) {\n  if (a. {\n  a.run();\n}\n"
    with Repo(write_files(tmp_path, {"a.ts": text})) as repo:
        assert "a.ts:6" in uses_of(repo, "A.run")

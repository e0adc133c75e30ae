"""Edits of JSON and TOML, laid out as people write them."""

import json
import tomllib

import pytest

from outline import jsonc
from outline.errors import OutlineError
from outline.hosts.configs import edit_json, edit_part, edit_toml

ENTRY = {"command": 'C:\\Zoë "x"//y', "args": ["serve"]}


def json_with(path, entry):
    def change(servers):
        servers.update(ours=entry) if entry else servers.pop("ours")

    edit_json(str(path), "", lambda c: edit_part(c, "servers", dict, change), comments=True).apply()
    return path.read_text()


def toml_with(path, entry):
    edit_toml(str(path), "", ("servers", "ours"), lambda _: entry).apply()
    return path.read_text()


@pytest.mark.parametrize(
    "text",
    [
        '{"a":1.10,"servers":{"db":{}}}',
        '{ "a": "http://x/*y*/,}" }\n',
        '// Top.\n{\n\t"a": 1 // Why, "though".\n}\n// End.',
        '{\n  "servers": {\n    "db": [1, 2,], /* a\n b */\n    // "old": {},\n  },\n}\n',
        "{\n  // Nothing yet.\n}\n",
        '{"a": 1e400, "b": "\\ud800"}',
    ],
)
def test_json_keeps_its_comments_and_layout(tmp_path, text):
    (path := tmp_path / "a.json").write_text(text)
    before = jsonc.loads(text)
    for entry in (ENTRY, {"command": "moved", "args": ["serve", "-x"], "more": True}, ENTRY):
        servers = before.get("servers", {}) | {"ours": entry}
        assert jsonc.loads(json_with(path, entry)) == before | {"servers": servers}
    assert json_with(path, None) == text


def test_new_json_is_indented_as_the_rest(tmp_path):
    (path := tmp_path / "a.json").write_text(json.dumps({"a": [1]}, indent=4))
    expected = {"a": [1], "servers": {"ours": ENTRY}}
    assert json_with(path, ENTRY) == json.dumps(expected, indent=4, ensure_ascii=False)


@pytest.mark.parametrize(
    "text",
    [
        '{"servers": {\n "ours": {"a": 1}, // Kept.\n "db": {}\n}}',
        '{"servers": {"db": {}, // Kept.\n "ours": {"a": 1}}}',
        '{"servers": {\n "ours": { // Kept.\n "a": 1}}}',
    ],
)
def test_a_comment_outlives_the_entry_that_it_was_in(tmp_path, text):
    (path := tmp_path / "a.json").write_text(text)
    after = json_with(path, None)
    assert "// Kept.\n" in after
    assert jsonc.loads(after) == ({"servers": {"db": {}}} if "db" in text else {})


def test_a_file_of_comments_alone_takes_an_entry(tmp_path):
    (path := tmp_path / "a.json").write_text("// Mine.")
    assert json_with(path, ENTRY).startswith('// Mine.\n{\n  "servers": {\n')


def test_an_entry_that_is_written_twice_is_not_half_removed(tmp_path):
    (path := tmp_path / "a.json").write_text('{"servers": {"ours": 1, "ours": 2, "db": 3}}')
    with pytest.raises(OutlineError, match="written twice"):
        json_with(path, None)


@pytest.mark.parametrize(
    "text",
    [
        '[servers.db]\nurl = "x"\n\n# Next.\n[b]\nx = 1\n',
        '[servers.db]\nurl = "x"\n[b]\nx = 1\n[servers.c]\nu = 1\n',
        "servers = {a = {}}\n",
        'servers.a.url = "x"\nb = 1\n',
        "[servers]\na = {u = 1}\n",
        'text = """\n[servers.ours]\n"""\n',
    ],
)
def test_toml_keeps_its_comments_and_layout(tmp_path, text):
    (path := tmp_path / "a.toml").write_text(text)
    before = tomllib.loads(text)
    for entry in (ENTRY, {"command": "moved", "args": ["serve", "-x"], "more": True}):
        servers = before.get("servers", {}) | {"ours": entry}
        assert tomllib.loads(toml_with(path, entry)) == before | {"servers": servers}
    assert toml_with(path, None) == text


@pytest.mark.parametrize(
    "ours",
    [
        "[servers.ours]\na = 1\n",
        "[servers.ours]\na = 1\nenv.A = 'b'\n",
        "[servers.ours]\na = 1\n\n[servers.ours.env]\nA = 'b'\n",
        "[servers.ours]\na = 1\n[other]\n[servers.ours.env]\nA = 'b'\n",
        "[servers]\nours = {a = 1}\n",
        "[servers]\nours.a = 1\n",
    ],
)
def test_a_comment_stays_with_the_table_that_it_heads(tmp_path, ours):
    following = "\n# Next.\n[servers.db]\nurl = 'x'\n"
    (path := tmp_path / "a.toml").write_text(ours + following)
    entry = tomllib.loads(ours)["servers"]["ours"] | {"b": True}
    after = toml_with(path, entry)
    assert (tomllib.loads(after)["servers"]["ours"], after.endswith(following)) == (entry, True)
    after = toml_with(path, None)
    assert ("ours" in after, after.endswith(following)) == (False, True)

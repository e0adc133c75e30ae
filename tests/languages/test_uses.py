"""Which occurrences of a name are uses, where code is mixed with other text."""

import pytest

from outline import Repo
from outline.syntax.references import find_uses
from tests.support import write_files

VUE = """<template>
  <!-- total -->
  <p class="total">total</p>
  <p :class="{ 'is-big': total > 1 }" :title="'total'">
    {{ total }}
    <b v-for="(row, index) in total(1)" />
  </p>
</template>
<script setup>
const total = 1
log(total) // total
</script>
<style>
.total { color: red }
</style>
"""
SVELTE = """<script>
  let total = 1;
</script>
<p class="total">total</p>
<p {total} />
<p class="a {total}" />
{#each total(1) as row}{"total"}{/each}
<style>
  .total { color: red }
</style>
"""
SCSS = """@function total($n) { @return $n; }
// total
.a { width: total(1); content: "total"; }
"""
MAKEFILE = """total = 1
# total
all: total
\techo $(total)
"""


@pytest.mark.parametrize(
    ("path", "text", "expected"),
    [
        ("a.vue", VUE, [(4, "other"), (5, "other"), (6, "call"), (11, "other")]),
        ("a.svelte", SVELTE, [(5, "other"), (6, "other"), (7, "call")]),
        ("a.scss", SCSS, [(3, "call")]),
        ("Makefile", MAKEFILE, [(3, "call"), (4, "other")]),
        ("a.json", '{"a": "total", "total": 1}', []),
    ],
    ids=["vue", "svelte", "scss", "makefile", "json"],
)
def test_uses_are_in_code_only(path, text, expected):
    _, uses = find_uses(text, "total", path=path)

    assert [(use.line, use.role) for use in uses] == expected


@pytest.mark.parametrize(
    ("path", "template"),
    [("a.kt", 'val a = "{}"'), ("a.dart", 'var a = "{}";'), ("a.scala", 'val a = s"{}"')],
)
@pytest.mark.parametrize(
    ("text", "uses"), [("$size", 1), ("is $size now", 1), ("${size}", 1), ("size $sizes", 0)]
)
def test_interpolated_name(path, template, text, uses):
    assert len(find_uses(template.format(text), "size", path=path)[1]) == uses


@pytest.mark.parametrize("by_name", [False, True])
def test_groovy_uses_java_and_names_in_strings(tmp_path, by_name):
    script = (
        "// fee\ndef a = new Port().fee(1)\nprintln \"fee: ${fee(2)}\"\nprintln 'a ${fee(3)}'\n"
    )
    java = "class Port {\n  int fee(int days) { return days; }\n}\n"
    repo = Repo(write_files(tmp_path, {"run.groovy": script, "Port.java": java}))
    found = repo.refs("Port.fee", by_name=by_name)
    assert [(use.path, use.line, use.role) for use in found] == [
        ("run.groovy", 2, "call"),
        ("run.groovy", 3, "call"),
    ]

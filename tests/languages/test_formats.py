"""What samples cannot show of components, style sheets and data files."""

import pytest

import outline
from outline.extract.references import find_uses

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


def test_yaml_is_read_past_the_line_where_the_grammar_loses_count():
    entries = "".join(f"  p{number}:\n    v: 1\n" + "\n" * 98 for number in range(340))

    result = outline.outline_text(f"packages:\n{entries}last: 1\n", language="yaml")

    assert (result.engine, result.notes, len(result.symbols)) == ("parser", (), 682)
    assert [(row.qualified, row.start) for row in result.symbols[-2:]] == [
        ("packages.p339.v", 33903),
        ("last", 34002),
    ]


@pytest.mark.parametrize(
    "text", ["- " * 300 + "a", "".join(" " * depth + "a:\n\n" for depth in range(300))], ids=len
)
def test_yaml_that_would_crash_the_grammar_goes_to_the_rules(text):
    assert outline.outline_text(text, language="yaml").engine == "rules"


@pytest.mark.parametrize(
    ("alias", "name"),
    [
        ("proto", "protobuf"),
        ("make", "makefile"),
        ("hcl", "terraform"),
        ("restructuredtext", "rst"),
        ("yml", "yaml"),
        ("gql", "graphql"),
    ],
)
def test_alias(alias, name):
    assert outline.outline_text("", language=alias).language == name

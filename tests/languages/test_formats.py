"""What samples cannot show of data files: their limits, and their languages' aliases."""

import pytest

import outline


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

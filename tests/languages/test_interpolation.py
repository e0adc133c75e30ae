"""A name that a string interpolates is a use; the string's other words are not."""

import pytest

from outline.extract.references import find_uses


@pytest.mark.parametrize(
    ("path", "template"),
    [("a.kt", 'val a = "{}"'), ("a.dart", 'var a = "{}";'), ("a.scala", 'val a = s"{}"')],
)
@pytest.mark.parametrize(
    ("text", "uses"), [("$size", 1), ("is $size now", 1), ("${size}", 1), ("size $sizes", 0)]
)
def test_interpolated_name(path, template, text, uses):
    assert len(find_uses(template.format(text), "size", path=path)[1]) == uses

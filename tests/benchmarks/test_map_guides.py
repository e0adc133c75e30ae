from benchmarks.map import Guide, Project, Row, Score
from tests.support import make_repository

GUIDE = (
    "Prose about idle.\n\n```python\nCart().total()  # or idle\nprint('x', \"idle\", size)\n```\n"
)
CODE = "class Cart:\n    def total(self): ...\n    def size(self): ...\ndef idle(): ...\n"


def test_only_what_a_guide_writes_as_code_counts(tmp_path):
    root = make_repository(tmp_path, {"README.md": GUIDE, "src/a.py": CODE, "demo.py": CODE})
    guide = Guide(root, Project("*.md", "src/.*"))
    assert guide.names == {"Cart", "total"}
    rows = [
        Row("src/a.py", "Cart", "class"),
        Row("src/a.py", "size", "method"),
        Row("src/a.py", "idle", "function"),
        Row("demo.py", "total", "method"),
    ]
    assert guide.score(rows) == Score(recall=0.5, precision=0.25, strays=0.25)

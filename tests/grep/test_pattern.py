import random
import re
import subprocess

import pytest

from outline.errors import OutlineError
from outline.grep import ripgrep, scanner
from outline.grep.pattern import escape, read_pattern
from tests.support import require

ATOMS = [
    *"abAé _-/=:#&~]}", "foo", "Bar", "abab", "kss", "ß", "σ", ".", "^", "$", r"\b", r"\w", r"\W",
    r"\s", r"\S", r"\d", r"\D", r"\.", r"\(", r"\t", r"\x41", r"\u{e9}", r"\pL", r"\p{Lu}",
    r"\P{Greek}", "[ab]", "[^a]", "[a-f0-9]", "[]a]", "[a-]", "[|&]", r"[^\s,]", r"[\w&&[^a]]",
    "[a-z--b]", "[[:alpha:]]", "[[:^digit:]]", "[[:punct:]x]", "[^A-Z]", r"[^\n]",
]  # fmt: skip
WORDS = [*"abAB .(-/=:#&~]}|,_\t5é É\u0663", "foo", "FOO", "Bar", "abab", "\u212a\u017fs", "ß", "Σ"]


def random_pattern(chance, depth=0):
    parts = []
    for _ in range(chance.randint(1, 3)):
        if depth < 2 and chance.random() < 0.25:
            opening = chance.choice(["(", "(?:", "(?i:", "(?-i:", "((?i)"])
            branches = [random_pattern(chance, depth + 1) for _ in range(chance.randint(1, 2))]
            atom = f"{opening}{'|'.join(branches)})"
        else:
            atom = chance.choice(ATOMS)
        repeats = [""] * 8 + ["?", "*", "+", "{2}", "{0,2}", "+?"]
        parts.append(atom + ("" if atom in ("^", "$", r"\b") else chance.choice(repeats)))
    return "".join(parts)


def compare_with_ripgrep(folder, seed, rounds):
    """The patterns on which an engine disagrees with rg itself, run on the pattern as given."""
    program, chance = require("rg"), random.Random(seed)
    lines = ["".join(chance.choices(WORDS, k=chance.randint(0, 6))) for _ in range(300)]
    (folder / "lf").write_bytes("\n".join(lines).encode() + b"\n")
    (folder / "crlf").write_bytes("\r\n".join(lines).encode() + b"\r\n")
    wrong = []
    for _ in range(rounds):
        source = random_pattern(chance)
        real = subprocess.run(
            [program, "--no-config", "-nS", "-e", source, "lf"], cwd=folder, capture_output=True
        )
        # Ripgrep 13 lets `$^` miss an empty line, which grep and the scanner find.
        if real.returncode == 2 or re.search(r"\$.*(?<![\[:])\^", source):
            continue
        expected = [int(number) for number in re.findall(rb"(?m)^(\d+):", real.stdout)]
        pattern = read_pattern(source)
        assert all(pattern.may_match(lines[number - 1]) for number in expected), source
        names = ["crlf", "lf"]
        ways = ((ripgrep, program, [ripgrep.Group(names)]), (scanner, None, names))
        for engine, first, files in ways:
            found = dict(engine.search(first, str(folder), files, pattern, 1000))
            for name in names:
                if [line for line, _ in found.get(name, [])] != expected:
                    wrong.append((engine.__name__, name, source))
    return wrong


def test_both_engines_agree_with_ripgrep_on_random_patterns(tmp_path):
    assert compare_with_ripgrep(tmp_path, seed=1, rounds=120) == []


@pytest.mark.parametrize(
    ("source", "literals"),
    [
        ("retryLimit", (("retrylimit",),)),
        (r"def \w+_view\(", (("def ", "_view("),)),
        ("colou?r", (("colo",),)),
        ("(get|set)_item", (("_item", "get"), ("_item", "set"))),
        ("(?:abc)+x(def)*", (("abc",),)),
        ("abc|x", ()),
        ("abcd{0}", (("abc",),)),
        ("naïvety", (("vety",),)),
        ("(?x) a b c # note", (("abc",),)),
        ("[abc]{3}", ()),
    ],
)
def test_required_literals(source, literals):
    assert read_pattern(source).literals == literals


@pytest.mark.parametrize(
    ("source", "ignored"),
    [("foo", True), ("Foo", False), (r"foo\W\S", True), (r"\w", False), ("x[A-C]", False)],
)
def test_smart_case_looks_at_literals_only(source, ignored):
    assert read_pattern(source).ignore_case == ignored


@pytest.mark.parametrize(
    "source",
    ["foo(", "a)", "[a", "*.py", "a{", "a{3,1}", "(?=a)", r"(a)\1", r"\q", "a\\", "[z-a]", "(?)",
     r"\x{110000}", "(" * 500, "[" * 500, "(a{999}){999}", "a" + "*" * 500, "[a-"],
)  # fmt: skip
def test_a_bad_regex_suggests_the_literal_form(source):
    with pytest.raises(OutlineError, match=r"bad regex: .*--fixed-strings"):
        read_pattern(source)
    assert scanner.Matcher(read_pattern(escape(source))).matches(f"x {source} y")


@pytest.mark.parametrize(
    ("source", "cause"), [(r"a\nb", "span lines"), ("\udce9", "UTF-8"), ("a" * 30_000, "longer")]
)
def test_other_refusals(source, cause):
    with pytest.raises(OutlineError, match=cause):
        read_pattern(source)

"""Which declaration and which test a task leads to."""

import pytest

from tests.scout.shop import SHOP
from tests.scout.test_mapping import cited


def test_a_link_to_a_line_picks_its_declaration(map_of):
    link = "https://example.org/o/r/blob/main/shop/shipping.py#L207-L208"
    padding = {"shop/shipping.py": SHOP["shop/shipping.py"].replace("\n\n\n", "\n" * 203)}
    owner = map_of(f"The parcel is wrong\nSee {link}", padding).targets[0]
    assert owner.symbols == ("print_label",)
    assert "links to its line 207" in owner.reason


def test_code_outranks_documentation_that_talks_about_it(map_of):
    words = "refund the gift voucher balance"
    files = {
        "shop/a.py": f'def first(x):\n    """{words}"""\n    return x\n',
        "shop/b.py": f"def second(x):\n    return {words.replace(' ', '.')}\n",
    }
    evidence = map_of("A refund loses the balance of a gift voucher", files)
    assert cited(evidence, "implementation")[0] == ("shop/b.py", "second")


def test_a_script_that_declares_nothing_is_cited_by_its_statement(map_of):
    script = 'rootProject.name = "shop"\n\nplugins {\n    id("org.acme.scanner") version "4.1"\n}\n'
    evidence = map_of("Bump org.acme.scanner to 4.2", {"settings.gradle.kts": script})
    owner = evidence.targets[0]
    assert (owner.path, owner.lines, owner.symbols) == ("settings.gradle.kts", (3, 5), ("plugins",))


def test_a_bare_frame_is_evidence_enough(map_of):
    files = {"src/Svc.java": "class Svc {\n  void charge() {}\n  void close() {}\n}\n"}
    evidence = map_of("at Svc.charge(Svc.java:2)", files)
    assert cited(evidence, "implementation")[0] == ("src/Svc.java", "Svc.charge")


def test_an_annotated_test_is_cited_and_no_helper(map_of):
    files = {
        "src/main/Retry.kt": "class Retry {\n  fun nextDelay() = 2\n}\n",
        "src/test/RetryTest.kt": "class RetryTest {\n  val retryDelay = TestRule()\n"
        "  fun capNextDelay() = Retry().nextDelay()\n"
        "  @Test\n  fun doubles() { Retry().nextDelay() }\n}\n",
    }
    evidence = map_of("Cap the next delay of a retry", files)
    assert cited(evidence, "test") == [("src/test/RetryTest.kt", "RetryTest.doubles")]


def test_an_unrelated_test_in_the_owners_file_is_left_out(map_of):
    code = "pub fn next_delay() {}\npub fn parse() {}\n#[test]\nfn parses() {\n    parse();\n}\n"
    evidence = map_of("Cap the next delay of a retry", {"src/retry.rs": code}, limit=4)
    assert cited(evidence, "implementation")[0] == ("src/retry.rs", "next_delay")
    assert cited(evidence, "test") == []


def test_a_limit_of_one_still_has_the_test_that_the_contract_requires(map_of):
    targets = map_of("round_cents truncates", limit=1).targets
    assert [target.kind for target in targets] == ["implementation", "test"]


def test_overloads_on_one_line_are_one_target(map_of):
    files = {"Tax.java": "class Tax {\n  int levy() {return 1;} int levy(int n) {return n;}\n}\n"}
    evidence = map_of("Tax.levy() is too low", files, limit=16)
    assert cited(evidence, "implementation").count(("Tax.java", "Tax.levy")) == 1


def test_a_task_copied_from_a_page_gives_the_same_map(map_of):
    plain = (
        "The order fails\nIt says 'this coupon is past its last valid day'\nIt should not do so."
    )
    copied = plain.replace(" '", "\xa0\u2018").replace("'", "\u2019").replace("\n", "\r")
    assert map_of("\ufeff" + copied) == map_of(plain)


def test_a_miss_names_whole_words(map_of):
    question = map_of("The SemVer bluetooth driver drops audio packets").open_questions[0]
    assert question.startswith("No file holds SemVer, bluetooth, ")


def test_a_package_may_be_called_logs(map_of):
    files = {"logs/views.py": "def rotate_journal():\n    pass\n"}
    assert not map_of("rotate_journal() skips a day", files).targets
    evidence = map_of("rotate_journal() skips a day", {"logs/__init__.py": ""})
    assert cited(evidence, "implementation") == [("logs/views.py", "rotate_journal")]


@pytest.mark.parametrize(
    ("task", "owner"),
    [
        ("Fragile parcels take too long", ["estimate_delivery"]),
        ("Discounts over 100 percent make the total negative", ["Coupon.apply"]),
        ("Video transcoding takes a day for 4K files", []),
        ("The customer cannot reset their password", []),
    ],
)
def test_a_small_repository_lacks_most_words_of_any_task(map_of, task, owner):
    assert [target.symbols[0] for target in map_of(task).targets[:1]] == owner


BOOT = {
    "src/t.ts": "export function boot(x) {\n  return x.y\n}\nexport function typeOf(x) {\n}\n",
    "queue.go": "package q\n\n// A type that is undefined on error.\ntype TypeError struct{}\n",
}


@pytest.mark.parametrize(
    "task",
    [
        "TypeError: x is undefined\n    at boot (/app/src/t.ts:2:5)",
        "TypeError: x is undefined\n    at boot (http://localhost:5173/src/t.ts?v=3:2:5)",
        "This type is wrong: https://example.org/o/r/blob/main/src/t.ts#L2",
    ],
)
def test_a_place_outweighs_a_few_stray_words(map_of, task):
    assert cited(map_of(task, BOOT), "implementation")[0] == ("src/t.ts", "boot")


def test_a_terse_task_about_a_guide_leads_to_it(map_of):
    files = {"README.md": "# Shop\n\nText.\n", "shop/env.py": "def load():\n    return readme\n"}
    assert map_of("Fix a typo in README.md", files).targets[0].path == "README.md"


def test_a_frame_of_another_program_is_no_evidence(map_of):
    files = {"shop/app.py": "\n" * 600 + "def run():\n    pass\n"}
    task = 'Kafka consumer rebalance loses offsets\n  File "/srv/worker/app.py", line 12, in run'
    assert map_of(task, files).status == "not_found"


@pytest.mark.parametrize(
    ("path", "code", "target"),
    [
        ("a.py", 'prüfe("invoice overdue reminder")\n', ("prüfe", 1, 1)),
        (
            "a.lua",
            'require("x")\nrequire("y").up({\n  invoice.overdue.reminder\n})\n',
            ("require", 2, 4),
        ),
        ("a.js", "$(page).ready(() => {\n  invoice.overdue.reminder\n})\n", ("$", 1, 3)),
        (
            "a.sql",
            "UPDATE invoice\nSET reminder = 1\nWHERE overdue;\nVACUUM x;\n",
            ("UPDATE", 1, 3),
        ),
    ],
)
def test_statements_of_scripts(map_of, path, code, target):
    owner = map_of("The invoice overdue reminder is sent twice", {path: code}).targets[0]
    assert (*owner.symbols, *owner.lines) == target


def test_a_statement_beside_functions_counts_if_the_task_quotes_it(map_of):
    code = "function helper() {}\nqueue.each(() => {\n  fail('the card was not accepted')\n})\n"
    evidence = map_of("Paying fails\nError: the card was not accepted", {"server.js": code})
    assert cited(evidence, "implementation")[0] == ("server.js", "queue.each")


def test_a_limit_is_filled_from_many_small_files(map_of):
    files = {f"jobs/j{n}.py": f"def flush_queue_{n}():\n    pass\n" for n in range(30)}
    assert len(map_of("Flushing the queue loses jobs", files, limit=16).targets) == 16


def test_a_call_on_another_object_is_no_coupling(map_of):
    code = (
        "class PriceCache:\n    def get(self, key):\n        return self.stale[key]\n\n"
        "    def configure(self, options):\n        options.get('ttl')\n\n"
        "    def total(self):\n        self.get(1)\n"
    )
    evidence = map_of("PriceCache.get() returns stale entries", {"shop/cache.py": code})
    calls = {edge.from_.partition(":")[2] for edge in evidence.flow if edge.relation == "calls"}
    assert calls == {"PriceCache.total"}


def test_a_file_of_helpers_is_no_test(map_of):
    files = {"tests/helpers.py": "import shop.shipping\n\ndef fragile_parcel():\n    pass\n"}
    assert cited(map_of("Fragile parcels take too long", files, limit=16), "test") == []


def test_a_name_in_a_script_without_spaces(map_of):
    evidence = map_of("计算折扣 返回错误", {"shop/zh.py": "def 计算折扣(x):\n    return x\n"})
    assert cited(evidence, "implementation")[0] == ("shop/zh.py", "计算折扣")


def test_a_name_in_vendored_code_is_said_to_be_there(map_of):
    evidence = map_of("fold_money() panics", {"vendor/m.py": "def fold_money():\n    pass\n"})
    assert evidence.open_questions[0].startswith("`fold_money` is only in vendored")


@pytest.mark.parametrize(
    ("path", "code"),
    [
        ("tests/retry.rs", "fn delay() {}\n#[tokio::test]\nasync fn doubles() { next_delay(); }\n"),
        ("tests/retry.c", "void doubles(void) { next_delay(); }\n"),
    ],
)
def test_a_test_need_not_be_named_as_one(map_of, path, code):
    files = {"src/retry.rs": "pub fn next_delay() {}\n", path: code}
    evidence = map_of("Cap the next delay of a retry", files)
    assert cited(evidence, "test") == [(path, "doubles")]


def test_a_test_that_reaches_the_owner_through_a_call_is_cited_with_its_way(map_of):
    files = {
        "shop/quote.py": "from shop.shipping import estimate_delivery\n\n"
        "def promise(a, b):\n    return estimate_delivery(a, b)\n",
        "tests/test_dates.py": "from shop.quote import promise\n\n"
        "def test_nothing():\n    pass\n\ndef test_monday():\n    promise(1, 2)\n",
    }
    evidence = map_of("Delivery estimates are too low for a fragile parcel", files)
    assert cited(evidence, "test") == [("tests/test_dates.py", "test_monday")]
    assert "Exercises `estimate_delivery` through `promise`." in [
        t.reason for t in evidence.targets
    ]


LEXERS = {
    "README.md": "# Glow\n",
    "src/glow.js": "export function glow(text) {\n  return text.comment + text.string\n}\n",
    "src/lexer-sql.js": "(function (Glow) {\n  Glow.add({ comment: /--.*/ })\n}(Glow))\n",
    "src/lexer-cpp.js": "Glow.add({\n  comment: /" + "a|" * 600 + "b/,\n})\n",
    "src/lexer-lua.js": "Glow.add({ comment: /--.*/ })\n",
    "tests/data/sql/number.case": "SELECT 1\n",
    "tests/data/sql/comment.case": "SELECT 1\n-- a comment\n",
    "tests/data/lua/comment.case": "-- a comment\n",
}


@pytest.mark.parametrize(
    ("task", "path"),
    [
        ("Glow misses a comment in SQL", "src/lexer-sql.js"),
        ("Glow misses a comment in C++", "src/lexer-cpp.js"),
        ("(lua) Glow misses a comment", "src/lexer-lua.js"),
    ],
)
def test_a_rare_word_of_a_files_name_outweighs_the_projects_name(map_of, task, path):
    assert map_of(task, LEXERS).targets[0].path == path


def test_data_that_is_named_after_the_owner_stands_for_its_tests(map_of):
    test = next(t for t in map_of("A comment in SQL is missed", LEXERS).targets if t.kind == "test")
    assert (test.path, test.lines, test.role) == ("tests/data/sql/comment.case", (1, 2), "fixture")


def test_overloads_do_not_fill_the_map(map_of):
    overloads = "".join(f"  void toJson({t} a) {{ }}\n" for t in ("int", "long", "char", "byte"))
    evidence = map_of("Xml.toJson fails", {"src/Xml.java": f"class Xml {{\n{overloads}}}\n"})
    assert cited(evidence, "implementation") == [("src/Xml.java", "Xml.toJson")] * 2


def test_a_header_is_no_rival_to_its_source(map_of):
    files = {
        "net.h": "/* Reconnect the socket. */\nint net_reconnect(int socket);\n",
        "net.c": "/* Reconnect the socket. */\nint net_reconnect(int socket);\nint x;\n",
    }
    assert not map_of("net_reconnect loses the socket", files).open_questions


def test_each_file_that_the_question_names_is_cited(map_of):
    bodies = {"a": "voucher + balance", "b": "voucher * balance", "c": "voucher.balance"}
    files = {
        f"shop/{name}.py": f"def step():\n    return {body}\n" for name, body in bodies.items()
    }
    evidence = map_of("The voucher has a wrong balance", files)
    paths = {path for path, _ in cited(evidence, "implementation")}
    assert set(evidence.open_questions[0][:-1].partition("about ")[2].split(" or ")) <= paths


def test_a_test_of_types_is_not_cited_for_code(map_of):
    files = {
        "lib/option.js": "exports.optionName = function (flags) {\n  return flags.trim();\n};\n",
        "lib/option.test-d.ts": "import { optionName } from './option';\nexpect(optionName());\n",
    }
    assert cited(map_of("optionName crashes on empty flags", files), "test") == []


@pytest.mark.xfail(strict=True, reason="common words of the title outweigh the innermost frame")
def test_the_innermost_frame_comes_before_its_caller(map_of):
    files = {
        "context.go": "package web\n\nfunc param(keys []string) string {\n\treturn keys[1]\n}\n",
        "mux.go": "package web\n\n// route serves a request.\nfunc route(request []string) {\n"
        "\tfor index := range request {\n\t\tserve(param(request), index)\n\t}\n}\n",
    }
    task = (
        "index out of range when serving a request\n\ngoroutine 7 [running]:\n"
        "web.param(0xc0)\n\t/app/context.go:4 +0x1d\nweb.route(0xc0)\n\t/app/mux.go:6 +0x2\n"
    )
    assert cited(map_of(task, files), "implementation")[0] == ("context.go", "param")

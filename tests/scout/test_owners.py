"""Which declaration and which test a task leads to."""

import pytest

from outline.repo import Repo
from tests.scout.shop import SHOP
from tests.scout.test_mapping import cited, scout
from tests.support import write_files


@pytest.fixture
def map_of(tmp_path):
    def make(task, files=None, **options):
        with Repo(write_files(tmp_path, SHOP | (files or {}))) as repo:
            return scout(repo, task, **options)

    return make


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

import pytest

from outline.ranking.query.frames import Frame
from outline.ranking.query.task import read_task

TRACES = {
    "valgrind": (
        "==12==    at 0x4C2: reconnect (net.c:778)\n==12==    by 0x4C3: main (main.c:20)",
        [("net.c", 778, "reconnect"), ("main.c", 20, "main")],
    ),
    "lldb": ("    frame #0: 0x01 a.out`release(c=0x0) at net.c:740:9", [("net.c", 740, "release")]),
    "python": (
        'Traceback (most recent call last):\n  File "/srv/app/main.py", line 3, in <module>\n'
        '    run()\n  File "C:\\app\\jobs.py", line 12, in run\n    x()\nKeyError: 1',
        [("C:/app/jobs.py", 12, "run"), ("/srv/app/main.py", 3, "")],
    ),
    "ipython": ("File ~/app/jobs.py:12, in Job.run(self)", [("~/app/jobs.py", 12, "run")]),
    "pytest": ("app/jobs.py:12: in run", [("app/jobs.py", 12, "run")]),
    "node": (
        "TypeError: no\n    at async Job.run (/app/jobs.ts:12:5)\n    at /app/main.js:3:1",
        [("/app/jobs.ts", 12, "run"), ("/app/main.js", 3, "")],
    ),
    "java": ("\tat org.shop.Job.run(Job.java:12)", [("Job.java", 12, "run")]),
    "csharp": ("   at Shop.Job.Run(Int32 n) in /s/Job.cs:line 12", [("/s/Job.cs", 12, "Run")]),
    "ruby": ("/app/jobs.rb:12:in `block in run'", [("/app/jobs.rb", 12, "run")]),
    "php": ("#0 /app/Job.php(12): Shop\\Cart->add()", [("/app/Job.php", 12, "")]),
    "go": (
        "goroutine 1 [running]:\nshop/jobs.(*Job).Run.func1(0xc000, {0x1})\n\t/s/job.go:12 +0x1d",
        [("/s/job.go", 12, "Run")],
    ),
    "rust": (
        "thread 'main' panicked at src/job.rs:12:5:\n  3: shop::job::run\n     at ./src/job.rs:9:1",
        [("src/job.rs", 12, ""), ("./src/job.rs", 9, "run")],
    ),
    "sanitizer": ("    #0 0x4005d2 in job_run /s/job.c:12:3", [("/s/job.c", 12, "job_run")]),
}


@pytest.mark.parametrize("runtime", TRACES)
def test_frames_come_innermost_first(runtime):
    text, frames = TRACES[runtime]
    assert read_task(f"It crashes\n{text}").frames == tuple(Frame(*each) for each in frames)


def test_an_issue_template_adds_no_words():
    task = read_task(
        "## [Bug]: Totals are rounded\n<!-- Search the tracker\nfirst -->\n- [x] I read the guide\n"
        "numpy: 1.26.4\nSigned-off-by: Someone\nSee https://example.org/forum/thread"
    )
    assert task.title == "Totals are rounded"
    assert {"total", "round"} <= task.terms.keys()
    assert task.terms.keys().isdisjoint({"track", "guid", "numpi", "sign", "forum"})


def test_the_reporters_setup_is_left_out_but_not_what_follows():
    task = read_task(
        "Totals are rounded\n### Additional context\n### Your environment\nshow_versions()\n"
        "The coupon of my cart is gone when the total has a fraction of a cent.\n## Checkout"
    )
    assert task.terms.keys().isdisjoint({"context", "environ", "show"})
    assert {"coupon", "checkout"} <= task.terms.keys()


def test_the_title_outweighs_prose_and_prose_outweighs_code():
    terms = read_task("Cart\nThe coupon\n```\nbasket\n```").terms
    assert terms["cart"] > terms["coupon"] > terms["basket"]


def test_names_and_paths():
    task = read_task("Cart.total() in shop/cart.py ignores `tax` when apply_coupon runs")
    certainty = {name: mention.certainty for name, mention in task.names.items()}
    assert certainty["apply_coupon"] > certainty["tax"] > certainty["runs"]
    assert ("cart", "total") in task.members
    assert "shop/cart.py" in task.paths


def test_a_link_to_source_is_a_path():
    assert "src/cart.go" in read_task("x\nhttps://example.org/o/r/blob/main/src/cart.go#L4").paths


@pytest.mark.parametrize("text", ["Cart::total", "`Cart.total()`", "Cart#total"])
def test_a_lone_name(text):
    assert read_task(text).identifier == ("Cart", "total")


def test_a_folded_list_of_versions_and_a_screenshot_add_no_words():
    task = read_task(
        'Totals are rounded\n<img width="612" src="https://example.org/1">\n'
        "<details>\n\nINSTALLED VERSIONS\nbyteorder: little\n</details>"
    )
    assert task.terms.keys() == read_task("Totals are rounded").terms.keys()


def test_a_common_word_counts_where_it_is_a_name():
    assert "wher" in read_task("`where()` drops the coupon").title_terms
    assert "wher" not in read_task("Find where the coupon drops").title_terms


def test_a_call_is_on_an_object_or_on_none():
    calls = read_task("x\nimport shop as s\ns.order(cart.total(), load().save())").calls
    assert calls == {("order", False), ("total", True), ("load", False), ("save", True)}


def test_a_ruby_name_keeps_its_last_sign_and_a_question_does_not_lend_one():
    names = read_task("`Request#ssl?` and `strip!` differ, or is it job.run?").names
    assert {"ssl?", "strip!", "run"} <= names.keys()
    assert not {"ssl", "run?"} & names.keys()

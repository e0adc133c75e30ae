"""Look-ups on the rows of inline handlers, and of functions in objects."""

import pytest

from tests.support import make_repository, run_outline, write_files

ROUTES = """\
const { berths, PATHS } = require("./db");
app.get("/berths/:id/a.json", (req, res) => {
  res.json(berths());
});
app.get(PATHS.health, (req, res) => res.end());
"""
DB = """\
function berths() {}
function store() {
  return {
    find: debounce((query) => {
      berths(query);
    }),
  };
}
const PATHS = {};
store().find("a");
module.exports = { berths, PATHS };
"""
ROUTE = "GET /berths/:id/a.json"


@pytest.fixture
def ask(tmp_path):
    make_repository(tmp_path, {"routes.js": ROUTES, "db.js": DB})
    return lambda *words: run_outline(*words, cwd=tmp_path).stdout


def test_a_route_is_found_by_its_name(ask):
    assert ask("defs", ROUTE) == f"routes.js:2-4 {ROUTE}\n"
    assert ask("show", ROUTE) == ask("show", f"routes.js:{ROUTE}") == ask("show", "routes.js:3")
    assert "routes.js:2-4" not in ask("defs", "json")


def test_refs_says_why_a_route_has_no_uses(ask):
    assert "code does not name a row such as a route" in ask("refs", ROUTE)
    assert "code does not name" not in ask("refs", "routes.js:berths") + ask("refs", "store")


def test_a_handler_hides_no_use_of_the_names_in_its_call(ask):
    assert "5 other: app.get(PATHS.health" in ask("refs", "PATHS")
    assert ask("refs", "get", "--by-name").count("call: app.get(") == 2


def test_handlers_and_wrapped_functions_are_callers(ask):
    assert "db.js:berths" in ask("calls", ROUTE)
    callers = ask("calls", "berths", "--callers")
    assert f"routes.js:3 {ROUTE}" in callers and "db.js:5 store.find" in callers
    assert "store.find: 1 certain" in ask("refs", "store.find")


def test_a_changed_handler_is_named_in_a_diff(ask, tmp_path):
    write_files(tmp_path, {"routes.js": ROUTES.replace("berths()", "berths(1)")})
    assert f"2-4 {ROUTE}: body" in ask("diff")

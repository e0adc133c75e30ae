import shlex

import pytest

from outline import Repo
from tests.support import write_files

UNITTEST = {
    "app/__init__.py": "",
    "app/tax.py": "def rate():\n    return 2\n",
    "app/tests.py": """\
import unittest
from app.tax import rate
class TaxTests(unittest.TestCase):
    def test_rate(self):
        rate()
    def test_other(self):
        self.fail()
""",
}
MANAGE = """\
import sys
from django.conf import settings
from django.core.management import execute_from_command_line
settings.configure()
execute_from_command_line(sys.argv)
"""


def node(runner):
    return {
        "package.json": f'{{"scripts": {{"test": "{runner}"}}}}',
        "vitest.config.mjs"
        if runner == "vitest"
        else "empty.txt": "export default {test: {globals: true}}",
        "tax.js": "function rate() { return 2 }\nmodule.exports = { rate }\n",
        "tax.test.js": """\
const { rate } = require("./tax")
describe("tax", () => {
  it("is (low) $5", () => { rate() })
  it("other", () => { throw 1 })
})
""",
    }


JAVA = {
    "src/main/java/a/Tax.java": "package a;\nclass Tax { static int rate() { return 2; } }\n",
    "src/test/java/a/TaxTest.java": """\
package a;
import org.junit.Test;
public class TaxTest {
    @Test
    public void isLow() { Tax.rate(); }
    @Test
    public void other() { throw new Error(); }
}
""",
}
TITLE = r"'--{}=tax.*is \(low\)'"
# In each project, the test that does not use `rate` fails.
PROJECTS = {
    "unittest": (UNITTEST, "python -m unittest app.tests.TaxTests.test_rate"),
    "django": (
        UNITTEST | {"manage.py": MANAGE},
        "python manage.py test app.tests.TaxTests.test_rate",
    ),
    "jest": (
        node("jest"),
        "npx jest --runTestsByPath tax.test.js " + TITLE.format("testNamePattern"),
    ),
    "vitest": (node("vitest"), "npx vitest run tax.test.js " + TITLE.format("testNamePattern")),
    "mocha": (node("mocha"), "npx mocha tax.test.js " + TITLE.format("grep")),
    "go": (
        {
            "go.mod": "module shop\ngo 1.19\n",
            "tax/tax.go": "package tax\nfunc rate() int { return 2 }\n",
            "tax/tax_test.go": """\
package tax
import "testing"
func TestRate(t *testing.T) { t.Run("low", func(t *testing.T) { rate() }) }
func TestRateOther(t *testing.T) { t.Fail() }
""",
        },
        "go test ./tax -run '^(TestRate)$'",
    ),
    "cargo": (
        {
            "Cargo.toml": '[package]\nname = "shop"\nversion = "0.1.0"\nedition = "2021"\n',
            "src/lib.rs": """\
pub fn rate() -> u8 { 2 }
#[cfg(test)]
mod tests {
    use super::*;
    #[test]
    fn is_low() { assert_eq!(rate(), 2); }
    #[test]
    fn other() { panic!() }
}
""",
        },
        "cargo test --lib -- tests::is_low",
    ),
    "maven": (JAVA | {"pom.xml": "<project/>"}, "mvn test '-Dtest=a.TaxTest#isLow'"),
    "gradle": (JAVA | {"build.gradle": ""}, "gradle :test --tests a.TaxTest.isLow"),
}


@pytest.mark.parametrize("runner", PROJECTS)
@pytest.mark.parametrize("folder", ["", "services/shop"])
def test_the_projects_own_runner(tmp_path, runner, folder):
    files, expected = PROJECTS[runner]
    write_files(tmp_path / folder, files | {"setup.cfg": ""})
    (command,) = Repo(tmp_path).affected("rate").commands
    assert (command.directory, shlex.join(command.arguments)) == (folder, expected)


@pytest.mark.parametrize(
    "script, start",
    [
        ("react-scripts test", "env CI=true npx react-scripts test --runTestsByPath tax.test.js"),
        ("ts-mocha -t 900 'a/*.ts' --grep 'a|b'", "npx ts-mocha tax.test.js -t 900"),
        ("A=$HOME B='x y' nyc mocha --watch", "env 'B=x y' npx mocha tax.test.js"),
        (
            "node --experimental-vm-modules node_modules/jest/bin/jest.js",
            "env NODE_OPTIONS=--experimental-vm-modules npx jest --runTestsByPath tax.test.js",
        ),
    ],
)
def test_what_a_script_gives_its_runner(tmp_path, script, start):
    write_files(tmp_path, node(script))
    (command,) = Repo(tmp_path).affected("rate").commands
    assert shlex.join(command.arguments[:-1]) == start


@pytest.mark.parametrize(
    "source_set, build, task",
    [("integrationTest", "", ":integrationTest"), ("test", "android {\n}", ":testDebugUnitTest")],
)
def test_the_gradle_task(tmp_path, source_set, build, task):
    files = {path.replace("/test/", f"/{source_set}/"): text for path, text in JAVA.items()}
    write_files(tmp_path, files | {"build.gradle": build})
    assert Repo(tmp_path).affected("rate").commands[0].arguments[1] == task


def test_a_project_that_no_pom_lists_is_built_alone(tmp_path):
    write_files(tmp_path / "sample", PROJECTS["maven"][0])
    write_files(tmp_path, {"pom.xml": "<module>core</module><!-- <module>sample</module> -->"})
    (command,) = Repo(tmp_path).affected("rate").commands
    assert (command.directory, shlex.join(command.arguments)) == ("sample", PROJECTS["maven"][1])


@pytest.mark.parametrize(
    "files, named",
    [
        (
            {
                "test_tax.py": "from tax import rate\nclass Checks:\n    def test_low(self): ...\n"
                "class TestTax(Checks):\n    def setup_method(self): self.value = rate()\n",
                "tax.py": "def rate(): ...\n",
            },
            "test_tax.py::TestTax",
        ),
        (
            PROJECTS["maven"][0]
            | {
                "src/test/java/a/Checks.java": "package a; abstract class Checks<T> {\n"
                "@Test void low() {} }",
                "src/test/java/a/Middle.java": "abstract class Middle extends Checks<T> {}",
                "src/test/java/a/TaxTest.java": "package a; class TaxTest extends Middle {\n"
                "@BeforeEach void prepare() { Tax.rate(); } }",
            },
            "-Dtest=a.TaxTest",
        ),
    ],
)
def test_a_class_that_only_prepares_inherited_tests_runs_whole(tmp_path, files, named):
    (command,) = Repo(write_files(tmp_path, files)).affected("rate").commands
    assert command.arguments[-1] == named

import pytest

TAX = """\
import os
def rate(label):
    with open(os.environ["RAN"], "a") as file:
        print(label, file=file)
"""
PYTEST = {
    "back end/pyproject.toml": "[tool.pytest.ini_options]\npythonpath = ['.']\n",
    "back end/tax.py": TAX,
    "back end/tests/test_it's.py": """\
import unittest
import pytest
from tax import rate
@pytest.mark.parametrize("label", ["a", "b"])
def test_each(label): rate(label)
def test_each_other(): assert 0
def test_größe(): rate("c")
class TestOuter:
    def test_other(self): assert 0
    class TestInner:
        def test_nested(self): rate("d")
class Base:
    def test_inherited(self): rate(self.label)
class TestHeir(Base):
    label = "e"
class Case(unittest.TestCase):
    def testCase(self): rate("f")
if True:
    def test_in_a_branch(): rate("g")
class TestHidden:
    __test__ = False
    def test_hidden(self): rate("never")
class Helper(dict):
    def test_connection(self): rate("never")
""",
}
CASES = """\
import unittest
from app.tax import rate
class Checks:
    def test_inherited(self): rate(self.label)
class Heir(Checks, unittest.TestCase):
    label = "a"
class TaxTests(unittest.TestCase):
    def test_rate(self):
        for label in "bc":
            with self.subTest(label): rate(label)
    def test_rate_other(self): self.fail()
class Later(unittest.IsolatedAsyncioTestCase):
    async def test_later(self): rate("d")
"""
APP = {"app/__init__.py": "", "app/tax.py": TAX}
MANAGE = """\
import sys
from django.conf import settings
from django.core.management import execute_from_command_line
settings.configure()
execute_from_command_line(sys.argv)
"""
IN_SOURCE_FOLDER = {f"src/{path}": text for path, text in (APP | {"app/tests.py": CASES}).items()}


def test_pytest(ran):
    assert ran(PYTEST) == ran(PYTEST, files=True) == "a b c d e f g"


@pytest.mark.parametrize(
    "project",
    [
        pytest.param(APP | {"tests/unit/test_tax.py": CASES}, id="unittest"),
        pytest.param(IN_SOURCE_FOLDER | {"setup.py": ""}, id="unittest in src"),
        pytest.param(APP | {"app/tests.py": CASES, "manage.py": MANAGE}, id="django"),
        pytest.param(IN_SOURCE_FOLDER | {"src/manage.py": MANAGE}, id="django in src"),
    ],
)
def test_unittest_and_django(ran, project):
    assert ran(project) == ran(project, files=True) == "a b c d"

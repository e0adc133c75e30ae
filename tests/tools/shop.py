"""A small project for the tests of the tools and of the hosts."""

from tests.support import make_repository

CART = '''class Cart:
    """What a customer has chosen."""

    def total(self):
        return apply_discount(sum(self.prices))


def apply_discount(amount):
    return amount * 0.9
'''
LONG = "".join(f"def step_{number}():\n    return {number}\n\n\n" for number in range(100))
FILES = {
    "shop/cart.py": CART,
    "shop/steps.py": LONG,
    "tests/test_cart.py": (
        "from shop.cart import apply_discount\n\n\n"
        "def test_discount():\n    assert apply_discount(10) == 9\n"
    ),
    ".gitignore": "vendor/\n",
    "vendor/lib.py": "def vendored(): ...\n",
}


def make_shop(root):
    return make_repository(root, FILES).resolve()


def make_library(root):
    return make_repository(root, {"flags.py": "def feature_flag(name):\n    return False\n"})

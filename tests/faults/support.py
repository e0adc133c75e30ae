"""One small project, and a question for each command that reads a repository."""

from tests.support import run_outline

TASK = 'apply_coupon raises "coupon has expired"'
CART = (
    "class Cart:\n    def total(self):\n        return apply_coupon(self)\n\n\n"
    'def apply_coupon(cart):\n    raise ValueError("coupon has expired")\n'
)
SHOP = {
    "shop/cart.py": CART,
    "tests/test_cart.py": "from shop.cart import apply_coupon\n\n\n"
    "def test_coupon():\n    apply_coupon(None)\n",
}
LOOK_UPS = [
    ("files",),
    (".",),
    ("grep", "apply_coupon"),
    ("show", "apply_coupon"),
    ("defs", "apply_coupon"),
    ("refs", "apply_coupon"),
]
RANKINGS = [("map",), ("search", "expired coupon"), ("scout", TASK)]
QUESTIONS = LOOK_UPS + RANKINGS


def answers(root, *options, questions=QUESTIONS, run=run_outline):
    """What each command prints. All must succeed."""
    printed = {}
    for words in questions:
        done = run(*words, *options, cwd=root)
        assert done.returncode == 0, (words, done.stdout, done.stderr)
        printed[words[0]] = done.stdout
    return printed

"""A small project for the tests of search, the scout and verify."""

SHOP = {
    "shop/__init__.py": "",
    "shop/pricing.py": '''\
from shop.rules import Rule


class Coupon(Rule):
    """A discount that a customer redeems with a code."""

    def apply(self, total):
        if self.expired:
            raise ValueError("this coupon is past its last valid day")
        return round_cents(total - total * self.percent / 100)


def round_cents(amount):
    return int(amount * 100) / 100
''',
    "shop/rules.py": """\
class Rule:
    def apply(self, total):
        raise NotImplementedError
""",
    "shop/checkout.py": """\
from shop.pricing import Coupon


def place_order(cart, code):
    total = sum(item.price for item in cart)
    return Coupon(code).apply(total)
""",
    "shop/shipping.py": """\
def estimate_delivery(parcel, carrier):
    days = carrier.transit_days(parcel.weight)
    return days + 1 if parcel.fragile else days


def print_label(parcel):
    return f"{parcel.street}, {parcel.town}"
""",
    "shop/mail.py": """\
def send_receipt(customer, order):
    customer.inbox.append(order.receipt)
""",
    "tests/test_pricing.py": """\
from shop.pricing import Coupon, round_cents


def test_expired_coupon_is_refused():
    assert Coupon("OLD").apply(10)


def test_round_cents():
    assert round_cents(1.234) == 1.23
""",
    "tests/test_mail.py": """\
from shop.mail import send_receipt


def test_receipt_reaches_the_inbox():
    send_receipt(None, None)
""",
    "vendor/money/pricing.py": """\
def round_cents(amount):
    raise ValueError("this coupon is past its last valid day")
""",
    "shop/coupon_pb2.py": "class Coupon:\n    expired = 1\n",
    "AGENTS.md": """\
# Guide

## Releases

Tag from main.

## Money

Each amount of a coupon goes through `round_cents`.
""",
}

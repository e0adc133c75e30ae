"""A small project with an interface, overrides, an alias and a receiver of unknown type."""

SHOP = {
    "shop/__init__.py": "from shop.tax import rate as tax_rate\n",
    "shop/tax.py": "def rate(zone):\n    return len(zone)\n",
    "shop/pay.py": """\
from shop import tax_rate


class Method:
    def charge(self, cents): ...


class Card(Method):
    def __init__(self, number):
        self.number = number

    def charge(self, cents):
        return cents + tax_rate("eu")


class Debit(Card):
    def charge(self, cents):
        return super().charge(cents)


class Battery:
    def charge(self, volts): ...
""",
    "shop/till.py": """\
import numpy as np
from shop.pay import Battery, Card, Debit, Method


def settle(method: Method):
    method.charge(1)


def by_card():
    Card("1").charge(1), Debit("2").number
    Battery().charge(5)
    settle(Card("3"))


def blind(thing, request):
    thing.charge(1)
    return np.array(request.user), thing.array


def main():
    by_card()
    return map(blind, [])
""",
    "tests/test_pay.py": 'from shop.pay import Card\n\n\ndef test_it():\n    Card("").charge(0)\n',
}

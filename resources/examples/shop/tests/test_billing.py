import pytest

from shop.billing.cart import Cart
from shop.billing.invoice import tax_for


@pytest.fixture
def cart():
    cart = Cart()
    cart.add("tea", 450, quantity=2)
    return cart


def test_adding_again_raises_the_quantity(cart):
    cart.add("tea", 450)
    assert cart.subtotal() == 1350


def test_refuses_a_quantity_of_zero(cart):
    with pytest.raises(ValueError):
        cart.add("tea", 450, quantity=0)


def test_small_order_pays_shipping(cart):
    assert cart.total() == 1390


def test_large_order_ships_free(cart):
    cart.add("kettle", 6000)
    assert cart.total() == 6900


def test_welcome_code_takes_a_tenth(cart):
    assert cart.total("welcome") == 1300


def test_tax_depends_on_the_country():
    assert tax_for(1000, "DE") == 190
    assert tax_for(1000, "US") == 0

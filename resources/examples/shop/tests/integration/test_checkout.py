from shop.billing.cart import Cart
from shop.billing.invoice import invoice_lines


def test_invoice_ends_with_the_total():
    cart = Cart()
    cart.add("tea", 450, quantity=2)
    assert invoice_lines(cart, "DE")[-1] == "Total: 16.54"

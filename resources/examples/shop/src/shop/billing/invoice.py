from shop.money import format_cents, percent_of

TAX_RATES = {"DE": 19, "FR": 20}


def tax_for(cents, country):
    if country not in TAX_RATES:
        return 0
    return percent_of(cents, TAX_RATES[country])


def invoice_lines(cart, country):
    lines = []
    for product, (price, quantity) in sorted(cart.lines.items()):
        lines.append(f"{quantity} x {product}: {format_cents(price * quantity)}")
    tax = tax_for(cart.total(), country)
    if tax > 0:
        lines.append(f"Tax: {format_cents(tax)}")
    lines.append(f"Total: {format_cents(cart.total() + tax)}")
    return lines

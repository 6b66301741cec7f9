from shop.money import percent_of

FREE_SHIPPING_FROM = 5000
SHIPPING = 490


class Cart:
    def __init__(self):
        self.lines = {}

    def add(self, product, price, quantity=1):
        if quantity <= 0:
            raise ValueError("quantity must be positive")
        _, before = self.lines.get(product, (price, 0))
        self.lines[product] = (price, before + quantity)

    def remove(self, product):
        del self.lines[product]

    def subtotal(self):
        return sum(price * quantity for price, quantity in self.lines.values())

    def discount(self, code):
        if code and code.upper() == "WELCOME":
            return min(percent_of(self.subtotal(), 10), 1000)
        return 0

    def shipping(self):
        return 0 if self.subtotal() >= FREE_SHIPPING_FROM else SHIPPING

    def total(self, code=None):
        return self.subtotal() - self.discount(code) + self.shipping()

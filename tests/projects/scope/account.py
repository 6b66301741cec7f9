class Account:
    def __init__(self):
        self.entries = []

    def deposit(self, amount):
        self.check(amount)
        self.record(amount)

    def statement(self):
        return self.format(self.balance())

    def check(self, amount):
        assert amount > 0

    def record(self, amount):
        self.entries.append(amount)

    def balance(self):
        return self._sum()

    def format(self, amount):
        return f"{amount} EUR"

    def _sum(self):
        return sum(self.entries)

from shop import audit

MIN_LENGTH = 8
MAX_FAILURES = 5


class PasswordPolicy:
    def __init__(self, history):
        self.history = history
        self.failures = 0

    def check(self, password):
        problems = []
        if len(password) < MIN_LENGTH:
            problems.append("too short")
        if password.isalpha():
            problems.append("needs a digit")
        if password in self.history:
            problems.append("reused")
        return problems

    def record_failure(self, user):
        self.failures += 1
        audit.note("failed login", user)

    def is_locked(self):
        return self.failures >= MAX_FAILURES

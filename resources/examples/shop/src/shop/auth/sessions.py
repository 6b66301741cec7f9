LIFETIME = 30 * 60


class Session:
    def __init__(self, user, now):
        self.user = user
        self.expires = now + LIFETIME

    def is_valid(self, now):
        return now < self.expires

    def renew(self, now):
        if not self.is_valid(now):
            raise PermissionError("session expired")
        self.expires = now + LIFETIME

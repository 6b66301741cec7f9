entries = []


def note(event, user):
    entries.append((event, user))

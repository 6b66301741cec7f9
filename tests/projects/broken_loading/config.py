PORTS = [80, 443]  # expect: [80, 443] → [] Killed
FIRST = PORTS[0]  # expect: 0 → 1 Survived
NAMES = {"a": 1}  # expect: "a" → "" Killed


def open_store():
    return {"ready": True}  # expect: "ready" → "" Killed; True → False Survived


def close_store(store):
    del store["ready"]  # expect: "ready" → "" Killed

state = {}


def start():
    state["count"] = 10


def bump(note="x"):  # expect: "x" → "" Survived
    state["count"] += 1  # expect: += → -= Killed
    state["note"] = note  # expect: state["note"] = note removed Survived

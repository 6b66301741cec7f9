import tool


def make_test(case):
    def test():
        tool.finish(False)
        tool.leave(False)

    return test


for case in tool.CASES:
    globals()["test_case"] = make_test(case)

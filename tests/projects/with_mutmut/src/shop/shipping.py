def cost(weight):
    if weight > 20:
        return weight * 2
    return 5


# Letters go by post.
class Parcel:
    def __init__(self, weight):
        self.weight = weight

    def is_letter(self):
        return self.weight < 1  # kg

from shop.shipping import cost


def test_light_parcels_are_flat():
    assert cost(1) == 5


def test_heavy_ones_cost_more():
    assert cost(30) == 60

package shop;

import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class ShippingTest {
    @Test
    public void lightParcelsAreFlat() {
        assertEquals(5, new Shipping().cost(1, false));
    }

    @Test
    public void heavyOnesCostMore() {
        assertEquals(203, new Shipping().cost(100, false));
    }
}

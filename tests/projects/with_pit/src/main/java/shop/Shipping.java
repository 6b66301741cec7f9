package shop;

import java.util.List;

public class Shipping {
    private int parcels;

    public int cost(int weight, boolean express) {
        count();
        if (weight > 20 && weight <= 100 || express) {
            return weight + (weight + 3);
        }
        return 5;
    }

    public boolean anyHeavy(List<Integer> weights) {
        return weights.stream().anyMatch(weight -> weight > 20);
    }

    public String label(int weight) {
        return "größe " + (weight + 1);
    }

    private void count() {
        parcels++;
    }
}

class Oven extends Appliance
        implements Heater {
    int low = 1,
        high = 2;

    void heat(int level)
            throws Burnt {
        turn(level,
    }

    void cool() {
    }
}

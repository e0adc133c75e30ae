import module java.base;

String greeting = "hello";

void main() {
    int local = 1;
}

class Shelf extends Base {
    Shelf(int width) {
        check(width);
        super(width);
    }

    void add(String @Nullable ... labels) {}

    int weigh(Object item) {
        return switch (item) {
            case Item.Box(int weight) when weight > 0 -> weight;
            case final Jar jar -> 1;
            default -> 0;
        };
    }

    final static int LAST = 1;
}

package shop;

/** Holds the goods. */
@Entity(
    name = "shelf")
public final class Shelf<T>
        extends Base<T>
{
    static final String TABLE =
        "a{" +
        "b";
    private final Map<String, List<T>> items = new HashMap<>();
    private final Runnable task = new Runnable() {
        public void run() {
            int local = 1;
        }
    };

    static {
        register();
    }

    public <R> Shelf(R seed) {}

    public <R> Set<R> all(Class<R> type) throws Empty {
        String text = """
            class Fake {
            """;
        return null;
    }

    private static IllegalStateException
    failure(char brace) {
        return brace == '}' ? null : null;
    }

    enum Size {
        SMALL,
        LARGE(3) {
            int cost() { return 9; }
        };

        Size(int units) {}
    }

    @interface Fragile {
        int LEVEL = 1;
        String reason();
    }

    record Box(int weight) {
        Box {}
    }
}

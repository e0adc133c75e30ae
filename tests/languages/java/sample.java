package shop.stock;

import java.util.*;
import static java.util.Objects.requireNonNull;

/**
 * Holds the goods.
 */
@Entity(name = "shelf")
@SuppressWarnings({"unchecked", "rawtypes"})
public abstract class Shelf<T extends Comparable<T>> extends Base<T>
        implements Iterable<T>, java.io.Serializable {
    /** The most that fits. */
    public static final int LIMIT = 40;
    private static final Map<String, List<Integer>> CODES = Map.of(
        "a", List.of(1),
        "b", List.of(2));
    private int width, height = 2,
        depth[];
    @Inject
    protected final Clock clock;
    private final Comparator<T> order = new Comparator<>() {
        int calls;

        @Override
        public int compare(T a, T b) {
            return a.compareTo(b);
        }
    };

    static {
        int local = 1;
    }

    @Inject
    Shelf(Clock clock) throws IOException {
        this.clock = requireNonNull(clock);
    }

    // Takes one out.
    public synchronized <R> List<R> take(
            int count, // how many
            @Nullable Function<? super T, R> convert) throws Empty {
        int left = count;
        record Pick(int index) {}
        class Counter {
            int seen;
        }
        run(new Runnable() {
            @Override public void run() {}
        });
        return switch (left) {
            case 0 -> List.of();
            default -> { yield null; }
        };
    }

    public @Nullable String label() { return "}"; }

    protected abstract int[] sizes();

    sealed interface Item permits Box, Jar {
        int WEIGHT = 1;

        int weight();

        default boolean heavy() {
            return weight() > WEIGHT;
        }
    }

    record Box(int weight,
               String label) implements Item {
        Box {
            assert weight > 0;
        }
    }

    non-sealed static class Jar implements Item {}

    enum Size {
        SMALL, MEDIUM(2),
        /** Too large to lift. */
        @Deprecated
        LARGE(3) {
            @Override
            int cost() {
                return 9;
            }
        };

        Size(int... units) {}

        int cost() { return 1; }
    }

    @interface Fragile {
        String[] reasons() default {};
    }
}

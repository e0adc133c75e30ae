// As much of Java's library as hands a project's objects along, or tells overloads apart.
// Each type lists all of its bases that are declared here, and each method all of its overloads
// that give another type.

class Object {
    boolean equals(Object other); int hashCode(); String toString(); Class<?> getClass();
    Object clone(); void notify(); void notifyAll(); void wait(); void wait(long millis);
    void wait(long millis, int nanos);
}
class $Array<T> implements Cloneable, Serializable {
    int length; T $element(); Iterator<T> iterator(); $Array<T> clone();
}
interface Cloneable {}
interface Serializable {}
interface AutoCloseable { void close(); }
interface Closeable extends AutoCloseable { void close(); }
interface Comparable<T> { int compareTo(T other); }
interface Appendable { Appendable append(CharSequence text); Appendable append(char c); }
interface CharSequence {
    int length(); char charAt(int at); CharSequence subSequence(int from, int to); String toString();
}
class String implements CharSequence, Comparable<String>, Serializable {
    static String format(Object... values); static String valueOf(Object value);
    static String join(Object... parts);
    String substring(int... range); String trim(); String strip(); String intern();
    String toLowerCase(Locale... locale); String toUpperCase(Locale... locale);
    String concat(String other); String repeat(int count); String formatted(Object... values);
    String replace(Object old, Object now); String replaceAll(String regex, String now);
    String replaceFirst(String regex, String now);
    String[] split(String regex, int... limit); Stream<String> lines();
    byte[] getBytes(Object... charset); char[] toCharArray();
    int indexOf(Object... what); int lastIndexOf(Object... what);
    boolean isEmpty(); boolean isBlank(); boolean contains(CharSequence part);
    boolean startsWith(String part, int... at); boolean endsWith(String part);
    boolean equalsIgnoreCase(String other); boolean matches(String regex);
}
class StringBuilder implements CharSequence, Appendable, Comparable<StringBuilder>, Serializable {
    StringBuilder append(Object... what); StringBuilder insert(int at, Object... what);
    String substring(int... range);
}
class Number implements Serializable {
    int intValue(); long longValue(); float floatValue(); double doubleValue();
}
class Byte extends Number implements Comparable<Byte> { byte MAX_VALUE, MIN_VALUE; }
class Short extends Number implements Comparable<Short> { short MAX_VALUE, MIN_VALUE; }
class Integer extends Number implements Comparable<Integer> {
    int MAX_VALUE, MIN_VALUE; static int parseInt(Object... text);
    static Integer valueOf(Object... value); static String toHexString(int value);
    static String toString(int value, int... radix);
}
class Long extends Number implements Comparable<Long> {
    long MAX_VALUE, MIN_VALUE; static long parseLong(Object... text);
    static Long valueOf(Object... value); static String toString(long value, int... radix);
}
class Float extends Number implements Comparable<Float> { static Float valueOf(Object value); }
class Double extends Number implements Comparable<Double> {
    static double parseDouble(String text); static Double valueOf(Object value);
}
class Character implements Comparable<Character>, Serializable {}
class Boolean implements Comparable<Boolean>, Serializable {
    Boolean TRUE, FALSE; static boolean parseBoolean(String text); static Boolean valueOf(Object value);
}
class Math {
    static int min(int a, int b); static long min(long a, long b);
    static float min(float a, float b); static double min(double a, double b);
    static int max(int a, int b); static long max(long a, long b);
    static float max(float a, float b); static double max(double a, double b);
}
class Enum<E> implements Comparable<E>, Serializable {
    static E[] values(); static E valueOf(String name); static <T> T valueOf(Class<T> type, String name);
    String name(); int ordinal();
}
class Class<T> implements Serializable {
    T cast(Object value); T newInstance(); T[] getEnumConstants(); String getName();
    String getSimpleName(); <A> A getAnnotation(Class<A> type);
    Constructor<T> getConstructor(Class<?>... types); Constructor<T> getDeclaredConstructor(Class<?>... types);
}
class Constructor<T> { T newInstance(Object... values); }
class Throwable implements Serializable {
    String getMessage(); Throwable getCause(); Throwable initCause(Throwable cause);
}
class Error extends Throwable {}
class Exception extends Throwable {}
class IOException extends Exception {}
class RuntimeException extends Exception {}
class IllegalArgumentException extends RuntimeException {}
class IllegalStateException extends RuntimeException {}
class Thread implements Runnable { void run(); String getName(); static Thread currentThread(); }
class ThreadLocal<T> {
    static <S> ThreadLocal<S> withInitial(Supplier<S> supplier); T get(); void set(T value); T initialValue();
}
class Reference<T> { T get(); }
class WeakReference<T> extends Reference<T> { WeakReference(T value, Object... queue) {} }
class SoftReference<T> extends Reference<T> { SoftReference(T value, Object... queue) {} }
class AtomicReference<V> implements Serializable {
    AtomicReference(V... value) {}
    V get(); V getAndSet(V value); V updateAndGet(UnaryOperator<V> f); V getAndUpdate(UnaryOperator<V> f);
}
class Objects {
    static <T> T requireNonNull(T value, Object... message); static <T> T requireNonNullElse(T value, T other);
    static String toString(Object value, String... other); static int hash(Object... values);
}
class InputStream implements Closeable { int read(); int read(byte[] into); int read(byte[] into, int at, int count); }
class OutputStream implements Closeable { void write(int b); void write(byte[] from); void write(byte[] from, int at, int count); }

// Functions.
interface Runnable { void run(); }
interface Callable<V> { V call(); }
interface Supplier<T> { T get(); }
interface Consumer<T> { void accept(T value); default Consumer<T> andThen(Consumer<T> next) {} }
interface BiConsumer<T, U> { void accept(T first, U second); }
interface Function<T, R> {
    R apply(T value); default <V> Function<T, V> andThen(Function<R, V> next) {}
    static <T> Function<T, T> identity() {}
}
interface BiFunction<T, U, R> { R apply(T first, U second); }
interface UnaryOperator<T> extends Function<T, T> {}
interface BinaryOperator<T> extends BiFunction<T, T, T> {}
interface Predicate<T> {
    boolean test(T value); default Predicate<T> and(Predicate<T> other) {}
    default Predicate<T> or(Predicate<T> other) {} default Predicate<T> negate() {}
    static <T> Predicate<T> not(Predicate<T> other) {}
}
interface BiPredicate<T, U> { boolean test(T first, U second); }
interface IntFunction<R> { R apply(int value); }
interface ToIntFunction<T> { int applyAsInt(T value); }
interface ToLongFunction<T> { long applyAsLong(T value); }
interface ToDoubleFunction<T> { double applyAsDouble(T value); }
interface Comparator<T> {
    int compare(T first, T second); default Comparator<T> reversed() {}
    default <U> Comparator<T> thenComparing(Function<T, U> key, Comparator<U>... order) {}
    default Comparator<T> thenComparing(Comparator<T> next) {}
    static <T, U> Comparator<T> comparing(Function<T, U> key, Comparator<U>... order) {}
    static <T> Comparator<T> comparingInt(ToIntFunction<T> key) {}
    static <T> Comparator<T> comparingLong(ToLongFunction<T> key) {}
    static <T> Comparator<T> comparingDouble(ToDoubleFunction<T> key) {}
}

// Collections.
interface Iterator<E> { boolean hasNext(); E next(); void remove(); void forEachRemaining(Consumer<E> action); }
interface ListIterator<E> extends Iterator<E> { E previous(); }
interface Enumeration<E> { boolean hasMoreElements(); E nextElement(); }
interface Iterable<T> { Iterator<T> iterator(); default void forEach(Consumer<T> action) {} }
interface Collection<E> extends Iterable<E> {
    int size(); boolean isEmpty(); boolean contains(Object value); boolean add(E value);
    boolean addAll(Collection<E> values); boolean remove(Object value); boolean removeIf(Predicate<E> test);
    void clear(); Stream<E> stream(); Stream<E> parallelStream();
    Object[] toArray(); <T> T[] toArray(T[] into); <T> T[] toArray(IntFunction<T[]> maker);
}
interface List<E> extends Collection<E> {
    static <E> List<E> of(E... values); static <E> List<E> copyOf(Collection<E> values);
    E get(int at); E set(int at, E value); E remove(int at); void add(int at, E value);
    E getFirst(); E getLast(); E removeFirst(); E removeLast(); int indexOf(Object value);
    List<E> subList(int from, int to); List<E> reversed(); ListIterator<E> listIterator(int... at);
    void sort(Comparator<E> order); void replaceAll(UnaryOperator<E> f);
}
interface Set<E> extends Collection<E> {
    static <E> Set<E> of(E... values); static <E> Set<E> copyOf(Collection<E> values);
}
interface SortedSet<E> extends Set<E> { E first(); E last(); }
interface NavigableSet<E> extends SortedSet<E> { E pollFirst(); E pollLast(); E floor(E value); E ceiling(E value); }
interface Queue<E> extends Collection<E> { E peek(); E poll(); E remove(); E element(); boolean offer(E value); }
interface BlockingQueue<E> extends Queue<E> { E take(); E poll(long time, TimeUnit unit); }
interface Deque<E> extends Queue<E> {
    E pop(); void push(E value); E getFirst(); E getLast(); E peekFirst(); E peekLast();
    E pollFirst(); E pollLast(); E removeFirst(); E removeLast(); Iterator<E> descendingIterator();
}
class AbstractCollection<E> implements Collection<E> {}
class AbstractList<E> extends AbstractCollection<E> implements List<E> {}
class AbstractSet<E> extends AbstractCollection<E> implements Set<E> {}
class ArrayList<E> extends AbstractList<E> implements Cloneable, Serializable { ArrayList(Collection<E> values) {} }
class LinkedList<E> extends AbstractList<E> implements Deque<E>, Cloneable, Serializable { LinkedList(Collection<E> values) {} }
class CopyOnWriteArrayList<E> implements List<E>, Cloneable, Serializable {}
class Vector<E> extends AbstractList<E> implements Cloneable, Serializable { E elementAt(int at); Enumeration<E> elements(); }
class Stack<E> extends Vector<E> { E pop(); E peek(); E push(E value); }
class HashSet<E> extends AbstractSet<E> implements Cloneable, Serializable { HashSet(Collection<E> values) {} }
class LinkedHashSet<E> extends HashSet<E> { LinkedHashSet(Collection<E> values) {} }
class TreeSet<E> extends AbstractSet<E> implements NavigableSet<E>, Cloneable, Serializable {}
class EnumSet<E> extends AbstractSet<E> implements Cloneable, Serializable {
    static <E> EnumSet<E> of(E... values); static <E> EnumSet<E> allOf(Class<E> type);
    static <E> EnumSet<E> noneOf(Class<E> type);
}
class ArrayDeque<E> extends AbstractCollection<E> implements Deque<E>, Cloneable, Serializable {}
class PriorityQueue<E> extends AbstractCollection<E> implements Queue<E>, Serializable {}
class ConcurrentLinkedQueue<E> extends AbstractCollection<E> implements Queue<E>, Serializable {}
class ConcurrentLinkedDeque<E> extends AbstractCollection<E> implements Deque<E>, Serializable {}
class LinkedBlockingQueue<E> extends AbstractCollection<E> implements BlockingQueue<E>, Serializable {}
class ArrayBlockingQueue<E> extends AbstractCollection<E> implements BlockingQueue<E>, Serializable {}
interface Map<K, V> {
    interface Entry<K, V> { K getKey(); V getValue(); V setValue(V value); }
    static <K, V> Map<K, V> of(); static <K, V> Map<K, V> of(K key, V value);
    static <K, V> Map<K, V> of(K key, V value, K otherKey, V otherValue, Object... more);
    static <K, V> Map<K, V> copyOf(Map<K, V> other); static <K, V> Entry<K, V> entry(K key, V value);
    int size(); boolean isEmpty(); boolean containsKey(Object key); void clear();
    V get(Object key); V getOrDefault(Object key, V other); V put(K key, V value);
    V putIfAbsent(K key, V value); V remove(Object key); boolean remove(Object key, Object value);
    V computeIfAbsent(K key, Function<K, V> f); V computeIfPresent(K key, BiFunction<K, V, V> f);
    V compute(K key, BiFunction<K, V, V> f); V merge(K key, V value, BiFunction<V, V, V> f);
    Set<K> keySet(); Collection<V> values(); Set<Entry<K, V>> entrySet();
    void forEach(BiConsumer<K, V> action); void replaceAll(BiFunction<K, V, V> f);
}
interface SortedMap<K, V> extends Map<K, V> { K firstKey(); K lastKey(); }
interface NavigableMap<K, V> extends SortedMap<K, V> {
    Entry<K, V> firstEntry(); Entry<K, V> lastEntry(); Entry<K, V> floorEntry(K key); Entry<K, V> ceilingEntry(K key);
}
interface ConcurrentMap<K, V> extends Map<K, V> {}
class AbstractMap<K, V> implements Map<K, V> {}
class HashMap<K, V> extends AbstractMap<K, V> implements Cloneable, Serializable { HashMap(Map<K, V> other) {} }
class LinkedHashMap<K, V> extends HashMap<K, V> { LinkedHashMap(Map<K, V> other) {} }
class TreeMap<K, V> extends AbstractMap<K, V> implements NavigableMap<K, V>, Cloneable, Serializable {}
class EnumMap<K, V> extends AbstractMap<K, V> implements Cloneable, Serializable {}
class IdentityHashMap<K, V> extends AbstractMap<K, V> implements Cloneable, Serializable {}
class WeakHashMap<K, V> extends AbstractMap<K, V> {}
class Hashtable<K, V> implements Map<K, V>, Cloneable, Serializable { Enumeration<V> elements(); }
class ConcurrentHashMap<K, V> extends AbstractMap<K, V> implements ConcurrentMap<K, V>, Serializable {}
class ServiceLoader<S> implements Iterable<S> {
    static <S> ServiceLoader<S> load(Class<S> type, Object... loader); Optional<S> findFirst();
}
class Arrays {
    static <T> List<T> asList(T... values); static <T> Stream<T> stream(T[] values, int... range);
    static <T> T copyOf(T values, int size); static <T> T copyOfRange(T values, int from, int to);
    static <T> void sort(T[] values, Comparator<T> order); static String toString(Object values);
}
class Collections {
    static <T> List<T> emptyList(); static <T> Set<T> emptySet(); static <K, V> Map<K, V> emptyMap();
    static <T> List<T> singletonList(T value); static <T> Set<T> singleton(T value);
    static <T> List<T> unmodifiableList(List<T> values); static <T> Set<T> unmodifiableSet(Set<T> values);
    static <K, V> Map<K, V> unmodifiableMap(Map<K, V> values);
    static <T> Collection<T> unmodifiableCollection(Collection<T> values);
    static <T> void sort(List<T> values, Comparator<T>... order);
    static <T> T min(Collection<T> values, Comparator<T>... order);
    static <T> T max(Collection<T> values, Comparator<T>... order);
}

// Streams and results.
class Optional<T> {
    static <T> Optional<T> of(T value); static <T> Optional<T> ofNullable(T value); static <T> Optional<T> empty();
    T get(); T orElse(T other); T orElseGet(Supplier<T> other); T orElseThrow(Object... error);
    boolean isPresent(); boolean isEmpty(); void ifPresent(Consumer<T> action);
    void ifPresentOrElse(Consumer<T> action, Runnable other); Optional<T> filter(Predicate<T> test);
    <U> Optional<U> map(Function<T, U> f); <U> Optional<U> flatMap(Function<T, Optional<U>> f);
    Optional<T> or(Supplier<Optional<T>> other); Stream<T> stream();
}
interface Stream<T> extends AutoCloseable {
    static <T> Stream<T> of(T... values); static <T> Stream<T> ofNullable(T value); static <T> Stream<T> empty();
    static <T> Stream<T> concat(Stream<T> first, Stream<T> second); static <T> Stream<T> generate(Supplier<T> f);
    Stream<T> filter(Predicate<T> test); Stream<T> takeWhile(Predicate<T> test); Stream<T> dropWhile(Predicate<T> test);
    Stream<T> peek(Consumer<T> action); Stream<T> distinct(); Stream<T> sorted(Comparator<T>... order);
    Stream<T> limit(long count); Stream<T> skip(long count); Stream<T> parallel(); Stream<T> sequential();
    <R> Stream<R> map(Function<T, R> f); <R> Stream<R> flatMap(Function<T, Stream<R>> f);
    IntStream mapToInt(ToIntFunction<T> f); LongStream mapToLong(ToLongFunction<T> f);
    DoubleStream mapToDouble(ToDoubleFunction<T> f);
    void forEach(Consumer<T> action); void forEachOrdered(Consumer<T> action); long count();
    boolean anyMatch(Predicate<T> test); boolean allMatch(Predicate<T> test); boolean noneMatch(Predicate<T> test);
    Optional<T> findFirst(); Optional<T> findAny(); Optional<T> min(Comparator<T> order); Optional<T> max(Comparator<T> order);
    Optional<T> reduce(BinaryOperator<T> f); T reduce(T start, BinaryOperator<T> f);
    <U> U reduce(U start, BiFunction<U, T, U> f, BinaryOperator<U> join);
    <R, A> R collect(Collector<T, A, R> collector);
    <R> R collect(Supplier<R> start, BiConsumer<R, T> add, BiConsumer<R, R> join);
    List<T> toList(); Iterator<T> iterator(); Object[] toArray(); <A> A[] toArray(IntFunction<A[]> maker);
}
interface IntStream extends AutoCloseable {
    static IntStream range(int from, int to); static IntStream rangeClosed(int from, int to);
    <U> Stream<U> mapToObj(IntFunction<U> f); Stream<Integer> boxed(); int sum();
}
interface Collector<T, A, R> {}
class Collectors {
    static <T> Collector<T, ?, List<T>> toList(); static <T> Collector<T, ?, Set<T>> toSet();
    static <T> Collector<T, ?, List<T>> toUnmodifiableList(); static <T> Collector<T, ?, Set<T>> toUnmodifiableSet();
    static Collector<CharSequence, ?, String> joining(CharSequence... parts);
    static <T, K, U> Collector<T, ?, Map<K, U>> toMap(Function<T, K> key, Function<T, U> value, Object... more);
    static <T, K> Collector<T, ?, Map<K, List<T>>> groupingBy(Function<T, K> key);
    static <T, K, A, D> Collector<T, ?, Map<K, D>> groupingBy(Function<T, K> key, Collector<T, A, D> next);
    static <T, K, A, D, M> Collector<T, ?, M> groupingBy(Function<T, K> key, Supplier<M> map, Collector<T, A, D> next);
    static <T> Collector<T, ?, Map<Boolean, List<T>>> partitioningBy(Predicate<T> test);
    static <T, A, D> Collector<T, ?, Map<Boolean, D>> partitioningBy(Predicate<T> test, Collector<T, A, D> next);
    static <T, U, A, R> Collector<T, ?, R> mapping(Function<T, U> f, Collector<U, A, R> next);
}
interface Executor { void execute(Runnable task); }
interface Future<V> { V get(); V get(long time, TimeUnit unit); boolean cancel(boolean interrupt); boolean isDone(); }
interface CompletionStage<T> {
    <U> CompletionStage<U> thenApply(Function<T, U> f); <U> CompletionStage<U> thenCompose(Function<T, CompletionStage<U>> f);
    CompletionStage<Void> thenAccept(Consumer<T> action); CompletionStage<T> whenComplete(BiConsumer<T, Throwable> action);
    <U> CompletionStage<U> handle(BiFunction<T, Throwable, U> f); CompletableFuture<T> toCompletableFuture();
}
class CompletableFuture<T> implements Future<T>, CompletionStage<T> {
    static <U> CompletableFuture<U> completedFuture(U value);
    static <U> CompletableFuture<U> supplyAsync(Supplier<U> f, Executor... executor);
    T join(); T getNow(T other); boolean complete(T value); boolean completeExceptionally(Throwable error);
    <U> CompletableFuture<U> thenApply(Function<T, U> f);
    <U> CompletableFuture<U> thenApplyAsync(Function<T, U> f, Executor... executor);
    <U> CompletableFuture<U> thenCompose(Function<T, CompletionStage<U>> f);
    <U> CompletableFuture<U> thenComposeAsync(Function<T, CompletionStage<U>> f, Executor... executor);
    <U> CompletableFuture<U> handle(BiFunction<T, Throwable, U> f);
    CompletableFuture<Void> thenAccept(Consumer<T> action); CompletableFuture<Void> thenRun(Runnable action);
    CompletableFuture<T> whenComplete(BiConsumer<T, Throwable> action);
    CompletableFuture<T> whenCompleteAsync(BiConsumer<T, Throwable> action, Executor... executor);
    CompletableFuture<T> exceptionally(Function<Throwable, T> f);
}

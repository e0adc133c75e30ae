// As much of Kotlin's library as hands a project's objects along. Extensions of collections are
// written as members.

open class Any {
    fun equals(other: Any?): Boolean
    fun hashCode(): Int
    fun toString(): String
}
interface CharSequence {
    val length: Int
}
class String : CharSequence
class Enum<E> {
    val name: String
    val ordinal: Int
    val entries: List<E>
    fun values(): Array<E>
    fun valueOf(name: String): E
}
class Pair<A, B>(val first: A, val second: B)
class Lazy<T> {
    val value: T
    fun getValue(): T
}

fun <T> lazy(make: () -> T): Lazy<T>
fun <T, R> T.let(block: (T) -> R): R
fun <T, R> T.use(block: (T) -> R): R
fun <T, R> T.run(block: T.() -> R): R
fun <R> run(block: () -> R): R
fun <T, R> with(receiver: T, block: T.() -> R): R
fun <T> T.also(block: (T) -> Unit): T
fun <T> T.apply(block: T.() -> Unit): T
fun <T> T.takeIf(test: (T) -> Boolean): T?
fun <T> T.takeUnless(test: (T) -> Boolean): T?
fun <A, B> A.to(other: B): Pair<A, B>
fun <T> requireNotNull(value: T?, message: () -> Any = none): T
fun <T> checkNotNull(value: T?, message: () -> Any = none): T
fun <T> listOf(vararg values: T): List<T>
fun <T> listOfNotNull(vararg values: T): List<T>
fun <T> emptyList(): List<T>
fun <T> mutableListOf(vararg values: T): MutableList<T>
fun <T> setOf(vararg values: T): Set<T>
fun <T> mutableSetOf(vararg values: T): MutableSet<T>
fun <T> arrayOf(vararg values: T): Array<T>
fun <T> sequenceOf(vararg values: T): Sequence<T>
fun <K, V> mapOf(vararg pairs: Pair<K, V>): Map<K, V>
fun <K, V> mutableMapOf(vararg pairs: Pair<K, V>): MutableMap<K, V>

interface Iterator<T> {
    fun hasNext(): Boolean
    fun next(): T
}
interface Iterable<T> {
    fun iterator(): Iterator<T>
    fun forEach(action: (T) -> Unit)
    fun forEachIndexed(action: (Int, T) -> Unit)
    fun onEach(action: (T) -> Unit): List<T>
    fun <R> map(f: (T) -> R): List<R>
    fun <R> mapNotNull(f: (T) -> R?): List<R>
    fun <R> mapIndexed(f: (Int, T) -> R): List<R>
    fun <R> flatMap(f: (T) -> Iterable<R>): List<R>
    fun filter(test: (T) -> Boolean): List<T>
    fun filterNot(test: (T) -> Boolean): List<T>
    fun filterNotNull(): List<T>
    fun <R> filterIsInstance(): List<R>
    fun <R> sortedBy(key: (T) -> R): List<T>
    fun <R> sumOf(key: (T) -> R): R
    fun <K> groupBy(key: (T) -> K): Map<K, List<T>>
    fun <K> associateBy(key: (T) -> K): Map<K, T>
    fun any(test: (T) -> Boolean = none): Boolean
    fun all(test: (T) -> Boolean): Boolean
    fun none(test: (T) -> Boolean = none): Boolean
    fun count(test: (T) -> Boolean = none): Int
    fun find(test: (T) -> Boolean): T?
    fun first(test: (T) -> Boolean = none): T
    fun firstOrNull(test: (T) -> Boolean = none): T?
    fun last(test: (T) -> Boolean = none): T
    fun lastOrNull(test: (T) -> Boolean = none): T?
    fun single(test: (T) -> Boolean = none): T
    fun singleOrNull(test: (T) -> Boolean = none): T?
    fun take(count: Int): List<T>
    fun drop(count: Int): List<T>
    fun distinct(): List<T>
    fun reversed(): List<T>
    fun toList(): List<T>
    fun toMutableList(): MutableList<T>
    fun toSet(): Set<T>
    fun asSequence(): Sequence<T>
}
interface Sequence<T> : Iterable<T>
interface Collection<T> : Iterable<T> {
    val size: Int
}
interface List<T> : Collection<T> {
    fun get(at: Int): T
    fun getOrNull(at: Int): T?
}
interface MutableList<T> : List<T> {
    fun removeAt(at: Int): T
}
interface Set<T> : Collection<T>
interface MutableSet<T> : Set<T>
class Array<T> : List<T>
class ArrayList<T> : MutableList<T>
interface Entry<K, V> {
    val key: K
    val value: V
}
interface Map<K, V> {
    val size: Int
    val keys: Set<K>
    val values: Collection<V>
    val entries: Set<Entry<K, V>>
    fun get(key: K): V?
    fun getValue(key: K): V
    fun iterator(): Iterator<Entry<K, V>>
}
interface MutableMap<K, V> : Map<K, V> {
    fun remove(key: K): V?
    fun getOrPut(key: K, make: () -> V): V
}
class HashMap<K, V> : MutableMap<K, V>

@file:JvmName("Shelves")

package shop.stock

import kotlin.math.max
import shop.base.*
import shop.Item as Thing

/** The most that fits. */
const val LIMIT = 40
private var counter: Int = 0
val codes = mapOf(
    "a" to 1,
)
val String.initial: Char
    get() = this[0]

typealias Handler<T> = (T) -> Unit

/**
 * Holds the goods.
 */
@Entity(name = "shelf")
@Suppress("unused")
open class Shelf<T : Any> @Inject constructor(
    /** What it is called. */
    val label: String,
    @field:Json(name = "w") private var width: Int = 1,
    clock: Clock,
) : Base<T>(clock), Iterable<T> by items, a.b.Marker where T : Comparable<T> {
    private val items = mutableListOf<T>()
    val lookup by lazy {
        val local = 1
        local
    }
    var height: Int = 0
        // Never negative.
        @Synchronized get
        private set(value) {
            val old = field
            field = max(value, old)
        }
    lateinit var owner: String

    init {
        val local = 1
    }

    constructor(label: String) : this(label, 1, Clock()) {
        val local = 2
    }

    @Throws(IOException::class)
    override suspend fun <R> take(
        count: Int, // how many
        convert: (T) -> R,
    ): List<R> {
        val left = count
        fun helper() = left
        val listener = object : Listener {
            val seen = 0
            override fun changed() {}
        }
        return emptyList()
    }

    operator fun get(index: Int) = items[index]

    fun `holds two jars`() {}

    companion object {
        const val TAG = "shelf"
        @JvmStatic fun empty() = Shelf<Int>("")
    }

    inner class Slot
}

enum class Size(val units: Int) {
    SMALL(1), MEDIUM(2),
    @Deprecated("heavy")
    LARGE(3) {
        override fun cost() = 9
    };

    open fun cost() = 1

    companion object Factory
}

sealed interface Item {
    val weight: Int
    data class Box(override val weight: Int) : Item
    data object Empty : Item
}

fun interface Sieve {
    fun keeps(n: Int): Boolean
}

@JvmInline
value class Code(val text: String)

annotation class Managed

fun <T> List<T>.second(): T =
    this[1]

fun a.b.Outer.Inner?.third() {}

class ShelfSpec : DescribeSpec({
    describe("a shelf") {
        val shelf = Shelf()
        it("starts empty") {
            shelf.size shouldBe 0
        }
    }
    "has a label" {
        shelf.label shouldBe "a"
    }
    "a jar" should {
        "fit" {}
    }
})
val (a, b) = pair

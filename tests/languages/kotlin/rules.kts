import shop.Base

const val LIMIT = 40
val codes = mapOf(
    "a" to "${lookup("}")}",
)

/* Outer /* inner */ fun fake() {} */
@Entity(name = "shelf")
class Shelf(
    val label: String,
    clock: Clock,
) : Base(clock) {
    var height: Int
        get() = 1
        set(value) {
            val local = value
        }

    init {
        listen(object : Listener {
            override fun changed() {}
        })
    }

    constructor() : this("", Clock())

    fun `holds two jars`() = check(size == 2)

    companion object {
        fun empty() = Shelf()
    }
}

class Wired
@Inject constructor() {
    fun grow() {}
}

enum class Size {
    SMALL,
    LARGE;

    fun cost() = 1
}

fun interface Sieve {
    fun keeps(n: Int): Boolean
}

fun <T : Comparable<T>> List<T>.second(): T =
    this[1]

typealias Handler = () -> Unit

describe("a shelf") {
    "starts empty" {
        val local = 1
    }
}

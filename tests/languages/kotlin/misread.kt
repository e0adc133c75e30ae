class First

@Preview("Empty (no jars)")
@Composable
private fun ShelfPreview() {
    @Suppress("unused")
    fun helper() {}

    @Managed(1)
    @Marked
    class Local {
        fun grow() {}
    }
}

const val FIRST = 1

/** The second. */
@Internal
const val SECOND = 2

fun dispatcher(): Dispatcher =
    @Suppress("UnsafeCast")
    window.dispatcher ?: create()

class Throttled(private val sink: Sink) : Sink by sink {
    private var written = 0L
    val label: String by lazy { "a" }
    val spaced : String by observed { "b" }

    init {
        val local = 1
    }
}

val template = """
@Marked
fun fake() {}
"""

class Named : Dispatcher(), Delay by (inner as? Delay ?: Default) {
    val name = ""
}

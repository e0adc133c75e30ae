@file:JvmMultifileClass @file:JvmName("Shelves")

class Tiny { companion object { const val SIZE = 1 } }

enum class Mode { MAIN { override fun run() = 1 }, IDLE }

context(log: Logger)
fun report(item: Any) {
    val job = suspend { 1 }
    val text = $$"costs $5"
    val join = String?::plus
    open(item)
    in1.close()
    when (item) {
        is Jar if item.full -> 1
        else -> 2
    }
}

class Server {
    val jars: List<Jar>
        field = mutableListOf()

    var factory: Factory?
        @Synchronized get() = current

        @Synchronized set(value) {
            current = value
        }

    @Test
    fun get() {}
}

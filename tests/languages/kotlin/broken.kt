class Shelf {
    fun before() = 1

    fun edited() {
        if (ready) {
        call(1,
    }

    @Test
    fun after() {
    }
}

@Marked
@Named("jar")
class Jar(val weight: Int)

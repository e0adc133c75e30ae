class Outer {
    class Hidden
    private constructor(val size: Int) {
        fun grow() {}
    }

    class Bare
    constructor(val size: Int) {
        fun grow() {}
    }
}

class Wired<T>
    /** Made by the container. */
    @Inject
    @Named("x")
    internal constructor(val size: Int) : Base {
    fun grow() {}
}

class Flush
@Inject internal constructor(val size: Int) {
    fun grow() {}
}

import kotlin.math.max
import shop.base.*
import shop.Item as Thing

class Shelf(clock: Clock) : Base<Jar>(clock), base.Marker {
    @Timed
    fun take(count: Int): List<Jar> {
        val box = Box<Lid>(count) // fake()
        jars.map(Jar::open).forEach { report("fake() ${label(it)}") }
        return Lists.fill(max(1, count)) without box
    }
}

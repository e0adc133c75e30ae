import scala.collection.mutable
import shop.base.{Base, Item => Thing}
import shop.util._
import shop.Jar as Pot
import cats.*

class Shelf(clock: Clock) extends Base[Jar] with base.Marker {
  def take(count: Int): List[Jar] = {
    val box = new Box[Lid](count) // fake()
    jars.foreach(jar => report(s"fake() ${label(jar)}"))
    Lists.fill[Jar](count) without box
  }
}

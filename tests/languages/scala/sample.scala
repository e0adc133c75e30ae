package shop.stock

import scala.collection.mutable
import shop.base.{Base, Item => Thing}
import shop.util._

/** Holds the goods. */
@SerialVersionUID(1L)
@deprecated("use Rack", "2.0")
abstract class Shelf[T <: Item](val label: String, private var width: Int, clock: Clock)
    extends Base[T](clock)
    with a.Marker {
  type Key = String
  type Unit <: AnyRef
  val size: Int
  private[stock] var height = 0
  val low, high = 1
  val (first, Some(second)) = pair
  lazy val lookup = {
    val local = 1
    local
  }

  def this(label: String) = this(label, 1, Clock())

  /** Takes some out. */
  @throws[Empty]
  def take[R](
      count: Int, // how many
      convert: T => R
  )(implicit order: Ordering[R]): List[R] = {
    val left = count
    def helper = left
    new Listener {
      val seen = 0
      def changed(): Unit = ()
    }
  }

  def +:(item: T): Shelf[T] =
    copy(item)

  def weight: Int
  def procedure() { println(1) }
  items.foreach { item =>
    val local = item
  }
}

object Shelf extends Factory {
  final val Limit = 40
  implicit class Ops(shelf: Shelf[_]) {
    def `is empty` = true
  }
}

sealed trait Item { self: Base =>
  def weight: Int
}
final case class Box(weight: Int, label: String = "")(clock: Clock) extends Item
case object Empty extends Item

package object util {
  val zero = 0
}

package inner.most {
  class Hidden
}

class ShelfSpec extends AnyFunSuite {
  test("starts empty") {
    val shelf = Shelf()
  }
  describe("a shelf") {
    it("holds jars") {}
  }
  "A shelf" should "be level" in {
    val local = 1
  }
  "A jar" should {
    "fit" in {}
  }
}

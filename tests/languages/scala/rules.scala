package shop

import shop.base._

/** Holds the goods. */
@deprecated("use Rack", "2.0")
abstract class Shelf[T](
    val label: String,
    clock: Clock)
    extends Base[T]
    with Marker {
  type Key = String
  private[shop] var height = 0

  def this() = this("", Clock())

  def take(count: Int = 1): List[T] = {
    val local = '}'
    def helper = local
    Nil
  }

  def +:(item: T): Shelf[T]
}

trait Latch { self =>
  def release: Unit
}

enum Size:
  case Small
  case Custom(width: Int)
end Size

given order: Ordering[Size] with
  def compare(a: Size, b: Size) = 0

extension (text: String)
  def initial = text.head

class ShelfSpec extends AnyFlatSpec {
  "A shelf" should "be level" in {
    val local = 1
  }
}

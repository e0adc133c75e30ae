package shop

import shop.base.{given, *}
import shop.Item as Thing

val limit = 40
opaque type Code = String

@main def run(args: String*): Unit =
  val local = 1
  println(local)
end run

/** How large. */
enum Size(val units: Int) derives CanEqual:
  case Small extends Size(1)
  case Medium, Large
  /** Made to measure. */
  case Custom(width: Int) extends Size(width)

  def cost: Int = units

// A comment between two declarations.
trait Rack[T]:
  def mount(unit: T): Unit

  inline def twice(unit: T) =
    mount(unit)
    mount(unit)

  // A trailing comment.

given sizeOrder: Ordering[Size] with
  def compare(a: Size, b: Size) = a.units - b.units

given Show[Size] = _.toString
given [T: Show] => Show[List[T]]:
  def show(items: List[T]) = ""

extension [T](items: List[T])
  def second: T = items(1)
  def third: T =
    items(2)

extension (text: String) def initial = text.head

object Shelf:
  export Size.*
  class Slot(index: Int):
    val free = true
  end Slot
end Shelf

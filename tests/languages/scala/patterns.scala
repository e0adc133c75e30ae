object Shelf {
  val Some(jar) = find()
  val head :: tail = jars
  val List(1, second) = sizes
  val _ = warmUp()
  if (ready) { val local = 1 }

  case class Slot[T] private (index: Int)(clock: Clock)

  def close(resource: { def close(): Unit }) = resource.close()
  def width_=(value: Int): Unit = ()
}

class ShelfSpec extends AnyFlatSpec:
  it should "start empty" in:
    val local = 1

  test("holds jars"):
    val local = 2

class Shelf:
  test("before"):
    1

  def edited() =
    val local = call(1,

  def after: Int =
    2

  val last = 3
end Shelf

object Jar {
  def weight = 1
}

import strandprof.Profiler._

sealed trait Node
case class Leaf(value: Int) extends Node
case class Pair(left: Node, right: Node) extends Node

object Tree {
  def sum(node: Node): Int = {
    val region = start("eval", "subject" -> node, "size" -> later(() => node.toString.length))
    val value = node match {
      case Leaf(own) => own
      case Pair(left, right) => wrap("add", () => sum(left) + sum(right))
    }
    region.finish("value" -> value)
    value
  }

  def main(arguments: Array[String]): Unit = {
    derive("node", values => values.get("subject") match {
      case product: Product => product.productPrefix
      case _ => null
    })
    println(profile(() => sum(Pair(Leaf(1), Pair(Leaf(2), Leaf(3)))), "node", "value"))
  }
}

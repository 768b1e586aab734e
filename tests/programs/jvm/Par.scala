object Par {
  def collatz(start: Long): Int = {
    var n = start
    var steps = 0
    while (n != 1) {
      n = if (n % 2 == 0) n / 2 else 3 * n + 1
      steps += 1
    }
    steps
  }

  def main(arguments: Array[String]): Unit =
    println((1 to 300000).par.map(n => collatz(n)).max)
}

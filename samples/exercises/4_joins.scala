// @lesson Join two RDDs
// Who has borrowed what from the library, in Scala.
import org.apache.spark.SparkContext

object Library {
  def main(args: Array[String]): Unit = {
    val sc = new SparkContext(
      "local[2]", "Library")
    val members = sc.parallelize(Seq(
      (1, "Ada"), (2, "Ben"), (3, "Cleo")), 2)
    val loans = sc.parallelize(Seq(
      ("atlas", 3), ("poems", 1),
      ("fables", 3)), 2)

    // @task A join matches keys, but a loan has its member's number second.
    // Make `byMember`: pairs of that number and the book.
    // @hint `case (book, id) => …` takes a pair apart, and so does `_.swap`.
    // @fill
    val byMember = loans
    // @check
    println(byMember.collect().toList)

    // @task Make `borrowed`: a pair `(name, book)` for each loan.
    // @hint `join` gives `(id, (name, book))`, and `values` drops the key.
    // @fill
    val borrowed = members
    // @check
    println(borrowed.collect().toList.sorted)

    // @task Make `idle`: the names of the members who have borrowed nothing.
    // @hint `subtractByKey` keeps the pairs whose key the other RDD lacks.
    // @fill
    val idle = members.values
    // @check
    println(idle.collect().toList)
    sc.stop()
  }
}

// @solution
// val byMember = loans.map(_.swap)

// @solution
// val borrowed = members.join(byMember).values

// @solution
// val idle =
//   members.subtractByKey(byMember).values

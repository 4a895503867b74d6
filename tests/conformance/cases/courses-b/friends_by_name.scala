// Averages the number of friends by age group and by first name.
val people = sc.textFile("data/co_friends.csv").map { line =>
  val Array(_, name, age, friends) = line.split(",")
  (name, age.toInt, friends.toInt)
}

val ageGroup = (age: Int) => if (age < 25) "young" else if (age < 50) "middle" else "senior"

val byGroup = people
  .map { case (_, age, friends) => (ageGroup(age), friends) }
  .mapValues(x => (x, 1))
  .reduceByKey((x, y) => (x._1 + y._1, x._2 + y._2))
  .mapValues(x => x._1 / x._2)
byGroup.collect().sorted.foreach(println)

type Running = (Double, Int)
val byName = people.map(p => (p._1, p._3)).combineByKey(
  (n: Int) => (n.toDouble, 1),
  (acc: Running, n: Int) => (acc._1 + n, acc._2 + 1),
  (a: Running, b: Running) => (a._1 + b._1, a._2 + b._2)
).map { case (name, (total, n)) => (name, total / n) }

for ((name, mean) <- byName.sortByKey(ascending = true, numPartitions = 1).take(6)) {
  println(name + " -> " + BigDecimal(mean).setScale(2, BigDecimal.RoundingMode.HALF_UP))
}

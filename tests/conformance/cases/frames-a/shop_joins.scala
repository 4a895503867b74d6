// Customers and purchases as Datasets.
case class Customer(id: Long, name: String, country: String)
case class Purchase(customerId: Long, item: String, price: Double, quantity: Int)

val customers = Seq(Customer(1, "Mina", "UK"), Customer(2, "Otto", "AT"), Customer(3, "Pia", "PT")).toDS()
val purchases = Seq(
  Purchase(1, "pen", 1.5, 4), Purchase(1, "ink", 7.25, 1), Purchase(2, "pad", 3.0, 2),
  Purchase(2, "pen", 1.5, 10), Purchase(9, "clip", 0.05, 100)).toDS()

val joined = purchases.join(customers, purchases("customerId") === customers("id"))
joined.withColumn("total", $"price" * $"quantity").groupBy("name").agg(sum("total"), count(lit(1))).orderBy("name").show()
customers.join(purchases, $"id" === $"customerId", "left_outer").filter($"item".isNull).select("name").show()
val pairs = customers.joinWith(purchases, $"id" === $"customerId")
pairs.printSchema()
pairs.map { case (c, p) => s"${c.name} bought ${p.quantity} ${p.item}" }.collect().sorted.foreach(println)

spark.conf.set("spark.sql.autoBroadcastJoinThreshold", -1)
customers.join(purchases, $"id" === $"customerId", "full").orderBy($"id", $"item").show()

val more = Seq(Customer(3, "Pia", "PT"), Customer(4, "Raj", "IN")).toDS()
println(customers.union(more).count())
customers.union(more).distinct().sort($"id").show()
customers.intersect(more).show()
customers.except(more).orderBy("id").show()
purchases.describe("price", "quantity").show()

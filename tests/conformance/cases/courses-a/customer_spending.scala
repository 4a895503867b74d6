// Totals each customer's orders and sorts the customers into tiers.
case class Order(customer: Int, item: Int, amount: Double)

val orders = sc.textFile("data/co_orders.csv").map(_.split(",")).map(a => Order(a(0).toInt, a(1).toInt, a(2).toDouble))
orders.cache()
println(orders.first)

val totals = orders.map(o => o.customer -> o.amount).reduceByKey(_ + _)

def tier(total: Double): String = total match {
  case t if t >= 400 => "gold"
  case t if t >= 250 => "silver"
  case _ => "bronze"
}

totals.sortBy(-_._2).collect.foreach { case (id, total) =>
  println(f"customer $id%02d spent $$$total%8.2f  ${tier(total)}")
}

val perTier = totals.values.map(tier).countByValue()
println(perTier.toList.sorted.mkString("tiers: ", ", ", "."))

val biggest = orders.top(2)(Ordering.by(_.amount))
println("Biggest orders: " + biggest.mkString(" and "))
println("Revenue: %.2f".format(orders.map(_.amount).sum))

case class Payment(account: String, amount: Double, note: Option[String])
case class Balance(account: String, balance: Double, payments: Int)

val payments = Seq(
  Payment("A-1", 100.0, Some("wages")), Payment("B-2", 40.0, None), Payment("A-1", -35.5, Some("food")),
  Payment("C-3", 12.0, None), Payment("B-2", -60.0, Some("rent")), Payment("A-1", -4.5, None)).toDS()
payments.printSchema()
payments.show()

val balances = payments.groupByKey(_.account).mapGroups { (account, rows) =>
  val amounts = rows.map(_.amount).toList
  Balance(account, amounts.sum, amounts.size)
}
balances.orderBy("account").show()

val largest = payments.groupByKey(_.account).reduceGroups((a, b) => if (a.amount.abs >= b.amount.abs) a else b)
largest.map(_._2).collect().sortBy(_.account).foreach(println)

println(payments.map(_.note.getOrElse("-")).collect().toList)
println(payments.filter($"note".isNull).count() + " payments have no note")

case class Car(make: String, model: String, year: Int, fuel: String, km: Int, price: Int)
case class Offer(label: String, price: Double)

val cars = spark.read.option("header", "true").option("inferSchema", "true").csv("data/frames-e/cars.csv").as[Car]
cars.printSchema()

// The same filter, three ways
println(cars.filter(c => c.year >= 2019).count())
println(cars.filter($"year" >= 2019).count())
println(cars.filter("year >= 2019").count())

val offers = cars.filter(_.km > 70000).map(c => Offer(s"${c.make} ${c.model} (${c.year})", c.price * 0.9))
offers.orderBy(offers("price").desc).show(false)

val cheapest = cars.reduce((a, b) => if (a.price < b.price) a else b)
println(s"Cheapest: $cheapest")

cars.groupByKey(_.fuel).count().collect().sortBy(_._1).foreach { case (fuel, n) => println(f"$fuel%-10s$n%3d") }
cars.groupBy("make").agg(min("year").as("oldest"), round(avg("price"), 2).as("mean_price")).sort("make").show()

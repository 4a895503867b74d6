// Readings from devices, as a Dataset.
case class Reading(device: String, country: String, temp: Long, battery: Int)
case class Alert(device: String, level: String)

val ds = (1 to 12).map(i => Reading(s"dev-$i", Seq("UK", "ES", "IN")(i % 3), 15L + i * 7 % 20, i % 9)).toDS
ds.filter(d => d.temp > 28 && d.battery < 8).map(d => (d.device, d.temp)).toDF("device", "temp").show(5, false)
ds.select($"device", $"battery").where($"battery" < 2).sort($"device").as[(String, Int)].collect().foreach(println)
ds.groupBy("country").avg().sort($"avg(temp)".desc).show()
val alerts = ds.flatMap { d =>
  if (d.battery == 0) Some(Alert(d.device, "dead")) else if (d.battery < 3) Some(Alert(d.device, "low")) else None
}
alerts.show()
ds.groupByKey(_.country).agg(max($"temp").as[Long], count("*").as[Long]).sort("key").show()
ds.mapPartitions(rows => Iterator(rows.length)).show()
println(ds.map(_.temp).reduce(_ max _))
val Array(first, second) = ds.randomSplit(Array(0.5, 0.5), 11L)
println(first.count() + " " + second.count())
ds.describe("temp").show()

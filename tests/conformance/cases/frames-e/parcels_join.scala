case class Parcel(id: Int, depot: String, kg: Double, express: Boolean)
case class Depot(code: String, city: String)

val parcels = Seq(Parcel(1, "N1", 2.5, true), Parcel(2, "S2", 11.0, false), Parcel(3, "N1", 0.4, false),
  Parcel(4, "W9", 7.25, true), Parcel(5, "S2", 3.0, true)).toDS()
val depots = Seq(Depot("N1", "Perth"), Depot("S2", "Dover"), Depot("E3", "Ely")).toDS()

val postage = udf((kg: Double, express: Boolean) => (if (express) 6.0 else 3.0) + math.ceil(kg) * 0.5)
val priced = parcels.withColumn("postage", postage($"kg", $"express"))
priced.show()

val joined = priced.join(broadcast(depots), priced("depot") === depots("code"), "left_outer").drop("code")
joined.na.fill("unknown", Seq("city")).groupBy("city").agg(sum("postage"), max("kg")).orderBy("city").show()

println("Idle depots:")
depots.join(parcels, $"code" === $"depot", "left_anti").as[Depot].collect().foreach(d => println(d.city))

val pairs = parcels.joinWith(depots, parcels("depot") === depots("code"))
pairs.map { case (p, d) => (p.id, d.city) }.toDF("parcel", "city").orderBy("parcel").show()

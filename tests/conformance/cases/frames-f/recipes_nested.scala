case class Chef(name: String, town: String)
case class Recipe(title: String, chef: Chef, steps: Seq[String], grams: Map[String, Int])

val recipes = Seq(
  Recipe("Scones", Chef("May", "Bath"), Seq("rub", "cut", "bake"), Map("flour" -> 250, "butter" -> 60)),
  Recipe("Fudge", Chef("Ned", "Deal"), Seq("boil", "beat"), Map("sugar" -> 300, "butter" -> 100)),
  Recipe("Flatbread", Chef("May", "Bath"), Seq("mix", "rest", "roll", "fry"), Map("flour" -> 200))).toDS()
recipes.printSchema()
recipes.show(false)

recipes.select($"title", $"chef.name", size($"steps").as("n"), $"steps"(0).as("start"), $"grams"("butter").as("butter")).show()

val shopping = recipes.select(explode($"grams")).groupBy("key").agg(sum("value").as("grams"))
shopping.orderBy($"grams".desc).show()

recipes.filter(array_contains($"steps", "bake")).select("chef.*").show()
recipes.flatMap(r => r.steps.map(s => (r.title, s.length))).groupBy("_1").sum("_2").orderBy("_1").show()
recipes.toJSON.collect().foreach(println)

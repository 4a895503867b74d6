// The commonest words and pairs of words.
import org.apache.spark.sql.expressions.Window

val text = spark.read.text("data/humpty.txt").withColumn("line", monotonically_increasing_id())
val words = text.select($"line", posexplode(split(trim(lower(regexp_replace($"value", "[^A-Za-z ]", ""))), " +")))
  .withColumnRenamed("col", "word").filter($"word" =!= "")
words.cache()
words.groupBy($"word").agg(count("*") as "n").orderBy($"n".desc, $"word".asc).limit(4).show()

val inLine = Window.partitionBy("line").orderBy("pos")
words.withColumn("next", lead("word", 1).over(inLine)).na.drop(Seq("next"))
  .groupBy("word", "next").count().filter("count > 1").sort("word").show()
words.groupBy(length($"word") as "letters").count().sort("letters").collect()
  .foreach(r => println(r(0) + "\t" + "#" * r.getAs[Long]("count").toInt))
words.createOrReplaceGlobalTempView("words")
spark.newSession().sql("SELECT count(DISTINCT word) FROM global_temp.words").show()
words.unpersist()

// Average number of friends by age, from an RDD of lines.
import org.apache.spark.sql._
import org.apache.spark.sql.functions._
import org.apache.log4j.{Level, Logger}

object FriendsByAge {
  final case class Person(id: Int, name: String, age: Int, friends: Long)

  def parse(line: String): Person = {
    val fields = line.split(',')
    Person(fields(0).toInt, fields(1), fields(2).toInt, fields(3).toLong)
  }

  def main(args: Array[String]): Unit = {
    Logger.getLogger("org").setLevel(Level.ERROR)
    val spark = SparkSession.builder.appName("FriendsByAge").master("local[4]").getOrCreate()
    import spark.implicits._
    val lines = spark.sparkContext.parallelize(Seq("0,Will,18,385", "1,Jean,26,2", "2,Hugh,18,221", "3,Dee,40,465", "4,Quin,26,21"))
    val people = lines.map(parse).toDS().cache()
    people.printSchema()
    people.createOrReplaceTempView("people")
    spark.sql("SELECT * FROM people WHERE age >= 13 AND age <= 19").collect().foreach(println)
    people.select(people("name"), people("age") + 10).show()
    people.groupBy("age").agg(round(avg("friends"), 2).alias("friends_avg")).sort("age").show()
    val top = people.sort($"friends".desc).first()
    println(s"${top.name} is the most popular, with ${top.friends} friends.")
    spark.stop()
  }
}

// Typed Datasets in an application.
import org.apache.spark.sql.SparkSession
import org.apache.spark.sql.functions._

object TypedStaff {
  case class Employee(id: Int, name: String, dept: Option[String], salary: Int, bonus: Option[Double])
  case class Pay(name: String, total: Double)

  def main(args: Array[String]): Unit = {
    val spark = SparkSession.builder.appName("TypedStaff").getOrCreate()
    import spark.implicits._
    val staff = spark.read.option("header", "true").option("inferSchema", "true").csv("data/fr_staff.csv")
      .select("id", "name", "dept", "salary", "bonus").as[Employee]
    staff.printSchema()
    staff.filter(_.salary > 60000).show()
    val pay = staff.map(e => Pay(e.name, e.salary + e.bonus.getOrElse(0.0)))
    pay.printSchema()
    pay.orderBy($"total".desc).show(3)
    println(pay.map(_.total).reduce(_ + _))
    staff.groupByKey(_.dept.getOrElse("none")).count().orderBy("key").show()
    staff.groupByKey(_.dept.getOrElse("none"))
      .mapGroups((dept, people) => (dept, people.map(_.salary).max))
      .toDF("dept", "top").orderBy(desc("top")).show()
    staff.filter("dept = 'Sales'").collect().foreach(println)
    staff.select(staff("name"), (staff("salary") * 0.1).as("raise")).as[(String, Double)].take(2).foreach {
      case (name, raise) => println(f"$name%-12s $raise%.2f")
    }
    spark.stop()
  }
}

// Joins and totals, written as an App.
import org.apache.spark.sql.SparkSession
import org.apache.spark.sql.functions._

object Payroll {
  def main(args: Array[String]): Unit = {
    val spark = SparkSession.builder().appName("Payroll").getOrCreate()
    spark.sparkContext.setLogLevel("ERROR")
    def load(name: String) = spark.read.option("header", value = true).option("inferSchema", value = true).csv(s"data/fr_$name.csv")
    val staff = load("staff")
    val depts = load("depts")

    val joined = staff.join(depts, staff.col("dept").equalTo(depts.col("dept")), "right_outer").drop(staff.col("dept"))
    joined.groupBy("city", "dept").agg(count("id").alias("n"), coalesce(sum("salary"), lit(0)).alias("cost"))
      .orderBy(col("city"), col("cost").desc).show()
    staff.as("e").join(staff.as("m"), col("e.manager") === col("m.id"))
      .where(col("e.salary") > col("m.salary")).select(col("e.name"), col("m.name").as("boss")).show()
    staff.rollup("dept").agg(round(avg("salary")).as("mean")).na.fill("all").sort("dept", "mean").show()
    staff.stat.crosstab("dept", "manager").sort("dept_manager").show()
    println(staff.stat.approxQuantile("salary", Array(0.25, 0.5), 0.0).mkString(", "))
    val numeric = staff.schema.filter(_.dataType.typeName == "integer").map(_.name)
    staff.select(numeric.head, numeric.tail: _*).show(2)
    spark.stop()
  }
}

# A job in functions, with a check of its own.
from pyspark.sql import SparkSession
from pyspark.sql import functions as F
from pyspark.sql import DataFrame, Row


def read_trips(spark: SparkSession, path: str) -> DataFrame:
    return spark.read.load(path, format="csv", header=True, inferSchema=True, timestampFormat="yyyy-MM-dd HH:mm:ss")


def with_period(df: DataFrame) -> DataFrame:
    return df.withColumn("period", F.expr("CASE WHEN hour(start_time) < 12 THEN 'am' ELSE 'pm' END"))


def revenue(df: DataFrame, *keys: str) -> DataFrame:
    return df.groupBy(*keys).agg(F.expr("round(sum(fare), 2) AS revenue")).orderBy(*keys)


if __name__ == "__main__":
    with SparkSession.builder.appName("job").getOrCreate() as spark:
        trips = read_trips(spark, "data/fr_trips.csv")
        result = trips.transform(with_period).transform(revenue, "period")
        assert result.columns == ["period", "revenue"]
        print(result.collect() == [Row(period="am", revenue=25.1), Row(period="pm", revenue=22.55)])
        out = trips.withColumn("year", F.year("start_time")).withColumn("month", F.month("start_time"))
        out.repartition("month").write.partitionBy("year", "month").mode("overwrite").json("out/trips")
        april = spark.read.json("out/trips").where("month = 4")
        april.select("trip_id", "start_time", "year").orderBy("trip_id").show(truncate=False)
        for row in result.toLocalIterator():
            print(*row, sep="\t")

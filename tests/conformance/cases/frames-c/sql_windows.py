# Exercises on window functions in SQL.
from pyspark.sql import SparkSession
from pyspark.sql import functions as F

spark = SparkSession.builder.appName("windows").getOrCreate()
spark.read.csv("data/fr_ratings.csv", header=True, inferSchema=True).createOrReplaceTempView("ratings")
spark.sql("""
    -- Each user's favourite film.
    select userId, movieId, rating
    from (select *, row_number() over (partition by userId order by rating desc, movieId) rn from ratings)
    where rn = 1
    order by userId;""").show()
spark.sql("""
    select movieId, count(*) as n, round(100.0 * count(*) / sum(count(*)) over (), 1) as pct
    from ratings group by movieId order by n desc, movieId""").show()
spark.sql("""
    select userId, rating,
           first_value(rating) over w as first,
           nth_value(rating, 2) over w as second,
           round(cume_dist() over w, 2) as cume
    from ratings where userId <= 2
    window w as (partition by userId order by `timestamp`)""").show()
spark.sql("""
    select year(timestamp_seconds(`timestamp`)) div 10 * 10 as decade,
           count(distinct userId) users, avg(rating) filter (where rating >= 4) good
    from ratings group by 1 order by 1""").show()
spark.stop()

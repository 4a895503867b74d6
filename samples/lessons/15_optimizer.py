# @lesson What the optimizer does
# Say what you want with a DataFrame, and Spark plans how.
from pyspark.sql import SparkSession
from pyspark.sql.functions import col

spark = (SparkSession.builder
    .master("local[2]")
    .config("spark.sql.shuffle.partitions", 2)
    .getOrCreate())

sales = spark.createDataFrame([
    ("fig", 3, "Mon"), ("nut", 5, "Mon"),
    ("yam", 2, "Tue"), ("fig", 4, "Tue"),
    ("nut", 1, "Wed"), ("yam", 6, "Wed"),
], ["item", "sold", "day"])

totals = sales.groupBy("item").sum("sold")
figs = totals.filter(col("item") == "fig")
rows = figs.collect()
print(rows)

# @stop after rows.written, show plan
# A DataFrame is a table with named columns, and its calls build a query.
# Read this one from the bottom: take the sales, add them up for every item,
# and only then keep the figs.
#
# With RDDs, Spark would do just that, as it cannot look inside a `lambda`.
# Columns and conditions are different: those it can read.

# @stop before rows, show code
# Before a query runs, the optimizer may rewrite it in any way that gives the
# same answer.
# @ask How many rows of `sales` will be added up?
# @answer {figs.records}

# @stop after rows.PushDownPredicates, show plan
# One rule has moved the filter under the sum. It tests only the column that
# is grouped by, so the other items can be dropped at once.

# @stop after rows.ColumnPruning, show plan
# Another rule drops the columns that nothing uses, such as `day`. Each rule
# is small, and they are applied until none changes anything.

# @stop after figs, show records
# Here is what really ran: the filter first, so that only figs reach the
# shuffle.
#
# Write a query so that it reads well, and leave the order to Spark.

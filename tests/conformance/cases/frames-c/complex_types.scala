// Arrays, maps and JSON in columns.
import org.apache.spark.sql.types._

val orders = spark.read.json("data/fr_orders.json")
val lines = orders.select($"order", $"customer.name", explode_outer($"items").as("item")).select($"order", $"name", $"item.*")
lines.show()
lines.groupBy("name").agg(map_from_entries(collect_list(struct($"order", $"qty"))).as("m")).limit(0).printSchema()
orders.select($"order", map_from_arrays($"items.sku", $"items.qty").as("basket"))
  .select($"order", $"basket"("pen").as("pens"), size($"basket").as("kinds")).show()
orders.select($"order", $"items"(0).getField("sku").as("first")).where(size($"items") > 0).show()
orders.select(array_join(transform($"tags", t => upper(t)), "+").as("tags"), array_max($"items.price").as("dearest")).show()

val schema = StructType.fromDDL("name STRING, city STRING")
val texts = orders.select(to_json($"customer").as("json"))
texts.select(from_json($"json", schema).as("c")).select("c.city").distinct().orderBy("city").show()
texts.select(json_tuple($"json", "name", "city")).toDF("n", "c").show(2)

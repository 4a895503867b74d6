# Many short queries, each with its columns' names, types and values.
# jobs: ignore
import re
from pyspark.sql import SparkSession

spark = SparkSession.builder.getOrCreate()
spark.sql("""CREATE TEMP VIEW t AS SELECT * FROM VALUES
    ('a', 'x', 1, DATE'2024-01-31', TIMESTAMP'2024-01-31 10:07:30', array(3, 1, 2), 2.50),
    ('a', 'y', 2, DATE'2024-03-01', TIMESTAMP'2024-02-01 23:59:59.5', array(5, NULL), 10.25),
    ('b', 'x', 4, NULL, NULL, NULL, 0.75) AS t(k, g, n, d, ts, xs, price)""")
QUERIES = r"""
SELECT d + INTERVAL 1 DAY, d - INTERVAL 2 MONTHS, d + INTERVAL 1 YEAR, d + INTERVAL 3 HOURS, d + INTERVAL 2 WEEKS FROM t
SELECT ts + INTERVAL 90 MINUTES, ts - INTERVAL '1' DAY, ts + INTERVAL '5 seconds', ts + INTERVAL 1 MONTH, ts + INTERVAL 1 DAY 2 HOURS FROM t
SELECT d - DATE'2024-02-01', ts - TIMESTAMP'2024-02-01 00:00:00', ts - d, INTERVAL 3 DAYS, INTERVAL 14 MONTHS, INTERVAL 1 YEAR 2 MONTHS FROM t
SELECT CAST(d - DATE'2024-01-01' AS INT) AS a, CAST(ts - d AS BIGINT) AS b, ts - d > INTERVAL 11 HOURS AS c, (ts - d) * 2 AS e, (ts - d) / 4 AS f, extract(HOUR FROM ts - d) AS h, d + n * INTERVAL 1 DAY AS i FROM t
SELECT avg(ts - d) AS a, sum(ts - d) AS s, max(d - DATE'2024-01-01') AS m FROM t
SELECT timestampdiff(HOUR, d, ts), timestampadd(DAY, n, ts), datediff(MONTH, DATE'2023-01-31', d), dateadd(MINUTE, 5, ts) FROM t
SELECT unix_date(d), date_from_unix_date(n), unix_seconds(ts), unix_millis(ts), unix_micros(ts), timestamp_micros(n), make_timestamp(2024, 2, n, 1, 2, 3.5) FROM t
SELECT array_sort(xs) FROM t
SELECT log(n), log(2, n), ln(n), trim(BOTH 'a' FROM k), trim(LEADING 'a' FROM k), trim(TRAILING 'a' FROM k), ltrim('a', k), trim(k), btrim(k, 'a') FROM t
SELECT regexp_like(k, 'a'), k RLIKE 'a', k REGEXP 'a', regexp(k, 'a'), k ILIKE 'A', k NOT LIKE 'a' FROM t
SELECT sum(n) OVER (ORDER BY n ROWS BETWEEN 1 PRECEDING AND 1 FOLLOWING), sum(n) OVER (ORDER BY n RANGE 2 PRECEDING), lag(n) OVER (ORDER BY n), nth_value(n, 2) OVER (ORDER BY n) FROM t
SELECT price * n, price + 1, price / n, price - n, price % n, price * 2, n + 1.5, -price, CAST(n AS DECIMAL(5, 1)), price * price FROM t
SELECT count(*) FILTER (WHERE n > 1), sum(n) FILTER (WHERE g = 'x'), count(DISTINCT k) FILTER (WHERE n < 3), first(n) FILTER (WHERE n > 1) AS f FROM t
SELECT k, g, sum(n), grouping(k), grouping_id() FROM t GROUP BY GROUPING SETS ((k, g), (k), g, ()) ORDER BY 1, 2
SELECT k, g, sum(n) AS s FROM t GROUP BY k, ROLLUP (g) ORDER BY ALL
SELECT k, g, sum(n) AS s FROM t GROUP BY k, g GROUPING SETS (k, g) ORDER BY 1, 2
SELECT * FROM (SELECT k, g, n FROM t) PIVOT (sum(n) FOR g IN ('x', 'y' AS why)) ORDER BY k
SELECT * FROM (SELECT k, g, n FROM t) PIVOT (sum(n) AS s, max(n) FOR g IN ('x', 'y')) ORDER BY k
SELECT * FROM (SELECT k, n, nullif(n * 2, 4) AS m FROM t) UNPIVOT (v FOR which IN (n, m AS twice))
SELECT * EXCEPT (d, ts, xs) FROM t WHERE k LIKE ANY ('a%', 'z%') AND g NOT LIKE ALL ('y', 'z')
SELECT transform(xs, x -> x + 1), filter(xs, x -> x > 1), exists(xs, x -> x > 4) FROM t
SELECT transform(xs, (x, i) -> x * i + n) AS a, forall(xs, x -> x > 0) AS b, aggregate(xs, 0, (s, x) -> s + x) AS c, reduce(xs, 0, (s, x) -> s + nvl(x, 0), s -> s / 2) AS e, zip_with(xs, array(1), (x, y) -> x + y) AS f, array_sort(array(1, 3, 2), (l, r) -> r - l) AS h, transform(array(1, 2), x -> transform(xs, y -> x * y)) AS i FROM t
SELECT map_filter(map('a', n, 'b', 3), (k, v) -> v > 1) AS a, transform_values(map(k, n), (k, v) -> v * 2) AS b, transform_keys(map(k, n), (k, v) -> upper(k)) AS c FROM t
SELECT map_concat(map(k, n), map(g, 0)), map_from_entries(array(struct(k, n))), str_to_map('a:1,b:2'), arrays_zip(xs, array(k)), arrays_overlap(xs, array(1)) FROM t
SELECT md5(k), sha1(k), crc32(k), xxhash64(k, n) FROM t
SELECT sha2(k, 256), sha2(k, 224) AS b, length(sha2(k, 512)) AS c, length(sha2(k, 384)) AS e, sha(k) FROM t LIMIT 1
SELECT base64(k), hex(k), hex(n * 10), bin(n), conv('ff', 16, 2), shiftleft(n, 2), shiftright(n, 1), soundex('Robert'), overlay('Spark', '_', 2), find_in_set(k, 'b,a'), elt(1, k, g) FROM t
SELECT regexp_substr(k, '[a]'), try_add(n, 2147483646), try_multiply(n, 2), try_subtract(n, 1), try_mod(n, 0), width_bucket(n, 0, 10, 5), cot(n) FROM t
SELECT from_json('{"a":1,"b":["x"]}', 'a INT, b ARRAY<STRING>'), from_json('[1,2]', 'ARRAY<INT>'), from_json('oops', 'a INT') AS c, from_json('{"p":1}', 'MAP<STRING,INT>') AS m, from_json('oops', 'ARRAY<INT>') AS n
SELECT to_json(struct(k, n, d, xs)), to_json(xs), to_json(map(k, ts)) FROM t
SELECT get_json_object('{"a":{"b":[1,"z",{"c":2.50}]}}', p) AS part FROM VALUES ('$.a.b[1]'), ('$.a'), ('$.a.b[2].c'), ('$.no'), ('$.a.b[*].c'), ("$['a'].b[0]"), ('a') AS paths(p)
SELECT json_tuple('{"a":1,"b":"x"}', 'a', 'b', 'c')
SELECT schema_of_json('{"b":[1],"a":"x"}'), json_array_length('[1,2]'), json_object_keys('{"a":1}')
SELECT k, listagg(g, '-'), string_agg(g), percentile_cont(0.5) WITHIN GROUP (ORDER BY n) AS c FROM t GROUP BY k ORDER BY k
SELECT window(ts, '30 minutes'), count(*) FROM t GROUP BY window(ts, '30 minutes') ORDER BY 1
SELECT window.start, sum(n) FROM t GROUP BY window(ts, '2 hours', '1 hour') ORDER BY 1
"""
for query in QUERIES.strip().split("\n"):
    print(query)
    try:
        result = spark.sql(query)
        print([(re.sub(r"_\d+", "", f.name), f.dataType.simpleString(), f.nullable) for f in result.schema])
        result.toDF(*map(str, range(len(result.columns)))).show(truncate=False)
    except Exception as error:
        print(str(error).split("]")[0])

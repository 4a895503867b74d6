# jobs: ignore
# The name, type, nullability and value of expressions, or the condition of their error.
import logging

from pyspark.sql import SparkSession

logging.disable(logging.CRITICAL)  # PySpark logs each error to standard output.
spark = SparkSession.builder.getOrCreate()
spark.sql("""SELECT * FROM VALUES (7, 3000000000L, 2.5D, 12.345, 'Humpty Dumpty', DATE '2024-02-29',
    TIMESTAMP '2024-02-29 09:05:07.25', array(3, NULL, 8), map('a', 1), named_struct('town', 'Brell'), CAST(NULL AS INT))
    AS t(i, l, d, m, s, dt, ts, xs, mp, st, n)""").createOrReplaceTempView("t")

for text in r"""
i + l; i - d; i * m; m / i; m / 3; m * m; m + 1.5; m % 2; l div i; m div 2; i / 0; i % 0; d / 0; -m; abs(-i); pmod(-i, 3)
2147483647 + i; l * l * l; i + '3'; d + '3'; s + 1; s + s; i + NULL; NULL + NULL; i + true; try_divide(i, 0); mod(i, 4)
CAST(d AS FLOAT) + i; CAST(i AS FLOAT) / 3; CAST(0.1 AS FLOAT); CAST(i AS TINYINT) + 1Y; i & 3; i | l; i ^ 2; ~i
CAST(m AS INT); CAST(d AS INT); CAST(l AS INT); CAST('1.5' AS INT); CAST(' 12 ' AS INT); CAST('1e3' AS DOUBLE); CAST(m AS DECIMAL(3,2))
CAST(i AS DECIMAL(12,1)); CAST('yes' AS BOOLEAN); CAST(i AS BOOLEAN); CAST(true AS INT); CAST(ts AS DATE); CAST(dt AS TIMESTAMP)
CAST(ts AS LONG); CAST(i AS TIMESTAMP); CAST(dt AS INT); CAST(xs AS STRING); CAST(mp AS STRING); CAST(st AS STRING); CAST(xs AS ARRAY<DOUBLE>)
CAST('2024-2-3' AS DATE); CAST('2024-02-30' AS DATE); CAST('2024-02-03T04:05:06+01:00' AS TIMESTAMP); try_cast(s AS INT); int(d); string(i); CAST(1e10 AS STRING)
i = '7'; s = 1; i < d; n <=> NULL; dt < '2024-03-01'; dt = ts; i IN (1, n); i IN (7, n); i NOT IN (1, 2); s IN ('a', 'b'); i = true; xs = xs
n > 1 AND false; n > 1 OR true; i BETWEEN 1 AND d; NOT n > 1; isnan(d); nanvl(d, 1); nvl(n, 1.5); ifnull(n, 2); nvl2(n, 1, 2); nullif(i, 7)
coalesce(n, d); coalesce(n, s); coalesce(n, n); if(n > 1, 'a', 'b'); greatest(i, d, n); least(i, l); CASE WHEN i > 1 THEN 1 ELSE 'x' END; hash(s, i, m, dt, xs)
round(d); round(m, 1); round(m, 5); round(m, -1); round(i, -1); round(2.675D, 2); bround(d); round(-0.4D); floor(d); ceil(m); ceiling(d); floor(i); floor(s)
sqrt(-1); cbrt(8); pow(i, 2); exp(0); ln(0); log(2, 8); log10(1000); log2(8); log1p(0); sign(-d); signum(i); rint(d)
sin(0); atan2(1, 1); hypot(3, 4); degrees(pi()); radians(180); e(); factorial(i); rand(7); randn(7)
upper(s); lcase(s); initcap('hUMPTY dumpty-sat'); length(s); len('é'); char_length(i); octet_length('é'); trim('  a '); ltrim(' a'); rtrim('a ')
substring(s, 0, 3); substring(s, -6); substr(s, -20, 9); substring(s FROM 2 FOR 3); left(s, 3); right(s, 3); right(s, 0); substring_index('a.b.c', '.', -2); split_part(s, ' ', 2)
lpad(i, 3, '0'); rpad(s, 3); lpad(s, 16, 'ab'); repeat('ha', 2); space(1); replace(s, 'ump'); replace(s, 'y', 'ies'); translate(s, 'umy', 'U'); instr(s, 'p'); locate('p', s, 5); position('p' IN s)
contains(s, 'D'); startswith(s, 'H'); endswith(s, n); concat(s, i); concat(s, n); concat(xs, array(1)); concat_ws('-', s, n, i, array('a')); reverse(s); reverse(xs)
format_number(l, 1); format_number(1234.565D, 2); format_number(m, 0); format_string('%s %05d %.2f', s, i, d); ascii(s); chr(65); levenshtein(s, 'Dumpty')
s LIKE '%\\_%'; s NOT LIKE 'H_mp%'; s ILIKE 'h%'; s RLIKE '^H'; regexp_extract(s, '(\\w+) (\\w+)', 2); regexp_extract(s, 'z(.)'); regexp_extract(s, 'H')
regexp_extract_all(s, '(.)p'); regexp_replace(s, '([A-Z])', '<$1>'); regexp_count(s, 'y'); split(s, ''); split('a,,b,', ','); split(' a  b ', '\\s+'); split(s, 'p', 2); split('', ',')
year(dt); quarter(ts); month('2024-05-06'); day(dt); dayofweek(dt); weekday(dt); dayofyear(dt); weekofyear(DATE '2021-01-03'); dayname(dt); monthname(dt); hour(dt); second(ts); year(s); year(i)
extract(YEAR FROM dt); extract(SECOND FROM ts); date_part('month', dt); dt + 1; dt - i; date_add(ts, 1); datediff(dt, '2024-01-01')
add_months(dt, 12); months_between(ts, '2023-11-30'); months_between(dt, '2024-01-02'); last_day(dt); next_day(dt, 'Tue'); trunc(dt, 'week'); trunc(dt, 'day'); date_trunc('quarter', ts); make_date(2024, 2, 30)
date_format(ts, 'yy/M/d H:m:s.SSS a E MMMM D Q'); date_format(dt, "yyyy-MM-dd'T'HH"); date_format(dt, 'YYYY'); to_date('1/2/2024', 'd/M/yyyy'); to_date('1/2/2024', 'dd/MM/yyyy'); to_date(ts); to_date(s)
to_timestamp('03 mar 2024 01:02 PM', 'dd MMM yyyy hh:mm a'); to_timestamp(i); try_to_timestamp(s); unix_timestamp(dt); unix_timestamp('2024', 'yyyy'); from_unixtime(l); timestamp_seconds(i); to_date('20240229', 'yyyyMMdd')
array(i, d); array(); size(xs); size(mp); cardinality(xs); xs[1]; xs[3]; mp['b']; st.town; upper(st.town); element_at(xs, -1); element_at(xs, 4); try_element_at(xs, 4); get(xs, 3); element_at(mp, 'a')
array_contains(xs, 4); array_contains(xs, 8); array_position(xs, 8); array_remove(xs, 3); array_append(xs, 1); array_compact(xs); array_distinct(array(1, 1, 2)); array_union(xs, array(1, 3))
array_intersect(xs, array(8)); array_except(xs, array(8)); sort_array(xs, false); array_min(xs); array_max(xs); array_join(array('a', NULL), '-', '?'); slice(xs, -2, 5)
sequence(i, 1, -3); array_repeat(s, 2); flatten(array(xs, xs)); struct(i, s AS word, 1); named_struct('a', i); map(s, i, 'b', d); map(1, 1, 1, 2); map_keys(mp); map_values(mp); map_entries(mp)
typeof(m); zeroifnull(n); nullifzero(i); btrim(s, 'Hy'); bit_length(s); array_prepend(xs, 1)
map_from_arrays(array('a'), array(n)); map_contains_key(mp, 'a'); upper(); nothing(i); nobody; st.zip; i.x; upper(xs); size(i); sum(sum(i)); rank()
""".replace("\n", "; ").split("; "):
    if text:
        try:
            result = spark.sql(f"SELECT {text} FROM t")
            field = result.schema.fields[0]
            value = result.toDF("x").selectExpr("CAST(x AS STRING)").collect()[0][0]
            print(text, "=>", field.name, "|", field.dataType.simpleString(), field.nullable, "|", value)
        except Exception as error:
            print(text, "=>", error.getCondition())

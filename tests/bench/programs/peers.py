"""The same word count in DuckDB or Polars. Prints the top ten, and the query's seconds on standard error."""

import sys
import time

import duckdb
import polars as pl


def with_duckdb(path):
    return duckdb.execute("""
        SELECT word, count(*) AS n
        FROM (SELECT unnest(string_split(line, ' ')) AS word
              FROM read_csv(?, columns = {'line': 'VARCHAR'}, delim = chr(1), quote = '', header = false,
                            auto_detect = false))
        GROUP BY word ORDER BY n DESC LIMIT 10""", [path]).fetchall()


def with_polars(path):
    lines = pl.scan_csv(path, has_header=False, separator="\x01", quote_char=None, schema={"line": pl.String})
    words = lines.select(pl.col("line").str.split(" ").explode().alias("word"))
    return words.group_by("word").len().sort("len", descending=True).head(10).collect(engine="streaming").rows()


start = time.perf_counter()
top = {"DuckDB": with_duckdb, "Polars": with_polars}[sys.argv[1]](sys.argv[2])
print(time.perf_counter() - start, file=sys.stderr)
for word, count in top:
    print(word, count)

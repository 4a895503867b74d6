"""peers.py TOOL WORK ROUNDS CORES PATH...

Prints the seconds of the tool's quickest round and then its answer, or nothing if it has no query for the work.
For Spark, WORK is a program, and every round uses the same session.
"""

import atexit
import contextlib
import io
import runpy
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

ORDERS = "read_csv($1, header = false, columns = {id: 'INT', customer: 'INT', product: 'VARCHAR', cents: 'INT'})"
CUSTOMERS = "read_csv($2, header = false, columns = {customer: 'INT', name: 'VARCHAR', region: 'VARCHAR'})"
DUCKDB_QUERIES = {
    "word_count": """
        SELECT word, count(*) AS n
        FROM (SELECT unnest(string_split(line, ' ')) AS word
              FROM read_csv($1, columns = {'line': 'VARCHAR'}, delim = chr(1), quote = '', header = false,
                            auto_detect = false))
        GROUP BY word ORDER BY n DESC LIMIT 10""",
    "average": f"SELECT product, floor(avg(cents))::INT FROM {ORDERS} GROUP BY product ORDER BY product LIMIT 10",
    "groups": f"SELECT sum(middle) FROM (SELECT list_sort(list(cents))[count(*) // 2 + 1] AS middle FROM {ORDERS} "
              "GROUP BY customer)",
    "distinct": f"SELECT count(*) FROM (SELECT DISTINCT customer, product FROM {ORDERS})",
    "sort": f"SELECT cents FROM (SELECT cents, row_number() OVER (ORDER BY cents) AS place FROM {ORDERS}) "
            "WHERE place % 100000 = 1 ORDER BY place",
    "join": f"SELECT region, sum(cents) FROM {ORDERS} JOIN {CUSTOMERS} USING (customer) GROUP BY region "
            "ORDER BY region",
    "window": "SELECT count(*), sum(cents) FROM (SELECT cents, row_number() OVER (PARTITION BY customer "
              f"ORDER BY cents DESC) AS place FROM {ORDERS}) WHERE place % 3 = 1",
}


def print_rows(rows: list[tuple]) -> None:
    for row in rows:
        print(*row)


def with_duckdb(work: str, cores: int, paths: list[str]) -> Callable[[], None]:
    import duckdb

    duckdb.execute(f"SET threads = {cores}; SET enable_progress_bar = false")
    return lambda: print_rows(duckdb.execute(DUCKDB_QUERIES[work], paths).fetchall())


def with_polars(work: str, _cores: int, paths: list[str]) -> Callable[[], None] | None:
    import polars as pl

    def count_words() -> None:
        lines = pl.scan_csv(paths[0], has_header=False, separator="\x01", quote_char=None, schema={"line": pl.String})
        words = lines.select(pl.col("line").str.split(" ").explode(empty_as_null=False).alias("word"))
        top = words.group_by("word").len().sort("len", descending=True).head(10)
        print_rows(top.collect(engine="streaming").rows())

    return count_words if work == "word_count" else None


def compile_scala(program: str) -> str:
    """Returns the folder of its classes."""
    import pyspark

    classes = tempfile.mkdtemp()
    atexit.register(shutil.rmtree, classes)
    launcher = Path(pyspark.__file__).parent / "bin" / "spark-class"
    subprocess.run([launcher, "scala.tools.nsc.Main", "-usejavacp", "-nowarn", "-d", classes, program], check=True)
    return classes


def run_scala(gateway: Any, program: str, paths: list[str]) -> None:
    """Calls `main` of the object that is named like the file."""
    java = gateway.jvm.java
    printed = java.io.ByteArrayOutputStream()
    getattr(getattr(gateway.jvm.scala, "Console$"), "MODULE$").setOutDirect(java.io.PrintStream(printed, True))
    arguments = gateway.new_array(java.lang.String, len(paths))
    arguments[0:len(paths)] = paths
    getattr(gateway.jvm, Path(program).stem.title().replace("_", "")).main(arguments)
    print(printed.toString(), end="")


def with_spark(program: str, cores: int, paths: list[str]) -> Callable[[], None]:
    from pyspark.sql import SparkSession

    settings = {"spark.sql.shuffle.partitions": "4", "spark.driver.memory": "4g", "spark.ui.enabled": "false",
                "spark.ui.showConsoleProgress": "false", "spark.log.level": "ERROR"}
    in_scala = program.endswith(".scala")
    if in_scala:
        settings["spark.driver.extraClassPath"] = compile_scala(program)
    spark = SparkSession.builder.master(f"local[{cores}]").config(map=settings).getOrCreate()
    spark.sparkContext.parallelize(range(1000)).map(lambda n: (n % 7, n)).groupByKey().count()
    sys.argv = [program, *paths]

    def run() -> None:
        if in_scala:
            run_scala(spark.sparkContext._gateway, program, paths)
        else:
            runpy.run_path(program, run_name="__main__")

    return run


def main() -> None:
    tool, work, rounds, cores, *paths = sys.argv[1:]
    run = {"DuckDB": with_duckdb, "Polars": with_polars, "Spark": with_spark}[tool](work, int(cores), paths)
    if run is None:
        return
    times = []
    for _ in range(int(rounds)):
        start = time.perf_counter()
        with contextlib.redirect_stdout(io.StringIO()) as answer:
            run()
        times.append(time.perf_counter() - start)
    print(min(times), answer.getvalue(), sep="\n", end="")


main()

"""First inputs and dictionaries for the fuzz targets, made from the project's own programs, data and sources."""

import json
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

CSV_OPTIONS = [
    "header=true&inferSchema=true",
    "multiLine=true&escape=\"&comment=#&inferSchema=true&nullValue=NA&emptyValue=-&encoding=ISO-8859-1",
    "sep=,,&quote='&ignoreLeadingWhiteSpace=true&ignoreTrailingWhiteSpace=true&mode=FAILFAST",
    "header=true&inferSchema=true&dateFormat=dd/MM/yyyy&timestampFormat=EEE d MMM yy hh:mm:ss.SSS a XXX",
    "schema=a int, b date, c timestamp, d decimal(9,2), e float, f boolean, _corrupt_record string",
    "schema=a byte, b decimal(38,30), c double, d long&mode=DROPMALFORMED&nanValue=?&lineSep=;",
]


def texts(*patterns: str) -> Iterator[str]:
    for pattern in patterns:
        for path in sorted(ROOT.glob(pattern)):
            yield path.read_text(errors="replace")


def strings(*patterns: str) -> list[str]:
    """What stands in double quotes in these files."""
    found = (each for text in texts(*patterns) for each in re.findall(r'"((?:[^"\\\n]|\\.)+)"', text))
    return sorted({each.replace('\\"', '"').replace("\\n", "\n").replace("\\\\", "\\") for each in found})


def programs(extension: str) -> Iterator[str]:
    folders = ("samples", "tests/conformance/cases", "tests/engine")
    return texts(*(f"{folder}/**/*.{extension}" for folder in folders))


def statements(program: str) -> list[str]:
    code = re.sub(r"(?m)^\s*(#|//).*\n", "", program)
    return re.split(r"(?m)^(?<!\\\n)(?=[a-zA-Z@])(?!else|elif|except|finally|catch|[A-Z]+ )", code)


def small_programs(program: str) -> Iterator[str]:
    """Each statement that defines nothing, after the definitions that it needs. Small programs run quickly."""
    definitions: list[tuple[set[str], str]] = []
    for statement in statements(program):
        head = re.match(r"(?:from \S+ )?import ([^\n]*)|(?:@.*\n|case )?(?:def|class|object|trait) (\w+)"
                        r"|(?:va[lr] )?([\w, ()]+)(?::[^=\n]*)? = |.*View\(.(\w+)", statement)
        if head and "def main" not in statement:
            definitions.append((set(re.findall(r"[\w*]+", "".join(head.groups("")))), statement))
            continue
        for names, definition in reversed(definitions):
            if names & {"_", "*", *re.findall(r"\w+", statement)}:
                statement = definition + statement
        yield statement


def function_calls() -> list[str]:
    return [each for each in strings("engine/sql/functions/*.cpp") if re.fullmatch(r"\w+\(.*\)", each)]


def parser_seeds(extension: str) -> Iterator[str]:
    yield from (statement for program in programs(extension) for statement in statements(program))
    yield from strings("tests/engine/syntax/*.cpp", f"tests/engine/syntax/{extension}*/*.cpp")
    header = "#" if extension == "py" else "//"
    yield f"{header} Databricks notebook source\n1\n{header} COMMAND ----------\n{header} MAGIC %sql\n"
    yield json.dumps({"metadata": {"kernelspec": {"language": "python" if extension == "py" else "scala"}},
                      "cells": [{"cell_type": "code", "source": ["%time -n 1 a\n", "%run b\n", "!c"]}]})


def sql_seeds() -> Iterator[str]:
    for program in programs("py"):
        yield from re.findall(r'(?s)sql\(\s*f?"""(.*?)"""', program)
        yield from re.findall(r'(?:sql|[eE]xpr|filter|where|schema)\("([^"]+)"', program)
    yield from function_calls()
    yield from strings("tests/engine/sql/ParserTest.cpp")


def evaluator_seeds() -> Iterator[str]:
    for extension, start in (("py", ""), ("scala", "//\n")):
        yield from (start + small for program in programs(extension) for small in small_programs(program))
    yield from (each for each in strings("engine/api/**/*.cpp") if re.match(r"(sc|spark)\.\w.*\)$", each))
    for call in function_calls():
        yield f'spark.sql("""SELECT {call} FROM VALUES (\'a\') AS t(word)""").show()'


def csv_seeds() -> Iterator[str]:
    for table in texts("tests/conformance/data/**/*.csv"):
        yield from (options + "\n" + "".join(table.splitlines(True)[:4]) for options in CSV_OPTIONS)


def event_log_seeds() -> Iterator[str | bytes]:
    """The recorded logs, and runs of their lines without the fields that the reader never looks at."""
    known = set(strings("engine/eventlog/EventParser.cpp"))
    for log in sorted(ROOT.glob("tests/engine/eventlog/logs/**/*.zstd")):
        yield log.read_bytes()
        text = subprocess.run(["zstd", "-dc", log], check=True, capture_output=True).stdout
        events = (json.loads(line, object_hook=lambda fields: {key: fields[key] for key in fields if key in known})
                  for line in text.splitlines())
        lines = [json.dumps(event, separators=(",", ":")) + "\n" for event in events if event["Event"] in known]
        starts = [0] + [index for index, line in enumerate(lines) if "JobStart" in line or "SQL" in line]
        yield from ("".join(lines[start:start + 14]) for start in starts)


# For each target: its seeds, the sources whose short strings make its dictionary, and its longest input.
TARGETS = {
    "python": (lambda: parser_seeds("py"), ["engine/syntax/*.cpp", "engine/syntax/python/*.cpp"], 1024),
    "scala": (lambda: parser_seeds("scala"), ["engine/syntax/*.cpp", "engine/syntax/scala/*.cpp"], 1024),
    "sql": (sql_seeds, ["engine/sql/parser/*.cpp"], 1024),
    "evaluator": (evaluator_seeds, ["engine/syntax/*/*.cpp", "engine/sql/parser/*.cpp"], 4096),
    "csv": (csv_seeds, ["engine/sql/io/Csv*.cpp", "engine/sql/io/Formats.cpp", "engine/sql/types/Dates.cpp"], 1024),
    "event-log": (event_log_seeds, ["engine/eventlog/*.cpp"], 16384),
}

"""What is timed, on which inputs, and against what."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Workload:
    program: str  # In programs/. It takes the inputs' paths as its arguments.
    inputs: tuple[str, ...]
    query: str | None = None  # In programs/peers.py, for those of DuckDB and Polars that have it.
    on_spark: bool = True

    @property
    def name(self) -> str:
        return f"{self.program} on {self.inputs[0]}"


WORD_COUNTS = ("word_count.py", "word_count.scala", "word_count_top.py", "word_count_frame.py", "word_count_sql.py")
WORKLOADS = (
    *(Workload(program, (text,), "word_count", on_spark=False)
      for text in ("generated", "english") for program in WORD_COUNTS),
    Workload("stop_words.py", ("english",)),
    Workload("csv_average.py", ("orders",), "average"),
    Workload("group_by_key.py", ("orders",), "groups"),
    Workload("distinct.py", ("orders",), "distinct"),
    Workload("sort.py", ("orders",), "sort"),
    Workload("join.py", ("orders", "customers"), "join"),
    Workload("page_rank.py", ("links",)),
    Workload("csv_average.scala", ("orders",), "average"),
    Workload("collect_sets.scala", ("orders",)),
    Workload("sort.scala", ("orders",), "sort"),
    Workload("join.scala", ("orders", "customers"), "join"),
    Workload("frame_aggregate.py", ("orders",), "average"),
    Workload("frame_join.py", ("orders", "customers"), "join"),
    Workload("frame_window.py", ("orders",), "window"),
)

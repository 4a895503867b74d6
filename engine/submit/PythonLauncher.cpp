#include "engine/submit/PythonLauncher.h"

#include "engine/host/Paths.h"
#include "engine/submit/Rewriting.h"

#include <fmt/format.h>

namespace stagelight::submit {

std::string pythonLauncher(const std::filesystem::path &copy, const std::filesystem::path &original,
                           const std::filesystem::path &errors) {
    return fmt::format(R"(def stagelight_start(copy, original, errors):
    import builtins, os, sys
    with open(errors, "ab") as apart:
        os.dup2(apart.fileno(), 2)
    from pyspark import SparkContext
    from pyspark.sql import DataFrame, SparkSession

    class OnFirstUse:
        def __init__(self, make):
            self._make = make

        def __getattr__(self, name):
            return getattr(self._make(), name)

    def display(value):
        if isinstance(value, DataFrame):
            value.show(1000, False)
        else:
            print(repr(value))

    def stagelight_value(value):
        if value is not None:
            print(repr(value))

    def stagelight_sql(*statements):
        results = [builtins.spark.sql(statement) for statement in statements]
        if results and results[-1].columns:
            display(results[-1])

    vars(builtins).update(
        sc=OnFirstUse(SparkContext.getOrCreate),
        spark=OnFirstUse(lambda: SparkSession.builder.getOrCreate()),
        display=display, stagelight_value=stagelight_value, stagelight_sql=stagelight_sql)
    sys.argv[0] = globals()["__file__"] = original
    sys.path[0] = os.path.dirname(original)
    with open(copy, "rb") as program:
        return compile(program.read(), copy, "exec")


exec(globals().pop("stagelight_start")({}, {}, {}))
)",
                       stringLiteral(textOfPath(copy)), stringLiteral(textOfPath(original)),
                       stringLiteral(textOfPath(errors)));
}

} // namespace stagelight::submit

// The targets that run whole programs, with files in memory and no way to the network.

#include "engine/api/RunProgram.h"
#include "engine/host/Paths.h"
#include "engine/trace/Steps.h"
#include "tests/fuzz/Budget.h"
#include "tests/fuzz/MemoryFiles.h"
#include "tests/fuzz/Targets.h"

#include <fstream>

namespace stagelight::fuzz {
namespace {

trace::Trace runWithinBudget(RunRequest request, const MemoryFiles &files, bool traces) {
    request.conf = {{"spark.master", "local[1]"}, {"spark.sql.shuffle.partitions", "2"}};
    request.luck.emplace();
    trace::Trace trace{.source = SourceFile(request.path, request.text)};
    RunOptions options{.sink = [&](trace::Update update) { trace::apply(trace, std::move(update)); },
                       .traces = traces,
                       .stepBudget = 20'000};
    options.wrapFiles = [&](std::unique_ptr<Files> /*real*/) { return std::make_unique<MemoryFiles>(files); };
    const Budget budget;
    runProgram(request, options, budget.stop);
    require(trace.outcome != trace::Trace::Outcome::Running, "a trace has an end");
    return trace;
}

/// What the seed programs read.
MemoryFiles projectData() {
    MemoryFiles files;
    files.makeFolder("data");
    for (const char *folder :
         {STAGELIGHT_SOURCE_DIR "/samples/data", STAGELIGHT_SOURCE_DIR "/tests/conformance/data"}) {
        for (const auto &entry : std::filesystem::recursive_directory_iterator(folder)) {
            const std::string path = rebased(entry, folder, "data");
            if (entry.is_directory()) {
                files.makeFolder(path);
            } else {
                *files.create(path, false) << std::ifstream(entry.path(), std::ios::binary).rdbuf();
            }
        }
    }
    return files;
}

} // namespace

void fuzzEvaluator(std::string_view text) {
    static const MemoryFiles files = projectData();
    // As the window previews, as it runs, and as the command line runs: each takes other ways.
    const bool isPreview = text.size() % 4 == 0;
    const bool traces = text.size() % 4 < 2;
    const trace::Trace trace =
        runWithinBudget({.mode = isPreview ? RunRequest::Mode::Preview : RunRequest::Mode::Rehearsal,
                         .path = text.starts_with("//") ? "program.scala" : "program.py",
                         .text = std::string(text)},
                        files, traces);
    if (traces && !isPreview) {
        describeSteps(trace);
    }
    if (trace.failure) {
        trace.failure->describe(trace.source, trace.operators);
    }
}

void fuzzCsv(std::string_view bytes) {
    const std::string_view options = bytes.substr(0, bytes.find('\n'));
    MemoryFiles files;
    *files.create("table.csv", false) << bytes.substr(std::min(options.size() + 1, bytes.size()));
    runWithinBudget({.mode = RunRequest::Mode::Rehearsal,
                     .path = "program.py",
                     .text = R"(import sys
options = dict(option.partition("=")[::2] for option in sys.argv[1:])
reader = spark.read.schema(options.pop("schema")) if "schema" in options else spark.read
table = reader.options(**options).csv("table.csv")
table.collect()
table.select(table.columns[-1]).write.options(**options).csv("copy")
)",
                     .arguments = splitPath(options, "&")},
                    files, false);
}

} // namespace stagelight::fuzz

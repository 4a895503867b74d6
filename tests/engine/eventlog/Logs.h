#pragma once

#include "engine/eventlog/LogReader.h"
#include "engine/host/Paths.h"
#include "tests/engine/FileBytes.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <fstream>

namespace stagelight::eventlog {

inline std::filesystem::path recordedLog(const std::string &name) {
    return STAGELIGHT_SOURCE_DIR "/tests/engine/eventlog/logs/" + name;
}

inline trace::Trace traceOfLog(const std::filesystem::path &path) {
    trace::Trace trace;
    readEventLog(path, [&](trace::Update update) { trace::apply(trace, std::move(update)); });
    return trace;
}

/// Each job's stages as their numbers of tasks, with - for a skipped one: "2 2; - 2".
inline std::string scheduleOf(const trace::Trace &trace) {
    std::vector<std::string> jobs;
    for (const trace::Job &job : trace.jobs) {
        std::vector<std::string> stages;
        stages.reserve(job.stages.size());
        for (const int stage : job.stages) {
            stages.push_back(trace.stages[stage].skipped ? "-"
                                                         : std::to_string(trace.stages[stage].tasks.size()));
        }
        jobs.push_back(fmt::format("{}", fmt::join(stages, " ")));
    }
    return fmt::format("{}", fmt::join(jobs, "; "));
}

/// The operators in order, with > before one that reads a shuffle.
inline std::string lineageOf(const trace::Trace &trace) {
    std::vector<std::string> names;
    for (const trace::Operator &op : trace.operators) {
        const bool isWide = std::ranges::any_of(op.inputs, &trace::Operator::Input::wide);
        names.push_back((isWide ? ">" : "") + op.name);
    }
    return fmt::format("{}", fmt::join(names, " "));
}

class LogTest : public testing::Test {
protected:
    ~LogTest() override { std::filesystem::remove_all(folder); }

    std::filesystem::path append(const std::string &name, std::string_view bytes) const {
        std::filesystem::create_directories((folder / name).parent_path());
        std::ofstream(folder / name, std::ios::binary | std::ios::app) << bytes;
        return folder / name;
    }

    trace::Trace traceOfText(std::string_view bytes, const std::string &name = "log") const {
        std::filesystem::remove(folder / name);
        return traceOfLog(append(name, bytes));
    }

    const std::filesystem::path folder =
        makePrivateFolder(std::filesystem::temp_directory_path(), "stagelight-logs-");
    const std::string joinLog = bytesOf(recordedLog("join"));
};

} // namespace stagelight::eventlog

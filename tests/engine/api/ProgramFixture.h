#pragma once

#include "engine/api/RunProgram.h"

#include <gmock/gmock.h>

#include <fstream>
#include <random>
#include <set>
#include <span>

namespace stagelight {

/// Runs programs in a scratch folder of the test's own.
class ProgramFixture : public testing::Test {
protected:
    ProgramFixture() { std::filesystem::create_directories(folder); }
    ~ProgramFixture() override {
        std::error_code ignored;
        std::filesystem::remove_all(folder, ignored);
    }

    void write(const std::string &name, const std::string &bytes) const {
        std::ofstream(folder / name, std::ios::binary) << bytes;
    }

    trace::Trace run(const std::string &text) {
        request.text = text;
        return traceProgram(request, folder);
    }

    static std::string printed(const trace::Trace &trace) {
        std::string text;
        for (const trace::DriverEvent &event : trace.driver) {
            text += event.kind == trace::DriverEvent::Kind::Printed ? event.text : "";
        }
        return text;
    }

    /// What a program prints, followed by its failure if it has one.
    std::string output(const std::string &text) {
        const trace::Trace trace = run(text);
        return printed(trace) + (trace.failure ? trace.failure->describe(trace.source, trace.operators) : "");
    }

    const std::filesystem::path folder =
        std::filesystem::temp_directory_path() / ("stagelight-api-" + std::to_string(std::random_device()()));
    RunRequest request{.path = "program.py", .conf = {{"spark.master", "local[2]"}}};
};

} // namespace stagelight

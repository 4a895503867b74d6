#pragma once

#include "engine/pipeline/Pipeline.h"

namespace stagelight::trace {
struct Trace;
}

/// Choosing how to read a file that somebody has dropped.
namespace stagelight::pipeline {

/// The source that suits a file's name and the program.
const BlockType &sourceForFile(const Pipeline &pipeline, std::string_view path);

struct CsvChoice {
    std::string separator = ",";
    bool hasHeader = true;
    std::string encoding = "UTF-8";

    /// The first fields of a "CSV file" block.
    std::vector<Field> fields(Field path) const;
    bool operator==(const CsvChoice &) const = default;
};

/// A Python program whose only preview is the file as Spark would read it.
std::string csvPreviewProgram(const Field &path, const CsvChoice &choice);
/// One that reads the file with each usual separator, for guessCsv.
std::string csvTrialProgram(const Field &path);
/// From the previews of a trial program.
CsvChoice guessCsv(const trace::Trace &trial);

} // namespace stagelight::pipeline

#pragma once

#include "engine/sql/Context.h"
#include "engine/sql/io/Options.h"

/// `spark.read` and `df.write`.
namespace stagelight::sql {

/// What a reader or a writer has been told so far.
struct FileRequest {
    std::string format = "parquet";
    Options options;
    std::optional<Schema> schema;
    std::string mode = "error";
    std::vector<std::string> partitionBy;
};

/// Lists the files now, and runs the jobs that Spark needs to find their columns.
PlanPtr readTable(Context &context, FileRequest request, const std::vector<std::string> &paths);
/// The same for CSV or JSON in a resolved plan's only column, of strings.
PlanPtr readLinesAsTable(Context &context, FileRequest request, const PlanPtr &lines);
/// Writes a folder with a part file for each partition that has rows. `action` names the program's call.
void writeTable(Context &context, const PlanPtr &plan, FileRequest request, const std::string &folder,
                const std::string &action);

} // namespace stagelight::sql

#pragma once

#include "engine/rdd/Pipes.h"
#include "engine/sql/Context.h"
#include "engine/sql/io/Options.h"
#include "engine/sql/plan/FileFormat.h"
#include "engine/sql/types/Dates.h"

/// What the readers and writers of text, CSV and JSON have in common.
namespace stagelight::sql {

/// Raises for a format that Stagelight lacks or Spark does not know. Gives "text", "csv" or "json".
std::string checkedFormat(std::string_view name);

/// What CSV and JSON are both told by their options.
struct RecordOptions {
    /// What becomes of a record that does not fit the schema.
    enum class Mode : std::uint8_t { Permissive, DropMalformed, FailFast };

    explicit RecordOptions(Options &options);
    /// Unbound if the text is not a date or timestamp, as `type` asks.
    Value parseTime(std::string_view text, const DataType &type) const;
    /// Any value that is not null, as a file holds it.
    std::string spell(const Value &value, const DataType &type) const;
    /// The position of the column that takes such records whole, or -1.
    int corruptColumnIn(const Schema &schema) const;
    /// Does with such a record what the mode says. `whole` is that column's place in its row, or null.
    bool keepsMalformed(const Value &record, std::string_view path, Value *whole) const;

    Mode mode = Mode::Permissive;
    bool isMultiLine = false;
    bool isLatin1 = false;
    std::string corruptColumn;
    std::optional<DatePattern> dateFormat;
    std::optional<DatePattern> timestampFormat;
};

/// Whatever a schema says, any value in a file may be missing.
DataType allNullable(DataType type);

[[noreturn]] void failOnMalformed(std::string_view path, std::string_view record);

/// Makes a batch's records anew, with a column for each wanted one.
class RowBuilder {
public:
    RowBuilder(Batch &batch, std::size_t width, std::size_t expectedRows);
    /// Takes the values.
    void add(std::span<Value> row) {
        if (row.empty()) {
            records.values.push_back(Value::none());
        }
        for (std::size_t column = 0; column < row.size(); ++column) {
            records.fields[column].values.push_back(std::move(row[column]));
        }
    }

private:
    Column &records;
};

/// Some files, and how to read them.
struct Reading {
    Context &context;
    std::string format;
    std::string path;
    std::vector<FileEntry> files;
    Options &options;
    PlanPtr lines; ///< A column of strings to read in place of files.

    /// The files' records as rows of one string, for the jobs that look at them before any query does.
    PlanPtr records(std::shared_ptr<const FileFormat> reader) const;
    /// Runs a job in which each task hands its records to a `Survey`, and gives what each one made of them.
    class Survey {
    public:
        virtual ~Survey() = default;
        virtual void add(const Value &record) = 0;
        Schema found;
    };
    std::vector<Schema> survey(const PlanPtr &records,
                               const std::function<std::unique_ptr<Survey>()> &start) const;
};

/// Each of these finds the schema too, unless it has one.
std::shared_ptr<const FileFormat> openText(const Reading &reading, std::optional<Schema> &schema);
std::shared_ptr<const FileFormat> openCsv(const Reading &reading, std::optional<Schema> &schema);
std::shared_ptr<const FileFormat> openJson(const Reading &reading, std::optional<Schema> &schema);

/// The same for a Reading of lines. They give the pipe from those, as plain strings, to rows.
Pipe parseCsvLines(const Reading &reading, std::optional<Schema> &schema);
Pipe parseJsonLines(const Reading &reading, std::optional<Schema> &schema);
/// Every position in a schema.
std::vector<int> allColumnsOf(const Schema &schema);

/// Spells rows as lines of a file. Tasks share it.
struct LineWriter {
    std::string header; ///< Empty for none.
    std::function<void(std::string &line, std::span<const Value> row)> append;
};
LineWriter textWriter(const Schema &schema);
LineWriter csvWriter(const Schema &schema, Options &options);
LineWriter jsonWriter(const Schema &schema, Options &options);

} // namespace stagelight::sql

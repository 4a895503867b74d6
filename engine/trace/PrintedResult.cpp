#include "engine/trace/Agreement.h"
#include "engine/trace/Rows.h"

#include <algorithm>

namespace stagelight::trace {
namespace {

/// The words and numbers of a line. Brackets, quotes and the names of fields and classes are only form.
Row cellsOfLine(std::string_view line) {
    constexpr std::string_view separators = " \t\r,|:()[]{}=";
    Row row;
    for (std::size_t start = 0;
         (start = line.find_first_not_of(separators, start)) != std::string_view::npos;) {
        const std::size_t end = std::min(line.find_first_of(separators, start), line.size());
        std::string_view word = line.substr(start, end - start);
        const bool isName =
            end < line.size() && (line[end] == '(' || (line[end] == '=' && line.find('(') < start));
        start = end;
        word.remove_prefix(std::min(word.find_first_not_of("'\""), word.size()));
        word = word.substr(0, word.find_last_not_of("'\"") + 1);
        if (!isName && !word.empty()) {
            row.push_back(word == "None" || word == "null" || word == "NULL" ? Cell() : parsedCell(word));
        }
    }
    return row;
}

void addPrintedLine(std::string_view line, Table &table) {
    // Python prints a list of tuples on one line.
    const bool listsTuples = line.starts_with('[') && line.ends_with(")]");
    while (!line.empty()) {
        const std::size_t end = std::min(listsTuples ? line.find("), ") : line.size(), line.size());
        if (Row row = cellsOfLine(line.substr(0, end)); !row.empty()) {
            table.columns.resize(std::max(table.columns.size(), row.size()));
            table.rows.push_back(std::move(row));
        }
        line.remove_prefix(std::min(end + 1, line.size()));
    }
}

} // namespace

Result printedResult(const Trace &trace) {
    std::string printed;
    for (const DriverEvent &event : trace.driver) {
        printed += event.kind == DriverEvent::Kind::Printed ? event.text : std::string();
    }
    for (const Task &task : trace.tasks) {
        printed += task.state == Task::State::Done ? task.printed : std::string();
    }
    Result result;
    int rules = 0; // A table of show() has three, and its header is after the first.
    for (std::string_view rest = printed; !rest.empty();) {
        const std::string_view line = rest.substr(0, rest.find('\n'));
        rest.remove_prefix(std::min(line.size() + 1, rest.size()));
        if (line.starts_with("+-") && line.find_first_not_of("+-") == std::string_view::npos) {
            ++rules;
        } else if (line.starts_with("only showing top ")) {
            result.isGlimpse = true;
        } else if (rules % 3 != 1 || !line.starts_with('|')) {
            addPrintedLine(line, result.table);
        }
    }
    result.table.rowCount = std::ssize(result.table.rows);
    // One long line must not make every row as long.
    constexpr std::size_t mostCellsPadded = 4'000'000;
    if (result.table.rows.size() * result.table.columns.size() <= mostCellsPadded) {
        std::ranges::for_each(result.table.rows, [&](Row &row) { row.resize(result.table.columns.size()); });
    }
    return result;
}

} // namespace stagelight::trace

#include "engine/trace/Csv.h"

#include "engine/trace/Cells.h"

#include <algorithm>
#include <functional>
#include <string_view>

namespace stagelight::trace {
namespace {

bool readsAsFormula(std::string_view text) {
    const std::size_t start = text.find_first_not_of(" \t\r\n");
    return start != std::string_view::npos &&
           std::string_view("=+-@").find(text[start]) != std::string_view::npos && !numberIn(text);
}

void appendCsvField(std::string &csv, std::string_view text, bool isAlone) {
    const bool isGuarded = readsAsFormula(text);
    // Some locales split at semicolons, and a line with nothing on it is not a row.
    const bool isQuoted = isGuarded || text.find_first_of("\",;\t\r\n") != std::string_view::npos ||
                          text.starts_with(' ') || text.ends_with(' ') || (isAlone && text.empty());
    csv += isGuarded ? "\"'" : isQuoted ? "\"" : "";
    for (const char each : text) {
        csv.append(each == '"' ? 2 : 1, each);
    }
    csv += isQuoted ? "\"" : "";
}

template <class Field, class TextOf>
void appendCsvRow(std::string &csv, const std::vector<Field> &fields, TextOf textOf) {
    for (const Field &field : fields) {
        csv += &field == fields.data() ? "" : ",";
        appendCsvField(csv, textOf(field), fields.size() == 1);
    }
    csv += "\r\n";
}

} // namespace

std::string toCsv(const Table &table) {
    std::string csv = "\xEF\xBB\xBF";
    if (!std::ranges::all_of(table.columns, &std::string::empty)) {
        appendCsvRow(csv, table.columns, std::identity());
    }
    for (const std::vector<Cell> &row : table.rows) {
        appendCsvRow(csv, row, [](const Cell &cell) {
            return cell.kind == Cell::Kind::Missing ? std::string_view() : std::string_view(cell.text);
        });
    }
    return csv;
}

} // namespace stagelight::trace

#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <vector>

/// Between one record of a CSV file and its cells, with the habits of Spark's reader and writer.
namespace stagelight::sql {

struct CsvDialect {
    std::string separator = ",";
    char quote = '"'; ///< Zero for none.
    char escape = '\\';
    bool trimsStart = false;
    bool trimsEnd = false;
};

struct CsvCell {
    std::string_view text;
    bool isQuoted = false;
};

class CsvSplitter {
public:
    explicit CsvSplitter(CsvDialect given)
        : dialect(std::move(given)),
          isPlain(dialect.separator.size() == 1 && !dialect.trimsStart && !dialect.trimsEnd) {}

    /// The first `wanted` cells. They are good until the next call, and as long as `record` is.
    const std::vector<CsvCell> &split(std::string_view record, std::size_t wanted = SIZE_MAX);
    /// Whether a record goes on past this line, inside quotes. `startsInQuotes`: the line before did.
    bool endsInQuotes(std::string_view line, bool startsInQuotes);

private:
    std::size_t findSeparator(std::string_view text) const;
    /// Takes cells and their separators off `rest`, up to one in quotes. True if it took the last.
    bool takePlainRun(std::string_view &rest, std::size_t wanted);
    /// Each takes one cell off `rest`, leaving the separator.
    CsvCell takeCell(std::string_view &rest);
    CsvCell takeQuoted(std::string_view &rest);
    std::string_view takePlain(std::string_view &rest) const;
    std::string_view afterBlanks(std::string_view text) const;

    CsvDialect dialect;
    bool isPlain; ///< An unquoted cell is whatever lies between two bytes.
    std::vector<CsvCell> cells;
    std::deque<std::string> rewritten;
    bool isInQuotes = false;
};

/// Adds a cell that is not null, in quotes where it needs them or `isAlwaysQuoted`.
void appendCsvCell(std::string &record, std::string_view text, const CsvDialect &dialect,
                   bool isAlwaysQuoted);

} // namespace stagelight::sql

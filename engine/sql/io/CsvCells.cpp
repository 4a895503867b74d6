#include "engine/sql/io/CsvCells.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <utility>

namespace stagelight::sql {
namespace {

bool isCsvBlank(char byte) {
    return static_cast<unsigned char>(byte) <= ' ';
}

std::string_view withoutEndBlanks(std::string_view text) {
    while (!text.empty() && isCsvBlank(text.back())) {
        text.remove_suffix(1);
    }
    return text;
}

/// One bit for each of the 64 bytes from `first` that is `wanted`. The text has at least eight.
std::uint64_t bitsOfByte(std::string_view text, std::size_t first, char wanted) {
    constexpr std::uint64_t eachByte = 0x0101010101010101;
    constexpr std::uint64_t lowBits = 0x7F * eachByte;
    constexpr std::uint64_t gathering = 0x0102040810204080;
    std::uint64_t bits = 0;
    for (std::size_t at = first; at < std::min(text.size(), first + 64); at += 8) {
        // The last word overlaps the one before it.
        const std::size_t from = std::min(at, text.size() - 8);
        std::uint64_t word = 0;
        std::memcpy(&word, text.data() + from, sizeof word);
        word ^= eachByte * static_cast<unsigned char>(wanted);
        const std::uint64_t zeros = ~(((word & lowBits) + lowBits) | word | lowBits) >> 7;
        bits |= zeros * gathering >> 56 >> (at - from) << (at - first);
    }
    return bits;
}

} // namespace

std::size_t CsvSplitter::findSeparator(std::string_view text) const {
    const bool isOneByte = dialect.separator.size() == 1;
    return std::min(isOneByte ? text.find(dialect.separator[0]) : text.find(dialect.separator), text.size());
}

std::string_view CsvSplitter::afterBlanks(std::string_view text) const {
    while (!text.empty() && isCsvBlank(text.front()) && !text.starts_with(dialect.separator)) {
        text.remove_prefix(1);
    }
    return text;
}

std::string_view CsvSplitter::takePlain(std::string_view &rest) const {
    const std::string_view text = rest.substr(0, findSeparator(rest));
    rest.remove_prefix(text.size());
    return dialect.trimsEnd ? withoutEndBlanks(text) : text;
}

CsvCell CsvSplitter::takeQuoted(std::string_view &rest) {
    const char quote = dialect.quote;
    std::string *changed = nullptr;
    const auto add = [&](std::string_view piece) -> std::string & {
        changed = changed ? changed : &rewritten.emplace_back();
        return changed->append(piece);
    };
    const auto ended = [&](std::string_view last) { return CsvCell{changed ? add(last) : last, true}; };
    for (std::size_t at = 0; at < rest.size();) {
        const char next = at + 1 < rest.size() ? rest[at + 1] : '\n';
        if (rest[at] == dialect.escape && (next == quote || next == dialect.escape)) {
            add(rest.substr(0, at)) += next;
            rest.remove_prefix(std::exchange(at, 0) + 2);
        } else if (rest[at] != quote || next == quote) {
            ++at;
        } else if (const std::string_view after = afterBlanks(rest.substr(at + 1));
                   after.empty() || after.starts_with(dialect.separator)) {
            return ended(std::exchange(rest, after).substr(0, at));
        } else {
            // At a stray quote Spark gives up on quoting: the cell keeps its quotes and ends at a separator.
            add(rest.substr(0, at)).insert(0, 1, quote);
            rest.remove_prefix(at);
            return ended(takePlain(rest));
        }
    }
    isInQuotes = true;
    return ended(std::exchange(rest, {}));
}

CsvCell CsvSplitter::takeCell(std::string_view &rest) {
    if (dialect.trimsStart) {
        rest = afterBlanks(rest);
    }
    if (dialect.quote == 0 || !rest.starts_with(dialect.quote)) {
        return {takePlain(rest)};
    }
    rest.remove_prefix(1);
    return takeQuoted(rest);
}

bool CsvSplitter::takePlainRun(std::string_view &rest, std::size_t wanted) {
    const std::string_view text = rest;
    std::size_t start = 0;
    const auto goesOn = [&, quote = dialect.quote] {
        return cells.size() < wanted && (start == text.size() || text[start] != quote);
    };
    const auto take = [&](std::size_t end) {
        cells.emplace_back().text = {text.data() + start, end - start};
        start = end + 1;
    };
    for (std::size_t first = 0; first < text.size() && goesOn(); first += 64) {
        for (std::uint64_t bits = bitsOfByte(text, first, dialect.separator[0]); bits != 0 && goesOn();
             bits &= bits - 1) {
            take(first + std::countr_zero(bits));
        }
    }
    if (goesOn()) {
        take(text.size());
        return true;
    }
    rest.remove_prefix(start);
    return false;
}

const std::vector<CsvCell> &CsvSplitter::split(std::string_view record, std::size_t wanted) {
    cells.clear();
    if (!rewritten.empty()) {
        rewritten.clear();
    }
    if (isPlain && record.size() >= sizeof(std::uint64_t) && takePlainRun(record, wanted)) {
        return cells;
    }
    while (cells.size() < wanted) {
        cells.push_back(takeCell(record));
        if (record.empty()) {
            break;
        }
        record.remove_prefix(dialect.separator.size());
    }
    return cells;
}

bool CsvSplitter::endsInQuotes(std::string_view line, bool startsInQuotes) {
    isInQuotes = false;
    if (startsInQuotes) {
        takeQuoted(line);
        line.remove_prefix(std::min(line.size(), dialect.separator.size()));
    }
    split(line);
    return isInQuotes;
}

void appendCsvCell(std::string &record, std::string_view text, const CsvDialect &dialect,
                   bool isAlwaysQuoted) {
    if (dialect.trimsStart) {
        text.remove_prefix(std::ranges::find_if_not(text, isCsvBlank) - text.begin());
    }
    text = dialect.trimsEnd ? withoutEndBlanks(text) : text;
    const auto isSpecial = [&](char byte) { return byte == dialect.quote || byte == '\n' || byte == '\r'; };
    const bool needsQuotes = isAlwaysQuoted || text.empty() || std::ranges::any_of(text, isSpecial) ||
                             text.find(dialect.separator) != std::string_view::npos;
    if (!needsQuotes) {
        record += text;
        return;
    }
    record += dialect.quote;
    for (const char byte : text) {
        if (byte == dialect.quote || byte == dialect.escape) {
            record += dialect.escape;
        }
        record += byte;
    }
    record += dialect.quote;
}

} // namespace stagelight::sql

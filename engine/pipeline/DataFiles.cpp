#include "engine/pipeline/DataFiles.h"

#include "engine/pipeline/Fields.h"
#include "engine/trace/Trace.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace stagelight::pipeline {
namespace {

/// Commas are last, as they also stand inside the numbers and sentences of files that use another.
constexpr auto triedSeparators = std::to_array<std::string_view>({"\t", ";", "|", ","});

std::string csvCall(const Field &path, const CsvChoice &choice, bool infersTypes) {
    const Spelling &python = spellingOf(SourceLanguage::Python);
    const auto text = [&](std::string_view value) {
        return *spellField(python, Parameter::Kind::Text, value);
    };
    return fmt::format("spark.read.csv({}, sep={}, header={}, encoding={}, inferSchema={})\n",
                       text(path.value), text(choice.separator), choice.hasHeader ? python.yes : python.no,
                       text(choice.encoding), infersTypes ? python.yes : python.no);
}

/// 0 for one column; more where the separator is found in most lines.
int separatorScore(const trace::Table &table) {
    if (table.columns.size() < 2) {
        return 0;
    }
    const auto split = std::ranges::count_if(table.rows, [](const std::vector<trace::Cell> &row) {
        return std::any_of(row.begin() + 1, row.end(),
                           [](const trace::Cell &cell) { return cell.kind != trace::Cell::Kind::Missing; });
    });
    return split * 5 >= std::ssize(table.rows) * 4 ? 2 : 1;
}

bool looksLikeValue(const trace::Cell &cell) {
    return cell.text.find_first_of("0123456789") != std::string::npos &&
           cell.text.find_first_not_of("0123456789+-.,:/ eET") == std::string::npos;
}

bool looksLikeYear(const trace::Cell &cell) {
    return cell.text.size() == 4 && looksLikeValue(cell) &&
           (cell.text.starts_with("19") || cell.text.starts_with("20"));
}

/// A header has a word above numbers, or else different words or years that do not come again.
bool startsWithHeader(const trace::Table &table) {
    std::set<std::string> names;
    bool areAllNames = true;
    for (std::size_t column = 0; !table.rows.empty() && column < table.columns.size(); ++column) {
        const trace::Cell &top = table.rows.front()[column];
        const auto below = [&](auto test) {
            return std::count_if(table.rows.begin() + 1, table.rows.end(),
                                 [&](const auto &row) { return test(row[column]); });
        };
        if (!top.text.empty() && !looksLikeValue(top) &&
            below(looksLikeValue) * 2 >= std::ssize(table.rows)) {
            return true;
        }
        areAllNames = areAllNames &&
                      (!looksLikeValue(top) || (looksLikeYear(top) && below(looksLikeYear) == 0)) &&
                      names.insert(top.text).second &&
                      below([&](const trace::Cell &cell) { return cell.text == top.text; }) == 0;
    }
    return areAllNames;
}

} // namespace

const BlockType &sourceForFile(const Pipeline &pipeline, std::string_view path) {
    path.remove_suffix(hasExtension(path, ".gz") ? 3 : 0);
    const auto endsIn = [&](std::initializer_list<std::string_view> endings) {
        return std::ranges::any_of(endings,
                                   [&](std::string_view ending) { return hasExtension(path, ending); });
    };
    const auto first = std::ranges::find_if(pipeline.blocks, &Block::isSource);
    const bool usesFrames = first != pipeline.blocks.end() && first->gives == Holder::Frame;
    const BlockType *type = blockType(endsIn({".csv", ".tsv"})                 ? "CSV file"
                                      : endsIn({".json", ".jsonl", ".ndjson"}) ? "JSON file"
                                      : usesFrames                             ? "Text as rows"
                                                                               : "",
                                      pipeline.api);
    return type ? *type : textFileType(pipeline.api);
}

std::vector<Field> CsvChoice::fields(Field path) const {
    return {std::move(path),
            {.value = separator},
            {.value = hasHeader ? "true" : "false"},
            {.value = "true"},
            {.value = encoding}};
}

std::string csvPreviewProgram(const Field &path, const CsvChoice &choice) {
    return csvCall(path, choice, true);
}

std::string csvTrialProgram(const Field &path) {
    std::string program;
    for (const std::string_view separator : triedSeparators) {
        program += csvCall(path, {.separator = std::string(separator), .hasHeader = false}, false);
    }
    return program;
}

CsvChoice guessCsv(const trace::Trace &trial) {
    CsvChoice choice;
    const trace::Table *best = nullptr;
    for (const trace::Preview &preview : trial.previews) {
        if (preview.table && (!best || separatorScore(*preview.table) > separatorScore(*best))) {
            best = &*preview.table;
            const int line = trial.source.locate(trial.operators[preview.op].span.begin).line;
            choice.separator = separatorScore(*best) == 0 ? "," : triedSeparators.at(line - 1);
        }
    }
    if (!best) {
        return choice;
    }
    choice.hasHeader = startsWithHeader(*best);
    // Spark puts this character in place of bytes that are not UTF-8.
    const auto isGarbled = [](const trace::Cell &cell) {
        return cell.text.find("\xEF\xBF\xBD") != std::string::npos;
    };
    if (std::ranges::any_of(best->rows,
                            [&](const auto &row) { return std::ranges::any_of(row, isGarbled); })) {
        choice.encoding = encodingChoices.back().value;
    }
    return choice;
}

} // namespace stagelight::pipeline

#include "engine/api/frames/Show.h"

#include "engine/library/scala/Strings.h"
#include "engine/sql/types/Cast.h"
#include "engine/value/Text.h"

#include <fmt/format.h>

#include <algorithm>

namespace stagelight::frames {
namespace {

using Cells = std::vector<std::string>;

/// The JVM's length, with East Asian wide characters counted twice.
std::size_t shownWidth(std::string_view text) {
    static constexpr std::pair<char32_t, char32_t> wide[] = {
        {0x1100, 0x115F}, {0x2E80, 0xA4CF}, {0xAC00, 0xD7A3}, {0xF900, 0xFAFF},   {0xFE10, 0xFE19},
        {0xFE30, 0xFE6F}, {0xFF00, 0xFF60}, {0xFFE0, 0xFFE6}, {0x10000, 0x10FFFF}};
    std::size_t width = 0;
    while (!text.empty()) {
        const char32_t character = takeCodePoint(text);
        width += std::ranges::any_of(
                     wide,
                     [&](const auto &range) { return range.first <= character && character <= range.second; })
                     ? 2
                     : 1;
    }
    return width;
}

std::string withControlsEscaped(std::string_view text) {
    std::string escaped;
    for (const char byte : text) {
        const std::size_t index = std::string_view("\n\r\t\f\b\v\a").find(byte);
        escaped += index == std::string_view::npos ? std::string{byte} : std::string{'\\', "nrtfbva"[index]};
    }
    return escaped;
}

std::string cellText(const Value &value, const sql::DataType &type, std::int64_t widest) {
    const Value text = Value::string(withControlsEscaped(sql::toText(value, type, "NULL")));
    if (widest <= 0 || scalalib::unitCount(text) <= widest) {
        return std::string(text.asString());
    }
    const Value start = scalalib::unitSlice(text, 0, widest < 4 ? widest : widest - 3);
    return std::string(start.asString()) + (widest < 4 ? "" : "...");
}

std::string paddedCell(const std::string &cell, std::size_t width, bool alignsRight = false) {
    const std::string padding(width - shownWidth(cell), ' ');
    return alignsRight ? padding + cell : cell + padding;
}

constexpr std::size_t narrowestColumn = 3;

std::string gridText(const std::vector<Cells> &lines, bool alignsRight) {
    std::vector<std::size_t> widths(lines.front().size(), narrowestColumn);
    for (const Cells &line : lines) {
        std::ranges::transform(line, widths, widths.begin(), [](const std::string &cell, std::size_t width) {
            return std::max(width, shownWidth(cell));
        });
    }
    Cells cells(widths.size());
    std::ranges::transform(widths, cells.begin(), [](std::size_t width) { return std::string(width, '-'); });
    const std::string rule = fmt::format("+{}+\n", fmt::join(cells, "+"));
    std::string text = rule;
    for (const Cells &line : lines) {
        std::ranges::transform(line, widths, cells.begin(), [&](const std::string &cell, std::size_t width) {
            return paddedCell(cell, width, alignsRight);
        });
        text += fmt::format("|{}|\n{}", fmt::join(cells, "|"), &line == &lines.front() ? rule : "");
    }
    return text + rule;
}

std::string recordsText(const std::vector<Cells> &lines) {
    std::size_t nameWidth = narrowestColumn;
    std::size_t valueWidth = narrowestColumn;
    for (const Cells &line : lines) {
        std::size_t &width = &line == &lines.front() ? nameWidth : valueWidth;
        for (const std::string &cell : line) {
            width = std::max(width, shownWidth(cell));
        }
    }
    std::string text;
    for (std::size_t row = 1; row < lines.size(); ++row) {
        text += fmt::format("{:-<{}}\n", fmt::format("-RECORD {}", row - 1), nameWidth + valueWidth + 5);
        for (std::size_t column = 0; column < lines[row].size(); ++column) {
            text += fmt::format(" {} | {} \n", paddedCell(lines[0][column], nameWidth),
                                paddedCell(lines[row][column], valueWidth));
        }
    }
    return text;
}

void appendFieldTree(std::string &text, const sql::DataType &type, const std::string &indent,
                     std::int64_t depth) {
    if (!type.isNested() || depth <= 0) {
        return;
    }
    for (const sql::Field &field : type.fields()) {
        const bool isKey = type.is(sql::DataType::Map) && &field == &type.fields().front();
        const char *label = type.is(sql::DataType::Struct)  ? "nullable"
                            : type.is(sql::DataType::Array) ? "containsNull"
                                                            : "valueContainsNull";
        text += fmt::format("{}-- {}: {}{}\n", indent, withControlsEscaped(field.name), field.type.typeName(),
                            isKey ? "" : fmt::format(" ({} = {})", label, field.nullable));
        appendFieldTree(text, field.type, indent + "    |", depth - 1);
    }
}

} // namespace

std::string tableText(const sql::Schema &schema, std::span<const Value> rows, const ShowStyle &style) {
    std::vector<Cells> lines(1);
    for (const sql::Field &field : schema) {
        lines[0].push_back(withControlsEscaped(field.name));
    }
    for (const Value &row : rows.first(std::min(rows.size(), style.rows))) {
        Cells &cells = lines.emplace_back();
        for (std::size_t column = 0; column < schema.size(); ++column) {
            cells.push_back(cellText(itemsOf(row)[column], schema[column].type, style.widest));
        }
    }
    const std::string text = style.isVertical ? recordsText(lines) : gridText(lines, style.widest > 0);
    if (style.isVertical && lines.size() == 1) {
        return "(0 rows)";
    }
    return rows.size() > style.rows
               ? fmt::format("{}only showing top {} row{}", text, style.rows, style.rows == 1 ? "" : "s")
               : text;
}

std::string schemaTree(const sql::Schema &schema, std::int64_t depth) {
    std::string text = "root\n";
    appendFieldTree(text, sql::DataType::structOf(schema), " |", depth);
    return text;
}

std::string briefSchema(const sql::Schema &schema, std::size_t mostFields) {
    Cells fields;
    for (const sql::Field &field : std::span(schema).first(std::min(mostFields, schema.size()))) {
        fields.push_back(field.name + ": " + field.type.simpleString());
    }
    const std::size_t more = schema.size() - fields.size();
    return fmt::format("[{}{}]", fmt::join(fields, ", "),
                       more == 0 ? "" : fmt::format(" ... {} more field{}", more, more == 1 ? "" : "s"));
}

} // namespace stagelight::frames

#include "engine/sql/io/CsvOptions.h"

#include "engine/library/NumberText.h"
#include "engine/sql/types/Cast.h"
#include "engine/syntax/Characters.h"

#include <boost/algorithm/string/replace.hpp>

#include <algorithm>
#include <cmath>

namespace stagelight::sql {
namespace {

/// Null unless it is a whole number that a decimal holds.
DataType wholeDecimalType(std::string_view text) {
    text.remove_prefix(text.starts_with('-') || text.starts_with('+') ? 1 : 0);
    const auto digits = static_cast<int>(text.size() - std::min(text.size(), text.find_first_not_of('0')));
    const bool fits = !text.empty() && digits <= DataType::mostDigits && std::ranges::all_of(text, isDigit);
    return fits ? DataType::decimal(std::max(digits, 1), 0) : DataType();
}

} // namespace

CsvOptions::CsvOptions(Options &options, bool isWriting)
    : RecordOptions(options),
      dialect{.separator =
                  boost::replace_all_copy(options.text("sep", options.text("delimiter", ",")), "\\t", "\t"),
              .quote = options.character("quote", '"'),
              .escape = options.character("escape", '\\'),
              .trimsStart = options.flag("ignoreLeadingWhiteSpace", isWriting),
              .trimsEnd = options.flag("ignoreTrailingWhiteSpace", isWriting)},
      hasHeader(options.flag("header")), prefersDate(options.flag("preferDate", true)),
      comment(options.character("comment", 0)), nullValue(options.text("nullValue", "")),
      emptyValue(options.text("emptyValue", isWriting ? "\"\"" : "")),
      notANumber(options.text("nanValue", "NaN")), infinity(options.text("positiveInf", "Inf")),
      negativeInfinity(options.text("negativeInf", "-Inf")) {
    if (dialect.separator.empty()) {
        fail("IllegalArgumentException",
             "[INVALID_DELIMITER_VALUE.EMPTY_STRING] Delimiter cannot be empty string.");
    }
    options.allowOnly("enforceSchema", "true");
    options.allowOnly("escapeQuotes", "true");
    options.allowOnly("unescapedQuoteHandling", "STOP_AT_DELIMITER");
}

std::optional<double> CsvOptions::parseReal(std::string_view text) const {
    if (text == notANumber || text == infinity || text == negativeInfinity) {
        return text == notANumber ? NAN : text == infinity ? INFINITY : -INFINITY;
    }
    return parseJavaDouble(text);
}

Value CsvOptions::convert(const CsvCell &cell, const DataType &type) const {
    if (isNull(cell)) {
        return Value::none();
    }
    const std::string_view text = cell.text.empty() ? emptyValue : cell.text;
    switch (type.kind) {
    case DataType::String: return Value::string(text);
    case DataType::Int:
    case DataType::Long:
    case DataType::Short:
    case DataType::Byte: {
        const std::optional<std::int64_t> number = parseInt64(text);
        return number && fitsType(*number, type) ? Value::integer(*number) : Value();
    }
    case DataType::Double:
    case DataType::Float: {
        const std::optional<double> number = parseReal(text);
        return !number                     ? Value()
               : type.is(DataType::Double) ? Value::real(*number)
                                           : Value::float32(static_cast<float>(*number));
    }
    case DataType::Boolean:
        return sameName(text, "true") || sameName(text, "false") ? Value::boolean(text.size() == 4) : Value();
    case DataType::Date:
    case DataType::Timestamp: return parseTime(text, type);
    default: {
        const std::string digits = boost::replace_all_copy(std::string(text), ",", "");
        const Value number = tryCastValue(Value::string(digits), DataType::String, type);
        return number.isNone() ? Value() : number;
    }
    }
}

/// Spark tries types in this order, starting with the one that the column has so far.
DataType CsvOptions::narrowestFrom(const DataType &soFar, std::string_view text) const {
    const auto fits = [&](DataType::Kind kind) { return convert({text}, kind).isBound(); };
    switch (soFar.kind) {
    case DataType::Null:
    case DataType::Int:
        if (fits(DataType::Int)) {
            return DataType::Int;
        }
        [[fallthrough]];
    case DataType::Long:
        if (fits(DataType::Long)) {
            return DataType::Long;
        }
        [[fallthrough]];
    case DataType::Decimal:
        if (DataType whole = wholeDecimalType(text); !whole.is(DataType::Null)) {
            return whole;
        }
        [[fallthrough]];
    case DataType::Double:
        if (parseReal(text)) {
            return DataType::Double;
        }
        [[fallthrough]];
    case DataType::Date:
        if (prefersDate && (dateFormat || (text.size() == 10 && text[4] == '-' && text[7] == '-')) &&
            fits(DataType::Date)) {
            return DataType::Date;
        }
        [[fallthrough]];
    case DataType::Timestamp:
        if (fits(DataType::Timestamp)) {
            return DataType::Timestamp;
        }
        [[fallthrough]];
    default: return fits(DataType::Boolean) ? DataType::Boolean : DataType::String;
    }
}

DataType CsvOptions::widen(const DataType &soFar, const CsvCell &cell) const {
    if (soFar.is(DataType::String) || cell.text.empty() || isNull(cell)) {
        return soFar;
    }
    const DataType type = commonCellType(soFar, narrowestFrom(soFar, cell.text));
    // With patterns of their own, dates cannot be read as timestamps.
    const bool mixesPatterns =
        soFar.is(DataType::Date) && type.is(DataType::Timestamp) && (dateFormat || timestampFormat);
    return mixesPatterns ? DataType::String : type;
}

DataType commonCellType(const DataType &left, const DataType &right) {
    const bool isInOrder = std::pair(left.kind, left.precision) <= std::pair(right.kind, right.precision);
    const DataType &narrow = isInOrder ? left : right;
    const DataType &wide = isInOrder ? right : left;
    if (narrow.is(DataType::Long) && wide.is(DataType::Decimal)) {
        return DataType::decimal(std::max(wide.precision, 20), 0);
    }
    const bool widens = narrow.kind == wide.kind || narrow.is(DataType::Null) ||
                        (narrow.isNumeric() && wide.isNumeric()) ||
                        (narrow.is(DataType::Date) && wide.is(DataType::Timestamp));
    return widens ? wide : DataType::String;
}

} // namespace stagelight::sql

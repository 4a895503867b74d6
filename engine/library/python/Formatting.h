#pragma once

#include "engine/library/python/Objects.h"

/// Python's three ways to format: `format` and f-strings, `str.format`, and `%`.
namespace stagelight::py {

/// A parsed format specification, such as ">10,.2f".
struct FormatSpec {
    std::string_view fill = " ";
    char align = 0;
    char sign = '-';
    bool dropsNegativeZero = false;
    bool isAlternate = false;
    std::int64_t width = 0;
    char grouping = 0;
    int precision = -1;
    char type = 0;
};

/// For an integer, the precision is the least number of digits, as `%` has it.
std::string formatInteger(const Value &integer, const FormatSpec &spec);
std::string formatFloat(double number, const FormatSpec &spec);
std::string formatText(std::string_view text, const FormatSpec &spec);
/// Takes the digits at the start of a format's text, or gives `otherwise` if there are none.
int takeFormatNumber(std::string_view &text, int otherwise);

/// `conversion` is 'r', 's' or 'a'.
std::string convertToText(const Value &value, char conversion);
/// `conversion` may also be 0.
std::string formatValue(const Value &value, char conversion, std::string_view spec);
/// Names come from `mapping` if it is bound.
std::string braceFormat(std::string_view pattern, Arguments arguments, const Value &mapping = {});
std::string percentFormat(std::string_view pattern, const Value &values);

} // namespace stagelight::py

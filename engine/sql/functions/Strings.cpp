#include "engine/eval/Runtime.h"
#include "engine/library/NumberText.h"
#include "engine/library/Unicode.h"
#include "engine/library/scala/Digits.h"
#include "engine/library/scala/Scala.h"
#include "engine/sql/functions/Lift.h"
#include "engine/sql/functions/Typing.h"
#include "engine/sql/plan/ExprTrees.h"
#include "engine/sql/plan/Expressions.h"
#include "engine/sql/types/Cast.h"
#include "engine/sql/types/Coercion.h"
#include "engine/sql/types/Decimal.h"
#include "engine/sql/types/Errors.h"
#include "engine/value/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace stagelight::sql {
namespace {

using Text = std::string_view;

std::int64_t lengthOf(const Value &string) {
    return static_cast<std::int64_t>(isAscii(string) ? string.asString().size()
                                                     : countCodePoints(string.asString()));
}

/// Positions count from 1, or back from the end.
Text substringOf(const Value &string, std::int64_t position, std::int64_t length) {
    const std::int64_t start =
        position < 0 ? lengthOf(string) + position : std::max<std::int64_t>(position - 1, 0);
    const auto offset = [&](std::int64_t index) {
        const auto wanted = static_cast<std::size_t>(std::max<std::int64_t>(index, 0));
        return isAscii(string) ? std::min(wanted, string.asString().size())
                               : offsetOfCodePoint(string.asString(), wanted);
    };
    return string.asString().substr(offset(start),
                                    offset(start + std::max<std::int64_t>(length, 0)) - offset(start));
}

std::int64_t positionOf(Text text, Text part, std::int64_t from) {
    const std::size_t found = from < 1       ? text.npos
                              : part.empty() ? 0
                                             : text.find(part, offsetOfCodePoint(text, from - 1));
    return found == text.npos ? 0 : static_cast<std::int64_t>(countCodePoints(text.substr(0, found))) + 1;
}

/// With two arguments, the first holds the characters to remove.
Text trimmed(const Row &row, bool atStart, bool atEnd) {
    Text text = row.text(row.size() - 1);
    const Text unwanted = row.size() == 2 ? row.text(0) : " ";
    for (Text rest = text;
         atStart && !rest.empty() && unwanted.find(characterText(takeCodePoint(rest))) != Text::npos;) {
        text = rest;
    }
    for (Text rest = text;
         atEnd && !rest.empty() && unwanted.find(characterText(takeLastCodePoint(rest))) != Text::npos;) {
        text = rest;
    }
    return text;
}

void nameTrimming(Expr &call) {
    if (call.children.size() == 2) {
        call.name = fmt::format("TRIM({} {} FROM {})",
                                call.name == "ltrim"   ? "LEADING"
                                : call.name == "rtrim" ? "TRAILING"
                                                       : "BOTH",
                                columnText(*call.children[0]), columnText(*call.children[1]));
        call.isImplicit = true;
    }
}

std::string repeated(Text text, std::int64_t times) {
    checkAllocation(static_cast<double>(text.size()) * static_cast<double>(times));
    std::string all;
    while (times-- > 0 && !text.empty()) {
        all += text;
    }
    return all;
}

std::string padded(const Value &string, std::int64_t width, const Value &fill, bool onLeft) {
    const std::int64_t missing = width - lengthOf(string);
    std::string kept(substringOf(string, 1, width));
    if (missing <= 0 || lengthOf(fill) == 0) {
        return kept;
    }
    const std::string filling = repeated(fill.asString(), missing / lengthOf(fill))
                                    .append(substringOf(fill, 1, missing % lengthOf(fill)));
    return onLeft ? filling + kept : kept + filling;
}

std::string capitalised(const Value &string) {
    const Value lower = lowerCased(string);
    std::string text;
    for (Text rest = lower.asString(); !rest.empty();) {
        (text.empty() || text.back() == ' ' ? appendTitleCase : appendCodePoint)(text, takeCodePoint(rest));
    }
    return text;
}

std::u32string charactersOf(Text text) {
    std::u32string characters;
    while (!text.empty()) {
        characters += takeCodePoint(text);
    }
    return characters;
}

std::string translated(Text text, Text from, Text to) {
    const std::u32string before = charactersOf(from);
    const std::u32string after = charactersOf(to);
    std::string result;
    for (const char32_t character : charactersOf(text)) {
        if (const std::size_t place = before.find(character); place == before.npos || place < after.size()) {
            appendCodePoint(result, place == before.npos ? character : after[place]);
        }
    }
    return result;
}

std::vector<Text> piecesOf(Text text, Text separator) {
    std::vector<Text> pieces;
    for (std::size_t at = 0; !separator.empty() && (at = text.find(separator)) != Text::npos;) {
        pieces.push_back(text.substr(0, at));
        text.remove_prefix(at + separator.size());
    }
    pieces.push_back(text);
    return pieces;
}

std::string joinPieces(std::span<const Text> pieces, Text separator) {
    checkAllocation(static_cast<double>(pieces.size()) * static_cast<double>(separator.size()));
    std::string text;
    for (const Text &piece : pieces) {
        text.append(&piece == pieces.data() ? Text() : separator).append(piece);
    }
    return text;
}

/// Separators may overlap.
Text outerPieces(Text text, Text separator, std::int64_t count) {
    if (separator.empty() || count == 0) {
        return {};
    }
    std::size_t at = count > 0 ? text.find(separator) : text.rfind(separator);
    for (std::int64_t left = std::abs(count) - 1; left > 0 && at != Text::npos; --left) {
        at = count > 0 ? text.find(separator, at + 1) : at == 0 ? Text::npos : text.rfind(separator, at - 1);
    }
    return at == Text::npos ? text : count > 0 ? text.substr(0, at) : text.substr(at + separator.size());
}

Text numberedPiece(Text text, Text separator, std::int64_t number) {
    if (number == 0) {
        raise("SparkRuntimeException", "INVALID_INDEX_OF_ZERO", "Parts are counted from 1, or back from -1.");
    }
    const std::vector<Text> pieces = piecesOf(text, separator);
    return std::abs(number) > std::ssize(pieces)
               ? ""
               : pieces[number > 0 ? number - 1 : std::ssize(pieces) + number];
}

Value joinKnown(const Row &row) {
    std::vector<Text> pieces;
    for (std::size_t index = 1; index < row.size(); ++index) {
        for (const Value &item :
             row[index].is(Kind::List) ? itemsOf(row[index]) : std::span(&row[index], 1)) {
            if (!item.isNone()) {
                pieces.push_back(item.asString());
            }
        }
    }
    return row[0].isNone() ? row[0] : Value::string(joinPieces(pieces, row.text(0)));
}

void typeJoinKnown(Expr &call) {
    for (ExprPtr &part : std::span(call.children).subspan(1)) {
        part = converted(part, part->type.is(DataType::Array) ? DataType::array(DataType::String)
                                                              : DataType::String);
    }
    call.nullable = call.children.front()->nullable;
}

Value formatNumber(const Value &number, const DataType &type, std::int64_t places) {
    constexpr std::int64_t mostPlaces = 340;
    if (places < 0) {
        return Value::none();
    }
    if (type.isReal() && !std::isfinite(number.asReal())) {
        return Value::string(std::isnan(number.asReal()) ? "NaN" : number.asReal() > 0 ? "∞" : "-∞");
    }
    const auto scale = static_cast<int>(std::min(places, mostPlaces));
    const scalalib::Digits digits = scalalib::Digits::parse(
        type.isReal()
            ? fixedDigits(number.asReal(), scale)
            : decimal::text(decimal::rescale(number, type.scale, scale, decimal::Rounding::HalfEven), scale));
    const bool isNegative =
        type.isReal() ? digits.isNegative : decimal::compare(number, Value::integer(0)) < 0;
    return Value::string(fmt::format("{}{}{}{}", isNegative ? "-" : "", scalalib::grouped(digits.wholePart()),
                                     scale > 0 ? "." : "", digits.fraction(scale)));
}

void typeFormatNumber(Expr &call) {
    if (call.children[1]->type.is(DataType::String)) {
        unsupportedAt(call.span, "format_number with a pattern");
    }
    if (!castsImplicitly(call.children[1]->type, DataType::Int)) {
        rejectArgument(call, 1, "a number of places");
    }
    call.children[1] = converted(call.children[1], DataType::Int);
}

Value formatArguments(const Row &row) {
    std::vector<Value> arguments;
    for (std::size_t index = 1; index < row.size(); ++index) {
        const DataType &type = row.site.type(index);
        const bool isPlain = type.isIntegral() || type.isReal() || type.is(DataType::Boolean);
        arguments.push_back(isPlain ? row[index] : castValue(row[index], type, DataType::String));
    }
    return row[0].isNone() ? row[0] : Value::string(javaFormat(row.text(0), arguments));
}

std::size_t editsBetween(Text left, Text right) {
    const std::u32string to = charactersOf(right);
    std::vector<std::size_t> costs(to.size() + 1);
    std::iota(costs.begin(), costs.end(), 0);
    for (const char32_t character : charactersOf(left)) {
        Runtime::current().step();
        std::size_t diagonal = costs[0]++;
        for (std::size_t at = 1; at < costs.size(); ++at) {
            const std::size_t replaced = diagonal + (character == to[at - 1] ? 0 : 1);
            diagonal = std::exchange(costs[at], std::min({replaced, costs[at] + 1, costs[at - 1] + 1}));
        }
    }
    return costs.back();
}

} // namespace

FunctionTable stringFunctions() {
    using Whole = std::int64_t;
    constexpr Text test = "string, string -> boolean";
    return {
        {"upper ucase", "string -> string", "The text in capitals.", "upper('Humpty')",
         strict([](const Value &text) { return upperCased(text); })},
        {"lower lcase", "string -> string", "The text in small letters.", "lower('Humpty')",
         strict([](const Value &text) { return lowerCased(text); })},
        {"initcap", "string -> string", "Each word with a capital first letter, and the rest small.",
         "initcap('all the men')", strict([](const Value &text) { return capitalised(text); })},
        {"length len char_length character_length", "string -> int", "How many characters the text has.",
         "length('wall')", strict([](const Value &text) { return lengthOf(text); })},
        {"octet_length", "string -> int", "How many bytes the text has in UTF-8.", "octet_length('café')",
         strict([](Text text) { return text.size(); })},
        {"bit_length", "string -> int", "How many bits the text has in UTF-8.", "bit_length('wall')",
         strict([](Text text) { return text.size() * 8; })},
        {"trim", "string, string? -> string", "The text without spaces at either end.", "trim('  wall ')",
         strictRow([](const Row &row) { return trimmed(row, true, true); }), "", nameTrimming},
        definedAs(
            {"btrim", "string, string? -> string",
             "The text without spaces, or the given characters, at either end.", "btrim('--wall-', '-')"},
            [](const Exprs &arguments) { return applied("trim", {arguments.rbegin(), arguments.rend()}); }),
        {"ltrim", "string, string? -> string", "The text without spaces at its start.", "ltrim('  wall')",
         strictRow([](const Row &row) { return trimmed(row, true, false); }), "", nameTrimming},
        {"rtrim", "string, string? -> string", "The text without spaces at its end.", "rtrim('wall  ')",
         strictRow([](const Row &row) { return trimmed(row, false, true); }), "", nameTrimming},
        {"substring substr", "string, int, int=2147483647 -> string",
         "So many characters from a position, which counts from 1.", "substring('Humpty', 2, 3)",
         strict([](const Value &text, Whole position, Whole length) {
             return substringOf(text, position, length);
         })},
        {"left", "string, int -> string", "The first characters of the text.", "left('Humpty', 3)",
         strict([](const Value &text, Whole length) { return substringOf(text, 1, length); })},
        {"right", "string, int -> string?", "The last characters of the text.", "right('Humpty', 3)",
         strict([](const Value &text, Whole length) {
             return substringOf(text, -std::min(length, lengthOf(text)), length);
         })},
        {"substring_index", "string, string, int -> string",
         "The text up to a numbered separator, or from one counted from the end.",
         "substring_index('a.b.c', '.', 2)",
         strict([](Text text, Text separator, Whole count) { return outerPieces(text, separator, count); })},
        {"split_part", "string, string, int -> string?",
         "One of the parts between separators, counted from 1.", "split_part('a.b.c', '.', 2)",
         strict(
             [](Text text, Text separator, Whole number) { return numberedPiece(text, separator, number); })},
        {"lpad", "string, int, string=  -> string", "Fills the text out to a width, on the left.",
         "lpad('7', 3, '0')", strict([](const Value &text, Whole width, const Value &fill) {
             return padded(text, width, fill, true);
         })},
        {"rpad", "string, int, string=  -> string", "Fills the text out to a width, on the right.",
         "rpad('7', 3, '.')", strict([](const Value &text, Whole width, const Value &fill) {
             return padded(text, width, fill, false);
         })},
        {"repeat", "string, int -> string", "The text so many times over.", "repeat('ha', 3)",
         strict([](Text text, Whole times) { return repeated(text, times); })},
        {"space", "int -> string", "So many spaces.", "space(2)",
         strict([](Whole times) { return repeated(" ", times); })},
        {"replace", "string, string, string= -> string", "Replaces each occurrence of one text with another.",
         "replace('wall', 'w', 'f')",
         strict([](Text text, Text from, Text to) { return joinPieces(piecesOf(text, from), to); })},
        {"translate", "string, string, string -> string",
         "Replaces each of some characters with its match among others.", "translate('wall', 'wa', 'be')",
         strict([](Text text, Text from, Text to) { return translated(text, from, to); })},
        {"instr", "string, string -> int", "Where the second text first occurs in the first, or 0.",
         "instr('Humpty', 'p')", strict([](Text text, Text part) { return positionOf(text, part, 1); })},
        {"locate position", "string, string, int=1 -> int",
         "Where the first text occurs in the second, from a position on, or 0.", "locate('p', 'Humpty')",
         strict([](Text part, Text text, Whole from) { return positionOf(text, part, from); })},
        {"overlay", "string, string, int, int=-1 -> string",
         "Writes a text over another from a position, in place of so many characters.",
         "overlay('wall', 'f', 1)",
         strict([](const Value &text, const Value &part, Whole position, Whole length) {
             return fmt::format(
                 "{}{}{}", substringOf(text, 1, position - 1), part.asString(),
                 substringOf(text, position + (length < 0 ? lengthOf(part) : length), INT32_MAX));
         })},
        {"find_in_set", "string, string -> int", "The position of a text in a list with commas, or 0.",
         "find_in_set('b', 'a,b')", strict([](Text wanted, Text list) {
             const std::vector<Text> pieces = piecesOf(list, ",");
             const auto found = std::ranges::find(pieces, wanted);
             return found == pieces.end() ? 0 : found - pieces.begin() + 1;
         })},
        definedAs({"elt", "int, string, string... -> string", "The text with this number, from 1.",
                   "elt(2, 'a', 'b')"},
                  [](const Exprs &parts) {
                      return applied("[]", {applied("array", {parts.begin() + 1, parts.end()}),
                                            applied("-", {parts[0], integerLiteral(1)})});
                  }),
        {"contains", test, "Whether the second text occurs in the first.", "contains('Humpty', 'ump')",
         strict([](Text text, Text part) { return text.find(part) != Text::npos; })},
        {"startswith", test, "Whether the first text starts with the second.", "startswith('Humpty', 'H')",
         strict([](Text text, Text part) { return text.starts_with(part); })},
        {"endswith", test, "Whether the first text ends with the second.", "endswith('Humpty', 'y')",
         strict([](Text text, Text part) { return text.ends_with(part); })},
        {"concat_ws", "string, any... -> string",
         "Joins texts and arrays of them with a separator, leaving out NULLs.", "concat_ws('-', 'a', 'b')",
         eachRow([](const Row &row) { return joinKnown(row); }), "", typeJoinKnown},
        {"format_number", "number, any -> string?",
         "A number with commas between thousands, and so many places.", "format_number(12345.678, 2)",
         strict([](Site &site, const Value &number, Whole places) {
             return formatNumber(number, site.type(0), places);
         }),
         "", typeFormatNumber},
        {"format_string printf", "string, any... -> string", "Fills in a pattern as printf does.",
         "format_string('%s has %d', 'Moss', 3)",
         eachRow([](const Row &row) { return formatArguments(row); }), "",
         [](Expr &call) { call.nullable = call.children.front()->nullable; }},
        {"ascii", "string -> int", "The code of the first character.", "ascii('A')",
         strict([](Text text) { return text.empty() ? U'\0' : takeCodePoint(text); })},
        {"chr char", "long -> string", "The character with this code, up to 255.", "chr(65)",
         strict([](Whole code) { return code < 0 ? "" : characterText(static_cast<char32_t>(code % 256)); })},
        {"levenshtein", "string, string, int? -> int",
         "How many characters must change to turn one text into another; -1 if more than a limit.",
         "levenshtein('wall', 'fell')", strictRow([](const Row &row) {
             const auto edits = static_cast<Whole>(editsBetween(row.text(0), row.text(1)));
             return row.size() > 2 && edits > row.whole(2) ? -1 : edits;
         })},
    };
}

} // namespace stagelight::sql

// java.lang.String and Scala's additions to it. A string also has the methods of a sequence of Chars.

#include "engine/library/Encodings.h"
#include "engine/library/Unicode.h"
#include "engine/library/scala/Collections.h"
#include "engine/library/scala/Strings.h"
#include "engine/value/Text.h"

#include <fmt/core.h>

#include <algorithm>

namespace stagelight::scalalib {
namespace {

std::string_view selfText(const Call &call) {
    return call[0].asString();
}

/// A String or a Char argument, as a string.
Value pieceAt(const Call &call, std::size_t index) {
    if (call[index].isInteger()) {
        return stringOfUnits({&call[index], 1});
    }
    call.text(index);
    return call[index];
}

Value characterAt(Call &call) {
    const std::size_t index =
        checkedIndex(call[0], call.integer(1), static_cast<std::size_t>(unitCount(call[0])));
    return Value::character(isAscii(call[0]) ? static_cast<char16_t>(selfText(call)[index])
                                             : unitsOf(selfText(call))[index]);
}

Value substring(Call &call) {
    const std::int64_t size = unitCount(call[0]);
    const std::int64_t from = call.integer(1);
    const std::int64_t until = call.has(2) ? call.integer(2) : size;
    if (from < 0 || from > until || until > size) {
        throwJava("StringIndexOutOfBoundsException",
                  fmt::format("Range [{}, {}) out of bounds for length {}", from, until, size),
                  "Test the length first, or use take, drop or slice, which stop at the ends.");
    }
    return unitSlice(call[0], from, until);
}

Value clampedSlice(const Value &string, std::int64_t from, std::int64_t until) {
    until = std::clamp<std::int64_t>(until, 0, unitCount(string));
    return unitSlice(string, std::clamp<std::int64_t>(from, 0, until), until);
}

Value findPiece(Call &call) {
    const bool wantsLast = call.native.spec.name.starts_with("last");
    const Value wanted = pieceAt(call, 1);
    std::size_t start = wantsLast ? std::string_view::npos : 0;
    if (call.has(2)) {
        if (wantsLast && call.integer(2) < 0) {
            return intOf(-1);
        }
        const Value before = isAscii(call[0]) ? Value() : clampedSlice(call[0], 0, call.integer(2));
        start = before.isBound() ? before.asString().size()
                                 : static_cast<std::size_t>(std::clamp<std::int64_t>(
                                       call.integer(2), 0, std::ssize(selfText(call))));
    }
    const std::size_t found = wantsLast ? selfText(call).rfind(wanted.asString(), start)
                                        : selfText(call).find(wanted.asString(), start);
    return intOf(found == std::string_view::npos ? -1 : unitsBefore(call[0], found));
}

Value replacePieces(Call &call) {
    const Value target = pieceAt(call, 1);
    const Value replacement = pieceAt(call, 2);
    std::string_view rest = selfText(call);
    if (target.asString().empty()) {
        return joined(call[0], replacement.asString(), replacement.asString(),
                      rest.empty() ? "" : replacement.asString());
    }
    std::string result;
    for (std::size_t found = 0; (found = rest.find(target.asString())) != std::string_view::npos;) {
        result.append(rest.substr(0, found)).append(replacement.asString());
        rest.remove_prefix(found + target.asString().size());
        checkAllocation(static_cast<double>(result.size()));
    }
    return Value::string(result.append(rest));
}

bool isBlankByte(char byte) {
    return static_cast<unsigned char>(byte) <= ' ';
}

Value trimmed(const Value &string, bool atStart, bool atEnd) {
    std::string_view text = string.asString();
    while (atStart && !text.empty() && isBlankByte(text.front())) {
        text.remove_prefix(1);
    }
    while (atEnd && !text.empty() && isBlankByte(text.back())) {
        text.remove_suffix(1);
    }
    return text.size() == string.asString().size() ? string : Value::string(text);
}

Value withoutAffix(const Call &call, bool isPrefix) {
    const std::string_view text = selfText(call);
    const std::string_view affix = call.text(1);
    if (isPrefix ? !text.starts_with(affix) : !text.ends_with(affix)) {
        return call[0];
    }
    return Value::string(text.substr(isPrefix ? affix.size() : 0, text.size() - affix.size()));
}

Value stripMargin(Call &call) {
    const Value margin = call.has(1) ? pieceAt(call, 1) : Value::string("|");
    std::string result;
    for (std::string_view rest = selfText(call); !rest.empty();) {
        const std::size_t end = rest.find('\n');
        std::string_view line = rest.substr(0, end == std::string_view::npos ? end : end + 1);
        rest.remove_prefix(line.size());
        const std::string_view content(std::ranges::find_if_not(line, isBlankByte), line.end());
        result += content.starts_with(margin.asString()) ? content.substr(margin.asString().size()) : line;
    }
    return Value::string(result);
}

Value repeated(Call &call) {
    const std::int64_t times = selfText(call).empty() ? 0 : call.integer(1);
    checkAllocation(static_cast<double>(times) * static_cast<double>(selfText(call).size()));
    std::string result;
    for (std::int64_t made = 0; made < times; ++made) {
        result += selfText(call);
    }
    return Value::string(result);
}

Value reversed(Call &call) {
    std::string result;
    for (std::string_view rest = selfText(call); !rest.empty();) {
        appendCodePoint(result, takeLastCodePoint(rest));
    }
    return Value::string(result);
}

void appendSplit(Call &call, std::vector<Value> &pieces) {
    const std::int64_t limit = call.has(2) ? call.integer(2) : 0;
    if (call[1].isString()) {
        splitString(call[0], call[1].asString(), limit, pieces);
        return;
    }
    // A Char, or an array of them, is no regular expression.
    std::string pattern;
    for (const Value &unit : call[1].is(Kind::Char) ? std::vector{call[1]} : allItems(call[1])) {
        const bool isMark = unit.asInteger() < 0x80 && std::ispunct(static_cast<int>(unit.asInteger())) != 0;
        pattern += (isMark ? "\\" : "") + textOf(unit);
    }
    splitString(call[0], call[1].is(Kind::Char) ? pattern : '[' + pattern + ']', limit, pieces);
}

Value split(Call &call) {
    std::vector<Value> pieces;
    appendSplit(call, pieces);
    return makeScalaArray(std::move(pieces));
}

Value linesOf(Call &call) {
    std::vector<Value> lines = splitString(call[0], "\r\n|\r|\n", -1);
    lines.resize(lines.size() - (lines.back().asString().empty() ? 1 : 0));
    return build(Flavour::Iterator, std::move(lines));
}

Value bytesOfString(Call &call) {
    const std::string encoding = call.has(1) ? textOf(call[1]) : "UTF-8";
    if (!isKnownEncoding(encoding)) {
        fail("java.io.UnsupportedEncodingException", encoding);
    }
    std::vector<Value> bytes;
    for (const char byte :
         encodeText(selfText(call), encoding, [](std::size_t, std::size_t) { return "?"; })) {
        bytes.push_back(intOf(static_cast<std::int8_t>(byte)));
    }
    return makeScalaArray(std::move(bytes));
}

int compareIgnoringCase(const Call &call) {
    const Value own = lowerCased(call[0]);
    const Value other = lowerCased(pieceAt(call, 1));
    return compareStrings(own.asString(), other.asString());
}

Value parseTruth(const Value &string) {
    const Value word = lowerCased(string);
    return word.asString() == "true" || word.asString() == "false" ? Value::boolean(word.asString() == "true")
                                                                   : Value();
}

void addParsing(Type &type) {
    addMethods(
        type,
        {
            method("toInt", "", [](Call &call) { return parseNumber(call[0], Kind::Int32); }),
            method("toLong", "", [](Call &call) { return parseNumber(call[0], Kind::Int); }),
            method("toDouble", "", [](Call &call) { return parseNumber(call[0], Kind::Float); }),
            method("toFloat", "", [](Call &call) { return parseNumber(call[0], Kind::Float32); }),
            method("toIntOption", "",
                   [](Call &call) { return makeOption(tryParseNumber(selfText(call), Kind::Int32)); }),
            method("toLongOption", "",
                   [](Call &call) { return makeOption(tryParseNumber(selfText(call), Kind::Int)); }),
            method("toDoubleOption", "",
                   [](Call &call) { return makeOption(tryParseNumber(selfText(call), Kind::Float)); }),
            method("toFloatOption", "",
                   [](Call &call) { return makeOption(tryParseNumber(selfText(call), Kind::Float32)); }),
            method("toBooleanOption", "", [](Call &call) { return makeOption(parseTruth(call[0])); }),
            method("toBoolean", "",
                   [](Call &call) {
                       Value truth = parseTruth(call[0]);
                       if (!truth.isBound()) {
                           throwJava("IllegalArgumentException",
                                     fmt::format("For input string: \"{}\"", selfText(call)));
                       }
                       return truth;
                   }),
        });
    addAliases(type.members, {{"toShort", "toInt"}, {"toByte", "toInt"}});
}

void addSearching(Type &type) {
    addMethods(type,
               {
                   method("indexOf", "str, fromIndex?", findPiece),
                   method("lastIndexOf", "str, fromIndex?", findPiece),
                   method("contains", "s",
                          [](Call &call) {
                              const Value wanted = pieceAt(call, 1);
                              return Value::boolean(selfText(call).find(wanted.asString()) !=
                                                    std::string_view::npos);
                          }),
                   method("startsWith", "prefix, offset?",
                          [](Call &call) {
                              const Value rest =
                                  call.has(2) ? clampedSlice(call[0], call.integer(2), INT64_MAX) : call[0];
                              return Value::boolean(rest.asString().starts_with(call.text(1)));
                          }),
                   method("endsWith", "suffix",
                          [](Call &call) { return Value::boolean(selfText(call).ends_with(call.text(1))); }),
                   method("compareTo", "that",
                          [](Call &call) { return intOf(compareStrings(selfText(call), call.text(1))); }),
                   method("compareToIgnoreCase", "that",
                          [](Call &call) { return intOf(compareIgnoringCase(call)); }),
                   method("equalsIgnoreCase", "that",
                          [](Call &call) {
                              return Value::boolean(!call[1].isNone() && compareIgnoringCase(call) == 0);
                          }),
               });
    addAliases(type.members, {{"compare", "compareTo"}});
}

void addParts(Type &type) {
    addMethods(
        type,
        {
            method("charAt", "index", characterAt),
            method("substring", "beginIndex, endIndex?", substring),
            method("slice", "from, until",
                   [](Call &call) { return clampedSlice(call[0], call.integer(1), call.integer(2)); }),
            method("take", "n", [](Call &call) { return clampedSlice(call[0], 0, call.integer(1)); }),
            method("drop", "n", [](Call &call) { return clampedSlice(call[0], call.integer(1), INT64_MAX); }),
            method("trim", "", [](Call &call) { return trimmed(call[0], true, true); }),
            method("stripLeading", "", [](Call &call) { return trimmed(call[0], true, false); }),
            method("stripTrailing", "", [](Call &call) { return trimmed(call[0], false, true); }),
            method("stripPrefix", "prefix", [](Call &call) { return withoutAffix(call, true); }),
            method("stripSuffix", "suffix", [](Call &call) { return withoutAffix(call, false); }),
            method("stripLineEnd", "",
                   [](Call &call) {
                       return scalaCall(scalaCall(call[0], "stripSuffix", Value::string("\n")), "stripSuffix",
                                        Value::string("\r"));
                   }),
            method("stripMargin", "marginChar?", stripMargin),
            {.name = "split", .parameters = "regex, limit?", .invoke = split, .appendItems = appendSplit},
            method("linesIterator", "", linesOf),
            method("toCharArray", "", [](Call &call) { return makeScalaArray(allItems(call[0])); }),
            method("getBytes", "charset?", bytesOfString),
        });
    addAliases(type.members, {{"apply", "charAt"}, {"subSequence", "substring"}, {"strip", "trim"}});
}

} // namespace

const Type &stringMethods() {
    static const Type &type = []() -> const Type & {
        Type &made = libraryType(
            "<string>",
            {
                method("length", "", [](Call &call) { return intOf(unitCount(call[0])); }),
                method("isEmpty", "", [](Call &call) { return Value::boolean(selfText(call).empty()); }),
                method("nonEmpty", "", [](Call &call) { return Value::boolean(!selfText(call).empty()); }),
                method("isBlank", "",
                       [](Call &call) {
                           return Value::boolean(std::ranges::all_of(selfText(call), isBlankByte));
                       }),
                method("toLowerCase", "locale?", [](Call &call) { return lowerCased(call[0]); }),
                method("toUpperCase", "locale?", [](Call &call) { return upperCased(call[0]); }),
                method("capitalize", "",
                       [](Call &call) {
                           return selfText(call).empty()
                                      ? call[0]
                                      : arithmetic(ast::BinaryOperator::Add,
                                                   scalaMember(scalaMember(call[0], "head"), "toUpper"),
                                                   scalaMember(call[0], "tail"));
                       }),
                method("reverse", "", reversed),
                method("*", "n", repeated),
                method("+", "x",
                       [](Call &call) { return arithmetic(ast::BinaryOperator::Add, call[0], call[1]); }),
                method("replace", "target, replacement", replacePieces),
                method("format", "*args",
                       [](Call &call) { return Value::string(javaFormat(selfText(call), call.rest)); }),
                method("intern", "", [](Call &call) { return call[0]; }),
            },
            "codePointAt codePoints codePointCount chars lines regionMatches contentEquals formatLocal "
            "indent stripIndent getChars linesWithSeparators");
        addAliases(
            made.members,
            {{"size", "length"}, {"repeat", "*"}, {"concat", "+"}, {"replaceAllLiterally", "replace"}});
        addParsing(made);
        addSearching(made);
        addParts(made);
        addRegexMethods(made);
        return made;
    }();
    return type;
}

} // namespace stagelight::scalalib

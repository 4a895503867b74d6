#include "engine/library/Unicode.h"
#include "engine/library/scala/JavaRegex.h"
#include "engine/library/scala/Strings.h"
#include "engine/sql/functions/Containers.h"
#include "engine/sql/functions/Lift.h"
#include "engine/sql/functions/Typing.h"
#include "engine/sql/plan/Expressions.h"
#include "engine/sql/types/Errors.h"
#include "engine/value/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

namespace stagelight::sql {
namespace {

using scalalib::JavaMatcher;

/// The pattern of a LIKE, as a regular expression.
class LikePattern {
public:
    explicit LikePattern(std::string_view pattern) {
        std::string translation;
        for (std::size_t at = 0; at < pattern.size(); ++at) {
            if (pattern[at] == '%' || pattern[at] == '_') {
                translation += pattern[at] == '%' ? ".*" : ".";
                continue;
            }
            const bool isEscaped = pattern[at] == '\\';
            at += isEscaped ? 1 : 0;
            if (isEscaped &&
                (at == pattern.size() || std::string_view("%_\\").find(pattern[at]) == pattern.npos)) {
                raise("AnalysisException",
                      at == pattern.size() ? "INVALID_FORMAT.ESC_AT_THE_END"
                                           : "INVALID_FORMAT.ESC_IN_THE_MIDDLE",
                      fmt::format("In the pattern '{}', a backslash may only come before %, _ or another.",
                                  pattern));
            }
            translation += std::ispunct(static_cast<unsigned char>(pattern[at])) != 0 ? "\\" : "";
            translation += pattern[at];
        }
        regex = Regex::compile(translation, {.dotAll = true});
    }

    bool matches(const Value &text) {
        return regex->find(
            {.subject = text.asString(), .isAscii = isAscii(text), .anchor = Regex::Anchor::Whole}, groups);
    }

private:
    std::shared_ptr<const Regex> regex;
    std::vector<Regex::Group> groups;
};

JavaMatcher matcherFor(std::string_view pattern, const Value &text) {
    try {
        return {pattern, text};
    } catch (const ProgramError &error) {
        if (!error.isCatchable()) {
            throw;
        }
        raise("SparkRuntimeException", "INVALID_PARAMETER_VALUE.PATTERN", error.diagnostic.message,
              error.diagnostic.hint);
    }
}

Value groupOf(const JavaMatcher &matcher, std::int64_t group) {
    if (group < 0 || std::cmp_greater(group, matcher.groupCount())) {
        raise("SparkRuntimeException", "INVALID_PARAMETER_VALUE.REGEX_GROUP_INDEX",
              fmt::format("The pattern has groups 0 to {}, but not {}.", matcher.groupCount(), group));
    }
    const Value text = matcher.group(group);
    return text.isNone() ? Value::string("") : text;
}

std::vector<Value> everyMatch(const Value &text, std::string_view pattern, std::int64_t group) {
    std::vector<Value> matches;
    for (JavaMatcher matcher = matcherFor(pattern, text); matcher.find();) {
        matches.push_back(groupOf(matcher, group));
    }
    return matches;
}

std::string replaceMatches(const Value &text, std::string_view pattern, std::string_view replacement,
                           std::int64_t position) {
    if (position < 1) {
        reject({}, "DATATYPE_MISMATCH.VALUE_OUT_OF_RANGE", "The position in regexp_replace counts from 1.");
    }
    const std::size_t start = offsetOfCodePoint(text.asString(), position - 1);
    if (position > 1 && start == text.asString().size()) {
        return std::string(text.asString());
    }
    std::string result(text.asString().substr(0, start));
    JavaMatcher matcher =
        matcherFor(pattern, start == 0 ? text : Value::string(text.asString().substr(start)));
    const std::string_view subject = matcher.subject.asString();
    std::size_t copied = 0;
    while (matcher.find()) {
        result += subject.substr(copied, matcher.groups().front().start - copied);
        matcher.appendReplacement(result, replacement);
        copied = matcher.groups().front().end;
    }
    return result.append(subject.substr(copied));
}

void appendPieces(const Value &text, std::string_view pattern, std::int64_t limit,
                  std::vector<Value> &pieces) {
    scalalib::splitString(text, pattern, limit == 0 ? -1 : limit, pieces);
    // Unlike Java, Spark gives only the characters for an empty pattern.
    if (pattern.empty() && !text.asString().empty() && pieces.back().asString().empty()) {
        pieces.pop_back();
    }
}

Value splitText(const Value &text, std::string_view pattern, std::int64_t limit) {
    std::vector<Value> pieces;
    appendPieces(text, pattern, limit, pieces);
    return makeList(std::move(pieces));
}

void appendSplitRow(Operands arguments, std::size_t row, std::vector<Value> &pieces) {
    if (!arguments[0][row].isNone() && !arguments[1][row].isNone() && !arguments[2][row].isNone()) {
        appendPieces(arguments[0][row], arguments[1][row].asString(), arguments[2][row].asInteger(), pieces);
    }
}

Value mapFromText(const Value &text, std::string_view betweenPairs, std::string_view withinPairs) {
    std::vector<Value> keys;
    std::vector<Value> values;
    for (const Value &pair : scalalib::splitString(text, betweenPairs, -1)) {
        const std::vector<Value> parts = scalalib::splitString(pair, withinPairs, 2);
        keys.push_back(parts.front());
        values.push_back(parts.size() > 1 ? parts.back() : Value::none());
    }
    return mapOf(keys, values, DataType::String);
}

void typeWords(Expr &call) {
    call.type = DataType::array(DataType::String, call.name != "split");
}

} // namespace

FunctionTable patternFunctions() {
    using Pattern = std::string_view;
    constexpr std::string_view likeness = "string, string, lacking? -> boolean";
    constexpr std::string_view test = "string, string -> boolean";
    return {
        {"like", likeness,
         "Whether the text fits a pattern, in which % is any run of characters and _ is one.",
         "like('Humpty', 'H%y')", strict([](Site &site, const Value &text, const Value &pattern) {
             return site.compiled<LikePattern>(pattern).matches(text);
         }),
         "{} LIKE {}"},
        {"ilike", likeness, "The same as like, whatever the case of the letters.", "ilike('Humpty', 'h%')",
         strict([](Site &site, const Value &text, const Value &pattern) {
             return site.compiled<LikePattern>(lowerCased(pattern)).matches(lowerCased(text));
         })},
        {"rlike regexp regexp_like", test, "Whether a regular expression matches anywhere in the text.",
         "rlike('Humpty', '[aeiou]m')",
         strict([](const Value &text, Pattern pattern) { return matcherFor(pattern, text).find(); }), "RLIKE",
         [](Expr &call) {
             call.name = call.name == "regexp"        ? "REGEXP"
                         : call.name == "regexp_like" ? "REGEXP_LIKE"
                                                      : call.name;
         }},
        definedAs({"regexp_substr", "string, string -> string?",
                   "The first match of a regular expression, or NULL.", "regexp_substr('room 12', '[0-9]+')"},
                  [](const Exprs &parts) {
                      return applied("nullif",
                                     {applied("regexp_extract", {parts[0], parts[1], integerLiteral(0)}),
                                      stringLiteral("")});
                  }),
        {"str_to_map", "string, string?, string? -> first",
         "A map from a text of pairs, by the two separators.", "str_to_map('a:1,b:2')",
         strict([](const Value &text, Pattern between, Pattern within) {
             return mapFromText(text, between, within);
         }),
         "",
         [](Expr &call) {
             call.children.resize(std::max<std::size_t>(call.children.size(), 2), stringLiteral(","));
             call.children.resize(3, stringLiteral(":"));
             call.type = DataType::map(DataType::String, DataType::String);
         }},
        {"regexp_extract", "string, string, int=1 -> string",
         "A group of the first match of a regular expression, or an empty text.",
         "regexp_extract('room 12', '([0-9]+)', 1)",
         strict([](const Value &text, Pattern pattern, std::int64_t group) {
             JavaMatcher matcher = matcherFor(pattern, text);
             return matcher.find() ? groupOf(matcher, group) : Value::string("");
         })},
        {"regexp_extract_all", "string, string, int=1 -> first",
         "A group of every match of a regular expression.", "regexp_extract_all('1 and 22', '([0-9]+)', 1)",
         strict([](const Value &text, Pattern pattern, std::int64_t group) {
             return makeList(everyMatch(text, pattern, group));
         }),
         "", typeWords},
        {"regexp_count", "string, string -> int", "How often a regular expression matches.",
         "regexp_count('1 and 22', '[0-9]+')",
         strict([](const Value &text, Pattern pattern) { return everyMatch(text, pattern, 0).size(); })},
        {"regexp_replace", "string, string, string, int=1 -> string",
         "Replaces every match of a regular expression; $1 stands for its first group.",
         "regexp_replace('a  b', ' +', '-')",
         strict([](const Value &text, Pattern pattern, std::string_view replacement, std::int64_t position) {
             return replaceMatches(text, pattern, replacement, position);
         })},
        {.names = "split",
         .signature = "string, string, int=-1 -> first",
         .description = "The pieces between the matches of a regular expression.",
         .example = "split('sat on a wall', ' ')",
         .kernel = strict([](const Value &text, Pattern pattern, std::int64_t limit) {
             return splitText(text, pattern, limit);
         }),
         .resolve = typeWords,
         .appendItems = appendSplitRow},
    };
}

} // namespace stagelight::sql

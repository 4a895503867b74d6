#include "engine/pipeline/Fields.h"

#include "engine/pipeline/Idioms.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace stagelight::pipeline {
namespace {

std::string quoted(const Spelling &spelling, std::string_view text) {
    std::string code = "\"";
    for (const char c : text) {
        switch (c) {
        case '"':
        case '\\': code += {'\\', c}; break;
        case '\t': code += "\\t"; break;
        case '\n': code += "\\n"; break;
        default:
            code += static_cast<unsigned char>(c) < ' '
                        ? fmt::format(fmt::runtime(spelling.controlCharacter), static_cast<int>(c))
                        : std::string(1, c);
        }
    }
    return code + '"';
}

std::optional<int> wholeNumber(std::string_view digits) {
    int number = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
    return error == std::errc{} && end == digits.data() + digits.size() ? std::optional(number)
                                                                        : std::nullopt;
}

const std::string *oneLineString(const ast::Expression &expression) {
    const auto *literal = expression.as<ast::StringLiteral>();
    return literal && literal->value.find_first_of("\r\n") == std::string::npos ? &literal->value : nullptr;
}

std::optional<std::string> readLines(const ast::Expression &argument) {
    const auto items = listItems(argument);
    if (!items) {
        return std::nullopt;
    }
    std::vector<std::string_view> lines;
    for (const ast::Expression *item : *items) {
        const std::string *line = oneLineString(*item);
        if (!line) {
            return std::nullopt;
        }
        lines.emplace_back(*line);
    }
    return fmt::to_string(fmt::join(lines, "\n"));
}

std::optional<std::string> rangeValue(std::optional<int> first, std::optional<int> end, bool includesEnd) {
    return first && end ? std::optional(fmt::format("{} {}", *first, *end - (includesEnd ? 0LL : 1LL)))
                        : std::nullopt;
}

std::optional<std::string> readRange(const Program &program, const ast::Expression &argument) {
    if (const auto method = methodCall(argument);
        method && (method->name == "to" || method->name == "until") && method->call->arguments.size() == 1) {
        return rangeValue(wholeNumber(program.text(method->receiver->span)),
                          wholeNumber(program.text(method->call->arguments[0].span)), method->name == "to");
    }
    const auto *call = argument.as<ast::Call>();
    if (!call || program.text(call->callee->span) != "range" || call->arguments.empty() ||
        call->arguments.size() > 2) {
        return std::nullopt;
    }
    const auto first = call->arguments.size() == 1 ? 0 : wholeNumber(program.text(call->arguments[0].span));
    return rangeValue(first, wholeNumber(program.text(call->arguments.back().span)), false);
}

std::optional<std::string> plainValue(const Program &program, Parameter::Kind kind,
                                      const ast::Expression &argument) {
    switch (kind) {
    case Parameter::Kind::Count:
    case Parameter::Kind::Partitions: {
        const std::string code = program.text(argument.span);
        return spellField(program.spelling, kind, code) ? std::optional(code) : std::nullopt;
    }
    case Parameter::Kind::Direction:
    case Parameter::Kind::Flag: {
        const auto *literal = argument.as<ast::BoolLiteral>();
        return literal ? std::optional(fmt::to_string(literal->value)) : std::nullopt;
    }
    case Parameter::Kind::Query: {
        const auto *literal = argument.as<ast::StringLiteral>();
        std::string query = literal ? literal->value : "";
        std::erase(query, '\r');
        return literal ? std::optional(query) : std::nullopt;
    }
    case Parameter::Kind::Constant:
        if (std::string_view code = program.source.text(argument.span); !argument.as<ast::StringLiteral>()) {
            code.remove_suffix(code.ends_with('L') ? 1 : 0);
            return isNumberText(code) ? std::optional(std::string(code)) : std::nullopt;
        }
        [[fallthrough]];
    case Parameter::Kind::Choice:
    case Parameter::Kind::Text:
    case Parameter::Kind::Path: {
        const std::string *text = oneLineString(argument);
        return text ? std::optional(*text) : std::nullopt;
    }
    case Parameter::Kind::Lines: return readLines(argument);
    case Parameter::Kind::Range: return readRange(program, argument);
    default: return std::nullopt;
    }
}

std::string spellLines(const Spelling &spelling, std::string_view lines) {
    if (lines.empty()) {
        return std::string(spelling.emptyList);
    }
    std::string code = "\n";
    for (std::size_t begin = 0; begin <= lines.size();) {
        const std::size_t end = std::min(lines.find('\n', begin), lines.size());
        code += std::string(spelling.indent) + quoted(spelling, lines.substr(begin, end - begin)) + ",\n";
        begin = end + 1;
    }
    return fmt::format(fmt::runtime(spelling.list), code);
}

std::string spellConstant(const Spelling &spelling, std::string_view value) {
    if (!isNumberText(value)) {
        return quoted(spelling, value);
    }
    const bool isLong = spelling.language == SourceLanguage::Scala &&
                        value.find('.') == std::string_view::npos && !wholeNumber(value);
    return std::string(value) + (isLong ? "L" : "");
}

/// In triple quotes where it has several lines and nothing that they would misread.
std::string spellQuery(const Spelling &spelling, std::string_view query) {
    const bool fitsTripleQuotes = query.find(R"(""")") == std::string_view::npos &&
                                  query.find('\\') == std::string_view::npos && !query.ends_with('"');
    return fitsTripleQuotes && query.find('\n') != std::string_view::npos ? fmt::format(R"("""{}""")", query)
                                                                          : quoted(spelling, query);
}

} // namespace

bool isNumberText(std::string_view text) {
    constexpr std::size_t mostDigits = 18;
    text.remove_prefix(text.starts_with('-') ? 1 : 0);
    const auto isDigits = [](std::string_view part) {
        return !part.empty() && part.find_first_not_of("0123456789") == std::string_view::npos;
    };
    const std::string_view whole = text.substr(0, text.find('.'));
    return isDigits(whole) && whole.size() <= mostDigits && (whole.size() == 1 || whole.front() != '0') &&
           (whole.size() == text.size() || isDigits(text.substr(whole.size() + 1)));
}

std::string inBackticks(std::string_view name) {
    std::string code = "`";
    for (const char c : name) {
        code.append(c == '`' ? 2 : 1, c);
    }
    return code + '`';
}

Field readField(const Program &program, Parameter::Kind kind, const ast::Expression &argument) {
    // A plain field could not show a comment, and would lose it.
    if (program.commentsWithin(argument.span).empty()) {
        if (auto value = plainValue(program, kind, argument)) {
            return {.value = std::move(*value)};
        }
    }
    return {.value = program.text(argument.outerSpan), .isCode = true};
}

std::optional<std::string> spellField(const Spelling &spelling, Parameter::Kind kind,
                                      std::string_view value) {
    switch (kind) {
    case Parameter::Kind::Count:
    case Parameter::Kind::Partitions: {
        const auto number = wholeNumber(value);
        const int least = kind == Parameter::Kind::Partitions ? 1 : 0;
        return number && *number >= least ? std::optional(std::to_string(*number)) : std::nullopt;
    }
    case Parameter::Kind::Direction:
    case Parameter::Kind::Flag: return std::string(value == "true" ? spelling.yes : spelling.no);
    case Parameter::Kind::Constant: return spellConstant(spelling, value);
    case Parameter::Kind::Query: return spellQuery(spelling, value);
    case Parameter::Kind::Text:
    case Parameter::Kind::Path: return quoted(spelling, value);
    case Parameter::Kind::Lines: return spellLines(spelling, value);
    case Parameter::Kind::Range: {
        const std::size_t space = value.find(' ');
        const auto first = wholeNumber(value.substr(0, space));
        const auto last =
            space == std::string_view::npos ? std::nullopt : wholeNumber(value.substr(space + 1));
        return first && last ? std::optional(fmt::format(fmt::runtime(spelling.range), *first,
                                                         std::int64_t{*last} + spelling.pastLast))
                             : std::nullopt;
    }
    default: return std::string(value);
    }
}

std::optional<std::vector<const ast::Expression *>> listItems(const ast::Expression &expression) {
    std::vector<const ast::Expression *> items;
    if (const auto *list = expression.as<ast::Collection>();
        list && list->kind == ast::Collection::Kind::List) {
        std::ranges::transform(list->items, std::back_inserter(items), &ast::ExpressionPtr::get);
        return items;
    }
    const auto *call = expression.as<ast::Call>();
    const std::string_view name = call && call->callee->as<ast::Name>() ? lastName(expression) : "";
    if (name != "Seq" && name != "List" && name != "Array" && name != "Vector") {
        return std::nullopt;
    }
    for (const ast::Argument &argument : call->arguments) {
        if (argument.kind != ast::Argument::Kind::Positional) {
            return std::nullopt;
        }
        items.push_back(argument.value.get());
    }
    return items;
}

} // namespace stagelight::pipeline

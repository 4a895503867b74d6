#include "engine/pipeline/python/Spelling.h"

#include "engine/syntax/python/PythonParser.h"
#include "engine/syntax/python/PythonTokens.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace stagelight::pipeline::python {
namespace {

using Kind = Parameter::Kind;

std::string quoted(std::string_view text) {
    std::string code = "\"";
    for (const char c : text) {
        switch (c) {
        case '"':
        case '\\': code += {'\\', c}; break;
        case '\t': code += "\\t"; break;
        case '\n': code += "\\n"; break;
        default:
            code += static_cast<unsigned char>(c) < ' ' ? fmt::format("\\x{:02x}", static_cast<int>(c))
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
    const auto *list = argument.as<ast::Collection>();
    if (!list || list->kind != ast::Collection::Kind::List) {
        return std::nullopt;
    }
    std::vector<std::string_view> lines;
    for (const auto &item : list->items) {
        const std::string *line = oneLineString(*item);
        if (!line) {
            return std::nullopt;
        }
        lines.emplace_back(*line);
    }
    return fmt::to_string(fmt::join(lines, "\n"));
}

std::optional<std::string> readRange(const Program &program, const ast::Expression &argument) {
    const auto *call = argument.as<ast::Call>();
    if (!call || program.text(call->callee->span) != "range" || call->arguments.empty() ||
        call->arguments.size() > 2) {
        return std::nullopt;
    }
    const auto first = call->arguments.size() == 1 ? 0 : wholeNumber(program.text(call->arguments[0].span));
    const auto end = wholeNumber(program.text(call->arguments.back().span));
    return first && end ? std::optional(fmt::format("{} {}", *first, *end - 1LL)) : std::nullopt;
}

std::optional<std::string> plainValue(const Program &program, Kind kind, const ast::Expression &argument) {
    switch (kind) {
    case Kind::Count:
    case Kind::Partitions: {
        const std::string code = program.text(argument.span);
        return spellField(kind, code) ? std::optional(code) : std::nullopt;
    }
    case Kind::Direction:
    case Kind::Flag: {
        const auto *literal = argument.as<ast::BoolLiteral>();
        return literal ? std::optional(fmt::to_string(literal->value)) : std::nullopt;
    }
    case Kind::Text:
    case Kind::Path: {
        const std::string *text = oneLineString(argument);
        return text ? std::optional(*text) : std::nullopt;
    }
    case Kind::Lines: return readLines(argument);
    case Kind::Range: return readRange(program, argument);
    default: return std::nullopt;
    }
}

std::string spellLines(std::string_view lines) {
    if (lines.empty()) {
        return "[]";
    }
    std::string code = "[\n";
    for (std::size_t begin = 0; begin <= lines.size();) {
        const std::size_t end = std::min(lines.find('\n', begin), lines.size());
        code += "    " + quoted(lines.substr(begin, end - begin)) + ",\n";
        begin = end + 1;
    }
    return code + "]";
}

/// The name that a chain of attributes and calls starts from.
std::string_view rootName(const ast::Expression &expression) {
    if (const auto *call = expression.as<ast::Call>()) {
        return rootName(*call->callee);
    }
    if (const auto *attribute = expression.as<ast::Attribute>()) {
        return rootName(*attribute->object);
    }
    const auto *name = expression.as<ast::Name>();
    return name ? std::string_view(name->name) : std::string_view();
}

/// Whether a chain of attributes and calls passes through a name, as `pyspark.SparkContext()` does.
bool passesThrough(const ast::Expression &expression, std::string_view name) {
    if (const auto *call = expression.as<ast::Call>()) {
        return passesThrough(*call->callee, name);
    }
    if (const auto *attribute = expression.as<ast::Attribute>()) {
        return attribute->name == name || passesThrough(*attribute->object, name);
    }
    return rootName(expression) == name;
}

bool makesSession(const ast::Expression &value) {
    const auto method = methodCall(value);
    return method && method->name == "getOrCreate" && !passesThrough(value, "SparkContext");
}

bool makesContext(const ast::Expression &value) {
    const auto *call = value.as<ast::Call>();
    const auto method = methodCall(value);
    const bool constructs = !method || method->name == "SparkContext" || method->name == "getOrCreate";
    return isUsualContext(value) || (call && constructs && passesThrough(value, "SparkContext"));
}

} // namespace

Parsed parse(std::string text) {
    ParseResult result = parsePython(text);
    if (result.error) {
        return {.error = std::move(result.error)};
    }
    std::vector<Span> comments;
    for (const Token &token : tokenizePython(text)) {
        if (token.kind == Token::Kind::Comment) {
            comments.push_back(token.span);
        }
    }
    return {.program = std::make_shared<const Program>(std::move(text), std::move(result.program),
                                                       std::move(comments))};
}

std::string newCall(const BlockType &type, std::string_view other) {
    std::vector<std::string_view> arguments;
    for (const Parameter &parameter : type.parameters) {
        if (const std::string_view code = parameter.kind == Kind::Rdd ? other : parameter.initial;
            !code.empty()) {
            arguments.push_back(code);
        }
    }
    return fmt::format("{}({})", type.operation, fmt::join(arguments, ", "));
}

std::string assignment(std::string_view name, std::string_view value) {
    return fmt::format("{} = {}", name, value);
}

std::string showing(const BlockType &action, std::string_view call) {
    switch (action.printing) {
    case BlockType::Printing::Value: return fmt::format("print({})", call);
    case BlockType::Printing::Bytes: return fmt::format("print({}.decode())", call);
    case BlockType::Printing::Nothing: break;
    }
    return std::string(call);
}

std::string keywordArgument(std::string_view keyword, std::string_view value) {
    return fmt::format("{}={}", keyword, value);
}

const ast::Call *printCall(const ast::Statement &statement) {
    const auto *bare = statement.as<ast::ExpressionStatement>();
    const auto *call = bare ? bare->value->as<ast::Call>() : nullptr;
    const auto *callee = call ? call->callee->as<ast::Name>() : nullptr;
    return callee && callee->name == "print" ? call : nullptr;
}

Field readField(const Program &program, Kind kind, const ast::Expression &argument) {
    // A plain field could not show a comment, and would lose it.
    if (program.commentsWithin(argument.span).empty()) {
        if (auto value = plainValue(program, kind, argument)) {
            return {.value = std::move(*value)};
        }
    }
    return {.value = program.text(argument.outerSpan), .isCode = true};
}

std::optional<std::string> spellField(Kind kind, std::string_view value) {
    switch (kind) {
    case Kind::Count:
    case Kind::Partitions: {
        const auto number = wholeNumber(value);
        const int least = kind == Kind::Partitions ? 1 : 0;
        return number && *number >= least ? std::optional(std::to_string(*number)) : std::nullopt;
    }
    case Kind::Direction:
    case Kind::Flag: return value == "true" ? "True" : "False";
    case Kind::Text:
    case Kind::Path: return quoted(value);
    case Kind::Lines: return spellLines(value);
    case Kind::Range: {
        const std::size_t space = value.find(' ');
        const auto first = wholeNumber(value.substr(0, space));
        const auto last =
            space == std::string_view::npos ? std::nullopt : wholeNumber(value.substr(space + 1));
        return first && last ? std::optional(fmt::format("range({}, {})", *first, *last + 1LL))
                             : std::nullopt;
    }
    default: return std::string(value);
    }
}

std::string argumentProblem(std::string_view code) {
    const ParseResult result = parsePython(fmt::format("f(0,{}\n)", code));
    if (result.error) {
        return result.error->message;
    }
    const auto *bare = result.program.front().as<ast::ExpressionStatement>();
    const auto *call = bare && result.program.size() == 1 ? bare->value->as<ast::Call>() : nullptr;
    const Span whole{4, static_cast<std::uint32_t>(4 + code.size())};
    if (!call || call->arguments.size() != 2 || call->arguments[1].value->outerSpan != whole) {
        return "Write one value here, with nothing after it. A pair needs brackets, as in (word, 1).";
    }
    return {};
}

bool isIdentifier(std::string_view name) {
    const ParseResult result = parsePython(assignment(name, "0"));
    const auto *statement =
        result.error || result.program.empty() ? nullptr : result.program[0].as<ast::Assignment>();
    const auto *target = statement ? statement->targets.front()->as<ast::Name>() : nullptr;
    return target && target->name == name;
}

bool isSetUp(const Program &program, const ast::Statement &statement) {
    if (statement.as<ast::Import>() || statement.as<ast::Pass>()) {
        return true;
    }
    if (const auto *assigned = statement.as<ast::Assignment>()) {
        const ast::Expression &value = *assigned->value;
        return makesContext(value) || makesSession(value) || passesThrough(value, "SparkConf");
    }
    const auto *bare = statement.as<ast::ExpressionStatement>();
    if (!bare) {
        return false;
    }
    if (const auto method = methodCall(*bare->value)) {
        const std::string receiver = program.text(method->receiver->span);
        return endsWork(statement) || method->name == "setLogLevel" || method->name == "setAppName" ||
               method->name == "setMaster" || receiver == "conf" || receiver == "findspark";
    }
    return bare->value->as<ast::StringLiteral>() != nullptr;
}

std::optional<std::string> contextThrough(std::string_view name, const ast::Expression &value) {
    if (makesContext(value)) {
        return std::string(name);
    }
    return makesSession(value) ? std::optional(fmt::format("{}.sparkContext", name)) : std::nullopt;
}

bool isUsualContext(const ast::Expression &expression) {
    const auto *attribute = expression.as<ast::Attribute>();
    const auto *name = expression.as<ast::Name>();
    return (name && name->name == "sc") || (attribute && attribute->name == "sparkContext");
}

bool endsWork(const ast::Statement &statement) {
    if (const auto *bare = statement.as<ast::ExpressionStatement>()) {
        const auto method = methodCall(*bare->value);
        return method && (method->name == "stop" || method->name == "exit");
    }
    if (const auto *attempt = statement.as<ast::Try>()) {
        return std::ranges::any_of(attempt->finally, endsWork);
    }
    return statement.as<ast::Return>() || statement.as<ast::Raise>() || statement.as<ast::Break>() ||
           statement.as<ast::Continue>();
}

} // namespace stagelight::pipeline::python

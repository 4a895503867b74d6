#include "engine/pipeline/Spelling.h"

#include "engine/pipeline/ScalaTree.h"
#include "engine/syntax/python/PythonParser.h"
#include "engine/syntax/python/PythonTokens.h"
#include "engine/syntax/scala/ScalaTokens.h"

#include <fmt/format.h>

#include <array>

namespace stagelight::pipeline {

const Spelling &spellingOf(SourceLanguage language) {
    static constexpr Spelling python{.language = SourceLanguage::Python,
                                     .parse = parsePython,
                                     .tokenize = tokenizePython,
                                     .indent = "    ",
                                     .emptyBody = "pass",
                                     .yes = "True",
                                     .no = "False",
                                     .emptyList = "[]",
                                     .bracketsChains = true,
                                     .pastLast = 1,
                                     .declaration = "{} = {}",
                                     .unpacking = "{} = {}",
                                     .keywordArgument = "{}={}",
                                     .import = "from {} import {}",
                                     .list = "[{}]",
                                     .range = "range({}, {})",
                                     .controlCharacter = "\\x{:02x}"};
    static constexpr Spelling scala{.language = SourceLanguage::Scala,
                                    .parse = parseScalaForBlocks,
                                    .tokenize = tokenizeScala,
                                    .indent = "  ",
                                    .yes = "true",
                                    .no = "false",
                                    .emptyList = "Seq[String]()",
                                    .hasBlockScopes = true,
                                    .declaration = "val {} = {}",
                                    .unpacking = "val Array({}) = {}",
                                    .keywordArgument = "{} = {}",
                                    .import = "import {}.{}",
                                    .list = "Seq({})",
                                    .range = "{} to {}",
                                    .controlCharacter = "\\u{:04x}"};
    return language == SourceLanguage::Scala ? scala : python;
}

std::string Spelling::assignment(std::string_view name, std::string_view value) const {
    return fmt::format(fmt::runtime(declaration), name, value);
}

std::string Spelling::withKeyword(std::string_view keyword, std::string_view value) const {
    return fmt::format(fmt::runtime(keywordArgument), keyword, value);
}

std::string Spelling::argumentProblem(std::string_view code) const {
    const ParseResult result = parse(fmt::format("f(0,{}\n)", code));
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

bool Spelling::isIdentifier(std::string_view name) const {
    const std::vector<Token> tokens = tokenize(name);
    return tokens.size() == 1 && tokens[0].kind == Token::Kind::Name &&
           tokens[0].span.size() == name.size() && !name.starts_with('`') &&
           !parse(assignment(name, "0")).error;
}

std::string newCall(const BlockType &type, std::string_view input) {
    std::array<std::vector<std::string>, 2> lists;
    for (const Parameter &parameter : type.parameters) {
        if (!parameter.initial.empty()) {
            lists.at(parameter.list)
                .push_back(parameter.namesInput() ? fmt::format(fmt::runtime(parameter.initial), input)
                                                  : std::string(parameter.initial));
        }
    }
    std::string code(type.operation);
    for (const std::vector<std::string> &arguments : lists) {
        code += arguments.empty() ? "" : fmt::format("({})", fmt::join(arguments, ", "));
    }
    return lists[0].empty() ? code.append(type.withoutArguments) : code;
}

} // namespace stagelight::pipeline

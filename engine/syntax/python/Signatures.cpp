#include "engine/syntax/ParseFailure.h"
#include "engine/syntax/python/ExpressionParser.h"

#include <fmt/core.h>

#include <set>
#include <utility>

namespace stagelight::pysyntax {
namespace {

void checkParameters(const std::vector<ast::Parameter> &parameters) {
    std::set<std::string_view> names;
    bool defaultSeen = false;
    for (const ast::Parameter &parameter : parameters) {
        if (!names.insert(parameter.name).second) {
            failParse(parameter.span, fmt::format("there are two parameters named '{}'", parameter.name),
                      "Give each parameter a name of its own.");
        }
        if (parameter.kind <= ast::Parameter::Kind::Ordinary && defaultSeen && !parameter.defaultValue) {
            failParse(
                parameter.span,
                fmt::format("'{}' has no default value, but follows a parameter that has", parameter.name),
                "Put the parameters with defaults last.");
        }
        defaultSeen |= parameter.defaultValue != nullptr;
    }
}

void checkArguments(const std::vector<ast::Argument> &arguments) {
    using enum ast::Argument::Kind;
    std::set<std::string_view> keywords;
    bool keywordsSpread = false;
    for (const ast::Argument &argument : arguments) {
        if (argument.kind == Keyword && !keywords.insert(argument.keyword).second) {
            failParse(argument.span, fmt::format("the argument '{}' is given twice", argument.keyword),
                      "Remove one of the two.");
        }
        if (argument.kind == Positional && (keywordsSpread || !keywords.empty())) {
            failParse(argument.span, "an argument without a name cannot follow a named one",
                      "Move it before the named arguments, or give it its name too.");
        }
        if (argument.kind == Spread && keywordsSpread) {
            failParse(argument.span, "a * argument cannot follow a ** argument", "Swap the two.");
        }
        keywordsSpread |= argument.kind == KeywordSpread;
    }
}

} // namespace

std::vector<ast::Parameter> ExpressionParser::parseParameters(std::string_view closing) {
    using enum ast::Parameter::Kind;
    constexpr std::string_view order = "Parameters go in this order: a, /, b, *rest, c, **named.";
    const bool annotated = closing == ")";
    std::vector<ast::Parameter> parameters;
    ast::Parameter::Kind plainKind = Ordinary;
    while (!at(closing)) {
        const Span mark = peek().span;
        if (!parameters.empty() && parameters.back().kind == KeywordRest) {
            failParse(mark, "nothing can follow the ** parameter", order);
        }
        if (accept("/")) {
            if (parameters.empty() || parameters.front().kind != Ordinary || plainKind != Ordinary) {
                failParse(mark, "'/' cannot stand here", order);
            }
            for (ast::Parameter &parameter : parameters) {
                parameter.kind = PositionalOnly;
            }
        } else if (!at("*")) {
            parameters.push_back(parseParameter(at("**") ? KeywordRest : plainKind, annotated));
        } else if (std::exchange(plainKind, KeywordOnly) == KeywordOnly) {
            failParse(mark, "only one parameter can have a single star", order);
        } else if (at(Lexeme::Kind::Name, 1)) {
            parameters.push_back(parseParameter(Rest, annotated));
        } else if (at(",", 1) && at(Lexeme::Kind::Name, 2)) {
            advance();
        } else {
            failParse(mark, "a bare '*' must be followed by a named parameter", order);
        }
        if (!accept(",")) {
            break;
        }
    }
    if (annotated) {
        expectClosing(closing);
    } else {
        expect(closing, "A lambda is written as: lambda a, b: a + b");
    }
    checkParameters(parameters);
    return parameters;
}

ast::Parameter ExpressionParser::parseParameter(ast::Parameter::Kind kind, bool annotated) {
    const std::uint32_t begin = position();
    if (at("(")) {
        const bool unpacks = at(",", 2) || at("(", 1);
        parseAtom();
        failParse(spanFrom(begin),
                  unpacks ? "unpacking a tuple in the parameters is Python 2"
                          : "parameters cannot have parentheses of their own",
                  unpacks ? "In Python 3, take the pair as one parameter and index it: lambda kv: kv[1]. "
                            "For two separate values, write lambda a, b: a + b."
                          : "Leave the parentheses out, as in lambda x: x + 1.");
    }
    const bool starred = accept("*") || accept("**");
    ast::Parameter parameter{.kind = kind, .name = expectName()};
    if (annotated && accept(":")) {
        parseStarredOrExpression();
    }
    if (accept("=")) {
        if (starred) {
            failParse(previous(), "a starred parameter cannot have a default value",
                      "Remove the default: the parameter is empty when nothing is passed.");
        }
        parameter.defaultValue = parseExpression();
    }
    parameter.span = spanFrom(begin);
    return parameter;
}

std::vector<ast::Argument> ExpressionParser::parseArguments() {
    std::vector<ast::Argument> arguments;
    while (!at(")")) {
        const bool first = arguments.empty();
        parseArgument(arguments.emplace_back(), first);
        if (!accept(",")) {
            break;
        }
    }
    expectClosing(")");
    checkArguments(arguments);
    return arguments;
}

void ExpressionParser::parseArgument(ast::Argument &argument, bool first) {
    using enum ast::Argument::Kind;
    const std::uint32_t begin = position();
    if (accept("*")) {
        argument.kind = Spread;
    } else if (accept("**")) {
        argument.kind = KeywordSpread;
    } else if (at("=", 1) && (at(Lexeme::Kind::Name) || at(Lexeme::Kind::Keyword))) {
        argument.kind = Keyword;
        argument.keyword = expectName();
        advance();
    }
    argument.value = argument.kind == Positional ? parseNamed() : parseExpression();
    if (atComprehension()) {
        argument.value = parseComprehension(begin, ast::Comprehension::Kind::Generator, nullptr,
                                            std::move(argument.value), {});
        if (!first || argument.kind != Positional || at(",")) {
            failParse(spanFrom(begin), "a generator needs its own parentheses unless it is the only argument",
                      "Write it as (value for item in items).");
        }
    }
    argument.span = spanFrom(begin);
}

} // namespace stagelight::pysyntax

#include "engine/pipeline/Variations.h"

#include "engine/pipeline/BlockEdits.h"
#include "engine/pipeline/Fields.h"
#include "engine/pipeline/Idioms.h"
#include "engine/pipeline/Links.h"
#include "engine/sql/parser/SqlLexer.h"
#include "engine/syntax/Walk.h"
#include "engine/value/ProgramError.h"

#include <algorithm>

namespace stagelight::pipeline {
namespace {

/// Gives false to leave the call's arguments unvisited.
using CallVisitor = std::function<bool(const ast::Call &)>;

/// In source order, so that a chain's calls come as they are made.
void visitCalls(const ast::Expression &expression, const CallVisitor &visit) {
    const auto *call = expression.as<ast::Call>();
    if (!call) {
        forEachChild(expression, [&](const ast::Expression &child) { visitCalls(child, visit); });
        return;
    }
    visitCalls(*call->callee, visit);
    if (visit(*call)) {
        std::ranges::for_each(call->arguments,
                              [&](const ast::Argument &each) { visitCalls(*each.value, visit); });
    }
}

void visitCalls(const ast::Body &body, const CallVisitor &visit) {
    for (const ast::Statement &statement : body) {
        forEachExpression(statement, [&](const ast::Expression &part) { visitCalls(part, visit); });
        forEachBody(statement, [&](const ast::Body &inner) { visitCalls(inner, visit); });
    }
}

std::vector<const ast::Expression *> inputsOf(const ast::Body &program) {
    std::vector<const ast::Expression *> paths;
    visitCalls(program, [&](const ast::Call &call) {
        const std::string_view name = lastName(*call.callee);
        if (isOneOf(name, "textFile wholeTextFiles TextLine") ||
            (isOneOf(name, "csv json text load") && passesThrough(*call.callee, "read"))) {
            for (const std::string_view keyword : {"path", "name", "paths"}) {
                if (const ast::Argument *path = findArgument(call, 0, keyword)) {
                    paths.push_back(path->value.get());
                    break;
                }
            }
        }
        return true;
    });
    return paths;
}

std::string_view codeAt(std::string_view text, Span span) {
    return text.substr(span.begin, span.end - span.begin);
}

/// Where the clause that starts at `where` ends.
std::size_t endOfWhere(const std::vector<sql::SqlToken> &tokens, std::size_t where) {
    using Kind = sql::SqlToken::Kind;
    int depth = 0;
    for (std::size_t at = where + 1;; ++at) {
        const sql::SqlToken &token = tokens[at];
        depth += token.kind != Kind::Symbol ? 0 : token.text == "(" ? 1 : token.text == ")" ? -1 : 0;
        const bool startsClause =
            token.kind == Kind::Word && tokens[at - 1].text != "." &&
            isOneOf(token.text,
                    "GROUP HAVING ORDER SORT LIMIT OFFSET WINDOW UNION INTERSECT EXCEPT DISTRIBUTE CLUSTER");
        if (token.kind == Kind::End || depth < 0 ||
            (depth == 0 && (startsClause || (token.kind == Kind::Symbol && token.text == ";")))) {
            return at;
        }
    }
}

/// A WHERE after a list of tables joins them, so it stays.
bool onlyFilters(const std::vector<sql::SqlToken> &tokens, std::size_t where) {
    int depth = 0;
    for (std::size_t at = where; at-- > 0 && depth >= 0;) {
        const sql::SqlToken &token = tokens[at];
        const bool isSymbol = token.kind == sql::SqlToken::Kind::Symbol;
        depth += !isSymbol ? 0 : token.text == ")" ? 1 : token.text == "(" ? -1 : 0;
        if (depth == 0 && (isSymbol ? token.text == ","
                                    : token.kind == sql::SqlToken::Kind::Word && token.text == "FROM")) {
            return !isSymbol;
        }
    }
    return false;
}

void removeWheres(std::string_view text, const ast::Expression &query, std::vector<TextEdit> &edits) {
    // `"""...""".stripMargin` is not plain SQL until it has run.
    const auto *literal = query.as<ast::StringLiteral>();
    const std::size_t start =
        literal ? codeAt(text, query.span).find(literal->value) : std::string_view::npos;
    if (start == std::string_view::npos) {
        return; // Escapes keep the query's places from being the program's.
    }
    std::vector<sql::SqlToken> tokens;
    try {
        tokens = sql::splitSql(literal->value);
    } catch (const ProgramError &) {
        return; // The run reports it.
    }
    const auto offset = static_cast<std::uint32_t>(query.span.begin + start);
    for (std::size_t at = 1; at < tokens.size(); ++at) {
        if (tokens[at].kind == sql::SqlToken::Kind::Word && tokens[at].text == "WHERE" &&
            onlyFilters(tokens, at)) {
            const std::size_t end = endOfWhere(tokens, at);
            edits.push_back({{offset + tokens[at - 1].span.end, offset + tokens[end - 1].span.end}, ""});
            at = end - 1;
        }
    }
}

} // namespace

std::optional<std::string> firstInput(std::string_view text, SourceLanguage language) {
    const ParseResult parsed = spellingOf(language).parse(text);
    const std::vector<const ast::Expression *> paths = inputsOf(parsed.program);
    if (paths.empty()) {
        return std::nullopt;
    }
    const auto *literal = paths.front()->as<ast::StringLiteral>();
    return literal ? literal->value : std::string(codeAt(text, paths.front()->span));
}

std::vector<TextEdit> setInput(std::string_view text, SourceLanguage language, std::string_view file) {
    const Spelling &spelling = spellingOf(language);
    const ParseResult parsed = spelling.parse(text);
    const std::vector<const ast::Expression *> paths = inputsOf(parsed.program);
    const std::optional<std::string> code =
        spellField(spelling, Parameter::Kind::Path, fileField(file).value);
    std::vector<TextEdit> edits;
    for (const ast::Expression *path : paths) {
        if (code && codeAt(text, path->span) == codeAt(text, paths.front()->span)) {
            edits.push_back({path->span, *code});
        }
    }
    return edits;
}

std::vector<TextEdit> removeFilters(std::string_view text, SourceLanguage language) {
    std::vector<TextEdit> edits;
    visitCalls(spellingOf(language).parse(text).program, [&](const ast::Call &call) {
        const auto *method = call.callee->as<ast::Attribute>();
        if (method && call.arguments.size() == 1) {
            const ast::Expression &argument = *call.arguments.front().value;
            if (method->name == "sql") {
                removeWheres(text, argument, edits);
            } else if (isOneOf(method->name, "filter where filterNot") &&
                       !passesThrough(*call.callee,
                                      "collect take toList toSeq toArray split getLines Seq List Array "
                                      "countByValue countByKey collectAsMap toPandas")) {
                edits.push_back({{method->object->outerSpan.end, call.parentheses.end}, ""});
                return false;
            }
        }
        // A filter inside a function that is passed to Spark is the language's own.
        return std::ranges::none_of(call.arguments, [](const ast::Argument &argument) {
            const auto *block = argument.value->as<ast::Block>();
            return argument.value->as<ast::Lambda>() || (block && block->isBraced);
        });
    });
    return edits;
}

} // namespace stagelight::pipeline

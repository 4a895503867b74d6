#include "engine/sql/parser/SqlCursor.h"

#include "engine/library/NumberText.h"
#include "engine/syntax/Characters.h"
#include "engine/syntax/DepthGauge.h"
#include "engine/value/ProgramError.h"
#include "engine/value/Text.h"

#include <fmt/format.h>

#include <algorithm>

namespace stagelight::sql {
namespace {

std::string_view takePiece(std::string_view &pieces, char separator) {
    const std::string_view first = pieces.substr(0, pieces.find(separator));
    pieces.remove_prefix(std::min(pieces.size(), first.size() + 1));
    return first;
}

} // namespace

const SqlToken &SqlCursor::peek(std::size_t ahead) const {
    return tokens[std::min(position + ahead, tokens.size() - 1)];
}

const SqlToken &SqlCursor::take() {
    const SqlToken &token = peek();
    position += token.kind == SqlToken::Kind::End ? 0 : 1;
    return token;
}

bool SqlCursor::isAt(std::string_view words, std::size_t ahead) const {
    for (; !words.empty(); ++ahead) {
        const SqlToken &token = peek(ahead);
        const bool isPlain = token.kind == SqlToken::Kind::Word || token.kind == SqlToken::Kind::Symbol;
        if (!isPlain || token.text != takePiece(words, ' ')) {
            return false;
        }
    }
    return true;
}

bool SqlCursor::isAtAny(std::string_view choices, std::size_t ahead) const {
    while (!choices.empty()) {
        if (isAt(takePiece(choices, ' '), ahead)) {
            return true;
        }
    }
    return false;
}

bool SqlCursor::accept(std::string_view words) {
    const bool isThere = isAt(words);
    position += isThere ? std::ranges::count(words, ' ') + 1 : 0;
    return isThere;
}

void SqlCursor::expect(std::string_view words) {
    if (!accept(words)) {
        failHere(fmt::format("Spark expects {} here.", words));
    }
}

void SqlCursor::expectEnd() {
    if (!isAt(SqlToken::Kind::End)) {
        failHere(isAtName() ? "Check for a missing comma or a misspelt keyword. A name with spaces goes in "
                              "backticks: `unit price`."
                            : "");
    }
}

bool SqlCursor::isAtName(std::size_t ahead) const {
    return isAt(SqlToken::Kind::Word, ahead) || isAt(SqlToken::Kind::QuotedName, ahead);
}

std::string SqlCursor::takeName() {
    if (!isAtName()) {
        failHere(isAt(SqlToken::Kind::String)
                     ? "Quotes make a string. A name goes in backticks: `unit price`."
                     : "Spark expects a name here.");
    }
    const SqlToken &token = take();
    if (token.kind == SqlToken::Kind::QuotedName) {
        return token.text;
    }
    std::string name(slice(source, token.span));
    if (!isAscii(name)) {
        failSql(source, token.span, fmt::format("The unquoted identifier {} is invalid.", name),
                fmt::format("Put it in backticks: `{}`.", name), "INVALID_IDENTIFIER");
    }
    return name;
}

std::int64_t SqlCursor::takeInteger() {
    const std::optional<std::int64_t> number =
        isAt(SqlToken::Kind::Number) ? parseInt64(peek().text) : std::nullopt;
    if (!number) {
        failHere("A whole number is expected here.");
    }
    take();
    return *number;
}

std::vector<std::string> SqlCursor::takeNameList() {
    expect("(");
    std::vector<std::string> names = listOf([&] { return takeName(); });
    expect(")");
    return names;
}

void SqlCursor::failHere(std::string hint) const {
    const std::string near = isAt(SqlToken::Kind::End)
                                 ? "end of input"
                                 : "'" + elide(std::string(slice(source, peek().span)), 80) + "'";
    failSql(source, peek().span, fmt::format("Syntax error at or near {}.", near), std::move(hint));
}

void SqlCursor::refuseAny(std::string_view constructs) const {
    while (!constructs.empty()) {
        if (const std::string_view construct = takePiece(constructs, ','); isAt(construct)) {
            unsupported(fmt::format("{} in SQL", construct));
        }
    }
}

SqlCursor::Level::Level(SqlCursor &cursor) : cursor(cursor) {
    if (++cursor.depth > DepthGauge::deepestNesting) {
        unsupported(fmt::format("SQL nested more than {} levels deep", DepthGauge::deepestNesting),
                    "Give the inner parts names, with WITH or temporary views.");
    }
}

} // namespace stagelight::sql

#pragma once

#include "engine/sql/parser/SqlLexer.h"

namespace stagelight::sql {

/// A place in the tokens of SQL text. Keywords are asked for in capitals, several with spaces between them.
class SqlCursor {
public:
    explicit SqlCursor(std::string_view source) : source(source), tokens(splitSql(source)) {}

    const SqlToken &peek(std::size_t ahead = 0) const;
    const SqlToken &take();
    bool isAt(SqlToken::Kind kind, std::size_t ahead = 0) const { return peek(ahead).kind == kind; }
    /// Whether these keywords or symbols come next.
    bool isAt(std::string_view words, std::size_t ahead = 0) const;
    /// Whether one of these single keywords or symbols comes next.
    bool isAtAny(std::string_view choices, std::size_t ahead = 0) const;
    bool accept(std::string_view words);
    void expect(std::string_view words);
    void expectEnd();

    bool isAtName(std::size_t ahead = 0) const;
    /// In the case in which it was written.
    std::string takeName();
    std::int64_t takeInteger();
    /// Items with commas between them.
    template <class Parse>
    auto listOf(Parse parse) {
        std::vector<decltype(parse())> items;
        do {
            items.push_back(parse());
        } while (accept(","));
        return items;
    }
    /// `(a, b)`
    std::vector<std::string> takeNameList();

    [[noreturn]] void failHere(std::string hint = {}) const;
    /// Stops at the first of these constructs, separated by commas, that comes next.
    void refuseAny(std::string_view constructs) const;

    /// Holds one level of the parser's recursion open.
    class Level {
    public:
        explicit Level(SqlCursor &cursor);
        ~Level() { --cursor.depth; }
        Level(const Level &) = delete;
        Level &operator=(const Level &) = delete;

    private:
        SqlCursor &cursor;
    };

    const std::string_view source;
    const std::vector<SqlToken> tokens;
    std::size_t position = 0;

private:
    int depth = 0;
};

} // namespace stagelight::sql

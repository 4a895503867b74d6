#pragma once

#include "engine/syntax/python/Lexer.h"

#include <string>

namespace stagelight::pysyntax {

/// What Python's parser asks about the lexemes ahead.
class Cursor : public LexemeCursor<Lexeme> {
public:
    explicit Cursor(std::string_view text) : LexemeCursor(text, lexProgram(text)) {}

    bool atExpression() const;
    bool atStatementEnd() const;
    /// How far ahead the statement, or the header of a compound one, ends.
    std::size_t statementLength() const;
    /// 1 for an opening bracket, -1 for a closing one, otherwise 0.
    int bracketStep(std::size_t ahead) const;

    /// Expects the bracket that ends a list of items, where the usual mistake is a missing comma.
    void expectClosing(std::string_view bracket);
    std::string expectName();

private:
    std::string_view usualHint() const override;
};

} // namespace stagelight::pysyntax

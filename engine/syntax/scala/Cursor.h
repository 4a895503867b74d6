#pragma once

#include "engine/syntax/LexemeCursor.h"
#include "engine/syntax/scala/Lexer.h"

#include <string>

namespace stagelight::scalasyntax {

/// What Scala's parser asks about the lexemes ahead.
class Cursor : public LexemeCursor<Lexeme> {
public:
    explicit Cursor(std::string_view text) : LexemeCursor(text, {.lexemes = lexProgram(text)}) {}

    bool atName(std::size_t ahead = 0) const;
    bool atOperand(std::size_t ahead = 0) const;
    bool atExpression() const;
    /// Also steps over one line end before the bracket, which Scala allows in places.
    bool reaches(std::string_view bracket);

    /// After an item of a list in brackets: whether another follows. If not, takes the closing bracket.
    bool continuesList(std::string_view closing);
    std::string expectName();
    void skipBrackets();

private:
    std::string_view usualHint() const override;
};

} // namespace stagelight::scalasyntax

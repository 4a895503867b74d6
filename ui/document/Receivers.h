#pragma once

#include "engine/api/Operations.h"
#include "engine/syntax/Token.h"

#include <optional>

namespace stagelight {

/// What an expression gives, as far as completion cares. Those from Session on are in FrameOwner's order.
enum class Receiver : std::uint8_t {
    Other,
    Context,
    Rdd,
    PipeMaker,
    Pipe,
    Grouped,
    SessionBuilder,
    Session,
    Reader,
    Frame,
    Groups,
    Writer,
    Functions,
    Column,
    Window,
    MissingValues,
    Keyed,
};

std::vector<OperationInfo> methodsOf(Receiver receiver, SourceLanguage language);

/// Guesses from tokens what expressions give, since a text that is being typed seldom parses.
class ReceiverGuesser {
public:
    ReceiverGuesser(std::string_view text, SourceLanguage language);

    /// Without comments.
    const std::vector<Token> &tokens() const { return all; }
    /// Empty outside the text.
    std::string_view word(int token) const;
    /// Of the expression that ends with this token. A method's name stands for what its call gives.
    Receiver endingAt(int token, int depth = 0) const;
    /// The bracket that is still open at this token; -1 if there is none.
    int openBracket(int token) const;
    /// Whether the program can call one of Spark's functions by this bare name.
    bool hasFunction(std::string_view name) const;

private:
    bool isName(int token) const;
    int closeBracket(int open) const;
    std::string_view importOf(std::string_view name) const;
    std::optional<Receiver> assignedBefore(int token, int depth) const;
    Receiver named(int token, int depth) const;
    Receiver member(Receiver owner, std::string_view name) const;

    std::string_view text;
    SourceLanguage language;
    std::vector<Token> all;
    std::vector<std::pair<int, int>> imports; ///< The first and last token of each.
};

} // namespace stagelight

#pragma once

#include "engine/api/Operations.h"
#include "engine/syntax/Token.h"

#include <optional>
#include <variant>

namespace stagelight {

/// The receivers that are no part of the DataFrame API.
enum class CoreOwner : std::uint8_t { Other, Context, Rdd, PipeMaker, Pipe, Grouped, SessionBuilder };

/// What an expression gives, as far as completion cares.
class Receiver {
public:
    constexpr Receiver(CoreOwner owner) : owner(owner) {}
    constexpr Receiver(FrameOwner owner) : owner(owner) {}

    const FrameOwner *frameOwner() const { return std::get_if<FrameOwner>(&owner); }
    bool operator==(const Receiver &) const = default;

private:
    std::variant<CoreOwner, FrameOwner> owner;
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

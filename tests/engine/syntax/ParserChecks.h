#pragma once

#include "engine/syntax/Token.h"
#include "tests/engine/syntax/Outline.h"

#include <span>

/// What is asked of every language's parser.
namespace stagelight {

std::string repeated(std::string_view text, int times);

struct Mistake {
    std::string_view marked; ///< The program, with ‹ › around what the error should point at.
    std::string_view advice; ///< Part of the headline or the hint.
};

void expectMistakes(std::initializer_list<Mistake> mistakes, outline::Parse parse = parsePython);

/// Cuts the programs, mixes them and sprinkles marks in. Each result must give tokens in order, and a tree or
/// an error whose spans are sound.
void expectSoundWhenDamaged(std::span<const std::string_view> programs, std::string_view marks,
                            outline::Parse parse, std::vector<Token> (*tokenize)(std::string_view));

} // namespace stagelight

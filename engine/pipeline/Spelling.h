#pragma once

#include "engine/pipeline/Catalogue.h"
#include "engine/syntax/ParseResult.h"
#include "engine/syntax/Token.h"

namespace stagelight::pipeline {

/// How a language writes what blocks stand for. Code made here ends its lines with LF.
struct Spelling {
    SourceLanguage language{};
    ParseResult (*parse)(std::string_view) = nullptr;
    std::vector<Token> (*tokenize)(std::string_view) = nullptr;

    std::string_view indent;
    std::string_view emptyBody;
    std::string_view yes;
    std::string_view no;
    std::string_view emptyList;
    bool bracketsChains = false; ///< A chain can be broken into lines only inside brackets.
    bool hasBlockScopes = false; ///< A variable belongs to the body that declares it.
    int pastLast = 0;            ///< How far beyond its last number a range is said to end.

    // Patterns for fmt:
    std::string_view declaration;
    std::string_view unpacking;
    std::string_view keywordArgument;
    std::string_view import;
    std::string_view list;
    std::string_view range;
    std::string_view controlCharacter;

    std::string assignment(std::string_view name, std::string_view value) const;
    std::string withKeyword(std::string_view keyword, std::string_view value) const;
    /// Why the code cannot stand as one argument of a call; empty if it can.
    std::string argumentProblem(std::string_view code) const;
    bool isIdentifier(std::string_view name) const;
};

const Spelling &spellingOf(SourceLanguage language);

/// `name(arguments)` with the type's defaults. `input` is the code for any further RDD that it takes.
std::string newCall(const BlockType &type, std::string_view input = {});

} // namespace stagelight::pipeline

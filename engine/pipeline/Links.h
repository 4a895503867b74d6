#pragma once

#include "engine/pipeline/Pipeline.h"
#include "engine/pipeline/Program.h"

/// The calls that make up one DataFrame block, as in `write.mode("append").csv("out")`, and where in them
/// each of its arguments is.
namespace stagelight::pipeline {

struct Links {
    const ast::Expression *receiver = nullptr;  ///< What the first of them is called on.
    std::uint32_t begin = 0;                    ///< Of the first name.
    std::vector<const ast::Expression *> leads; ///< The calls before the last, in order.
    MethodCall last;
};

/// None if the calls before `last` do not lead back to the entrance.
std::optional<Links> linksOf(const MethodCall &last, Entrance entrance);
Links linksOf(const Block &block);

/// Where an argument is written, or would be.
struct Slot {
    const ast::Call *call = nullptr;          ///< Null if the link that would hold it is missing.
    const ast::Expression *ownLink = nullptr; ///< A link that is there for this argument alone.
    std::vector<const ast::Argument *> arguments;
    const ast::Expression *value = nullptr; ///< The first. Null if the argument is left out.
    Span span;                              ///< Of all the values.
};

Slot findSlot(const Links &links, const Parameter &parameter);

/// The `df` of `broadcast(df)`; otherwise null.
const ast::Expression *broadcastFrame(const ast::Expression &expression);

/// Whether a word is one of several with spaces between them.
bool isOneOf(std::string_view word, std::string_view words);

} // namespace stagelight::pipeline

#pragma once

#include "engine/eval/Code.h"
#include "engine/syntax/ParseResult.h"
#include "engine/trace/RunRequest.h"

namespace stagelight {

/// A program in one language, with the code and the files that it brings in.
class Program {
public:
    virtual ~Program() = default;

    virtual const Language &language() const = 0;
    virtual ParseResult parse(std::string_view text) const = 0;
    virtual std::unique_ptr<ModuleCode> compile(const ast::Body &statements) const = 0;
    /// Any thread may call it.
    virtual Value importModule(std::string_view name) = 0;
    /// Sets the names that a shell or notebook has ready, beyond `sc` and `spark`.
    virtual void predefine(Globals &globals) const = 0;
    /// For a span in an imported file: "helpers.py:3".
    virtual std::optional<std::string> describeImported(Span /*span*/) const { return std::nullopt; }
};

std::unique_ptr<Program> makePythonProgram(const RunRequest &request);
std::unique_ptr<Program> makeScalaProgram();

/// Sets a global, if the program mentions it.
inline void setGlobal(Globals &globals, std::string_view name, Value value) {
    if (const int slot = globals.code.slotOf(name); slot >= 0) {
        globals.slots[slot] = std::move(value);
    }
}

} // namespace stagelight

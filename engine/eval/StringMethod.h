#pragma once

#include "engine/eval/Language.h"
#include "engine/eval/Native.h"

#include <atomic>

namespace stagelight {

/// What the method named at one place in a program is on a string, looked up once for all threads.
class StringMethod {
public:
    /// The built-in that takes exactly these arguments, the first being a string; otherwise null.
    const Native *find(const Language &language, const Value &name, std::span<const Value> arguments) const {
        if (!arguments.front().isString()) {
            return nullptr;
        }
        if (!isSought.load(std::memory_order_acquire)) {
            seek(language, name, arguments);
        }
        return native.load(std::memory_order_relaxed);
    }
    /// As Expr::appendItems.
    bool appendItems(const Language &language, const Value &name, std::span<const Value> arguments,
                     std::vector<Value> &items) const;

private:
    void seek(const Language &language, const Value &name, std::span<const Value> arguments) const;

    mutable std::atomic<const Native *> native = nullptr;
    mutable std::atomic<bool> isSought = false;
};

} // namespace stagelight

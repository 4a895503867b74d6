#pragma once

#include "engine/value/Type.h"

namespace stagelight {

struct Code;
struct ModuleCode;

/// A variable that an inner function shares with the one around it.
class Cell final : public Object {
public:
    void serialize(Writer &out) const override;
    void dropReferences() override { value = {}; }

    Value value;
};

/// The top-level variables of one module. A task gets only those that its functions use.
class Globals final : public Object {
public:
    explicit Globals(const ModuleCode &code);
    void serialize(Writer &out) const override;
    void dropReferences() override;

    const ModuleCode &code;
    std::vector<Value> slots;
};

/// A function of the program, with the variables it has captured.
class Function final : public Object {
public:
    Function(const Code &code, Ref<Globals> globals) : code(code), globals(std::move(globals)) {}

    const std::string &name() const;
    /// Whether it is `lambda p: (p[1], p[0])` or its like.
    bool swapsPairs() const;

    Value attribute(const Value &name) override;
    bool setAttribute(const Value &name, const Value &value) override;
    bool isCallable() const override { return true; }
    bool takesSelf() const override { return true; }
    Value call(Arguments arguments) override;
    void callOnEach(const Column &input, Column &output) override;
    std::size_t appendItemsOfEach(std::span<const Value> arguments, std::vector<Value> &items,
                                  std::size_t enough) override;
    void foldEach(std::span<Value *const> totals, std::span<const Value *const> values,
                  std::size_t &done) override;
    bool isPure(std::vector<const Object *> &seen) const override;
    void serialize(Writer &out) const override;

    const Code &code;
    Ref<Globals> globals;
    std::vector<Ref<Cell>> captures;
    std::vector<Value> defaults; ///< One per parameter, Unbound where there is none; or empty.

private:
    void bindArguments(Arguments arguments, std::span<Value> slots) const;

    KeyTable attributes;
};

/// What calling a function with `yield` in it gives: the function's frame, kept on the heap between items.
class Generator : public Iterator {
public:
    /// Resumes it, with `sent` as the value of the paused `yield`.
    virtual bool send(Value sent, Value &item) = 0;
    bool next(Value &item) final { return send(Value::none(), item); }
    virtual const std::string &name() const = 0;
};

} // namespace stagelight

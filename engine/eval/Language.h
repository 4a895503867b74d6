#pragma once

#include "engine/eval/Primitive.h"
#include "engine/syntax/SyntaxTree.h"
#include "engine/value/KeyTable.h"
#include "engine/value/ProgramError.h"
#include "engine/value/ValueRules.h"

namespace stagelight {

/// What the evaluator needs from a language's library. It has no state, and all threads share it.
class Language : public ValueRules {
public:
    /// The value of a name that the program has not defined, or Unbound. It must be immortal.
    virtual Value builtin(std::string_view name) const = 0;
    /// `known` holds the program's own names, for spelling hints.
    [[noreturn]] virtual void missingName(std::string_view name, std::vector<std::string> known) const = 0;
    [[noreturn]] virtual void missingAttribute(const Value &object, std::string_view name) const = 0;
    /// Whether calling a method of this name may change its object, as `append` does.
    virtual bool isMutator(std::string_view method) const = 0;

    /// How deep calls may go, unless the program says otherwise.
    virtual int recursionLimit() const { return 1000; }

    /// The program's exception object for an error: its own, or one made from the name and message.
    virtual Value exceptionFor(const ProgramError &error) const = 0;
    /// The error that throwing this value raises.
    virtual ProgramError errorFor(const Value &exception) const = 0;
};

/// What Python's statements and expressions need beyond that.
class PythonSemantics : public Language {
public:
    virtual Primitive binary(ast::BinaryOperator op) const = 0;
    /// For `+=` and its like, which change a list or set in place.
    virtual Primitive augmented(ast::BinaryOperator op) const = 0;
    virtual Primitive comparison(ast::ComparisonOperator op) const = 0;
    virtual Value unary(ast::UnaryOperator op, const Value &operand) const = 0;

    /// `object[index]`
    virtual Primitive subscript() const = 0;
    virtual void setItem(const Value &object, const Value &index, Value value) const = 0;
    virtual void deleteItem(const Value &object, const Value &index) const = 0;
    /// Sets an attribute, or deletes it if `value` is Unbound.
    virtual void setAttribute(const Value &object, const Value &name, const Value &value) const = 0;

    /// Literals may be made immortal, so these two hold no other object.
    virtual Value makeInteger(std::string_view digits, int base) const = 0;
    virtual Value makeBytes(std::string_view bytes) const = 0;
    virtual Value makeSlice(Value start, Value stop, Value step) const = 0;
    /// `isConstantDisplay`: written as `{1, 2, 3}` with only literals, which CPython fills in another way.
    virtual Value makeSet(std::vector<Value> items, bool isConstantDisplay) const = 0;
    virtual Value makeClass(const std::string &name, std::span<const Value> bases, KeyTable members,
                            const std::vector<std::string> &annotatedNames) const = 0;
    /// One field of an f-string. `conversion` is 'r', 's', 'a' or 0.
    virtual std::string format(const Value &value, char conversion, std::string_view spec) const = 0;
    /// Whether `except handled:` catches the exception.
    virtual bool catches(const Value &handled, const Value &exception) const = 0;
};

} // namespace stagelight

#pragma once

#include "engine/syntax/SyntaxTree.h"
#include "engine/value/Type.h"

/// Selecting and calling as Scala does, with what a type checker would know found out from the values.
namespace stagelight {

/// Everything that follows a name: `[types](list)(list)`, and the implicit values in scope.
struct Application {
    std::span<const Arguments> lists;
    Value types; ///< A tuple of TypeArguments, or Unbound.
    std::span<const Value> implicits;
    /// The implicit classes in scope that have a member of the name.
    std::span<const Value> extensions;
    /// A method without arguments stays a function, as in `f _`.
    bool wantsFunction = false;
};

/// `object.name` and what follows it.
Value selectMember(const Value &object, const Value &name, const Application &application);
/// Calls a def or a native. `self` is Unbound unless it is a method of an instance.
Value invokeMethod(const Value &method, const Value &self, const Application &application);
/// `value(list)(list)`
Value applyValue(const Value &value, const Application &application);
/// The same as selectMember() with one list. `arguments` starts with the object.
Value callMember(const Value &name, std::span<const Value> arguments);
bool hasMember(const Value &object, const Value &name);

/// `object.name`
Value scalaMember(const Value &object, std::string_view name);
/// `object.name(values)`
template <std::convertible_to<Value>... Values>
Value scalaCall(const Value &object, std::string_view name, Values &&...values) {
    const std::array<Value, sizeof...(Values) + 1> arguments{object, Value(std::forward<Values>(values))...};
    return callMember(Value::string(name), arguments);
}

/// Evaluates an argument that was passed by name. Any other value is itself.
Value force(const Value &argument);

/// A type written in brackets, with aliases replaced.
class TypeArgument final : public Object {
public:
    TypeArgument(ast::TypeName written, Value type) : written(std::move(written)), type(std::move(type)) {}

    const ast::TypeName written;
    const Value type; ///< The ScalaClass, if it names one of the program's; otherwise Unbound.
};
/// One of the types that a native was given as `types`, or null.
const TypeArgument *typeArgument(const Value &types, std::size_t index = 0);

/// Raises what Scala's compiler would have refused. Programs cannot catch it.
[[noreturn]] void failToCompile(std::string message, std::string hint = {});

} // namespace stagelight

#pragma once

#include "engine/eval/Native.h"
#include "engine/eval/Runtime.h"
#include "engine/eval/scala/Exactly.h"
#include "engine/library/scala/Scala.h"
#include "engine/value/Sequences.h"

/// What the parts of Scala's library share. Its types and modules are immortal, and made when first used.
namespace stagelight::scalalib {

using Invoke = Value (*)(Call &);
using Table = std::initializer_list<NativeSpec>;

/// A row of a type's table, or a function of a module.
constexpr NativeSpec method(std::string_view name, std::string_view parameters, Invoke invoke) {
    return {.name = name, .parameters = parameters, .invoke = invoke};
}
/// One that reads, writes or draws a random number.
constexpr NativeSpec effect(std::string_view name, std::string_view parameters, Invoke invoke) {
    return {.name = name, .parameters = parameters, .invoke = invoke, .hasEffects = true};
}

/// `lacking` names, with spaces between, what the real type has besides.
Type &libraryType(std::string name, Table table, std::string_view lacking = {},
                  std::initializer_list<const Type *> parents = {});
/// Gives members further names. Each pair is the new name and the existing one.
void addAliases(KeyTable &members,
                std::initializer_list<std::pair<std::string_view, std::string_view>> aliases);
void setConstructor(Type &type, std::string_view parameters, Invoke invoke, bool hasEffects = false);
/// Makes a type a case class with these fields.
Type &asCaseClass(Type &type, std::initializer_list<std::string_view> fields);
Module &libraryModule(std::string name, Table table = {});

/// Raises java.lang's exception of this simple name.
[[noreturn]] void throwJava(std::string_view name, std::string message, std::string hint = {});
[[noreturn]] void throwNoSuchElement(std::string message, std::string hint = {});

inline Value intOf(std::int64_t number) {
    return Value::int32(static_cast<std::int32_t>(number));
}

/// For a parameter of type Int that takes part in arithmetic, where a Long could overflow.
inline std::int64_t intArgument(const Call &call, std::size_t index) {
    const std::int64_t number = call.integer(index);
    if (number != static_cast<std::int32_t>(number)) {
        call.wrongType(index, "an Int");
    }
    return number;
}
/// The argument as a function.
inline Value functionAt(const Call &call, std::size_t index) {
    return asScalaFunction(call[index]);
}
inline bool holdsFor(const Value &test, const Value &item) {
    return scala().test(callWith(test, item));
}
/// Raises unless the value is a pair.
std::span<const Value> pairOf(const Value &value);
/// An instance of a library class that keeps its state in fields, which programs read as members.
Value makeInstance(const Type &type, std::initializer_list<std::pair<std::string_view, Value>> fields);
Value &fieldOf(const Value &instance, std::string_view name);

// Operators.cpp
Primitive binaryPrimitive(ast::BinaryOperator op);
Primitive comparisonPrimitive(ast::ComparisonOperator op);
Value applyUnary(ast::UnaryOperator op, const Value &operand);
Value arithmetic(ast::BinaryOperator op, const Value &left, const Value &right);

// Printing.cpp
std::string textOf(const Value &value);
void appendText(std::string &text, const Value &value);
/// What toString gives unless the program overrides it.
std::string inheritedText(const Value &value);
/// Like Scala's own literals: strings in quotes, and the items of arrays.
std::string literalOf(const Value &value);

// Hashing.cpp
std::int32_t hashCodeOf(const Value &value);
std::int32_t inheritedHashCode(const Value &value);
/// `##`, which is the same for equal numbers of different types.
std::int32_t looseHashOf(const Value &value);

// Orderings.cpp
/// Negative, zero or positive. An Unbound ordering is the natural one.
int compareBy(const Value &ordering, const Value &left, const Value &right);
void sortBy(std::vector<Value> &items, std::span<const Value> keys, const Value &ordering);
Value restrictedOrdering(Value ordering, Value covers, Value otherwise);
const Type &orderingType();
const Type &orderedType();
Value orderingCompanion();
Value numericCompanion();

// Objects.cpp
const Type &rootType();
const Type &productType();
const Type &tupleType(std::size_t size);
const Type &functionType();
const Type &enumerationType();
Value classNamed(std::string_view simpleName);

// Numbers.cpp, Characters.cpp, Maths.cpp, BigNumbers.cpp
/// Of a number or a Boolean.
const Type &primitiveType(Kind kind);
void addCharacterMethods(Type &type);
/// Int, Double, Integer and the like, or Unbound.
Value primitiveCompanion(std::string_view name);
Value characterCompanion();
/// As `toInt` and its like read a string. Unbound if it is malformed.
Value tryParseNumber(std::string_view text, Kind kind, int radix = 10);
Value parseNumber(const Value &string, Kind kind, int radix = 10);
Value absoluteOf(const Value &number);
Value signOf(const Value &number);
Value roundedOf(const Value &number);
Value extremeOf(const Value &left, const Value &right, bool isMaximum);
void addMaths(Module &package);
Value bigIntCompanion();
Value bigDecimalCompanion();
Value roundingModes();
/// The plain digits of a BigInt or BigDecimal, or nothing.
std::optional<std::string> bigNumberText(const Value &value);
std::optional<double> bigNumberAsDouble(const Value &value);
/// Unbound unless `like` is a BigInt or BigDecimal.
Value asBigNumberLike(const Value &number, const Value &like);

// Options.cpp
const Type &someType();
Value optionCompanion();
/// Either, Left, Right, Try, Success or Failure.
Value outcomeNamed(std::string_view name);

// Exceptions.cpp
/// Null unless it is one of the JVM's or Scala's common exceptions.
const Type *knownException(std::string_view simpleName);
void addExceptions(Module &package);
Value exceptionObjectFor(const ProgramError &error);
ProgramError errorForException(const Value &exception);
bool isNonFatal(const Value &exception);
void addControl(Module &package);

// Random.cpp
Value randomObject();
double sharedRandomDouble();

// Files.cpp, Console.cpp
void addScalaIo(Module &package);
void addJavaIo(Module &package);
void addCharsets(Module &package);
/// System.out or System.err.
Value consoleWriter(bool isError);
void addPrinting(Module &module);
Value standardInput();
Value systemObject();
Value threadObject();
void addSys(Module &package);

// Dates.cpp, DecimalFormat.cpp
Value decimalFormatClass();
/// java.time, java.time.format, java.time.temporal and java.text, and java.util's Date.
void addDates(Module &package);

// Packages.cpp
/// A name that every program has, or Unbound.
Value predefined(std::string_view name);

} // namespace stagelight::scalalib

#pragma once

#include "engine/eval/scala/Dispatch.h"
#include "engine/eval/scala/ScalaSemantics.h"

/// What the rest of the engine sees of Scala's library.
///
/// **Values.** Int, Short and Byte are Kind::Int32, Long is Kind::Int, `null` is Kind::None and `()` is
/// Kind::Unit. Tuples are plain; case classes, Some and None are tuples with a shape. Sequences and arrays
/// are Lists with a flavour; maps and sets are Dicts with one. Go through any of them with scala().iterate().
///
/// **Packages.** An import asks RunSettings::importModule for a dotted name. That gives a Module, or an
/// Unavailable, which fails only when it is used. `a.b.C` is the member C of the module `a.b`. A class is a
/// Type: `new C(...)` and `C(...)` both call its constructor, and its Static natives and plain values are its
/// companion's. A name that the program does not define is a global, so `sc` is predefined for the whole
/// program by setting the slot ModuleCode::slotOf("sc").
///
/// **Method tables.**
/// - A method that requires no argument is called without parentheses too.
/// - "; " in `parameters` starts another argument list: "zero, numPartitions?; seqOp, combOp". Call's indexes
///   run through all the lists. A last list that is all optional may be left out, as an implicit one is:
///   "num; ord?". Parameters named `ord` and `codec` are filled from the program's implicit values.
/// - `=>name` may arrive unevaluated, if the method's name is one that scala().passesByName(): force() it.
/// - A keyword-only parameter named `types` gets the type arguments: "name, *, types?". See typeArgument().
/// - Arguments may be named. `x(i)` calls the member `apply`, and `x(i) = v` calls `update`. Operators are
///   members named `++`, `===`, `+`, `<`, `&&` or `unary_!`. A pattern `C(a, b)` calls the Static
///   `unapplySeq` or `unapply`, or else takes the items of a tuple of that type.
/// - Every value has toString (Object::repr), `==`, hashCode, `->` and the other members of Any.
/// - A member that no type has is looked for in the module "<implicits>", and called with the object first:
///   the place for `toDF` on a Seq.
/// - While a method runs, Runtime::at is the ast::callSpan of its first argument list, or else its name.
/// - A program's class may extend a Type that has no constructor and whose methods use no C++ state. Use
///   scalaMember() and scalaCall() on its instances.
/// - Raise exceptions under their full names: fail("java.lang.IllegalArgumentException", ...). What would not
///   compile is "error" or "TypeError", and programs cannot catch it.
namespace stagelight {

const ScalaSemantics &scala();
/// A Module of scala.* or java.* by its dotted name, or Unbound.
Value scalaPackage(std::string_view dottedName);

Value makeScalaArray(std::vector<Value> items);
/// Also the default Seq.
Value makeScalaList(std::vector<Value> items);
Value makeArraySeq(std::vector<Value> items);
/// The flavour of a group of values after a shuffle. It prints as Spark's does.
const Type &compactBufferType();
bool isScalaArray(const Value &value);
/// Whether it is a collection, an array, a string, an Option or an iterator.
bool hasScalaItems(const Value &value);
/// Gives `source` hasNext and the other methods of an Iterator.
Value makeScalaIterator(Ref<Iterator> source);

Value makeSome(Value content);
const Value &scalaNone();
/// None for an Unbound value, otherwise Some.
Value makeOption(Value content);

/// An immutable map that keeps its keys in the order given.
Value makeScalaMap(KeyTable entries);

/// The value itself if it can be called; a set, map or sequence becomes its `apply`. Raises otherwise.
Value asScalaFunction(const Value &value);
/// Unbound where a `{ case ... }` function has no case for the argument.
Value applyIfDefined(const Value &function, const Value &argument);
/// An Unbound ordering is the natural one.
bool lessBy(const Value &ordering, const Value &left, const Value &right);

/// `a to b by step` of Ints, Longs or Chars.
struct ScalaRange {
    std::int64_t start = 0;
    std::int64_t step = 1;
    std::int64_t size = 0;
    Kind kind = Kind::Int32;

    Value at(std::int64_t index) const;
};
std::optional<ScalaRange> scalaRangeOf(const Value &value);

/// A name that the JVM does not define, such as org.apache.spark.SparkException, gives a subclass of
/// Exception.
const Type &scalaExceptionType(std::string_view fullName);

/// As the JVM prints a Double.
std::string javaDoubleText(double number);
/// java.util.Formatter
std::string javaFormat(std::string_view format, std::span<const Value> arguments);

} // namespace stagelight

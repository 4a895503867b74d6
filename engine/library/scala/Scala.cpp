#include "engine/library/scala/Scala.h"

#include "engine/eval/Attributes.h"
#include "engine/eval/Spelling.h"
#include "engine/eval/scala/Conversions.h"
#include "engine/library/scala/Collections.h"

#include <fmt/core.h>

#include <algorithm>

namespace stagelight::scalalib {
namespace {

/// `words` has a space before and after each.
bool isListedIn(std::string_view word, std::string_view words) {
    for (std::size_t at = words.find(word); at != std::string_view::npos && !word.empty();
         at = words.find(word, at + 1)) {
        if (at > 0 && words[at - 1] == ' ' && words.substr(at + word.size()).starts_with(' ')) {
            return true;
        }
    }
    return false;
}

bool lacksMember(const Type &type, std::string_view name) {
    const auto lacks = [&](const Type &owner) {
        return std::ranges::find(owner.lacking, name) != owner.lacking.end();
    };
    return lacks(type) || lacks(rootType()) ||
           std::ranges::any_of(type.ancestors(),
                               [&](const Ref<const Type> &ancestor) { return lacks(*ancestor); });
}

std::string hintForMember(const Value &object, std::string_view name, const Type &type) {
    if (name.size() > 1 && name.ends_with('=') && name != "===" && name != "<=" && name != ">=") {
        return "Only a var, or a mutable collection, can be changed. Define it with var.";
    }
    if (name == "apply" || name == "update") {
        return object.is(Kind::Tuple)
                   ? "Take the parts of a tuple with ._1 and ._2, and those of a case class by their names."
               : name == "update"
                   ? "This collection cannot change. Use updated, or one from scala.collection.mutable."
                   : "It takes no arguments. Leave out the parentheses, or look for a missing operator "
                     "before them.";
    }
    if (name.starts_with('_') && hasScalaItems(object)) {
        return "It is not a tuple. Take its items by position, from 0: fields(0).";
    }
    std::vector<std::string> known = memberNames(type);
    std::ranges::move(memberNames(rootType()), std::back_inserter(known));
    return didYouMean(name, known);
}

class ScalaLanguage final : public ScalaSemantics {
public:
    const Type &typeOf(const Value &value) const override {
        if (value.isString()) {
            return collectionType(Flavour::String);
        }
        if (!value.isObject()) {
            return primitiveType(value.kind());
        }
        if (const Type *own = value.object().type()) {
            return *own;
        }
        if (value.kind() != Kind::Other && value.kind() != Kind::Type) {
            return value.is(Kind::Tuple)
                       ? tupleType(itemsOf(value).size())
                       : collectionType(value.is(Kind::List) ? Flavour::List : Flavour::OrderedMap);
        }
        return value.object().isCallable() ? functionType()
               : value.tryAs<Iterator>()   ? collectionType(Flavour::Iterator)
                                           : rootType();
    }
    bool isTrue(const Value &value) const override {
        if (!value.is(Kind::Bool)) {
            failToCompile(fmt::format("type mismatch: found {}, required Boolean", typeOf(value).name()),
                          value.is(Kind::Unit)
                              ? "To compare two values, write ==."
                              : "A condition must be true or false, such as n > 0 or line.nonEmpty.");
        }
        return value.asBool();
    }
    bool less(const Value &left, const Value &right) const override { return compareBy({}, left, right) < 0; }
    std::int64_t partitionHash(const Value &key) const override { return hashCodeOf(key); }
    std::string toText(const Value &value) const override { return textOf(value); }
    std::string toRepr(const Value &value) const override { return literalOf(value); }
    Ref<Iterator> iterate(const Value &value) const override { return iterateScala(value); }

    Value builtin(std::string_view name) const override { return predefined(name); }
    [[noreturn]] void missingName(std::string_view name, std::vector<std::string> known) const override {
        if (isListedIn(name, " Function Tuple1 Tuple4 Tuple5 Object Runtime StrictMath Runnable Class "
                             "ClassLoader Boolean PartialFunction Predef StringContext Traversable Ordered "
                             "Integral Fractional Process ProcessBuilder Manifest valueOf ")) {
            unsupported(std::string(name));
        }
        if (known.empty()) {
            known = scalaPackage("scala").as<Module>().memberNames();
        }
        const bool needsImport = isListedIn(
            name, " Try Success Failure Random Source ArrayBuffer ListBuffer mutable Regex StdIn ");
        failToCompile(fmt::format("not found: value {}", name),
                      needsImport ? "Import it first, from scala.util, scala.io or scala.collection."
                                  : didYouMean(name, known));
    }
    [[noreturn]] void missingAttribute(const Value &object, std::string_view name) const override {
        if (object.isNone()) {
            throwJava("NullPointerException",
                      fmt::format("Cannot invoke \"{}\" because the value is null", name),
                      "Test it with == null first, or wrap it in Option(...).");
        }
        const Type &type =
            object.is(Kind::Type) && object.as<Type>().isImmortal() ? object.as<Type>() : typeOf(object);
        const auto *module = object.tryAs<Module>();
        const std::string hint =
            module ? didYouMean(name, module->memberNames()) : hintForMember(object, name, type);
        const std::string &owner = module ? module->name : type.name();
        if (module ? !module->isComplete && hint.empty() : lacksMember(type, name)) {
            unsupported(fmt::format("{}.{}", owner, name));
        }
        failToCompile(name == "apply" ? fmt::format("{} does not take parameters", owner)
                                      : fmt::format("value {} is not a member of {}", name, owner),
                      hint);
    }
    bool isMutator(std::string_view method) const override {
        return (method.size() > 1 && method.ends_with('=') &&
                !isListedIn(method, " == != <= >= === =!= !== ")) ||
               method.starts_with("next") || method.starts_with("set") ||
               method.find("InPlace") != std::string_view::npos ||
               isListedIn(method, " update add addOne addAll append appendAll prepend prependAll insert "
                                  "remove put clear getOrElseUpdate updateWith subtractOne retain transform "
                                  "trimStart trimEnd enqueue dequeue dequeueAll push pop delete deleteCharAt "
                                  "reset merge quickSort random shuffle print println printf printStackTrace "
                                  "write newLine flush close readLine getLines exit +=: ");
    }
    int recursionLimit() const override { return 20000; }
    Value exceptionFor(const ProgramError &error) const override { return exceptionObjectFor(error); }
    ProgramError errorFor(const Value &exception) const override { return errorForException(exception); }

    Primitive binary(ast::BinaryOperator op) const override { return binaryPrimitive(op); }
    Primitive comparison(ast::ComparisonOperator op) const override { return comparisonPrimitive(op); }
    Value unary(ast::UnaryOperator op, const Value &operand) const override {
        return applyUnary(op, operand);
    }

    const Type &anyType() const override { return rootType(); }
    const Type *baseType(std::string_view simpleName) const override {
        static const Type &marker = libraryType("Serializable", {});
        static const Type &iterable = libraryType("Iterable", {}, {}, {&transformations(), &reductions()});
        if (isListedIn(simpleName, " Serializable App AnyRef AnyVal Any Object Comparable Cloneable "
                                   "AutoCloseable Closeable Aggregator ")) {
            return &marker;
        }
        return simpleName == "Product"                                  ? &productType()
               : simpleName == "Ordered"                                ? &orderedType()
               : simpleName == "Ordering" || simpleName == "Comparator" ? &orderingType()
               : simpleName == "Enumeration"                            ? &enumerationType()
               : simpleName == "Iterator"                               ? &collectionType(Flavour::Iterator)
               : simpleName == "Iterable"                               ? &iterable
               : simpleName.starts_with("Function")                     ? &functionType()
                                                                        : knownException(simpleName);
    }
    bool isInstance(const Value &value, std::string_view simpleName) const override {
        if (value.isNone()) {
            return false;
        }
        const Type &type = typeOf(value);
        const auto isNamed = [&](const Ref<const Type> &ancestor) { return ancestor->name() == simpleName; };
        if (type.name() == simpleName || std::ranges::any_of(type.ancestors(), isNamed) ||
            isCollectionOfType(value, simpleName)) {
            return true;
        }
        if (simpleName.starts_with("Function") || simpleName == "PartialFunction") {
            return value.isObject() && value.object().isCallable();
        }
        return isListedIn(simpleName, " Any AnyRef Object Serializable ") ||
               (simpleName == "AnyVal" && !value.isObject()) ||
               (simpleName == "Integer" && value.is(Kind::Int32)) ||
               (simpleName == "Character" && value.is(Kind::Char));
    }
    bool passesByName(std::string_view method, int list, std::size_t position) const override {
        if (list == 1) {
            return isListedIn(method, " fill when unless ");
        }
        return list == 0 &&
               isListedIn(method,
                          position == 0
                              ? " Try getOrElse orElse fold toRight toLeft continually breakable time "
                              : " getOrElse getOrElseUpdate require assert assume ");
    }

    Value makeRepeated(std::vector<Value> items) const override {
        return items.empty() ? makeScalaList({}) : makeArraySeq(std::move(items));
    }
    Value restrictOrdering(Value ordering, Value covers, Value otherwise) const override {
        return restrictedOrdering(std::move(ordering), std::move(covers), std::move(otherwise));
    }
    std::string format(std::string_view specifier, const Value &value) const override {
        // Unlike String.format, f"" converts a number to what the conversion takes.
        const char conversion = specifier.back();
        const bool wantsReal = conversion == 'f' || conversion == 'e' || conversion == 'E';
        const Value argument = numericRank(value.kind()) > 0 && (wantsReal || conversion == 'd')
                                   ? widenedLike(wantsReal ? Value::real(0) : intOf(0), value)
                                   : value;
        if (conversion == 'd' && value.isReal()) {
            failToCompile("type mismatch: found Double, required Int", "Format a Double with %.0f or %.2f.");
        }
        return javaFormat(specifier, {&argument, 1});
    }
};

} // namespace
} // namespace stagelight::scalalib

namespace stagelight {

const ScalaSemantics &scala() {
    static const scalalib::ScalaLanguage language;
    return language;
}

} // namespace stagelight

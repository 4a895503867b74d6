// What every value has, and the methods of tuples, case classes, functions and enumerations.

#include "engine/eval/scala/Conversions.h"
#include "engine/eval/scala/Invocation.h"
#include "engine/eval/scala/NativeClosure.h"
#include "engine/eval/scala/ScalaClass.h"
#include "engine/eval/scala/ScalaSignature.h"
#include "engine/library/scala/Collections.h"

#include <fmt/core.h>

#include <algorithm>

namespace stagelight::scalalib {
namespace {

using HeldValues = std::span<const Value>;

/// A class object is a tuple of its name, and of its name where the value is not known to be primitive.
Value makeClass(const std::string &name, const std::string &boxedName) {
    static const Type &type = asCaseClass(
        libraryType("Class",
                    {
                        method("getName", "", [](Call &call) { return itemsOf(call[0])[0]; }),
                        method("getSimpleName", "",
                               [](Call &call) {
                                   const std::string_view full = itemsOf(call[0])[0].asString();
                                   return Value::string(full.substr(full.rfind('.') + 1));
                               }),
                        method("toString", "",
                               [](Call &call) {
                                   const std::span<const Value> names = itemsOf(call[0]);
                                   return Value::string((equals(names[0], names[1]) ? "class " : "") +
                                                        textOf(names[0]));
                               }),
                    },
                    "getCanonicalName getClassLoader getResource getResourceAsStream getDeclaredFields "
                    "getMethods getTypeName isInstance"),
        {"<name>", "boxedName"});
    return Tuple::of(std::array{Value::string(name), Value::string(boxedName)}, &type);
}

Value classOf(const Value &value) {
    const Type &type = scala().typeOf(value);
    const auto *own = exactly<ScalaClass>(Value(type));
    const Value *qualified = type.members.find(Value::string("<name>"));
    std::string name = qualified ? textOf(*qualified) : type.name() + (own && own->shape.isObject ? "$" : "");
    if (const auto *module = value.tryAs<Module>()) {
        name = module->name;
    } else if (isScalaArray(value)) {
        const Value first = itemsOf(value).empty() ? Value::string({}) : itemsOf(value).front();
        const std::string item = textOf(itemsOf(classOf(first))[0]);
        name = first.isNumber()
                   ? fmt::format("[{}", first.is(Kind::Int)    ? 'J'
                                        : first.is(Kind::Bool) ? 'Z'
                                                               : static_cast<char>(item[0] & ~0x20))
               : item.starts_with('[') ? '[' + item
                                       : "[L" + item + ';';
    } else if (isOfFlavour(value, Flavour::List)) {
        name = itemsOf(value).empty() ? "scala.collection.immutable.Nil$"
                                      : "scala.collection.immutable.$colon$colon";
    } else if (value.is(Kind::Tuple) && type.isImmortal() &&
               (!value.as<Tuple>().shape() || hasScalaItems(value))) {
        name = "scala." + name + (itemsOf(value).empty() ? "$" : "");
    } else if (!own && !qualified) {
        return classNamed(name);
    }
    return makeClass(name, name);
}

bool isSameObject(const Value &left, const Value &right) {
    // Each thread has its own copy of an `object`.
    const auto *instance = exactly<Instance>(left);
    return left.isIdentical(right) ||
           (instance && instance->shape() && instance->shape()->isObject && equals(left, right));
}

Value castTo(Call &call) {
    const TypeArgument *type = typeArgument(call.valueOr(1, {}));
    const std::string_view name = type ? type->written.simpleName() : "Any";
    if (const std::optional<Kind> kind = numericKind(name);
        kind && (call[0].isNumber() || call[0].isNone())) {
        return castNumber(call[0].isNone() ? intOf(0) : call[0], *kind);
    }
    const bool isChecked =
        numericKind(name) || name == "String" || name == "Boolean" || (type && type->type.isBound());
    if (isChecked && !call[0].isNone() && !scala().isInstance(call[0], name)) {
        throwJava("ClassCastException",
                  fmt::format("class {} cannot be cast to class {}", textOf(itemsOf(classOf(call[0]))[1]),
                              textOf(itemsOf(classNamed(name))[1])),
                  "asInstanceOf does not convert. Use toString, toInt or toDouble for that.");
    }
    return call[0];
}

Value fieldsOf(const Call &call) {
    Value product = productOf(call[0]);
    if (!product.isBound()) {
        unsupported("a Product that is not a case class");
    }
    return product;
}

Value copyProduct(Call &call) {
    const Type &type = scala().typeOf(call[0]);
    const Value product = fieldsOf(call);
    std::vector<Value> values(itemsOf(product).begin(), itemsOf(product).end());
    std::ranges::copy(call.rest.first(std::min(call.rest.size(), values.size())), values.begin());
    for (const Keyword &keyword : call.keywords) {
        const int index = type.fieldIndex(keyword.name);
        if (index < 0) {
            scala().missingAttribute(call[0], keyword.name.asString());
        }
        values[index] = keyword.value;
    }
    return type.constructor.isBound() ? callValue(Value(type), {values}) : Tuple::of(values);
}

Value unapplyCaseClass(Call &call) {
    const Value product = call[0].is(Kind::Type) ? productOf(call[1]) : Value();
    if (!product.isBound()) {
        return scalaNone();
    }
    return makeSome(itemsOf(product).size() == 1 ? itemsOf(product)[0] : Tuple::of(itemsOf(product)));
}

Value tupleField(Call &call) {
    return itemsOf(call[0])[std::stoul(std::string(call.native.spec.name.substr(1))) - 1];
}

bool isDefinedFor(const Value &function, const Value &argument);

Value callEither(HeldValues held, Arguments arguments) {
    return callValue(
        held[arguments.positional.size() == 1 && !isDefinedFor(held[0], arguments.positional[0]) ? 1 : 0],
        arguments);
}

bool isDefinedFor(const Value &function, const Value &argument) {
    if (const auto *closure = exactly<NativeClosure>(function); closure && closure->body == callEither) {
        return isDefinedFor(closure->held[0], argument) || isDefinedFor(closure->held[1], argument);
    }
    if (function.isObject() && function.object().isCallable()) {
        return queryCases(function, argument, CaseQuery::IsDefined).isBound();
    }
    return scala().test(scalaCall(function, "isDefinedAt", argument));
}

Value composed(const Value &first, const Value &second) {
    return makeClosure(
        [](HeldValues held, Arguments arguments) { return callWith(held[1], callValue(held[0], arguments)); },
        {first, second});
}

/// Holds the function and the arguments so far.
Value callCurried(HeldValues held, Arguments arguments) {
    std::vector<Value> all(held.begin(), held.end());
    all.insert(all.end(), arguments.positional.begin(), arguments.positional.end());
    const ScalaSignature *signature = ScalaSignature::of(held[0]);
    if (signature && all.size() <= signature->parameters.size()) {
        return makeClosure(callCurried, std::move(all));
    }
    return callValue(held[0], {std::span(all).subspan(1)});
}

std::vector<Value> &enumerationValues(const Call &call) {
    return fieldOf(call[0], "<values>").as<List>().items();
}

Value addEnumerationValue(Call &call) {
    static const Type &type =
        asCaseClass(libraryType("Value",
                                {
                                    method("toString", "", [](Call &self) { return itemsOf(self[0])[1]; }),
                                    method("compare", "that",
                                           [](Call &pair) {
                                               return intOf(compareBy({}, itemsOf(pair[0])[0],
                                                                      scalaMember(pair[1], "id")));
                                           }),
                                },
                                {}, {&orderedType()}),
                    {"id", "<name>"});
    std::vector<Value> &values = enumerationValues(call);
    if (call.rest.empty() || !call.rest.back().isString()) {
        unsupported("a value of an Enumeration that has a number but no name");
    }
    const Value id = call.rest.size() > 1
                         ? call.rest[0]
                         : intOf(values.empty() ? 0 : itemsOf(values.back())[0].asInteger() + 1);
    return values.emplace_back(Tuple::of(std::array{id, call.rest.back()}, &type));
}

/// By its name or its id.
Value findEnumerationValue(Call &call) {
    const std::vector<Value> &values = enumerationValues(call);
    const auto found = std::ranges::find_if(values, [&](const Value &value) {
        return equals(itemsOf(value)[call[1].isString() ? 1 : 0], call[1]);
    });
    if (found == values.end()) {
        throwNoSuchElement(
            fmt::format(fmt::runtime(call[1].isString() ? "No value found for '{}'" : "key not found: {}"),
                        textOf(call[1])));
    }
    return *found;
}

} // namespace

Value classNamed(std::string_view simpleName) {
    std::string name(simpleName);
    if (!numericKind(name) && name != "Boolean") {
        name.insert(0, name == "String" ? "java.lang." : "");
        return makeClass(name, name);
    }
    const std::string boxed = "java.lang." + (name == "Int"    ? "Integer"
                                              : name == "Char" ? "Character"
                                                               : name);
    name[0] = static_cast<char>(name[0] | 0x20);
    return makeClass(name, boxed);
}

const Type &rootType() {
    static const Type &type = libraryType(
        "Any",
        {
            method("toString", "",
                   [](Call &call) {
                       if (call[0].isNone()) {
                           scala().missingAttribute(call[0], "toString");
                       }
                       return call[0].isString() ? call[0] : Value::string(inheritedText(call[0]));
                   }),
            method("hashCode", "", [](Call &call) { return intOf(inheritedHashCode(call[0])); }),
            method("##", "", [](Call &call) { return intOf(looseHashOf(call[0])); }),
            method("equals", "that",
                   [](Call &call) {
                       const bool isOverridden = overrideOf(call[0], "equals") != nullptr;
                       return Value::boolean(isOverridden || call[0].isNumber() ? call[0].isIdentical(call[1])
                                                                                : equals(call[0], call[1]));
                   }),
            method("==", "that", [](Call &call) { return Value::boolean(equals(call[0], call[1])); }),
            method("!=", "that", [](Call &call) { return Value::boolean(!equals(call[0], call[1])); }),
            method("eq", "that", [](Call &call) { return Value::boolean(isSameObject(call[0], call[1])); }),
            method("ne", "that", [](Call &call) { return Value::boolean(!isSameObject(call[0], call[1])); }),
            method("->", "y", [](Call &call) { return makeTuple(call[0], call[1]); }),
            method("getClass", "", [](Call &call) { return classOf(call[0]); }),
            method("asInstanceOf", "*, types?", castTo),
            method("formatted", "fmtstr",
                   [](Call &call) { return Value::string(javaFormat(call.text(1), {&call[0], 1})); }),
            method("synchronized", "body", [](Call &call) { return call[1]; }),
        },
        "ensuring wait notify notifyAll pipe tap");
    return type;
}

const Type &productType() {
    static const Type &type = libraryType(
        "Product",
        {
            method("copy", "*values, **named", copyProduct),
            method("productArity", "", [](Call &call) { return intOf(std::ssize(itemsOf(fieldsOf(call)))); }),
            method("productPrefix", "",
                   [](Call &call) { return Value::string(scala().typeOf(call[0]).name()); }),
            method("productIterator", "",
                   [](Call &call) { return makeScalaIterator(fieldsOf(call).object().iterate()); }),
            method("productElementNames", "",
                   [](Call &call) { return build(Flavour::Iterator, scala().typeOf(call[0]).fields); }),
            method("productElement", "n",
                   [](Call &call) {
                       const Value fields = fieldsOf(call);
                       return itemsOf(fields)[checkedIndex(fields, call.integer(1), itemsOf(fields).size())];
                   }),
        },
        "productElementName canEqual");
    return type;
}

const Type &tupleType(std::size_t size) {
    constexpr std::size_t largest = 22;
    static const auto types = [] {
        std::array<const Type *, largest + 1> made{};
        KeyTable accessors;
        for (std::size_t arity = 0; arity <= largest; ++arity) {
            Type &type = libraryType(fmt::format("Tuple{}", arity), {}, "zipped", {&productType()});
            if (arity > 0) {
                // A table's names must outlive it, and a type does.
                const Type &named = libraryType(fmt::format("_{}", arity), {});
                accessors[Value::string(named.name())] =
                    Value(Native::create(method(named.name(), "", tupleField), &productType()));
            }
            type.members = accessors;
            std::ranges::transform(accessors, std::back_inserter(type.fields), &KeyTable::Entry::key);
            if (arity == 2) {
                addMethods(
                    type,
                    {method("zipped", "",
                            [](Call &call) { return makeZipped(itemsOf(call[0])[0], itemsOf(call[0])[1]); }),
                     method("swap", "",
                            [](Call &call) { return makeTuple(itemsOf(call[0])[1], itemsOf(call[0])[0]); })});
            }
            made.at(arity) = &type;
        }
        return made;
    }();
    return *types[std::min(size, largest)];
}

const Type &functionType() {
    static const Type &type = libraryType(
        "Function",
        {
            method("apply", "*arguments, **named",
                   [](Call &call) { return callValue(call[0], {call.rest, call.keywords}); }),
            method("andThen", "g",
                   [](Call &call) { return composed(asScalaFunction(call[0]), functionAt(call, 1)); }),
            method("compose", "g",
                   [](Call &call) { return composed(functionAt(call, 1), asScalaFunction(call[0])); }),
            method("curried", "", [](Call &call) { return makeClosure(callCurried, {call[0]}); }),
            method("tupled", "",
                   [](Call &call) {
                       return makeClosure(
                           [](HeldValues held, Arguments arguments) {
                               const bool isTuple = arguments.positional.size() == 1 &&
                                                    arguments.positional[0].is(Kind::Tuple);
                               return callValue(held[0], isTuple ? Arguments{itemsOf(arguments.positional[0])}
                                                                 : arguments);
                           },
                           {call[0]});
                   }),
            method("unapply", "x", unapplyCaseClass),
            method("isDefinedAt", "x",
                   [](Call &call) { return Value::boolean(isDefinedFor(call[0], call[1])); }),
            method("orElse", "that",
                   [](Call &call) { return makeClosure(callEither, {call[0], functionAt(call, 1)}); }),
            method("lift", "x", [](Call &call) { return makeOption(applyIfDefined(call[0], call[1])); }),
            method("applyOrElse", "x, default",
                   [](Call &call) {
                       return callEither(std::array{call[0], call[2]}, {.positional = {&call[1], 1}});
                   }),
        },
        "unlift runWith");
    return type;
}

const Type &enumerationType() {
    static const Type &type = libraryType(
        "Enumeration",
        {
            method("<init>", "", [](Call &call) { return fieldOf(call[0], "<values>") = makeList(); }),
            method("Value", "*idAndName", addEnumerationValue),
            method("values", "", [](Call &call) { return makeScalaList(enumerationValues(call)); }),
            method("maxId", "", [](Call &call) { return intOf(std::ssize(enumerationValues(call))); }),
            method("withName", "s", findEnumerationValue),
            method("apply", "x", findEnumerationValue),
        });
    return type;
}

} // namespace stagelight::scalalib

namespace stagelight {

Value asScalaFunction(const Value &value) {
    if (value.isObject() && value.object().isCallable()) {
        return value;
    }
    if (value.isString() || !hasMember(value, Value::string("apply"))) {
        failToCompile(
            fmt::format("type mismatch: found {}, required a function", scala().typeOf(value).name()),
            "Write a function as x => x + 1, or as _ + 1.");
    }
    return makeClosure([](std::span<const Value> held,
                          Arguments arguments) { return applyValue(held[0], {.lists = {&arguments, 1}}); },
                       {value});
}

Value applyIfDefined(const Value &function, const Value &argument) {
    if (exactly<Function>(function)) {
        return queryCases(function, argument, CaseQuery::ApplyIfDefined);
    }
    return scalalib::isDefinedFor(function, argument) ? callWith(asScalaFunction(function), argument)
                                                      : Value();
}

} // namespace stagelight

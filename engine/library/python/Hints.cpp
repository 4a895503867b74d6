#include "engine/eval/Attributes.h"
#include "engine/eval/Spelling.h"
#include "engine/library/python/Builtins.h"
#include "engine/library/python/Classes.h"
#include "engine/library/python/Errors.h"
#include "engine/library/python/Printing.h"

#include <algorithm>

namespace stagelight::py {
namespace {

/// What to say about any of some names, on any of some types.
struct Advice {
    std::string_view types;
    std::string_view names;
    std::string_view hint;
};

constexpr std::array nameAdvice = std::to_array<Advice>({
    {"", "xrange", "That is Python 2. Use range."},
    {"", "raw_input", "That is Python 2. Use input."},
    {"", "unicode basestring", "That is Python 2. Use str."},
    {"", "unichr", "That is Python 2. Use chr."},
    {"", "long", "That is Python 2. Use int."},
    {"", "reduce", "Add: from functools import reduce"},
    {"", "add mul itemgetter",
     "Import it from the operator module: from operator import add, mul, itemgetter"},
    {"", "Counter defaultdict namedtuple OrderedDict deque", "Import it from the collections module."},
    {"", "sqrt log exp floor ceil pi", "Import it from the math module."},
    {"", "SparkContext SparkConf StorageLevel", "Import it from pyspark."},
    {"", "SparkSession Row", "Import it from pyspark.sql."},
    {"", "null nil", "Python calls it None."},
    {"", "println", "Python calls it print."},
});

constexpr std::array attributeAdvice = std::to_array<Advice>({
    {"dict defaultdict Counter", "iteritems iterkeys itervalues",
     "That is Python 2. Use items(), keys() or values()."},
    {"dict defaultdict Counter", "has_key", "That is Python 2. Write: key in d"},
    {"str", "decode", "It is text already, so leave decode out."},
    {"str list tuple dict set", "length size len", "Use len(...)."},
    {"list dict defaultdict int",
     "map flatMap filter reduce reduceByKey collect take sortBy sortByKey foreach saveAsTextFile show",
     "This is a plain Python value, not an RDD: actions such as collect, take and count end a chain."},
    {"list tuple", "split lower upper strip replace startswith",
     "This is a whole sequence, not one string. Take an item from it, or use flatMap in place of map before "
     "this step."},
    {"list", "join", "Write it the other way round: ' '.join(items)"},
    {"list", "add push", "Use append."},
    {"set", "append", "Use add."},
    {"tuple", "_1 _2", "That is Scala. Use pair[0] and pair[1]."},
    {"generator", "next", "That is Python 2. Use next(items)."},
});

std::string adviceOn(std::span<const Advice> table, std::string_view type, std::string_view name) {
    const auto found = std::ranges::find_if(table, [&](const Advice &advice) {
        return (advice.types.empty() || isAmong(type, advice.types)) && isAmong(name, advice.names);
    });
    return found == table.end() ? "" : std::string(found->hint);
}

bool lacks(const Type &type, std::string_view name) {
    const auto lists = [&](const Type &owner) {
        return std::ranges::find(owner.lacking, name) != owner.lacking.end();
    };
    return lists(type) || std::ranges::any_of(type.ancestors(), [&](const Ref<const Type> &ancestor) {
               return lists(*ancestor);
           });
}

[[noreturn]] void missingFromModule(const Module &module, std::string_view name) {
    const std::string suggestion = didYouMean(name, module.memberNames());
    if (module.isImmortal() && !module.isComplete) {
        unsupported(fmt::format("{}.{}", module.name, name), suggestion);
    }
    fail("AttributeError", fmt::format("module '{}' has no attribute '{}'", module.name, name), suggestion);
}

} // namespace

std::string shownTypeName(const Value &value) {
    const Type &type = typeOf(value);
    return type.isImmortal() && type.name() != "Counter" ? qualifiedName(type) : type.name();
}

std::string hintFor(const Value &value) {
    if (value.isNone()) {
        return "None comes from a function without a return, or from a method such as sort or append that "
               "changes "
               "its list and returns nothing.";
    }
    if (value.tryAs<Iterator>()) {
        return "An iterator only gives its items one by one. Turn it into a list first: list(...).";
    }
    if (typeName(value) == "ResultIterable") {
        return "Turn the group into a list first: list(values), or mapValues(list).";
    }
    return isCallable(value) ? "This is a function or class itself. Add () to call it." : "";
}

void missingName(std::string_view name, std::vector<std::string> known) {
    if (isAmong(
            name,
            "aiter anext breakpoint bytearray compile complex copyright credits dir eval exec globals help "
            "license locals memoryview BaseExceptionGroup ExceptionGroup __build_class__ __builtins__ "
            "__import__")) {
        unsupported(fmt::format("Python's built-in '{}'", name));
    }
    std::string hint = adviceOn(nameAdvice, "", name);
    if (hint.empty() && pythonModule(name).isBound()) {
        hint = fmt::format("Add: import {}", name);
    }
    if (hint.empty()) {
        std::ranges::move(builtinNames(), std::back_inserter(known));
        known.insert(known.end(), {"True", "False", "None"});
        hint = didYouMean(name, known);
    }
    fail("NameError", fmt::format("name '{}' is not defined", name), hint);
}

void missingAttribute(const Value &object, std::string_view name) {
    if (const auto *module = object.tryAs<Module>()) {
        missingFromModule(*module, name);
    }
    const bool isClass = object.is(Kind::Type);
    const Type &type = isClass ? object.as<Type>() : typeOf(object);
    // Built-in types have many more special members than we spell out.
    const bool isSpecial = name.starts_with("__") && name.ends_with("__");
    if (lacks(type, name) || lacks(typeOf(object), name) || (isSpecial && type.isImmortal())) {
        unsupported(fmt::format("{}.{}", type.name(), name));
    }
    std::string hint = object.isNone() ? hintFor(object) : adviceOn(attributeAdvice, type.name(), name);
    if (hint.empty()) {
        std::vector<std::string> known = memberNames(type);
        known.insert(known.end(), type.lacking.begin(), type.lacking.end());
        if (const auto *instance = object.tryAs<Instance>()) {
            for (const KeyTable::Entry &attribute : instance->attributes) {
                known.emplace_back(attribute.key.asString());
            }
        }
        hint = didYouMean(name, known);
    }
    fail("AttributeError",
         isClass ? fmt::format("type object '{}' has no attribute '{}'", type.name(), name)
                 : fmt::format("'{}' object has no attribute '{}'", shownTypeName(object), name),
         hint.empty() && !isClass ? hintFor(object) : hint);
}

} // namespace stagelight::py

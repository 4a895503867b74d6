#include "engine/eval/Spelling.h"
#include "engine/library/python/Classes.h"
#include "engine/library/python/Printing.h"

#include <algorithm>

namespace stagelight::py {
namespace {

const Value &defaultsOf(const Type &shape) {
    return *shape.find(Value::string("_field_defaults"));
}

const Type &shapeArgument(const Call &call) {
    const Type &shape = call.object<Class>(0, "a named tuple's class");
    if (!shape.isSubtypeOf(tupleType()) || !shape.find(Value::string("_field_defaults")) ||
        !defaultsOf(shape).is(Kind::Dict)) {
        call.wrongType(0, "a named tuple's class");
    }
    return shape;
}

Value newNamedTuple(Call &call) {
    const Type &shape = shapeArgument(call);
    if (call.keywords.empty() && call.rest.size() == shape.fields.size()) {
        return Tuple::of(call.rest, &shape);
    }
    Ref<Tuple> tuple = Tuple::create(shape.fields.size(), &shape);
    for (std::size_t index = 0; index < shape.fields.size(); ++index) {
        const Value *given = defaultsOf(shape).as<Dict>().table().find(shape.fields[index]);
        tuple->items()[index] = given ? *given : Value();
    }
    bindByName(shape.name() + ".__new__", shape.fields, {call.rest, call.keywords}, tuple->items());
    return tuple;
}

Value namedTupleFromItems(Call &call) {
    const Type &shape = shapeArgument(call);
    const std::vector<Value> items = collect(call[1]);
    if (items.size() != shape.fields.size()) {
        fail("TypeError", fmt::format("Expected {} arguments, got {}", shape.fields.size(), items.size()));
    }
    return Tuple::of(items, &shape);
}

Value namedTupleAsDict(Call &call) {
    const Ref<Dict> dict = make<Dict>();
    for (const Value &field : typeOf(call[0]).fields) {
        dict->table()[field] = call.self<Tuple>().attribute(field);
    }
    return dict;
}

Value namedTupleReplaced(Call &call) {
    const Type &shape = typeOf(call[0]);
    Value copy = Tuple::of(itemsOf(call[0]), &shape);
    for (const Keyword &change : call.keywords) {
        const int index = shape.fieldIndex(change.name);
        if (index < 0) {
            fail("ValueError", fmt::format("Got unexpected field names: [{}]", repr(change.name)));
        }
        copy.as<Tuple>().items()[index] = change.value;
    }
    return copy;
}

/// Holds the methods that all named tuples share, so that sending one of their classes to a task is cheap.
const Type &namedTupleMethods() {
    static const Type &type = []() -> const Type & {
        Type &shared = builtinType({
            .name = "tuple",
            .parent = &tupleType(),
            .methods = {staticMethod(special("__new__", "_cls, *items, **named", newNamedTuple)),
                        special("__repr__", "",
                                [](Call &call) { return Value::string(reprFields(call[0])); }),
                        {"_asdict", "", "The fields as a dict.", "", namedTupleAsDict},
                        {"_replace", "**changes", "A copy with some fields changed.", "",
                         namedTupleReplaced}},
        });
        shared.members[Value::string("_make")] = forever(makeClassMethod(Value(
            Native::create({"_make", "cls, iterable", "Makes a named tuple from a sequence of its fields.",
                            "", namedTupleFromItems}))));
        return shared;
    }();
    return type;
}

/// "'a'", "'a' and 'b'" or "'a', 'b', and 'c'".
std::string listInWords(const std::vector<Value> &names) {
    if (names.size() == 1) {
        return repr(names.front());
    }
    return reprList(std::span(names).first(names.size() - 1)) + (names.size() > 2 ? ", and " : " and ") +
           repr(names.back());
}

} // namespace

const Type &constantShape(std::string_view name, std::string_view fields, std::string_view lacking) {
    Type &shape = builtinType({
        .name = name,
        .parent = &tupleType(),
        .methods = {special("__repr__", "",
                            [](Call &call) {
                                return Value::string(str(attributeOf(call[0], "__module__")) + "." +
                                                     reprFields(call[0]));
                            })},
        .lacking = lacking,
    });
    for (const std::string_view field : wordsOf(fields)) {
        shape.fields.push_back(forever(Value::string(field)));
    }
    return shape;
}

std::string reprFields(const Value &record) {
    return reprFields(record, typeOf(record).fields, itemsOf(record));
}

std::string reprFields(const Value &record, std::span<const Value> names, std::span<const Value> values) {
    std::string items;
    for (std::size_t index = 0; index < names.size(); ++index) {
        items += fmt::format("{}{}={}", index ? ", " : "", names[index].asString(), repr(values[index]));
    }
    return fmt::format("{}({})", typeName(record), items);
}

void bindByName(const std::string &function, std::span<const Value> names, Arguments arguments,
                std::span<Value> values) {
    if (arguments.positional.size() > names.size()) {
        const auto needed = std::ranges::count(values, false, &Value::isBound);
        fail("TypeError",
             fmt::format("{}() takes {}{} positional arguments but {} were given", function,
                         needed == std::ssize(names) ? "" : fmt::format("from {} to ", needed + 1),
                         names.size() + 1, arguments.positional.size() + 1));
    }
    std::ranges::copy(arguments.positional, values.begin());
    for (const Keyword &keyword : arguments.keywords) {
        const std::size_t index =
            std::ranges::find_if(names, [&](const Value &name) { return equals(name, keyword.name); }) -
            names.begin();
        if (index == names.size()) {
            std::vector<std::string> known(names.size());
            std::ranges::transform(names, known.begin(), str);
            fail("TypeError",
                 fmt::format("{}() got an unexpected keyword argument {}", function, repr(keyword.name)),
                 didYouMean(keyword.name.asString(), known));
        }
        if (index < arguments.positional.size()) {
            fail("TypeError",
                 fmt::format("{}() got multiple values for argument {}", function, repr(keyword.name)));
        }
        values[index] = keyword.value;
    }
    std::vector<Value> missing;
    for (std::size_t index = 0; index < names.size(); ++index) {
        if (!values[index].isBound()) {
            missing.push_back(names[index]);
        }
    }
    if (!missing.empty()) {
        fail("TypeError",
             fmt::format("{}() missing {} required positional argument{}: {}", function, missing.size(),
                         missing.size() == 1 ? "" : "s", listInWords(missing)),
             "Give one value for each field. To spread a list over them, write *values.");
    }
}

Value makeNamedTuple(const std::string &name, std::vector<Value> fields, std::vector<Value> defaults) {
    if (defaults.size() > fields.size()) {
        fail("TypeError", "Got more default values than field names");
    }
    std::vector<Ref<const Type>> ancestors = namedTupleMethods().ancestors();
    ancestors.emplace(ancestors.begin(), namedTupleMethods());
    const Ref<Class> shape = make<Class>(name, std::move(ancestors));
    const Ref<Dict> named = make<Dict>();
    for (std::size_t index = 0; index < defaults.size(); ++index) {
        named->table()[fields[fields.size() - defaults.size() + index]] = std::move(defaults[index]);
    }
    shape->members[Value::string("__module__")] = Value::string("__main__");
    shape->members[Value::string("_fields")] = Tuple::of(fields);
    shape->members[Value::string("_field_defaults")] = named;
    shape->fields = std::move(fields);
    return shape;
}

const Type &namedTupleMarker() {
    static const Type &type = builtinType({
        .name = "typing.NamedTuple",
        .constructor = {"NamedTuple", "typename, fields",
                        "Makes a named tuple's class from pairs of names and types.", "",
                        [](Call &call) {
                            std::vector<Value> fields;
                            forEach(call[1], [&](const Value &pair) {
                                std::array<Value, 2> parts;
                                python().unpack(pair, parts);
                                fields.push_back(strValue(parts[0]));
                            });
                            return makeNamedTuple(std::string(call.text(0)), std::move(fields), {});
                        }},
    });
    return type;
}

} // namespace stagelight::py

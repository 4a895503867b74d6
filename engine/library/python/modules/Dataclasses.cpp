#include "engine/library/python/Classes.h"
#include "engine/library/python/Containers.h"
#include "engine/library/python/Holder.h"
#include "engine/library/python/Operators.h"
#include "engine/library/python/Printing.h"
#include "engine/library/python/modules/Modules.h"

namespace stagelight::py {
namespace {

/// Holds a field's default and what makes one, each Unbound if there is none.
class FieldDefault final : public Holder<FieldDefault, 2> {};

/// The member of a data class that maps each field's name to its FieldDefault.
constexpr std::string_view fieldsMember = "<fields>";

const Value &fieldsOf(const Value &instance) {
    const Value *fields = findSpecial(instance, fieldsMember);
    if (!fields) {
        fail("TypeError", fmt::format("expected a dataclass instance, not {}", typeName(instance)));
    }
    return *fields;
}

Value fieldValues(const Value &instance) {
    std::vector<Value> values;
    forEach(fieldsOf(instance),
            [&](const Value &name) { values.push_back(attributeOf(instance, name.asString())); });
    return Tuple::of(values);
}

const Value &operand(Arguments arguments, std::size_t index) {
    if (index >= arguments.positional.size()) {
        fail("TypeError", "a method of a dataclass is missing an argument");
    }
    return arguments.positional[index];
}

/// Holds the fields of the class that was decorated, which a plain subclass may extend in its own way.
Value initializeFields(std::span<const Value> held, Arguments arguments) {
    const Value &self = operand(arguments, 0);
    const KeyTable &fields = held[0].as<Dict>().table();
    const std::vector<Value> names = collect(held[0]);
    std::vector<Value> values;
    for (const KeyTable::Entry &field : fields) {
        const auto &[given, maker] = field.value.as<FieldDefault>().held;
        values.push_back(maker.isBound() ? field.value : given);
    }
    bindByName(std::string(typeName(self)) + ".__init__", names,
               {arguments.positional.subspan(1), arguments.keywords}, values);
    for (std::size_t index = 0; index < names.size(); ++index) {
        const auto *unset = values[index].is(Kind::Other) ? values[index].tryAs<FieldDefault>() : nullptr;
        assignPlainly(self, names[index], unset ? callWith(unset->held[1]) : values[index]);
    }
    callSpecial("__post_init__", {self});
    return Value::none();
}

/// Holds the operator.
Value compareFields(std::span<const Value> held, Arguments arguments) {
    const Value &left = operand(arguments, 0);
    const Value &right = operand(arguments, 1);
    return typeOf(left).isSame(typeOf(right)) ? compare(static_cast<ComparisonOperator>(held[0].asInteger()),
                                                        fieldValues(left), fieldValues(right))
                                              : notImplemented();
}

Value collectFields(Class &type) {
    const Value *inherited = type.find(Value::string(fieldsMember));
    Value fields = inherited ? copyDict(inherited->as<Dict>()) : Value(make<Dict>());
    const Value *annotated = type.members.find(Value::string(annotatedNamesMember));
    forEach(annotated ? Value(*annotated) : makeTuple(), [&](const Value &name) {
        const Value *member = type.members.find(name);
        if (member && (isList(*member) || member->is(Kind::Dict) || isInstance(*member, setType()))) {
            fail("ValueError",
                 fmt::format("mutable default {} for field {} is not allowed: use default_factory",
                             repr(Value(typeOf(*member))), name.asString()));
        }
        const bool isField = member && member->tryAs<FieldDefault>();
        const Value field = isField ? *member : FieldDefault::of({member ? *member : Value(), {}});
        fields.as<Dict>().table()[name] = field;
        if (isField) {
            type.setAttribute(name, field.as<FieldDefault>().held[0]);
        }
    });
    return fields;
}

/// Holds whether it is frozen, whether it is ordered, and whether it has equality.
Value makeDataClass(std::span<const Value> held, Arguments arguments) {
    auto *type = operand(arguments, 0).tryAs<Class>();
    if (!type || type->isImmortal()) {
        fail("TypeError", "dataclass needs a class of the program's own");
    }
    const Value fields = collectFields(*type);
    const auto provide = [&](std::string_view name, const Value &member) {
        if (!type->members.find(Value::string(name))) {
            type->setAttribute(Value::string(name), member);
        }
    };
    type->setAttribute(Value::string(fieldsMember), fields);
    provide("__init__", makeClosure(initializeFields, {fields}, true));
    provide("__repr__", makeClosure(
                            [](std::span<const Value>, Arguments given) {
                                const Value &self = operand(given, 0);
                                return Value::string(
                                    reprFields(self, collect(fieldsOf(self)), itemsOf(fieldValues(self))));
                            },
                            {}, true));
    for (std::int64_t op = 0;
         const std::string_view name : wordsOf("__eq__ __ne__ __lt__ __le__ __gt__ __ge__")) {
        if (const Value asked = Value::integer(op++);
            name != "__ne__" && truth(held[name == "__eq__" ? 2 : 1])) {
            provide(name, makeClosure(compareFields, {asked}, true));
        }
    }
    if (truth(held[2])) {
        const auto hashFields = [](std::span<const Value>, Arguments given) {
            return Value::integer(hashOf(fieldValues(operand(given, 0))));
        };
        provide("__hash__", truth(held[0]) ? makeClosure(hashFields, {}, true) : Value::none());
    }
    if (truth(held[0])) {
        provide("__setattr__", makeClosure(
                                   [](std::span<const Value>, Arguments given) -> Value {
                                       fail("dataclasses.FrozenInstanceError",
                                            "cannot assign to field " + repr(operand(given, 1)),
                                            "dataclasses.replace makes a changed copy.");
                                   },
                                   {}, true));
    }
    return Value(*type);
}

Value dataClassDecorator(Call &call) {
    refuseKeywords(call);
    const Value decorator = makeClosure(makeDataClass, {Value::boolean(flagOr(call, 1, false)),
                                                        Value::boolean(flagOr(call, 2, false)),
                                                        Value::boolean(flagOr(call, 3, true))});
    return call.given(0) ? callWith(decorator, call[0]) : decorator;
}

template <bool AsDict>
Value withoutDataClasses(const Value &value) {
    const bool isRecord = findSpecial(value, fieldsMember) != nullptr;
    const bool isPlain = (isSequence(value) || value.is(Kind::Dict)) && !value.object().type();
    if (!isRecord && !isPlain) {
        return value;
    }
    const NestingGuard guard;
    std::vector<Value> items =
        value.is(Kind::Dict) ? pairsOf(value.as<Dict>()) : collect(isRecord ? fieldValues(value) : value);
    std::ranges::transform(items, items.begin(), withoutDataClasses<AsDict>);
    if (isRecord && AsDict) {
        std::ranges::transform(collect(fieldsOf(value)), items, items.begin(),
                               [](const Value &name, const Value &item) { return makeTuple(name, item); });
    }
    return callWith(Value(!isRecord ? typeOf(value)
                          : AsDict  ? dictType()
                                    : tupleType()),
                    makeList(std::move(items)));
}

template <bool AsDict>
Value convertDataClass(Call &call) {
    fieldsOf(call[0]);
    return withoutDataClasses<AsDict>(call[0]);
}

Value replaceDataFields(Call &call) {
    std::vector<Keyword> keywords(call.keywords.begin(), call.keywords.end());
    forEach(fieldsOf(call[0]), [&](const Value &name) {
        if (std::ranges::none_of(call.keywords,
                                 [&](const Keyword &change) { return equals(change.name, name); })) {
            keywords.push_back({name, attributeOf(call[0], name.asString())});
        }
    });
    return callValue(Value(typeOf(call[0])), {.keywords = keywords});
}

} // namespace

void defineDataclasses(StandardModule &module) {
    module.addTypes({&pythonExceptionType("dataclasses.FrozenInstanceError")});
    module.addFunctions({
        {"dataclass", "cls?, *, frozen?, order?, eq?, **options",
         "Gives a class __init__, __repr__ and == from its annotated fields.", "", dataClassDecorator},
        {"field", "*, default?, default_factory?, init?, repr?, compare?, hash?, metadata?, kw_only?",
         "A field whose default is made afresh each time.", "field(default_factory=list)",
         [](Call &call) {
             refuseArguments(call, {2, 3, 4, 5, 6, 7});
             return FieldDefault::of({call.valueOr(0, {}), call.valueOr(1, {})});
         }},
        {"asdict", "obj", "The fields as a dict.", "", convertDataClass<true>},
        {"astuple", "obj", "The fields as a tuple.", "", convertDataClass<false>},
        {"replace", "_object, **changes", "A copy with some fields changed.", "", replaceDataFields},
    });
}

} // namespace stagelight::py

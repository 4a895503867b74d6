#include "engine/eval/scala/ScalaClass.h"

#include "engine/eval/ClosureScope.h"
#include "engine/eval/Runtime.h"
#include "engine/eval/Unavailable.h"
#include "engine/eval/scala/Exactly.h"
#include "engine/eval/scala/Invocation.h"
#include "engine/value/Serialization.h"

#include <algorithm>

namespace stagelight {
namespace {

struct CaseClasses {
    std::map<std::string, Value, std::less<>> byName;
};

/// Scala's linearization: later parents come first, and a shared ancestor keeps its last place.
std::vector<Ref<const Type>> linearized(std::span<const Value> parents) {
    std::vector<Ref<const Type>> order;
    const auto prepend = [&](const Type &type) {
        if (std::ranges::none_of(order, [&](const Ref<const Type> &known) { return known->isSame(type); })) {
            order.emplace(order.begin(), type);
        }
    };
    for (const Value &parent : parents) {
        const std::vector<Ref<const Type>> &above = parent.as<Type>().ancestors();
        std::for_each(above.rbegin(), above.rend(), [&](const Ref<const Type> &type) { prepend(*type); });
        prepend(parent.as<Type>());
    }
    return order;
}

/// Spark never sends an `object`: each JVM has its own. So a field that cannot travel, such as the
/// SparkContext, must not stop a task that does not use it.
KeyTable travellingFields(const KeyTable &fields) {
    static thread_local bool isTrying = false;
    if (std::exchange(isTrying, true)) {
        return {};
    }
    KeyTable kept;
    for (const KeyTable::Entry &field : fields) {
        try {
            Writer().writeRecord(field.value);
            kept[field.key] = field.value;
        } catch (const ProgramError &) {
            kept[field.key] =
                make<Unavailable>("the driver's " + std::string(field.key.asString()) + " inside a task");
        }
    }
    isTrying = false;
    return kept;
}

} // namespace

ScalaClass::ScalaClass(const ClassShape &shape) : Type(shape.name), shape(shape) {
    comparison = Comparison::ByTypeAndItems;
    for (const ClassShape::Field &field : shape.fields) {
        fields.push_back(field.name);
    }
}

Ref<ScalaClass> ScalaClass::create(const ClassShape &shape, std::span<const Value> parents) {
    Ref<ScalaClass> created = make<ScalaClass>(shape);
    created->inherit(linearized(parents));
    if (shape.isCase) {
        Runtime::current().state<CaseClasses>().byName[shape.name] = created;
    }
    return created;
}

void ScalaClass::inherit(std::vector<Ref<const Type>> ancestors) {
    makesTuples =
        shape.isCase && !shape.isObject && !shape.hasState &&
        std::ranges::none_of(ancestors, [](const Ref<const Type> &ancestor) {
            const auto *own = exactly<ScalaClass>(ancestor);
            return own ? own->shape.hasState : ancestor->members.find(Value::string("<init>")) != nullptr;
        });
    setAncestors(std::move(ancestors));
}

Value ScalaClass::allocate() const {
    if (makesTuples) {
        return Tuple::create(fields.size(), this);
    }
    return make<Instance>(Ref<const Type>(*this));
}

const Value *ScalaClass::findAbove(const Type &actual, const Value &name) const {
    bool isAbove = actual.isSame(*this);
    for (const Ref<const Type> &ancestor : actual.ancestors()) {
        if (const Value *member = isAbove ? ancestor->members.find(name) : nullptr) {
            return member;
        }
        isAbove |= ancestor->isSame(*this);
    }
    return runningScala().anyType().find(name);
}

Value ScalaClass::call(Arguments arguments) {
    return invokeMethod(constructor, allocate(), {.lists = {&arguments, 1}});
}

bool ScalaClass::isPure(std::vector<const Object *> &seen) const {
    return Type::isPure(seen) && std::ranges::all_of(ancestors(), [&](const Ref<const Type> &ancestor) {
               return stagelight::isPure(ancestor, seen);
           });
}

void ScalaClass::serialize(Writer &out) const {
    out.begin([](Reader &in) -> Value {
        Ref<ScalaClass> type =
            make<ScalaClass>(*std::bit_cast<const ClassShape *>(in.readPlain<std::uintptr_t>()));
        in.keep(type);
        type->identity = in.readPlain<std::uint64_t>();
        std::vector<Ref<const Type>> ancestors(in.readSize());
        for (Ref<const Type> &ancestor : ancestors) {
            ancestor = Ref<const Type>(in.read().as<Type>());
        }
        type->inherit(std::move(ancestors));
        type->constructor = in.read();
        in.readTable(type->members);
        return type;
    });
    out.writePlain(std::bit_cast<std::uintptr_t>(&shape));
    out.writePlain(identity);
    out.writeSize(ancestors().size());
    for (const Ref<const Type> &ancestor : ancestors()) {
        out.write(ancestor);
    }
    out.write(constructor);
    out.writeTable(members);
}

void ScalaClass::dropReferences() {
    Type::dropReferences();
    constructor = {};
}

const ClassShape *Instance::shape() const {
    const auto *own = exactly<ScalaClass>(ownType);
    return own ? &own->shape : nullptr;
}

bool Instance::isVariable(const Value &field) const {
    const auto declares = [&](const Ref<const Type> &type) {
        const auto *own = exactly<ScalaClass>(type);
        return own && std::ranges::any_of(own->shape.variables,
                                          [&](const Value &name) { return stagelight::equals(name, field); });
    };
    return declares(ownType) || std::ranges::any_of(ownType->ancestors(), declares);
}

Value Instance::attribute(const Value &name) {
    const Value *field = fields.find(name);
    return field ? *field : Value();
}

bool Instance::equals(const Value &other) const {
    const Value self(*this);
    if (const Value *own = overrideOf(self, "equals")) {
        return runningScala().test(callWith(*own, self, other));
    }
    const auto *peer = exactly<Instance>(other);
    if (!peer || !shape() || !ownType->isSame(*peer->ownType)) {
        return false;
    }
    return shape()->isObject || (shape()->isCase && stagelight::equals(productOf(self), productOf(other)));
}

std::optional<std::uint64_t> Instance::keyHash() const {
    const Value self(*this);
    if (const Value *own = overrideOf(self, "hashCode")) {
        return stagelight::keyHash(callWith(*own, self));
    }
    if (!shape() || (!shape()->isCase && !shape()->isObject)) {
        return Object::keyHash();
    }
    return shape()->isObject ? ownType->identity : stagelight::keyHash(productOf(self));
}

bool Instance::isPure(std::vector<const Object *> &seen) const {
    return stagelight::isPure(ownType, seen) &&
           std::ranges::all_of(
               fields, [&](const KeyTable::Entry &field) { return stagelight::isPure(field.value, seen); });
}

void Instance::serialize(Writer &out) const {
    // Any library type among its ancestors is taken to be Serializable, as nearly all are.
    const auto allows = [](const Ref<const Type> &type) {
        return !exactly<ScalaClass>(type) || exactly<ScalaClass>(type)->shape.isCase;
    };
    const bool isObject = shape() && shape()->isObject;
    if (ClosureScope::isInside() && !isObject && !allows(ownType) &&
        std::ranges::none_of(ownType->ancestors(), allows)) {
        fail("org.apache.spark.SparkException",
             "Task not serializable: " + ownType->name() + " is not Serializable",
             "The function takes the whole instance to the tasks. Copy what it needs into a local val first, "
             "or let the class extend Serializable.");
    }
    const ClosureScope fieldsCaptured(ClosureScope::isInside() && !isObject);
    out.begin([](Reader &in) -> Value {
        Ref<Instance> instance = make<Instance>(Ref<const Type>());
        in.keep(instance);
        instance->isStarted = in.readPlain<bool>();
        instance->ownType = Ref<const Type>(in.read().as<Type>());
        in.readTable(instance->fields);
        return instance;
    });
    out.writePlain(isStarted);
    out.write(ownType);
    if (isObject) {
        out.writeTable(travellingFields(fields));
    } else {
        out.writeTable(fields);
    }
}

Value caseClassNamed(std::string_view name) {
    const auto &known = Runtime::current().state<CaseClasses>().byName;
    const auto found = known.find(name);
    return found == known.end() ? Value() : found->second;
}

const Value *overrideOf(const Value &value, std::string_view member) {
    const Type *type = value.is(Kind::Tuple) || exactly<Instance>(value) ? value.object().type() : nullptr;
    const Value *found = type && !type->isImmortal() ? type->find(Value::string(member)) : nullptr;
    return found && !found->object().isImmortal() ? found : nullptr;
}

Value productOf(const Value &value) {
    if (value.is(Kind::Tuple)) {
        return value;
    }
    auto *instance = exactly<Instance>(value);
    if (!instance || !instance->shape() || !instance->shape()->isCase) {
        return {};
    }
    const std::vector<Value> &names = instance->type()->fields;
    Ref<Tuple> product = Tuple::create(names.size());
    std::ranges::transform(names, product->items().begin(),
                           [&](const Value &name) { return instance->attribute(name); });
    return product;
}

void initializeField(const Value &instance, const Value &name, Value value) {
    if (instance.is(Kind::Tuple)) {
        auto &tuple = instance.as<Tuple>();
        tuple.items()[tuple.shape()->fieldIndex(name)] = std::move(value);
    } else {
        instance.as<Instance>().fields[name] = std::move(value);
    }
}

} // namespace stagelight

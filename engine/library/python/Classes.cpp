#include "engine/library/python/Classes.h"

#include "engine/eval/Attributes.h"
#include "engine/library/python/Errors.h"
#include "engine/library/python/Printing.h"

#include <algorithm>
#include <deque>

namespace stagelight::py {
namespace {

bool assignOrErase(KeyTable &table, const Value &name, const Value &value) {
    if (!value.isBound()) {
        return table.erase(name).isBound();
    }
    table[name] = value;
    return true;
}

class Closure final : public Object {
public:
    using Invoke = Value (*)(std::span<const Value>, Arguments);
    Closure(Invoke invoke, Value held, bool isMethod)
        : invoke(invoke), held(std::move(held)), isMethod(isMethod) {}

    Value attribute(const Value &name) override {
        const Value *found = attributes.find(name);
        return found ? *found : Value();
    }
    bool setAttribute(const Value &name, const Value &value) override {
        return !isImmortal() && assignOrErase(attributes, name, value);
    }
    bool isCallable() const override { return true; }
    bool takesSelf() const override { return isMethod; }
    Value call(Arguments arguments) override {
        const Runtime::CallScope scope(Runtime::current());
        return invoke(itemsOf(held), arguments);
    }
    bool isPure(std::vector<const Object *> &seen) const override {
        return std::ranges::all_of(itemsOf(held),
                                   [&](const Value &value) { return stagelight::isPure(value, seen); });
    }
    void serialize(Writer &out) const override {
        out.begin([](Reader &in) -> Value {
            const auto invoke = in.readPlain<Invoke>();
            const Ref<Closure> closure = make<Closure>(invoke, Value(), in.readPlain<bool>());
            in.keep(closure);
            closure->held = in.read();
            in.readTable(closure->attributes);
            return closure;
        });
        out.writePlain(invoke);
        out.writePlain(isMethod);
        out.write(held);
        out.writeTable(attributes);
    }

private:
    Invoke invoke;
    Value held;
    bool isMethod;
    KeyTable attributes;
};

/// C3 linearization: every class comes before its bases, and bases keep their order.
std::vector<Ref<const Type>> lookupOrderOf(const std::vector<Ref<const Type>> &bases) {
    std::vector<std::deque<Ref<const Type>>> chains;
    for (const Ref<const Type> &base : bases) {
        chains.emplace_back(base->ancestors().begin(), base->ancestors().end()).push_front(base);
    }
    chains.emplace_back(bases.begin(), bases.end());
    const auto isInATail = [&](const Type &type) {
        return std::ranges::any_of(chains, [&](const auto &chain) {
            return std::any_of(chain.begin() + 1, chain.end(),
                               [&](const Ref<const Type> &other) { return other->isSame(type); });
        });
    };
    std::vector<Ref<const Type>> order;
    while (!chains.empty()) {
        const auto next =
            std::ranges::find_if(chains, [&](const auto &chain) { return !isInATail(*chain.front()); });
        if (next == chains.end()) {
            fail("TypeError", "Cannot create a consistent method resolution order (MRO)",
                 "List each class before its own bases.");
        }
        order.push_back(next->front());
        for (auto &chain : chains) {
            if (chain.front()->isSame(*order.back())) {
                chain.pop_front();
            }
        }
        std::erase_if(chains, [](const auto &chain) { return chain.empty(); });
    }
    return order;
}

/// Built-in types expect their own layout, so only those that an Instance or a Tuple can stand for qualify.
Ref<const Type> checkedBase(const Value &base) {
    if (!base.is(Kind::Type)) {
        fail("TypeError", fmt::format("a base must be a class, not '{}'", typeName(base)));
    }
    const Type &type = base.as<Type>();
    const bool isInterface =
        type.members.empty() && !type.constructor.isBound() && type.ancestors().size() == 1;
    if (!base.tryAs<Class>() && !isInterface && !type.isSame(pythonObjectType()) &&
        !type.isSame(tupleType())) {
        unsupported(fmt::format("a subclass of {}", type.name()));
    }
    return Ref<const Type>(type);
}

/// Takes the values of annotated names out of a class body, where they are defaults.
Value namedTupleBase(const std::string &name, KeyTable &members,
                     const std::vector<std::string> &annotatedNames) {
    std::vector<Value> fields;
    std::vector<Value> defaults;
    for (const std::string &field : annotatedNames) {
        if (Value given = members.erase(fields.emplace_back(Value::string(field))); given.isBound()) {
            defaults.push_back(std::move(given));
        } else if (!defaults.empty()) {
            fail("TypeError",
                 fmt::format("Non-default namedtuple field {} cannot follow default field", field));
        }
    }
    return makeNamedTuple(name, std::move(fields), std::move(defaults));
}

void refuseUnhonoured(const Class &made) {
    std::string members =
        "__getattribute__ __get__ __set__ __del__ __init_subclass__ __class_getitem__ __getstate__ "
        "__setstate__ __reduce__";
    if (made.isSubtypeOf(tupleType())) {
        if (made.isSubtypeOf(pythonExceptionType("BaseException"))) {
            fail("TypeError", "multiple bases have instance lay-out conflict");
        }
        members += " __eq__ __hash__ __iter__";
    }
    for (const std::string_view name : wordsOf(members)) {
        if (made.members.find(Value::string(name))) {
            unsupported(fmt::format("defining {} in this class", name));
        }
    }
}

} // namespace

Value Class::call(Arguments arguments) {
    const Value self(*this);
    Value object = callWithFirst(attribute(Value::string("__new__")), self, arguments);
    if (isInstance(object, *this)) {
        const Value result = callWithFirst(attribute(Value::string("__init__")), object, arguments);
        if (!result.isNone()) {
            fail("TypeError", fmt::format("__init__() should return None, not '{}'", shownTypeName(result)));
        }
    }
    return object;
}

bool Class::setAttribute(const Value &name, const Value &value) {
    return !isImmortal() && assignOrErase(members, name, value);
}

void Class::serialize(Writer &out) const {
    out.begin([](Reader &in) -> Value {
        const Ref<Class> made = make<Class>(std::string(in.readText()));
        made->identity = in.readPlain<std::uint64_t>();
        in.keep(made);
        Runtime::current().adopt(made);
        made->fields = collect(in.read());
        std::vector<Ref<const Type>> ancestors(in.readSize());
        for (Ref<const Type> &ancestor : ancestors) {
            ancestor = Ref<const Type>(in.read().as<Type>());
        }
        made->setAncestors(std::move(ancestors));
        in.readTable(made->members);
        return made;
    });
    out.writeText(name());
    out.writePlain(identity);
    out.write(Tuple::of(fields));
    out.writeSize(ancestors().size());
    for (const Ref<const Type> &ancestor : ancestors()) {
        out.write(ancestor);
    }
    out.writeTable(members);
}

Value Instance::attribute(const Value &name) {
    if (const Value *found = attributes.find(name)) {
        return *found;
    }
    if (name.asString() != "__dict__") {
        return {};
    }
    const Ref<Dict> copy = make<Dict>(&attributesCopyType());
    copy->table() = attributes;
    return copy;
}

bool Instance::setAttribute(const Value &name, const Value &value) {
    return assignOrErase(attributes, name, value);
}

bool Instance::equals(const Value &other) const {
    const Value answer = callSpecial("__eq__", {Value(*this), other});
    return answer.isBound() && !answer.isIdentical(notImplemented()) && truth(answer);
}

std::optional<std::uint64_t> Instance::keyHash() const {
    const Value self(*this);
    const Value *member = findSpecial(self, "__hash__");
    if (member && member->isNone()) {
        return std::nullopt;
    }
    return member ? hashOf(self) : Object::keyHash();
}

bool Instance::isCallable() const {
    return findSpecial(Value(*this), "__call__") != nullptr;
}

Value Instance::call(Arguments arguments) {
    const Runtime::CallScope scope(Runtime::current());
    return isCallable() ? callValue(attributeOf(Value(*this), "__call__"), arguments)
                        : Object::call(arguments);
}

bool Instance::isPure(std::vector<const Object *> &seen) const {
    return stagelight::isPure(ownClass, seen) &&
           std::ranges::all_of(attributes, [&](const KeyTable::Entry &attribute) {
               return stagelight::isPure(attribute.value, seen);
           });
}

void Instance::serialize(Writer &out) const {
    out.begin([](Reader &in) -> Value {
        const Ref<Instance> instance = make<Instance>();
        instance->readState(in);
        return instance;
    });
    writeState(out);
}

void Instance::writeState(Writer &out) const {
    out.write(ownClass);
    out.writeTable(attributes);
}

void Instance::readState(Reader &in) {
    in.keep(Value(*this));
    ownClass = in.read();
    in.readTable(attributes);
}

Value makeClosure(Value (*invoke)(std::span<const Value>, Arguments), std::vector<Value> held,
                  bool takesSelf) {
    return make<Closure>(invoke, makeList(std::move(held)), takesSelf);
}

Value callWithFirst(const Value &callee, const Value &first, Arguments arguments) {
    return BoundMethod(callee, first).call(arguments);
}

Value makeClass(const std::string &name, std::span<const Value> bases, KeyTable members,
                const std::vector<std::string> &annotatedNames) {
    std::vector<Ref<const Type>> parents;
    for (const Value &base : bases) {
        const bool isMarker = base.isIdentical(Value(namedTupleMarker()));
        parents.push_back(checkedBase(isMarker ? namedTupleBase(name, members, annotatedNames) : base));
    }
    if (parents.empty()) {
        parents.emplace_back(pythonObjectType());
    }
    const Ref<Class> made = make<Class>(name, lookupOrderOf(parents));
    made->members = std::move(members);
    refuseUnhonoured(*made);
    for (const Ref<const Type> &parent : parents) {
        made->fields = made->fields.empty() ? parent->fields : made->fields;
    }
    const auto provide = [&](std::string_view member, const Value &value) {
        if (Value &place = made->members[Value::string(member)]; !place.isBound()) {
            place = value;
        }
    };
    provide("__module__", Value::string("__main__"));
    if (made->members.find(Value::string("__eq__"))) {
        provide("__hash__", Value::none());
    }
    if (!annotatedNames.empty()) {
        std::vector<Value> names(annotatedNames.size());
        std::ranges::transform(annotatedNames, names.begin(), Value::string);
        provide(annotatedNamesMember, Tuple::of(names));
    }
    Runtime::current().adopt(made);
    return made;
}

void assignAttribute(const Value &object, const Value &name, const Value &value) {
    const Value handled = value.isBound() ? callSpecial("__setattr__", {object, name, value})
                                          : callSpecial("__delattr__", {object, name});
    if (!handled.isBound()) {
        assignPlainly(object, name, value);
    }
}

} // namespace stagelight::py

namespace stagelight {

const Type &pythonObjectType() {
    using namespace py;
    static const Type &type = []() -> const Type & {
        Type &object = defineType("object");
        object.constructor = Value(Native::create(special(
            "object", "", [](Call &) -> Value { return make<Instance>(Value(pythonObjectType())); })));
        addMethods(
            object,
            {
                property("__class__", "The value's class.",
                         [](Call &call) { return Value(typeOf(call[0])); }),
                special("__init__", "*arguments, **keywords", [](Call &) { return Value::none(); }),
                staticMethod(special("__new__", "cls, *arguments, **keywords",
                                     [](Call &call) -> Value {
                                         const Type &made = call.object<Class>(0, "a class");
                                         if (const Value *own = made.find(Value::string("__init__"));
                                             own->tryAs<Native>() &&
                                             (!call.rest.empty() || !call.keywords.empty())) {
                                             fail("TypeError", made.name() + "() takes no arguments",
                                                  "Define __init__, with two underscores on each side.");
                                         }
                                         if (made.isSubtypeOf(tupleType()) ||
                                             made.isSubtypeOf(pythonExceptionType("BaseException"))) {
                                             fail("TypeError",
                                                  fmt::format("object.__new__({}) is not safe", made.name()));
                                         }
                                         return make<Instance>(call[0]);
                                     })),
            });
        object.lacking = wordsOf("__annotations__ __bases__ __delattr__ __dict__ __dir__ __doc__ __eq__ "
                                 "__format__ __ge__ __getattribute__ __gt__ "
                                 "__hash__ __le__ __lt__ __mro__ __ne__ __qualname__ __repr__ __setattr__ "
                                 "__sizeof__ __str__ __subclasses__");
        return object;
    }();
    return type;
}

} // namespace stagelight

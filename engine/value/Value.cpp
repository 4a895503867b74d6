#include "engine/value/Value.h"

#include "engine/value/Column.h"
#include "engine/value/ProgramError.h"
#include "engine/value/Text.h"
#include "engine/value/Type.h"

namespace stagelight {
namespace {

std::string describeKind(const Object &object) {
    if (object.type()) {
        return "'" + object.type()->name() + "' object";
    }
    switch (object.kind()) {
    case Kind::Tuple: return "'tuple' object";
    case Kind::List: return "'list' object";
    case Kind::Dict: return "'dict' object";
    default: return "an iterator or function of this kind";
    }
}

} // namespace

void Counted::release() const {
    if (count == 1) {
        destroy();
    } else if (count != immortal) {
        --count;
    }
}

void Counted::destroy() const {
    // Freeing a long chain of containers must not recurse once per link.
    constexpr int deepest = 200;
    thread_local int depth = 0;
    thread_local std::vector<const Counted *> *postponed = nullptr;
    if (depth < deepest) {
        ++depth;
        delete this;
        --depth;
    } else if (postponed) {
        postponed->push_back(this);
    } else {
        std::vector<const Counted *> waiting{this};
        postponed = &waiting;
        while (!waiting.empty()) {
            const Counted *next = waiting.back();
            waiting.pop_back();
            delete next;
        }
        postponed = nullptr;
    }
}

Value Value::longString(std::string_view text) {
    return Value(LongString::create(text));
}

void Value::refuseAsString() const {
    fail("TypeError", isNone() ? "expected a string, but there is no value" : "expected a string");
}

LongString &LongString::create(std::string_view text) {
    void *memory = ::operator new(sizeof(LongString) + text.size() + padding);
    char *characters = static_cast<char *>(memory) + sizeof(LongString);
    std::memcpy(characters, text.data(), text.size());
    std::memset(characters + text.size(), 0, padding);
    return *::new (memory) LongString(text.size(), stagelight::isAscii(text));
}

Ref<Iterator> Object::iterate() {
    return {};
}

Value Object::call(Arguments arguments) {
    // A tuple's shape may make it callable, as PySpark's Row does.
    if (const Value *method =
            kind() == Kind::Tuple && type() ? type()->find(Value::string("__call__")) : nullptr) {
        std::vector<Value> all{Value(*this)};
        all.insert(all.end(), arguments.positional.begin(), arguments.positional.end());
        return callValue(*method, {all, arguments.keywords});
    }
    fail("TypeError", describeKind(*this) + " is not callable");
}

void Object::callOnEach(const Column &input, Column &output) {
    output.values.reserve(input.size());
    for (std::size_t row = 0; row < input.size(); ++row) {
        const Value argument = input.row(row);
        output.values.push_back(call({.positional = {&argument, 1}}));
    }
}

void Object::foldEach(std::span<Value *const> totals, std::span<const Value *const> values,
                      std::size_t &done) {
    for (done = 0; done < totals.size(); ++done) {
        const std::array<Value, 2> arguments{std::move(*totals[done]), *values[done]};
        *totals[done] = call({.positional = arguments});
    }
}

void Object::serialize(Writer & /*out*/) const {
    fail("PicklingError", describeKind(*this) + " cannot be sent between the driver and a task",
         "Turn it into a list first, or create it inside the function that uses it.");
}

Value callValue(const Value &callee, Arguments arguments) {
    if (!callee.isObject() || callee.isString()) {
        const char *type = callee.isNone()     ? "NoneType"
                           : callee.isString() ? "str"
                           : callee.isReal()   ? "float"
                                               : "int";
        fail("TypeError", std::string("'") + type + "' object is not callable");
    }
    return callee.object().call(arguments);
}

} // namespace stagelight

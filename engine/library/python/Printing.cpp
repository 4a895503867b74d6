#include "engine/library/python/Printing.h"

#include "engine/eval/Attributes.h"
#include "engine/eval/Function.h"
#include "engine/library/python/Containers.h"
#include "engine/value/python/PythonText.h"

namespace stagelight::py {
namespace {

/// Notices a container that is met again inside itself.
class BeingPrinted {
public:
    explicit BeingPrinted(const Value &container)
        : object(&container.object()), outer(std::exchange(innermost, this)) {}
    ~BeingPrinted() { innermost = outer; }
    BeingPrinted(const BeingPrinted &) = delete;
    BeingPrinted &operator=(const BeingPrinted &) = delete;

    bool isRepeat() const {
        const BeingPrinted *other = outer;
        while (other && other->object != object) {
            other = other->outer;
        }
        return other != nullptr;
    }

private:
    static inline thread_local const BeingPrinted *innermost = nullptr;
    NestingGuard guard;
    const Object *object;
    const BeingPrinted *outer;
};

void appendSeparated(std::string &out, const std::string &piece) {
    checkAllocation(static_cast<double>(out.size()));
    out.append(out.empty() ? "" : ", ").append(piece);
}

std::string reprSequence(const Value &sequence) {
    const BeingPrinted printing(sequence);
    // An item's __repr__ may change the list.
    const std::string items = printing.isRepeat() ? "..." : reprList(collect(sequence));
    if (sequence.is(Kind::List)) {
        return "[" + items + "]";
    }
    return "(" + items + (itemsOf(sequence).size() == 1 ? ",)" : ")");
}

std::string reprByDefault(const Value &value) {
    const auto address = fmt::format("at {:#x}", value.bits()[0]);
    if (value.is(Kind::Type)) {
        return fmt::format("<class '{}'>", qualifiedName(value.as<Type>()));
    }
    if (const auto *native = value.tryAs<Native>()) {
        return native->owner
                   ? fmt::format("<method '{}' of '{}' objects>", native->spec.name, native->owner->name())
                   : fmt::format("<built-in function {}>", native->spec.name);
    }
    if (const auto *method = value.tryAs<BoundMethod>()) {
        return fmt::format("<bound method {}.{} of {}>", typeName(method->self),
                           str(attributeOf(value, "__name__")), repr(method->self));
    }
    if (const auto *function = value.tryAs<Function>()) {
        return fmt::format("<function {} {}>", function->name(), address);
    }
    if (const auto *generator = value.tryAs<Generator>()) {
        return fmt::format("<generator object {} {}>", generator->name(), address);
    }
    return fmt::format("<{} object {}>", qualifiedName(typeOf(value)), address);
}

/// Nothing if the value's type lacks this member.
std::optional<std::string> textFrom(std::string_view member, const Value &value) {
    const Value text = callSpecial(member, {value});
    if (text.isBound() && !text.isString()) {
        fail("TypeError", fmt::format("{} returned non-string (type {})", member, typeName(text)),
             "Return the text instead of printing it.");
    }
    return text.isBound() ? std::optional<std::string>(text.asString()) : std::nullopt;
}

} // namespace

std::string repr(const Value &value) {
    if (value.isString()) {
        return stringRepr(value.asString());
    }
    if (value.is(Kind::Bool)) {
        return value.asBool() ? "True" : "False";
    }
    if (!value.isObject()) {
        return value.isInteger() ? std::to_string(value.asInteger())
               : value.isReal()  ? floatRepr(value.asReal())
                                 : "None";
    }
    if (value.object().type()) {
        const NestingGuard guard;
        std::optional<std::string> text =
            findSpecial(value, "__repr__") ? textFrom("__repr__", value) : value.object().repr();
        if (text) {
            return *std::move(text);
        }
    }
    if (value.is(Kind::Tuple) || isList(value)) {
        return reprSequence(value);
    }
    if (value.is(Kind::Dict)) {
        return reprEntries(value);
    }
    std::optional<std::string> own = value.object().repr();
    return own ? *std::move(own) : reprByDefault(value);
}

std::string str(const Value &value) {
    if (value.isString()) {
        return std::string(value.asString());
    }
    std::optional<std::string> text = value.isObject() ? textFrom("__str__", value) : std::nullopt;
    return text ? *std::move(text) : repr(value);
}

Value strValue(const Value &value) {
    return value.isString() ? value : Value::string(str(value));
}

std::string reprList(std::span<const Value> items) {
    std::string out;
    for (const Value &item : items) {
        appendSeparated(out, repr(item));
    }
    return out;
}

std::string reprEntries(const Value &dict) {
    const BeingPrinted printing(dict);
    if (printing.isRepeat()) {
        return "{...}";
    }
    std::string out;
    for (const Value &pair : pairsOf(dict.as<Dict>())) {
        const std::string key = repr(itemsOf(pair)[0]);
        appendSeparated(out, key + ": " + repr(itemsOf(pair)[1]));
    }
    return "{" + out + "}";
}

std::string qualifiedName(const Type &type) {
    const Value *module = type.members.find(Value::string("__module__"));
    return module ? str(*module) + "." + type.name() : type.name();
}

} // namespace stagelight::py

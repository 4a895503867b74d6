#include "engine/library/python/Classes.h"
#include "engine/library/python/modules/Modules.h"

namespace stagelight::py {
namespace {

Value shallowCopy(const Value &value) {
    if (Value own = callSpecial("__copy__", {value}); own.isBound()) {
        return own;
    }
    if (const auto *instance = value.tryAs<Instance>()) {
        Value copy = callWith(attributeOf(value, "__new__"), Value(typeOf(value)));
        for (const KeyTable::Entry &attribute : instance->attributes) {
            copy.object().setAttribute(attribute.key, attribute.value);
        }
        return copy;
    }
    return value.isObject() && typeOf(value).isImmortal() && typeOf(value).find(Value::string("copy"))
               ? invoke("copy", {value})
               : value;
}

/// `copies` maps the address of each object met to the object and its copy.
Value copyDeeply(const Value &value, KeyTable &copies) {
    if (!value.isObject() || value.isString()) {
        return value;
    }
    const Value address = sizeValue(value.bits()[0]);
    if (const Value *known = copies.find(address)) {
        return itemsOf(*known)[1];
    }
    if (Value own = callSpecial("__deepcopy__", {value, make<Dict>()}); own.isBound()) {
        return own;
    }
    const NestingGuard guard;
    Value copy =
        value.is(Kind::Tuple) ? Tuple::of(itemsOf(value), value.as<Tuple>().shape()) : shallowCopy(value);
    copies[address] = makeTuple(value, copy);
    if (copy.isIdentical(value)) {
        return value.is(Kind::Other) && typeName(value) == "Random" ? deepCopy(value) : copy;
    }
    if (isSequence(copy)) {
        for (Value &item :
             copy.is(Kind::Tuple) ? copy.as<Tuple>().items() : std::span(copy.as<List>().items())) {
            item = copyDeeply(item, copies);
        }
    } else if (copy.is(Kind::Dict) || copy.tryAs<Instance>()) {
        KeyTable &table = copy.is(Kind::Dict) ? copy.as<Dict>().table() : copy.as<Instance>().attributes;
        for (std::size_t at = table.skipErased(0); at < table.positions(); at = table.skipErased(at + 1)) {
            table.at(at).value = copyDeeply(table.at(at).value, copies);
        }
    } else if (isInstance(copy, dequeType())) {
        invoke("clear", {copy});
        invoke("extend", {copy, copyDeeply(makeList(collect(value)), copies)});
    }
    return copy;
}

} // namespace

void defineCopy(StandardModule &module) {
    module.addFunctions({
        {"copy", "x", "A new container with the same items.", "",
         [](Call &call) { return shallowCopy(call[0]); }},
        {"deepcopy", "x", "A copy that shares nothing changeable with the original.", "",
         [](Call &call) {
             KeyTable copies;
             return copyDeeply(call[0], copies);
         }},
    });
}

} // namespace stagelight::py

#include "engine/library/python/Containers.h"
#include "engine/library/python/Errors.h"
#include "engine/library/python/Holder.h"
#include "engine/library/python/Integers.h"
#include "engine/library/python/Operators.h"
#include "engine/library/python/Printing.h"
#include "engine/library/python/Strings.h"

namespace stagelight::py {
namespace {

class Slice final : public Holder<Slice, 3> {
public:
    const Type *type() const override { return &sliceType(); }
    std::optional<std::string> repr() const override { return "slice(" + reprList(held) + ")"; }
    bool equals(const Value &other) const override {
        const Slice *slice = exactly<Slice>(other, sliceType());
        return slice && std::ranges::equal(held, slice->held, stagelight::equals);
    }
    std::optional<std::uint64_t> keyHash() const override { return stagelight::keyHash(Tuple::of(held)); }
};

std::int64_t sliceNumber(const Value &bound) {
    if (!isInt(bound)) {
        fail("TypeError", "slice indices must be integers or None or have an __index__ method",
             bound.isReal() ? "Dividing with / always gives a float. Use //." : "");
    }
    return bound.isInteger()                ? std::max(bound.asInteger(), -INT64_MAX)
           : less(bound, Value::integer(0)) ? -INT64_MAX
                                            : INT64_MAX;
}

Value subscriptGenerally(const Value &object, const Value &index) {
    if (object.isString()) {
        return stringItem(object, index);
    }
    if (findSpecial(object, "__getitem__")) {
        return callSpecial("__getitem__", {object, index});
    }
    if (object.is(Kind::Dict)) {
        return dictItem(object, index);
    }
    if (object.is(Kind::Tuple) || isList(object)) {
        return sequenceItem(object, index);
    }
    if (object.is(Kind::Type) && object.object().isImmortal()) {
        return object; // A type hint such as list[int].
    }
    fail("TypeError", fmt::format("'{}' object is not subscriptable", shownTypeName(object)),
         object.isNumber()
             ? "This is a single number, not a pair or a list. Look at what the step before gives."
         : typeName(object) == "Broadcast"               ? "Use its .value."
         : hintFor(object).empty() && tryIterate(object) ? "Turn it into a list first: list(...)."
                                                         : hintFor(object));
}

Value applySubscript(const Value &object, const Value &index) {
    if (index.is(Kind::Int) && (object.is(Kind::Tuple) ? !object.as<Tuple>().shape() : isList(object))) {
        if (const std::span<const Value> items = itemsOf(object); index.bits()[0] < items.size()) {
            return items[index.bits()[0]];
        }
    }
    return subscriptGenerally(object, index);
}

void assignSlice(std::vector<Value> &items, const Value &slice, std::vector<Value> given) {
    const auto [start, step, size] = *slicePositions(slice, std::ssize(items));
    if (step == 1) {
        checkAllocation(static_cast<double>((items.size() + given.size()) * sizeof(Value)));
        items.insert(items.erase(items.begin() + start, items.begin() + start + size), given.begin(),
                     given.end());
        return;
    }
    if (std::ssize(given) != size) {
        fail("ValueError", fmt::format("attempt to assign sequence of size {} to extended slice of size {}",
                                       given.size(), size));
    }
    for (std::int64_t index = 0; index < size; ++index) {
        items[start + index * step] = std::move(given[index]);
    }
}

} // namespace

Primitive subscriptPrimitive() {
    return lift<applySubscript>();
}

Value getItem(const Value &object, const Value &index) {
    return applySubscript(object, index);
}

std::size_t positionIn(const Value &index, std::size_t size, std::string_view kind) {
    if (!isInt(index)) {
        fail("TypeError",
             kind == "string" ? fmt::format("string indices must be integers, not '{}'", shownTypeName(index))
                              : fmt::format("{} indices must be integers or slices, not {}",
                                            kind.substr(0, kind.find(' ')), shownTypeName(index)),
             index.isReal() ? "Dividing with / always gives a float. Use //."
                            : "Items here are found by position, from 0.");
    }
    const std::int64_t number = sliceNumber(index);
    const std::size_t position = static_cast<std::size_t>(number) + (number < 0 ? size : 0);
    if (position >= size) {
        fail("IndexError", fmt::format("{}{}index out of range", kind, kind.empty() ? "" : " "),
             size == 0 ? "It is empty. If it came from a line of a file, the line may be blank."
                       : fmt::format("Index {} was asked for, but its positions go from 0 to {}.", number,
                                     size - 1));
    }
    return position;
}

Value sequenceItem(const Value &sequence, const Value &index) {
    const std::span<const Value> items = itemsOf(sequence);
    const std::optional<RangeBounds> slice = slicePositions(index, std::ssize(items));
    if (!slice) {
        return items[positionIn(index, items.size(), sequence.is(Kind::Tuple) ? "tuple" : "list")];
    }
    std::vector<Value> picked;
    picked.reserve(slice->size);
    for (std::int64_t taken = 0; taken < slice->size; ++taken) {
        picked.push_back(items[slice->start + taken * slice->step]);
    }
    return sequence.is(Kind::Tuple) ? Tuple::of(picked) : makeList(std::move(picked));
}

void setItem(const Value &object, const Value &index, Value value) {
    if (findSpecial(object, "__setitem__")) {
        callSpecial("__setitem__", {object, index, value});
    } else if (object.is(Kind::Dict)) {
        object.as<Dict>().table()[index] = std::move(value);
    } else if (!isList(object)) {
        fail("TypeError", fmt::format("'{}' object does not support item assignment", shownTypeName(object)),
             object.isString() || object.is(Kind::Tuple)
                 ? "Strings and tuples cannot change. Build a new one."
                 : hintFor(object));
    } else if (std::vector<Value> &items = object.as<List>().items(); exactly<Slice>(index, sliceType())) {
        assignSlice(items, index, collect(value));
    } else {
        items[positionIn(index, items.size(), "list assignment")] = std::move(value);
    }
}

void deleteItem(const Value &object, const Value &index) {
    if (callSpecial("__delitem__", {object, index}).isBound()) {
        return;
    }
    if (object.is(Kind::Dict)) {
        if (!object.as<Dict>().table().erase(index).isBound()) {
            failOnKey(index);
        }
        return;
    }
    if (!isList(object)) {
        fail("TypeError", fmt::format("'{}' object doesn't support item deletion", shownTypeName(object)));
    }
    std::vector<Value> &items = object.as<List>().items();
    if (const std::optional<RangeBounds> slice = slicePositions(index, std::ssize(items))) {
        for (std::int64_t taken = 0; taken < slice->size; ++taken) {
            items[slice->start + taken * slice->step] = {};
        }
        std::erase_if(items, [](const Value &item) { return !item.isBound(); });
    } else {
        items.erase(items.begin() + positionIn(index, items.size(), "list assignment"));
    }
}

Value makeSlice(Value start, Value stop, Value step) {
    const auto orNone = [](Value &part) { return part.isBound() ? std::move(part) : Value::none(); };
    return Slice::of({orNone(start), orNone(stop), orNone(step)});
}

std::int64_t clampBound(const Value &bound, std::int64_t size, std::int64_t otherwise) {
    if (!bound.isBound() || bound.isNone()) {
        return otherwise;
    }
    const std::int64_t number = sliceNumber(bound);
    return std::clamp<std::int64_t>(number < 0 ? number + size : number, 0, size);
}

std::int64_t stepsBetween(std::int64_t start, std::int64_t stop, std::int64_t step) {
    if (step > 0 ? start >= stop : start <= stop) {
        return 0;
    }
    const std::uint64_t distance = static_cast<std::uint64_t>(std::max(start, stop)) - std::min(start, stop);
    const std::uint64_t steps = (distance - 1) / (step > 0 ? step : 0 - static_cast<std::uint64_t>(step)) + 1;
    if (steps > INT64_MAX) {
        unsupported("a range of more than 2**63 numbers");
    }
    return static_cast<std::int64_t>(steps);
}

std::optional<RangeBounds> slicePositions(const Value &index, std::int64_t size) {
    const Slice *slice = exactly<Slice>(index, sliceType());
    if (!slice) {
        return std::nullopt;
    }
    const std::int64_t step = slice->held[2].isNone() ? 1 : sliceNumber(slice->held[2]);
    if (step == 0) {
        fail("ValueError", "slice step cannot be zero");
    }
    const auto bound = [&](const Value &given, bool isLow) {
        if (step > 0 || given.isNone()) {
            return clampBound(given, size, (isLow ? 0 : size) - (step < 0 ? 1 : 0));
        }
        const std::int64_t number = sliceNumber(given);
        return std::clamp<std::int64_t>(number < 0 ? number + size : number, -1, size - 1);
    };
    const std::int64_t start = bound(slice->held[0], step > 0);
    return RangeBounds{start, step, stepsBetween(start, bound(slice->held[1], step < 0), step)};
}

const Type &sliceType() {
    static const Type &type = builtinType({
        .name = "slice",
        .constructor = {"slice", "start, stop?, step?", "The part of a sequence that start:stop:step picks.",
                        "",
                        [](Call &call) {
                            return call.has(1) ? makeSlice(call[0], call[1], call.valueOr(2, {}))
                                               : makeSlice({}, call[0], {});
                        }},
        .methods = {property("start", "Where the slice starts.",
                             [](Call &call) { return call.self<Slice>().held[0]; }),
                    property("stop", "What it stops before.",
                             [](Call &call) { return call.self<Slice>().held[1]; }),
                    property("step", "How far apart its items are.",
                             [](Call &call) { return call.self<Slice>().held[2]; })},
        .lacking = "indices",
    });
    return type;
}

} // namespace stagelight::py

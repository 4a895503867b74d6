#include "engine/library/python/Containers.h"
#include "engine/library/python/Integers.h"
#include "engine/library/python/Printing.h"
#include "engine/value/Serialization.h"

namespace stagelight::py {
namespace {

class Range final : public Object {
public:
    Range(std::int64_t start, std::int64_t stop, std::int64_t step)
        : bounds{start, step, stepsBetween(start, stop, step)}, stop(stop) {}

    /// Wraps, so that the step after the last item is harmless.
    std::int64_t at(std::int64_t position) const {
        return static_cast<std::int64_t>(bounds.start + static_cast<std::uint64_t>(position) * bounds.step);
    }
    /// Or -1.
    std::int64_t positionOf(const Value &item) const {
        if (!item.isNumber() || !(std::abs(item.asNumber()) < 0x1p63)) {
            return -1;
        }
        const std::int64_t number =
            item.isInteger() ? item.asInteger() : static_cast<std::int64_t>(item.asReal());
        const std::int64_t position = stepsBetween(bounds.start, number, bounds.step);
        return position < bounds.size && stagelight::equals(Value::integer(at(position)), item) ? position
                                                                                                : -1;
    }

    const Type *type() const override { return &rangeType(); }
    bool equals(const Value &other) const override {
        const Range *range = exactly<Range>(other, rangeType());
        return range && stagelight::equals(essence(), range->essence());
    }
    std::optional<std::uint64_t> keyHash() const override { return stagelight::keyHash(essence()); }
    std::optional<std::string> repr() const override {
        return fmt::format("range({}, {}{})", bounds.start, stop,
                           bounds.step == 1 ? "" : fmt::format(", {}", bounds.step));
    }
    Ref<Iterator> iterate() override {
        return makeIterator([range = Ref<Range>(*this), position = std::int64_t{0}](Value &item) mutable {
            if (position == range->bounds.size) {
                return false;
            }
            item = Value::integer(range->at(position++));
            return true;
        });
    }
    std::optional<std::int64_t> length() const override { return bounds.size; }
    void serialize(Writer &out) const override {
        out.begin([](Reader &in) -> Value {
            const auto [start, stop, step] = in.readPlain<std::array<std::int64_t, 3>>();
            return make<Range>(start, stop, step);
        });
        out.writePlain(std::array{bounds.start, stop, bounds.step});
    }
    /// What equal ranges have in common.
    Value essence() const {
        return makeTuple(Value::integer(bounds.size),
                         bounds.size > 0 ? Value::integer(bounds.start) : Value::none(),
                         bounds.size > 1 ? Value::integer(bounds.step) : Value::none());
    }

    const RangeBounds bounds;
    const std::int64_t stop;
};

Value newRange(Call &call) {
    const std::int64_t step = call.has(2) ? toIndex(call[2]) : 1;
    if (step == 0) {
        fail("ValueError", "range() arg 3 must not be zero");
    }
    return call.has(1) ? make<Range>(toIndex(call[0]), toIndex(call[1]), step)
                       : make<Range>(0, toIndex(call[0]), step);
}

Value rangeItem(Call &call) {
    const Range &range = call.self<Range>();
    const std::optional<RangeBounds> slice = slicePositions(call[1], range.bounds.size);
    if (!slice) {
        return Value::integer(
            range.at(static_cast<std::int64_t>(positionIn(call[1], range.bounds.size, "range object"))));
    }
    const std::int64_t step = toIndex(integerArithmetic(
        ast::BinaryOperator::Multiply, Value::integer(slice->step), Value::integer(range.bounds.step)));
    return make<Range>(range.at(slice->start),
                       range.at(slice->size == 0 ? slice->start
                                                 : slice->start + (slice->size - 1) * slice->step +
                                                       (slice->step > 0 ? 1 : -1)),
                       step);
}

} // namespace

const Type &rangeType() {
    static const Type &type = builtinType({
        .name = "range",
        .constructor = {"range", "start, stop?, step?",
                        "Whole numbers from a start up to, but without, a stop.", "range(1, 11)", newRange},
        .methods =
            {
                special("__getitem__", "index", rangeItem),
                special(
                    "__contains__", "item",
                    [](Call &call) { return Value::boolean(call.self<Range>().positionOf(call[1]) >= 0); }),
                special("__hash__", "",
                        [](Call &call) { return Value::integer(hashOf(call.self<Range>().essence())); }),
                {"count", "item", "1 if the number is in the range, else 0.", "",
                 [](Call &call) {
                     return Value::integer(call.self<Range>().positionOf(call[1]) >= 0 ? 1 : 0);
                 }},
                {"index", "item", "The position of a number in the range.", "",
                 [](Call &call) {
                     const std::int64_t position = call.self<Range>().positionOf(call[1]);
                     if (position < 0) {
                         fail("ValueError", repr(call[1]) + " is not in range");
                     }
                     return Value::integer(position);
                 }},
                property("start", "The first number.",
                         [](Call &call) { return Value::integer(call.self<Range>().bounds.start); }),
                property("stop", "What the range stops before.",
                         [](Call &call) { return Value::integer(call.self<Range>().stop); }),
                property("step", "How far apart its numbers are.",
                         [](Call &call) { return Value::integer(call.self<Range>().bounds.step); }),
            },
    });
    return type;
}

} // namespace stagelight::py

namespace stagelight {

std::optional<RangeBounds> rangeOf(const Value &value) {
    const auto *range = py::exactly<py::Range>(value, py::rangeType());
    return range ? std::optional(range->bounds) : std::nullopt;
}

} // namespace stagelight

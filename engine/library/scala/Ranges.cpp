#include "engine/eval/scala/Conversions.h"
#include "engine/library/scala/Collections.h"
#include "engine/value/Serialization.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace stagelight::scalalib {
namespace {

class RangeObject final : public Object {
public:
    struct Bounds {
        ScalaRange items;
        std::int64_t end = 0;
        bool isInclusive = false;

        Value valueOf(std::int64_t number) const { return castNumber(Value::integer(number), items.kind); }
    };

    explicit RangeObject(const Bounds &bounds) : bounds(bounds) {}

    const Type *type() const override { return &collectionType(Flavour::Range); }
    std::optional<std::int64_t> length() const override { return bounds.items.size; }
    Ref<Iterator> iterate() override {
        return makeIterator([items = bounds.items, index = std::int64_t{0},
                             &runtime = Runtime::current()](Value &item) mutable {
            if (index == items.size) {
                return false;
            }
            runtime.step();
            item = items.at(index++);
            return true;
        });
    }
    bool equals(const Value &other) const override {
        return isCollectionOfType(other, "Seq") && stagelight::equals(asList(Value(*this)), asList(other));
    }
    std::optional<std::uint64_t> keyHash() const override { return bounds.items.size; }
    std::optional<std::string> repr() const override {
        const ScalaRange &items = bounds.items;
        const bool isPlain = items.kind == Kind::Int32;
        const bool isInexact = isPlain && (bounds.end - items.start) % items.step != 0;
        return fmt::format("{}{} {} {} {}{}",
                           items.size == 0 ? "empty "
                           : isInexact     ? "inexact "
                                           : "",
                           isPlain ? "Range" : "NumericRange", textOf(bounds.valueOf(items.start)),
                           bounds.isInclusive ? "to" : "until", textOf(bounds.valueOf(bounds.end)),
                           items.step == 1 ? "" : fmt::format(" by {}", items.step));
    }
    void serialize(Writer &out) const override {
        out.begin([](Reader &in) -> Value { return make<RangeObject>(in.readPlain<Bounds>()); });
        out.writePlain(bounds);
    }

    const Bounds bounds;
};

const RangeObject::Bounds &boundsOf(const Call &call) {
    return call.self<RangeObject>().bounds;
}

/// The items from one position up to another.
Value subrange(const Call &call, std::int64_t from, std::int64_t until) {
    const auto &[items, end, isInclusive] = boundsOf(call);
    until = std::clamp<std::int64_t>(until, 0, items.size);
    from = std::clamp<std::int64_t>(from, 0, until);
    const Value step = items.kind == Kind::Int ? Value::integer(items.step) : intOf(items.step);
    if (from == until) {
        return makeRange(items.at(from), items.at(from), step, false);
    }
    return until == items.size ? makeRange(items.at(from), boundsOf(call).valueOf(end), step, isInclusive)
                               : makeRange(items.at(from), items.at(until - 1), step, true);
}

bool holds(const ScalaRange &items, const Value &wanted) {
    if (!wanted.isNumber() || items.size == 0) {
        return false;
    }
    // The one item that it could be.
    const long double number =
        wanted.isInteger() ? static_cast<long double>(wanted.asInteger()) : wanted.asReal();
    const long double index = (number - items.start) / items.step;
    return index >= 0 && index < items.size && equals(items.at(std::llround(index)), wanted);
}

} // namespace

Value makeRange(const Value &start, const Value &end, const Value &step, bool isInclusive) {
    for (const Value *bound : {&start, &end, &step}) {
        if (!bound->isInteger()) {
            failToCompile(fmt::format("type mismatch: found {}, required Int", scala().typeOf(*bound).name()),
                          "A range has whole numbers. For fractions, divide them: (0 to 10).map(_ / 10.0).");
        }
    }
    if (step.asInteger() == 0) {
        throwJava("IllegalArgumentException", "step cannot be 0.");
    }
    const bool ascends = step.asInteger() > 0;
    const std::int64_t low = (ascends ? start : end).asInteger();
    const std::int64_t high = (ascends ? end : start).asInteger();
    const std::uint64_t stride = ascends ? step.bits()[0] : 0 - step.bits()[0];
    const std::uint64_t gap =
        static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low) - (isInclusive ? 0 : 1);
    const std::uint64_t steps = std::min<std::uint64_t>(gap / stride, INT64_MAX - 1);
    const bool isEmpty = isInclusive ? low > high : low >= high;
    const Kind kind = numericRank(start.kind()) > numericRank(end.kind()) ? start.kind() : end.kind();
    return make<RangeObject>(RangeObject::Bounds{
        {start.asInteger(), step.asInteger(), isEmpty ? 0 : static_cast<std::int64_t>(steps + 1), kind},
        end.asInteger(),
        isInclusive});
}

const Type &rangeMethods() {
    static const Type &type = libraryType(
        "<range>",
        {
            method("by", "step",
                   [](Call &call) {
                       const RangeObject::Bounds &bounds = boundsOf(call);
                       return makeRange(bounds.items.at(0), bounds.valueOf(bounds.end), call[1],
                                        bounds.isInclusive);
                   }),
            method("start", "", [](Call &call) { return boundsOf(call).items.at(0); }),
            method("end", "", [](Call &call) { return boundsOf(call).valueOf(boundsOf(call).end); }),
            method("step", "", [](Call &call) { return boundsOf(call).valueOf(boundsOf(call).items.step); }),
            method("apply", "idx",
                   [](Call &call) {
                       const ScalaRange &items = boundsOf(call).items;
                       return items.at(
                           static_cast<std::int64_t>(checkedIndex(call[0], call.integer(1), items.size)));
                   }),
            method("contains", "elem",
                   [](Call &call) { return Value::boolean(holds(boundsOf(call).items, call[1])); }),
            method("reverse", "",
                   [](Call &call) {
                       const ScalaRange &items = boundsOf(call).items;
                       return items.size == 0 ? call[0]
                                              : makeRange(items.at(items.size - 1), items.at(0),
                                                          Value::integer(-items.step), true);
                   }),
            method("take", "n", [](Call &call) { return subrange(call, 0, call.integer(1)); }),
            method("drop", "n", [](Call &call) { return subrange(call, call.integer(1), INT64_MAX); }),
            method("slice", "from, until",
                   [](Call &call) { return subrange(call, call.integer(1), call.integer(2)); }),
        },
        "inclusive isInclusive");
    return type;
}

} // namespace stagelight::scalalib

namespace stagelight {

Value ScalaRange::at(std::int64_t index) const {
    const auto number =
        static_cast<std::int64_t>(static_cast<std::uint64_t>(start) +
                                  static_cast<std::uint64_t>(index) * static_cast<std::uint64_t>(step));
    return kind == Kind::Int32 ? scalalib::intOf(number) : castNumber(Value::integer(number), kind);
}

std::optional<ScalaRange> scalaRangeOf(const Value &value) {
    const auto *range = exactly<scalalib::RangeObject>(value);
    return range ? std::optional(range->bounds.items) : std::nullopt;
}

} // namespace stagelight

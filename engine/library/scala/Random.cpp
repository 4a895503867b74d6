// scala.util.Random and java.util.Random, which give the same numbers.

#include "engine/library/JavaRandom.h"
#include "engine/library/scala/Collections.h"
#include "engine/value/Serialization.h"

#include <cmath>

namespace stagelight::scalalib {
namespace {

struct RandomState {
    JavaRandom numbers{static_cast<std::int64_t>(Runtime::current().seed)};
    double spareGaussian = 0;
    bool hasSpare = false;
};

const Type &randomType();

class RandomGenerator final : public Object {
public:
    /// Without a state it is the object Random, for which each thread has its own.
    explicit RandomGenerator(std::optional<RandomState> own) : own(own) {}

    RandomState &state() { return own ? *own : Runtime::current().state<RandomState>(); }
    const Type *type() const override { return &randomType(); }
    bool isPure(std::vector<const Object *> & /*seen*/) const override { return false; }
    void serialize(Writer &out) const override {
        out.begin([](Reader &in) -> Value { return make<RandomGenerator>(in.readPlain<RandomState>()); });
        out.writePlain(*own);
    }

private:
    std::optional<RandomState> own;
};

JavaRandom &numbersOf(const Call &call) {
    return call.self<RandomGenerator>().state().numbers;
}

std::int32_t below(JavaRandom &numbers, std::int64_t bound) {
    if (bound > INT32_MAX) {
        unsupported("a random number from more than 2147483647 choices");
    }
    if (bound <= 0) {
        throwJava("IllegalArgumentException", "bound must be positive");
    }
    return numbers.nextInt(static_cast<std::int32_t>(bound));
}

/// The polar method, which makes two at a time.
Value nextGaussian(Call &call) {
    RandomState &state = call.self<RandomGenerator>().state();
    if (std::exchange(state.hasSpare, !state.hasSpare)) {
        return Value::real(state.spareGaussian);
    }
    while (true) {
        const double first = 2 * state.numbers.nextDouble() - 1;
        const double second = 2 * state.numbers.nextDouble() - 1;
        if (const double square = first * first + second * second; square < 1 && square != 0) {
            const double scale = std::sqrt(-2 * std::log(square) / square);
            state.spareGaussian = second * scale;
            return Value::real(first * scale);
        }
    }
}

Value between(Call &call) {
    if (call[1].isReal() || call[2].isReal()) {
        return Value::real(numbersOf(call).nextDouble() * (call.number(2) - call.number(1)) + call.number(1));
    }
    // Unsigned, as two Longs may be further apart than a Long holds.
    const std::uint64_t choices =
        static_cast<std::uint64_t>(std::max(call.integer(1), call.integer(2))) - call.integer(1);
    const std::int64_t bound = std::min<std::uint64_t>(choices, INT64_MAX);
    return arithmetic(ast::BinaryOperator::Add, intOf(below(numbersOf(call), bound)), call[1]);
}

Value shuffled(Call &call) {
    std::vector<Value> items = allItems(call[1]);
    for (std::int64_t left = std::ssize(items); left > 1; --left) {
        std::swap(items[left - 1], items[below(numbersOf(call), left)]);
    }
    return like(call[1], std::move(items));
}

const Type &randomType() {
    static const Type &type = libraryType(
        "Random",
        {
            effect("<new>", "seed?",
                   [](Call &call) -> Value {
                       return make<RandomGenerator>(RandomState{
                           JavaRandom(call.has(1) ? call.integer(1) : numbersOf(call).nextLong())});
                   }),
            effect("setSeed", "seed",
                   [](Call &call) {
                       call.self<RandomGenerator>().state() = {JavaRandom(call.integer(1))};
                       return Value::unit();
                   }),
            effect("nextInt", "n?",
                   [](Call &call) {
                       return intOf(call.has(1) ? below(numbersOf(call), call.integer(1))
                                                : numbersOf(call).nextInt());
                   }),
            effect("nextLong", "n?",
                   [](Call &call) {
                       return Value::integer(call.has(1) ? below(numbersOf(call), call.integer(1))
                                                         : numbersOf(call).nextLong());
                   }),
            effect("nextDouble", "", [](Call &call) { return Value::real(numbersOf(call).nextDouble()); }),
            effect("nextFloat", "",
                   [](Call &call) {
                       return Value::float32(static_cast<float>(numbersOf(call).next(24)) * 0x1p-24F);
                   }),
            effect("nextBoolean", "",
                   [](Call &call) { return Value::boolean(numbersOf(call).next(1) != 0); }),
            effect("nextPrintableChar", "",
                   [](Call &call) {
                       return Value::character(static_cast<char16_t>('!' + numbersOf(call).nextInt(94)));
                   }),
            effect("nextGaussian", "", nextGaussian),
            effect("between", "minInclusive, maxExclusive", between),
            effect("shuffle", "xs", shuffled),
            effect("alphanumeric", "",
                   [](Call &call) {
                       return makeLazyList(makeIterator([generator = call[0]](Value &item) {
                           constexpr std::string_view choices =
                               "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
                           item = Value::character(static_cast<char16_t>(choices[below(
                               generator.as<RandomGenerator>().state().numbers, std::ssize(choices))]));
                           return true;
                       }));
                   }),
        },
        "nextString nextBytes ints doubles longs self");
    return type;
}

} // namespace

Value randomObject() {
    static const Value shared = forever(make<RandomGenerator>(std::nullopt));
    return shared;
}

double sharedRandomDouble() {
    return Runtime::current().state<RandomState>().numbers.nextDouble();
}

} // namespace stagelight::scalalib

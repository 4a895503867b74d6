#include "engine/library/IntegerLimit.h"
#include "engine/library/python/BigInt.h"
#include "engine/library/python/Containers.h"
#include "engine/library/python/Operators.h"
#include "engine/library/python/PythonRandom.h"
#include "engine/library/python/Set.h"
#include "engine/library/python/modules/Modules.h"
#include "engine/value/Serialization.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <set>

namespace stagelight::py {
namespace {

const Type &randomType();

/// One stream of random numbers. Each way of drawing uses up exactly the numbers that Python's does.
struct Dice {
    PythonRandom source{static_cast<std::int64_t>(Runtime::current().seed)};
    std::optional<double> spareGaussian;
};

class RandomObject final : public Object {
public:
    const Type *type() const override { return &randomType(); }
    bool isPure(std::vector<const Object *> & /*seen*/) const override { return false; }
    void serialize(Writer &out) const override {
        out.begin([](Reader &in) -> Value {
            const Ref<RandomObject> copy = make<RandomObject>();
            copy->dice.source.restore(in.readText());
            copy->dice.spareGaussian = in.readPlain<std::optional<double>>();
            return copy;
        });
        out.writeText(dice.source.state());
        out.writePlain(dice.spareGaussian);
    }

    Dice dice;
};

/// Hides whether a function was called on the module or as a method of a Random.
struct Draw {
    explicit Draw(const Call &call)
        : call(call), first(call.native.owner ? 1 : 0),
          dice(first ? call.self<RandomObject>().dice : Runtime::current().state<Dice>()) {}

    const Value &operator[](std::size_t index) const { return call[first + index]; }
    bool given(std::size_t index) const { return call.given(first + index); }
    double number(std::size_t index, double otherwise = 0) const {
        return given(index) ? toDouble((*this)[index]) : otherwise;
    }
    double random() const { return dice.source.random(); }
    Value below(std::int64_t limit) const { return sizeValue(dice.source.below(limit)); }

    const Call &call;
    std::size_t first;
    Dice &dice;
};

void seedDice(Dice &dice, const Value &seed) {
    if (seed.isString() || bytesOf(seed)) {
        unsupported("text as a random seed", "Use a whole number.");
    }
    if (!seed.isNone() && !isNumeric(seed)) {
        fail("TypeError", "The only supported seed types are: None,\nint, float, str, bytes, and bytearray.");
    }
    struct Unseeded {
        std::uint64_t count = 0;
    };
    Runtime &runtime = Runtime::current();
    mpz_class number =
        toMpz(seed.isNone()   ? sizeValue(mixHash(runtime.seed, ++runtime.state<Unseeded>().count))
              : seed.isReal() ? Value::integer(hashOf(seed))
                              : seed);
    if (seed.isReal() && number < 0) {
        number += mpz_class(1) << 64;
    }
    std::vector<std::uint32_t> words(std::max<std::size_t>(1, (bitLength(number) + 31) / 32));
    mpz_export(words.data(), nullptr, -1, sizeof(std::uint32_t), 0, 0, number.get_mpz_t());
    dice = {PythonRandom(words)};
}

mpz_class randomBits(const Draw &draw, std::int64_t count) {
    checkIntegerBits(static_cast<double>(count));
    std::vector<std::uint32_t> words;
    for (; count > 0; count -= 32) {
        words.push_back(static_cast<std::uint32_t>(
            draw.dice.source.bits(static_cast<int>(std::min<std::int64_t>(count, 32)))));
    }
    mpz_class number;
    mpz_import(number.get_mpz_t(), words.size(), -1, sizeof(std::uint32_t), 0, 0, words.data());
    return number;
}

Value drawFromRange(const Draw &draw, const Value &start, const Value &stop, const Value &step) {
    using enum BinaryOperator;
    for (const Value *bound : {&start, &stop, &step}) {
        if (!isInt(*bound)) {
            toIndex(*bound);
        }
    }
    if (!truth(step)) {
        fail("ValueError", "zero step for randrange()");
    }
    const Value count =
        unary(ast::UnaryOperator::Negate, arithmetic(FloorDivide, arithmetic(Subtract, start, stop), step));
    if (!less(Value::integer(0), count)) {
        fail("ValueError",
             fmt::format("empty range in randrange({}, {})", integerText(start, 10), integerText(stop, 10)));
    }
    Value drawn = count.isInteger() ? draw.below(count.asInteger()) : count;
    while (!less(drawn, count)) {
        drawn = fromMpz(randomBits(draw, static_cast<std::int64_t>(bitLength(toMpz(count)))));
    }
    return add(start, arithmetic(Multiply, drawn, step));
}

Value drawSample(const Draw &draw) {
    if (asSet(draw[0]) || draw[0].is(Kind::Dict)) {
        fail("TypeError", "Population must be a sequence.  For dicts or sets, use sorted(d).");
    }
    refuseArguments(draw.call, {draw.first + 2});
    const std::int64_t size = lengthOf(draw[0]);
    const std::int64_t count = toIndex(draw[1]);
    if (count < 0 || count > size) {
        fail("ValueError", "Sample larger than population or is negative");
    }
    checkAllocation(static_cast<double>(count) * sizeof(Value));
    // Python draws from a shrinking pool when that takes less memory than a set of the positions taken.
    const bool usesPool =
        static_cast<double>(size) <=
        21 + (count > 5 ? std::pow(4, std::ceil(std::log(static_cast<double>(count) * 3) / std::log(4))) : 0);
    std::vector<Value> pool = usesPool ? collect(draw[0]) : std::vector<Value>();
    std::set<std::int64_t> taken;
    std::vector<Value> sample;
    while (std::ssize(sample) < count) {
        if (const Value position = draw.below(usesPool ? std::ssize(pool) : size); usesPool) {
            sample.push_back(std::exchange(pool.at(position.asInteger()), pool.back()));
            pool.pop_back();
        } else if (taken.insert(position.asInteger()).second) {
            sample.push_back(getItem(draw[0], position));
        }
    }
    return makeList(std::move(sample));
}

Value drawWithRepeats(const Draw &draw) {
    const std::int64_t size = lengthOf(draw[0]);
    const bool isWeighted = draw.given(1) || draw.given(2);
    std::vector<double> totals;
    if (isWeighted) {
        forEach(draw[draw.given(1) ? 1 : 2], [&](const Value &weight) {
            totals.push_back(toDouble(weight) + (draw.given(1) && !totals.empty() ? totals.back() : 0));
        });
        if (std::ssize(totals) != size || size == 0 || !(totals.back() > 0)) {
            fail("ValueError", std::ssize(totals) != size
                                   ? "The number of weights does not match the population"
                                   : "Total of weights must be greater than zero");
        }
    }
    const std::int64_t count = std::max<std::int64_t>(indexOr(draw.call, draw.first + 3, 1), 0);
    checkAllocation(static_cast<double>(count) * sizeof(Value));
    std::vector<Value> drawn(count);
    for (Value &item : drawn) {
        const double point = draw.random() * (isWeighted ? totals.back() : static_cast<double>(size));
        item = getItem(draw[0],
                       Value::integer(isWeighted ? std::upper_bound(totals.begin(), totals.end() - 1, point) -
                                                       totals.begin()
                                                 : static_cast<std::int64_t>(point)));
    }
    return makeList(std::move(drawn));
}

Value drawGaussian(const Draw &draw) {
    std::optional<double> standard = std::exchange(draw.dice.spareGaussian, std::nullopt);
    if (!standard) {
        const double angle = draw.random() * 2 * std::numbers::pi;
        const double radius = std::sqrt(-2 * std::log(1 - draw.random()));
        standard = std::cos(angle) * radius;
        draw.dice.spareGaussian = std::sin(angle) * radius;
    }
    return Value::real(draw.number(0) + *standard * draw.number(1, 1));
}

/// By Kinderman and Monahan's ratio of uniforms.
Value drawNormal(const Draw &draw) {
    while (true) {
        const double first = draw.random();
        const double second = 1 - draw.random();
        const double standard = 4 * std::exp(-0.5) / std::numbers::sqrt2 * (first - 0.5) / second;
        if (standard * standard / 4 <= -std::log(second)) {
            return Value::real(draw.number(0) + standard * draw.number(1, 1));
        }
    }
}

template <auto Function>
NativeSpec drawing(std::string_view name, std::string_view parameters, std::string_view description) {
    return withEffects(
        {name, parameters, description, "", [](Call &call) -> Value { return Function(Draw(call)); }});
}

Value reseed(const Draw &draw) {
    seedDice(draw.dice, draw.given(0) ? draw[0] : Value::none());
    return Value::none();
}
Value drawFraction(const Draw &draw) {
    return Value::real(draw.random());
}
Value drawUniform(const Draw &draw) {
    return Value::real(draw.number(0) + (draw.number(1) - draw.number(0)) * draw.random());
}
Value drawInteger(const Draw &draw) {
    return drawFromRange(draw, draw[0], add(draw[1], Value::integer(1)), Value::integer(1));
}
Value drawStep(const Draw &draw) {
    return drawFromRange(draw, draw.given(1) ? draw[0] : Value::integer(0), draw[draw.given(1) ? 1 : 0],
                         draw.given(2) ? draw[2] : Value::integer(1));
}
Value drawBits(const Draw &draw) {
    return fromMpz(randomBits(draw, toIndex(draw[0])));
}
Value drawWait(const Draw &draw) {
    return arithmetic(BinaryOperator::Divide, Value::real(draw.dice.source.expovariate(1)),
                      Value::real(draw.number(0, 1)));
}
Value drawItem(const Draw &draw) {
    if (lengthOf(draw[0]) == 0) {
        fail("IndexError", "Cannot choose from an empty sequence");
    }
    return getItem(draw[0], draw.below(lengthOf(draw[0])));
}
Value shuffleList(const Draw &draw) {
    if (!isList(draw[0])) {
        draw.call.wrongType(draw.first, "a list");
    }
    draw.dice.source.shuffle(draw[0].as<List>().items());
    return Value::none();
}

auto drawingFunctions() {
    return std::array{
        drawing<reseed>("seed", "a?", "Starts a repeatable stream of numbers."),
        drawing<drawFraction>("random", "", "A float from 0 up to 1."),
        drawing<drawUniform>("uniform", "a, b", "A float between two numbers."),
        drawing<drawInteger>("randint", "a, b", "A whole number from a to b, both included."),
        drawing<drawStep>("randrange", "start, stop?, step?", "A number from a range."),
        drawing<drawBits>("getrandbits", "k", "A number of k random bits."),
        drawing<drawItem>("choice", "seq", "One of the items."),
        drawing<drawWithRepeats>("choices", "population, weights?, *, cum_weights?, k?",
                                 "A list of k items, with repeats."),
        drawing<drawSample>("sample", "population, k, *, counts?", "A list of k items, without repeats."),
        drawing<shuffleList>("shuffle", "x", "Mixes up the list itself."),
        drawing<drawGaussian>("gauss", "mu?, sigma?", "A float from a bell curve."),
        drawing<drawNormal>("normalvariate", "mu?, sigma?", "A float from a bell curve, by another method."),
        drawing<drawWait>("expovariate", "lambd?", "A waiting time, for events at this rate."),
    };
}

const Type &randomType() {
    static const Type &type = []() -> const Type & {
        Type &random = builtinType({
            .name = "random.Random",
            .constructor =
                withEffects({"Random", "x?", "A stream of random numbers of its own.", "random.Random(42)",
                             [](Call &call) -> Value {
                                 const Ref<RandomObject> made = make<RandomObject>();
                                 seedDice(made->dice, call.valueOr(0, Value::none()));
                                 return made;
                             }}),
            .lacking = "betavariate binomialvariate gammavariate getstate lognormvariate paretovariate "
                       "randbytes setstate triangular vonmisesvariate weibullvariate",
        });
        addMethods(random, drawingFunctions());
        return random;
    }();
    return type;
}

} // namespace

void defineRandom(StandardModule &module) {
    module.hasEffects = true;
    for (const NativeSpec &function : drawingFunctions()) {
        module.addFunctions({function});
    }
    module.addTypes({&randomType()});
}

} // namespace stagelight::py

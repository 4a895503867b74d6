#include "engine/sql/functions/Arithmetic.h"
#include "engine/sql/functions/Containers.h"
#include "engine/sql/functions/Lift.h"
#include "engine/sql/functions/Typing.h"
#include "engine/sql/plan/Expressions.h"
#include "engine/sql/types/Coercion.h"
#include "engine/sql/types/Comparing.h"
#include "engine/sql/types/Errors.h"
#include "engine/sql/types/Hashing.h"
#include "engine/value/Dict.h"
#include "engine/value/Sequences.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

/// Sums are updated and merged in Spark's own order of operations, so that results match to the last digit.
namespace stagelight::sql {
namespace {

/// The count, the mean, and the sums of the second to fourth powers of the distances from it.
struct CentralMoments {
    double n, mean, m2, m3, m4;

    void add(double x) {
        const double delta = x - mean;
        const double share = delta / ++n;
        mean += share;
        m2 += delta * (delta - share);
        m3 = m3 - 3 * share * m2 + delta * (delta * delta - share * share);
        m4 = m4 - 4 * share * m3 - 6 * (share * share) * m2 +
             delta * (delta * (delta * delta) - share * (share * share));
    }
    void merge(const CentralMoments &other) {
        const double delta = other.mean - mean;
        const double share = n + other.n == 0 ? 0 : delta / (n + other.n);
        m4 = m4 + other.m4 +
             share * share * share * delta * n * other.n * (n * n - n * other.n + other.n * other.n) +
             6 * share * share * (n * n * other.m2 + other.n * other.n * m2) +
             4 * share * (n * other.m3 - other.n * m3);
        m3 = m3 + other.m3 + share * share * delta * n * other.n * (n - other.n) +
             3 * share * (n * other.m2 - other.n * m2);
        m2 = m2 + other.m2 + delta * share * n * other.n;
        mean += share * other.n;
        n += other.n;
    }
};

/// The same for two columns: their means, and the sums of products of their distances from them.
struct CoMoments {
    double n, meanX, meanY, xy, xx, yy;

    void add(double x, double y) {
        const double dx = x - meanX;
        const double dy = y - meanY;
        meanX += dx / ++n;
        meanY += dy / n;
        xy += dx * (y - meanY);
        xx += dx * (x - meanX);
        yy += dy * (y - meanY);
    }
    void merge(const CoMoments &other) {
        const double dx = other.meanX - meanX;
        const double dy = other.meanY - meanY;
        const double total = std::max(n + other.n, 1.0);
        xy = xy + other.xy + dx * (dy / total) * n * other.n;
        xx = xx + other.xx + dx * (dx / total) * n * other.n;
        yy = yy + other.yy + dy * (dy / total) * n * other.n;
        meanX += dx / total * other.n;
        meanY += dy / total * other.n;
        n += other.n;
    }
};

/// Holds a struct of doubles as a state of as many values.
template <class Sums>
struct SumsState {
    using Numbers = std::array<double, sizeof(Sums) / sizeof(double)>;

    template <class Values>
    static Sums load(const Values &values) {
        Numbers numbers{};
        for (std::size_t index = 0; index < numbers.size(); ++index) {
            numbers[index] = values[index].asReal();
        }
        return std::bit_cast<Sums>(numbers);
    }
    static void store(const Sums &sums, Value *state) {
        std::ranges::transform(std::bit_cast<Numbers>(sums), state, Value::real);
    }

    struct Update {
        void operator()(Value *state, const Row &row) const {
            Sums sums = load(state);
            if constexpr (std::same_as<Sums, CentralMoments>) {
                sums.add(row[0].asReal());
            } else if (!row[1].isNone()) {
                sums.add(row[0].asReal(), row[1].asReal());
            }
            store(sums, state);
        }
    };
    struct Merge {
        void operator()(Value *state, const Row &row) const {
            Sums sums = load(state);
            sums.merge(load(row));
            store(sums, state);
        }
    };
    static Schema columns(const Expr & /*call*/) {
        return Schema(Numbers().size(), {"moment", DataType::Kind::Double});
    }
    static void start(Value *state) { store({}, state); }
};

/// `Result` is a lambda from the sums to a number, if they give one.
template <class Sums, class Result>
Function statistic(std::string_view names, std::string_view description, std::string_view example,
                   Result /*result*/) {
    using State = SumsState<Sums>;
    static const Aggregation aggregation{
        State::columns,
        State::start,
        folding(typename State::Update()),
        folding(typename State::Merge()),
        [](const Site &, const Value *state) { return lifting::wrap(Result{}(State::load(state))); },
        false,
        true};
    const bool isPair = std::same_as<Sums, CoMoments>;
    return aggregating(
        {names, isPair ? "double, double -> double?" : "double -> double?", description, example},
        aggregation);
}

std::optional<double> onlyIf(bool isDefined, double result) {
    return isDefined ? std::optional(result) : std::nullopt;
}

std::optional<double> correlation(const CoMoments &sums) {
    if (sums.n > 1 && sums.xx * sums.yy == 0) {
        raiseDivisionByZero();
    }
    return onlyIf(sums.n > 1, sums.xy / std::sqrt(sums.xx * sums.yy));
}

void addTally(Value *state, const Value &key, std::int64_t count) {
    Value &total = state->as<Dict>().table()[key];
    total = Value::integer(total.asInteger() + count);
}

/// The different values in order, each with how many rows there are up to and with it.
std::vector<std::pair<Value, std::int64_t>> runningTally(const Site &site, const Value *state) {
    std::vector<std::pair<Value, std::int64_t>> tally;
    for (const KeyTable::Entry &entry : state->as<Dict>().table()) {
        tally.emplace_back(entry.key, entry.value.asInteger());
    }
    std::ranges::sort(tally, [&](const auto &left, const auto &right) {
        return compareValues(left.first, right.first, site.type(0)) < 0;
    });
    for (std::size_t index = 1; index < tally.size(); ++index) {
        tally[index].second += tally[index - 1].second;
    }
    return tally;
}

/// The shares are the call's later arguments, which typePercentile() has made into literals.
template <bool Interpolates>
Value finishPercentile(const Site &site, const Value *state) {
    const auto tally = runningTally(site, state);
    if (tally.empty()) {
        return Value::none();
    }
    const auto at = [&](double rank) {
        return std::ranges::lower_bound(tally, static_cast<std::int64_t>(rank), {},
                                        &std::pair<Value, std::int64_t>::second)
            ->first;
    };
    const auto size = static_cast<double>(tally.back().second);
    std::vector<Value> results;
    for (const ExprPtr &share : std::span(site.call.children).subspan(1)) {
        const double place = (size - 1) * share->value.asReal();
        const Value low = at(Interpolates ? std::floor(place) + 1 : std::ceil(size * share->value.asReal()));
        const Value high = at(std::ceil(place) + 1);
        results.push_back(!Interpolates || low.isIdentical(high)
                              ? low
                              : Value::real((std::ceil(place) - place) * low.asReal() +
                                            (place - std::floor(place)) * high.asReal()));
    }
    return site.call.type.is(DataType::Kind::Array) ? makeList(std::move(results)) : results.front();
}

/// Of values that tie, the first seen wins, or the lowest if the call asks for that.
Value finishMode(const Site &site, const Value *state) {
    const KeyTable &tally = state->as<Dict>().table();
    const bool wantsLowest = site.call.children.size() > 1;
    const auto commonest =
        std::ranges::max_element(tally, [&](const KeyTable::Entry &left, const KeyTable::Entry &right) {
            const std::int64_t lead = right.value.asInteger() - left.value.asInteger();
            return lead > 0 ||
                   (lead == 0 && wantsLowest && compareValues(right.key, left.key, site.type(0)) < 0);
        });
    return tally.empty() ? Value::none() : (*commonest).key;
}

void needsTallying(const Expr &call) {
    if (!isHashable(call.children[0]->type)) {
        unsupportedAt(call.span, "counting how often each array or map occurs");
    }
}

void typeMode(Expr &call) {
    needsTallying(call);
    if (call.children.size() > 1 && constantArgument(call, 1).asBool()) {
        call.name = fmt::format("mode() WITHIN GROUP (ORDER BY {} DESC)", columnText(*call.children[0]));
        call.isImplicit = true;
    } else {
        call.children.resize(1);
    }
}

constexpr Aggregation tallying(Value (*finish)(const Site &, const Value *)) {
    return {[](const Expr &call) {
                return Schema{{"counts", DataType::map(call.children[0]->type, DataType::Long)}};
            },
            [](Value *state) { *state = make<Dict>(); },
            folding([](Value *state, const Row &row) { addTally(state, row[0], 1); }),
            folding([](Value *state, const Row &row) {
                for (const KeyTable::Entry &entry : row[0].as<Dict>().table()) {
                    addTally(state, entry.key, entry.value.asInteger());
                }
            }),
            finish,
            true,
            true};
}

constexpr Aggregation exactPercentile = tallying(finishPercentile<true>);
constexpr Aggregation nearestPercentile = tallying(finishPercentile<false>);
constexpr Aggregation commonestValue = tallying(finishMode);

/// Counts at most so many values: one more takes a count off each, and those that reach zero go.
void addFrequent(const Site &site, Value *state, const Value &key, std::int64_t count) {
    const KeyTable &counts = state->as<Dict>().table();
    std::int64_t least = count;
    const bool isFull =
        !counts.find(key) && std::cmp_greater_equal(counts.size(), site.call.children[1]->value.asInteger());
    addTally(state, key, count);
    if (!isFull) {
        return;
    }
    for (const KeyTable::Entry &entry : counts) {
        least = std::min(least, entry.value.asInteger());
    }
    Value kept = make<Dict>();
    for (const KeyTable::Entry &entry : counts) {
        if (entry.value.asInteger() > least) {
            addTally(&kept, entry.key, entry.value.asInteger() - least);
        }
    }
    *state = kept;
}

constexpr Aggregation frequentValues{
    commonestValue.stateOf,
    commonestValue.start,
    folding<true>([](Value *state, const Row &row) { addFrequent(row.site, state, row[0], 1); }),
    folding([](Value *state, const Row &row) {
        for (const KeyTable::Entry &entry : row[0].as<Dict>().table()) {
            addFrequent(row.site, state, entry.key, entry.value.asInteger());
        }
    }),
    [](const Site &, const Value *state) { return makeList(keysOfMap(*state)); },
    true,
    true};

/// Leaves a literal for each share as the later arguments, and keeps the text as written in the call's name.
void typePercentile(Expr &call) {
    if (call.name == "percentile" && constantArgument(call, 2).asInteger() != 1) {
        unsupportedAt(call.span, "percentile with a frequency");
    }
    call.name = columnText(call);
    call.isImplicit = true;
    call.children.resize(2, literal(Value::real(0.5), DataType::Double));
    const bool isMany = call.children[1]->type.is(DataType::Array);
    call.children[1] = converted(isMany ? call.children[1] : applied("array", {call.children[1]}),
                                 DataType::array(DataType::Double));
    const Value shares = constantArgument(call, 1);
    call.children.pop_back();
    for (const Value &share : shares.isNone() ? std::span(&shares, 1) : itemsOf(shares)) {
        if (share.isNone() || std::isnan(share.asReal()) || share.asReal() < 0 || share.asReal() > 1) {
            reject(call.span, "DATATYPE_MISMATCH.VALUE_OUT_OF_RANGE",
                   fmt::format("In {}, a percentage has to be from 0 to 1.", call.name));
        }
        call.children.push_back(literal(share, DataType::Double));
    }
    call.type = isMany ? DataType::array(call.type, false) : call.type;
}

/// HyperLogLog++ with 512 registers, which is Spark's default precision.
constexpr int registerBits = 9;

void keepHighestRank(Value *state, const Value &place, std::int64_t rank) {
    Value &known = state->as<Dict>().table()[place];
    known = Value::integer(std::max(known.asInteger(), rank));
}

void addToSketch(Value *state, const Row &row) {
    const std::uint64_t hash = longHashValue(row[0], row.site.type(0));
    const std::uint64_t rest = hash << registerBits | std::uint64_t{1} << (registerBits - 1);
    keepHighestRank(state, Value::integer(static_cast<std::int64_t>(hash >> (64 - registerBits))),
                    std::countl_zero(rest) + 1);
}

/// Between its two ranges, Spark corrects the estimate from a table of measured biases.
Value finishSketch(const Site & /*site*/, const Value *state) {
    constexpr double registers = 1 << registerBits;
    constexpr double mostCountedLinearly = 400;
    const KeyTable &ranks = state->as<Dict>().table();
    double inverse = registers - static_cast<double>(ranks.size());
    const double linear = registers * std::log(registers / inverse);
    for (const KeyTable::Entry &entry : ranks) {
        inverse += std::ldexp(1.0, -static_cast<int>(entry.value.asInteger()));
    }
    const double estimate = 0.7213 / (1 + 1.079 / registers) * registers * registers / inverse;
    if (linear > mostCountedLinearly && estimate < 5 * registers) {
        unsupported("approx_count_distinct of between 400 and 2,560 different values",
                    "Use count(DISTINCT …), which is exact.");
    }
    return Value::integer(std::llround(linear <= mostCountedLinearly ? linear : estimate));
}

constexpr Aggregation sketching{
    [](const Expr &) { return Schema{{"registers", DataType::map(DataType::Int, DataType::Int)}}; },
    [](Value *state) { *state = make<Dict>(); },
    folding([](Value *state, const Row &row) { addToSketch(state, row); }),
    folding([](Value *state, const Row &row) {
        for (const KeyTable::Entry &entry : row[0].as<Dict>().table()) {
            keepHighestRank(state, entry.key, entry.value.asInteger());
        }
    }),
    finishSketch,
    true};

void typeSketch(Expr &call) {
    if (call.children.size() > 1 || call.children[0]->type.isNested()) {
        unsupportedAt(call.span, "approx_count_distinct of arrays or structs, or with a precision");
    }
}

} // namespace

FunctionTable statisticsFunctions() {
    using One = CentralMoments;
    using Two = CoMoments;
    return {
        statistic<One>("stddev stddev_samp std", "The standard deviation of a sample.", "stddev(2)",
                       [](const One &s) { return onlyIf(s.n > 1, std::sqrt(s.m2 / (s.n - 1))); }),
        statistic<One>("stddev_pop", "The standard deviation of a whole population.", "stddev_pop(2)",
                       [](const One &s) { return onlyIf(s.n > 0, std::sqrt(s.m2 / s.n)); }),
        statistic<One>("variance var_samp", "The variance of a sample.", "variance(2)",
                       [](const One &s) { return onlyIf(s.n > 1, s.m2 / (s.n - 1)); }),
        statistic<One>("var_pop", "The variance of a whole population.", "var_pop(2)",
                       [](const One &s) { return onlyIf(s.n > 0, s.m2 / s.n); }),
        statistic<One>("skewness", "How lopsided the numbers are about their mean.", "skewness(2)",
                       [](const One &s) {
                           return onlyIf(s.m2 != 0, std::sqrt(s.n) * s.m3 / std::sqrt(s.m2 * s.m2 * s.m2));
                       }),
        statistic<One>("kurtosis", "How heavy the tails are, beside a normal distribution's.", "kurtosis(2)",
                       [](const One &s) { return onlyIf(s.m2 != 0, s.n * s.m4 / (s.m2 * s.m2) - 3); }),
        statistic<Two>("corr", "Pearson's correlation of two columns.", "corr(2, 3)",
                       [](const Two &s) { return correlation(s); }),
        statistic<Two>("covar_samp", "The covariance of two columns of a sample.", "covar_samp(2, 3)",
                       [](const Two &s) { return onlyIf(s.n > 1, s.xy / (s.n - 1)); }),
        statistic<Two>("covar_pop", "The covariance of two columns of a whole population.", "covar_pop(2, 3)",
                       [](const Two &s) { return onlyIf(s.n > 0, s.xy / s.n); }),
        aggregating(
            {"median", "double -> double?", "The middle number.", "median(2)", {}, "", typePercentile},
            exactPercentile),
        aggregating({"percentile",
                     "double, any, long=1 -> double?",
                     "The number that this share of the others is below.",
                     "percentile(2, 0.25)",
                     {},
                     "",
                     typePercentile},
                    exactPercentile),
        aggregating({"percentile_approx approx_percentile",
                     "number, any, int=10000 -> first?",
                     "The first of the numbers that this share of them does not exceed.",
                     "percentile_approx(2, 0.25)",
                     {},
                     "",
                     typePercentile},
                    nearestPercentile),
        aggregating({"approx_count_distinct",
                     "any, double? -> long!",
                     "Roughly how many different values there are, from a small sketch of them.",
                     "approx_count_distinct(2)",
                     {},
                     "",
                     typeSketch},
                    sketching),
        aggregating({"frequent.items",
                     "any, int -> first!",
                     "",
                     "",
                     {},
                     "",
                     [](Expr &call) {
                         needsTallying(call);
                         call.type = DataType::array(call.type, call.children[0]->nullable);
                     }},
                    frequentValues),
        aggregating({"mode",
                     "any, boolean? -> first?",
                     "The value that occurs most often; with true, the lowest such.",
                     "mode(2)",
                     {},
                     "",
                     typeMode},
                    commonestValue),
    };
}

} // namespace stagelight::sql

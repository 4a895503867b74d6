#include "engine/library/python/BigInt.h"
#include "engine/library/python/Containers.h"
#include "engine/library/python/Errors.h"
#include "engine/library/python/Operators.h"
#include "engine/library/python/modules/Modules.h"

#include <cmath>

namespace stagelight::py {
namespace {

[[noreturn]] void tooFewPoints(std::string_view problem) {
    fail("statistics.StatisticsError", std::string(problem), "Filter out groups that are too small.");
}

/// Python computes with exact fractions and rounds once at the end.
struct Moments {
    explicit Moments(const Value &data) {
        forEach(data, [&](const Value &item) {
            if (!isNumeric(item)) {
                fail("TypeError",
                     fmt::format("can't convert type '{}' to numerator/denominator", typeName(item)),
                     item.isString() ? "Convert the text with float(...)." : hintFor(item));
            }
            if (item.isReal() && !std::isfinite(item.asReal())) {
                unsupported("statistics of infinite or missing numbers",
                            "Filter them out with math.isfinite.");
            }
            const mpq_class number = item.isReal() ? mpq_class(item.asReal()) : mpq_class(toMpz(item));
            hasFloats |= item.isReal();
            ++count;
            sum += number;
            squares += number * number;
        });
    }
    Value rounded(const mpq_class &exact) const {
        return !hasFloats && exact.get_den() == 1
                   ? fromMpz(exact.get_num())
                   : Value::real(divideToDouble(exact.get_num(), exact.get_den()));
    }

    mpz_class count;
    mpq_class sum;
    mpq_class squares;
    bool hasFloats = false;
};

double roundedRoot(const mpq_class &number) {
    // With this many extra bits, a last bit that says "inexact" is enough to round correctly.
    const std::size_t extra = 64 + bitLength(number.get_den());
    const mpz_class scaled = number.get_num() << 2 * extra;
    const mpz_class root = sqrt(scaled / number.get_den());
    return divideToDouble(root | (root * root * number.get_den() != scaled ? 1 : 0), mpz_class(1) << extra);
}

template <bool IsSample, bool IsRoot>
Value spread(Call &call) {
    refuseArguments(call, {1});
    const Moments data(call[0]);
    if (data.count < (IsSample ? 2 : 1)) {
        tooFewPoints(fmt::format("{} requires at least {}", call.native.spec.name,
                                 IsSample ? "two data points" : "one data point"));
    }
    const mpq_class variance =
        (data.squares - data.sum * data.sum / data.count) / (data.count - (IsSample ? 1 : 0));
    return IsRoot ? Value::real(roundedRoot(variance)) : data.rounded(variance);
}

template <bool IsFloat>
Value average(Call &call) {
    const Moments data(call[0]);
    if (data.count == 0) {
        tooFewPoints(fmt::format("{} requires at least one data point", call.native.spec.name));
    }
    return IsFloat ? Value::real(toDouble(data.rounded(data.sum)) / data.count.get_d())
                   : data.rounded(data.sum / data.count);
}

/// `Side` is -1 for the lower of two middle items, 1 for the higher and 0 for their mean.
template <int Side>
Value middle(Call &call) {
    std::vector<Value> items = collect(call[0]);
    if (items.empty()) {
        tooFewPoints("no median for empty data");
    }
    sortItems(items, {}, false);
    const Value &low = items[(items.size() - 1) / 2];
    const Value &high = items[items.size() / 2];
    return Side != 0 || &low == &high ? (Side < 0 ? low : high)
                                      : arithmetic(BinaryOperator::Divide, add(low, high), Value::integer(2));
}

Value commonestItems(Call &call) {
    const std::vector<Value> counts =
        collect(invoke("most_common", {invoke("Counter", {pythonModule("collections"), iterate(call[0])})}));
    std::vector<Value> modes;
    for (const Value &pair : counts) {
        if (equals(itemsOf(pair)[1], itemsOf(counts.front())[1])) {
            modes.push_back(itemsOf(pair)[0]);
        }
    }
    return makeList(std::move(modes));
}

} // namespace

void defineStatistics(StandardModule &module) {
    module.addTypes({&pythonExceptionType("statistics.StatisticsError")});
    module.addFunctions({
        {"mean", "data", "The average.", "", average<false>},
        {"fmean", "data", "The average, always as a float.", "", average<true>},
        {"median", "data", "The middle value.", "", middle<0>},
        {"median_low", "data", "The middle value, or the lower of two.", "", middle<-1>},
        {"median_high", "data", "The middle value, or the higher of two.", "", middle<1>},
        {"variance", "data, xbar?", "The variance of a sample.", "", spread<true, false>},
        {"pvariance", "data, mu?", "The variance of a whole population.", "", spread<false, false>},
        {"stdev", "data, xbar?", "The standard deviation of a sample.", "", spread<true, true>},
        {"pstdev", "data, mu?", "The standard deviation of a whole population.", "", spread<false, true>},
        {"multimode", "data", "The values that occur most often.", "", commonestItems},
        {"mode", "data", "The first of the values that occur most often.", "",
         [](Call &call) {
             const Value modes = commonestItems(call);
             if (!truth(modes)) {
                 tooFewPoints("no mode for empty data");
             }
             return Value(itemsOf(modes).front());
         }},
    });
}

} // namespace stagelight::py

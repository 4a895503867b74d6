#include "engine/api/plotting/Vector.h"

#include "engine/api/plotting/Routine.h"
#include "engine/library/python/Builtins.h"
#include "engine/library/python/Operators.h"
#include "engine/library/python/Printing.h"
#include "engine/library/python/modules/DateTimes.h"
#include "engine/value/Sorting.h"

#include <algorithm>
#include <numeric>

namespace stagelight::plotting {
namespace {

constexpr auto dtypeNames = std::to_array<std::string_view>(
    {"bool", "int8", "int16", "int32", "int64", "float32", "float64", "str", "datetime64[us]", "object"});

Dtype dtypeOfValue(const Value &value) {
    const auto *moment = py::exactly<py::Temporal>(value, py::dateTimeType());
    return value.is(Kind::Bool)        ? Dtype::Bool
           : value.isInteger()         ? Dtype::Int64
           : value.isReal()            ? Dtype::Float64
           : value.isString()          ? Dtype::Text
           : moment && !moment->offset ? Dtype::Timestamp
                                       : Dtype::Other;
}

Dtype inferDtype(const std::vector<Value> &values) {
    std::optional<Dtype> common;
    bool hasNone = false;
    bool hasNan = false;
    for (const Value &value : values) {
        if (isMissing(value)) {
            (value.isNone() ? hasNone : hasNan) = true;
        } else if (const Dtype own = dtypeOfValue(value); !common || own == common) {
            common = own;
        } else {
            const auto isNumber = [](Dtype dtype) {
                return dtype == Dtype::Int64 || dtype == Dtype::Float64;
            };
            common = isNumber(own) && isNumber(*common) ? Dtype::Float64 : Dtype::Other;
        }
    }
    if (!common) {
        return hasNan ? Dtype::Float64 : Dtype::Other;
    }
    if ((hasNone || hasNan) && *common <= Dtype::Int64) {
        return *common == Dtype::Bool ? Dtype::Other : Dtype::Float64;
    }
    return *common;
}

Value converted(const Value &value, Dtype dtype) {
    switch (dtype) {
    case Dtype::Bool: return Value::boolean(py::truth(value));
    case Dtype::Float32: return Value::real(static_cast<float>(converted(value, Dtype::Float64).asReal()));
    case Dtype::Float64:
        return isMissing(value)   ? notANumber()
               : value.isNumber() ? Value::real(value.asNumber())
                                  : callWith(Value(py::floatType()), value);
    case Dtype::Text: return isMissing(value) ? notANumber() : py::strValue(value);
    case Dtype::Timestamp:
    case Dtype::Other: return value;
    default:
        return value.is(Kind::Int) ? value
                                   : Value::integer(py::toIndex(callWith(Value(py::intType()), value)));
    }
}

/// NumPy's order of adding, which decides the last digit.
double pairwiseSum(std::span<const double> numbers) {
    constexpr std::size_t lanes = 8;
    if (numbers.size() > 128) {
        const std::size_t half = numbers.size() / 2 / lanes * lanes;
        return pairwiseSum(numbers.first(half)) + pairwiseSum(numbers.subspan(half));
    }
    const std::size_t whole = numbers.size() / lanes * lanes;
    std::array<double, lanes> sums{};
    for (std::size_t index = 0; index < whole; ++index) {
        sums[index % lanes] += numbers[index];
    }
    const double start =
        ((sums[0] + sums[1]) + (sums[2] + sums[3])) + ((sums[4] + sums[5]) + (sums[6] + sums[7]));
    return std::accumulate(numbers.begin() + static_cast<std::ptrdiff_t>(whole), numbers.end(), start);
}

double statisticOf(std::vector<double> numbers, std::string_view how) {
    const auto count = static_cast<double>(numbers.size());
    if (how == "median") {
        std::ranges::sort(numbers);
        return quantileOf(numbers, 0.5);
    }
    const double sum = pairwiseSum(numbers);
    if (how == "sum" || how == "mean") {
        return how == "sum" ? sum : sum / count;
    }
    for (double &number : numbers) {
        number = (number - (sum / count)) * (number - (sum / count));
    }
    const double variance = count < 2 ? std::nan("") : pairwiseSum(numbers) / (count - 1);
    return how == "var" ? variance : std::sqrt(variance);
}

} // namespace

Vector Vector::of(std::vector<Value> values, Value name) {
    const Dtype dtype = inferDtype(values);
    if (dtype == Dtype::Float64 || dtype == Dtype::Text) {
        for (Value &value : values) {
            value = converted(value, dtype);
        }
    }
    return {std::move(values), dtype, std::move(name)};
}

Vector Vector::counting(std::size_t size) {
    Vector range{.values = std::vector<Value>(size), .dtype = Dtype::Int64, .isRange = true};
    std::ranges::generate(range.values, [next = std::size_t{0}]() mutable { return py::sizeValue(next++); });
    return range;
}

Vector Vector::ofNumbers(const std::vector<double> &numbers) {
    Vector vector{.values = std::vector<Value>(numbers.size()), .dtype = Dtype::Float64};
    std::ranges::transform(numbers, vector.values.begin(), Value::real);
    return vector;
}

std::string_view Vector::dtypeName() const {
    return dtypeNames.at(static_cast<std::size_t>(dtype));
}

Vector Vector::pick(const Picks &picks) const {
    Vector picked{.dtype = dtype, .name = name, .isRange = isRange};
    picked.values.reserve(picks.size());
    for (std::size_t index = 0; index < picks.size(); ++index) {
        picked.values.push_back(values[picks[index]]);
        picked.isRange =
            picked.isRange && (index < 2 || picks[index] - picks[index - 1] == picks[1] - picks[0]);
    }
    picked.isRange = picked.isRange && (picks.size() < 2 || picks[0] != picks[1]);
    return picked;
}

Vector Vector::as(Dtype wanted) const {
    Vector result{values, wanted, name};
    for (Value &value : result.values) {
        value = converted(value, wanted);
    }
    return result;
}

std::vector<Value> Vector::present() const {
    std::vector<Value> kept = values;
    std::erase_if(kept, isMissing);
    return kept;
}

std::vector<double> Vector::numbers() const {
    std::vector<double> all(size());
    std::ranges::transform(values, all.begin(), [](const Value &value) {
        return value.isNone() ? std::nan("") : toNumber(value, "each value");
    });
    return all;
}

Picks Vector::find(const Value &label) const {
    // Loops over a frame's rows look up each of 0, 1, 2...
    if (isRange && label.is(Kind::Int) && std::cmp_less(label.asInteger(), size()) &&
        label.asInteger() >= 0 && equals(values[label.asInteger()], label)) {
        return {static_cast<std::uint32_t>(label.asInteger())};
    }
    Picks found = allPicks(size());
    std::erase_if(found, [&](std::uint32_t at) { return !equals(values[at], label); });
    return found;
}

bool Vector::hasSameValues(const Vector &other) const {
    return std::ranges::equal(values, other.values, equals);
}

void Vector::write(Writer &out) const {
    out.write(makeList(values));
    out.writePlain(dtype);
    out.write(name);
    out.writePlain(isRange);
}

Vector Vector::read(Reader &in) {
    return {py::collect(in.read()), in.readPlain<Dtype>(), in.read(), in.readPlain<bool>()};
}

Dtype dtypeNamed(const Value &name) {
    const std::string text = name.is(Kind::Type) ? name.as<Type>().name() : py::str(name);
    const auto *known = std::ranges::find(dtypeNames, text == "int" || text == "float" ? text + "64" : text);
    if (known == dtypeNames.end() || text.starts_with("datetime")) {
        unsupported(fmt::format("the dtype '{}'", text));
    }
    return static_cast<Dtype>(known - dtypeNames.begin());
}

Picks allPicks(std::size_t size) {
    Picks picks(size);
    std::iota(picks.begin(), picks.end(), 0);
    return picks;
}

Picks sortedPicks(const std::vector<const Vector *> &keys, const std::vector<bool> &ascending) {
    return sortedOrder(keys.front()->size(), [&](std::uint32_t left, std::uint32_t right) {
        Runtime::current().step();
        for (std::size_t key = 0; key < keys.size(); ++key) {
            const Value &first = keys[key]->values[left];
            const Value &second = keys[key]->values[right];
            if (isMissing(first) != isMissing(second)) {
                return isMissing(second);
            }
            if (!isMissing(first) && !equals(first, second)) {
                return ascending[key] ? py::less(first, second) : py::less(second, first);
            }
        }
        return false;
    });
}

Grouping::Grouping(const std::vector<Value> &values) {
    KeyTable places;
    for (std::uint32_t at = 0; at < values.size(); ++at) {
        if (isMissing(values[at])) {
            continue;
        }
        Value &place = places[values[at]];
        if (!place.isBound()) {
            place = py::sizeValue(keys.size());
            keys.push_back(values[at]);
            members.emplace_back();
        }
        members[place.asInteger()].push_back(at);
    }
}

void Grouping::sort() {
    const Picks order = sortedOrder(keys, python(), false);
    keys = Vector{keys}.pick(order).values;
    std::vector<Picks> unsorted = std::exchange(members, {});
    for (const std::uint32_t at : order) {
        members.push_back(std::move(unsorted[at]));
    }
}

Value reduce(const Vector &vector, std::string_view how) {
    const Vector kept{vector.present()};
    if (how == "size" || how == "count" || how == "nunique") {
        return py::sizeValue(how == "size"    ? vector.size()
                             : how == "count" ? kept.size()
                                              : Grouping(kept.values).keys.size());
    }
    if (py::isAmong(how, "min max first last")) {
        return kept.size() == 0 ? notANumber()
               : how == "first" ? kept.values.front()
               : how == "last"  ? kept.values.back()
                                : callWith(py::builtin(how), makeList(kept.values));
    }
    if (!py::isAmong(how, reductions)) {
        unsupported(fmt::format("the aggregate '{}'", how));
    }
    if (how == "sum" && !vector.isReal()) {
        return vector.dtype == Dtype::Text ? py::invoke("join", {Value::string(""), makeList(kept.values)})
                                           : py::sumOf(makeList(kept.values), Value::integer(0));
    }
    if (vector.dtype == Dtype::Text) {
        fail("TypeError", fmt::format("Cannot perform reduction '{}' with string dtype", how),
             "Choose the columns of numbers first, or convert the text with astype(float).");
    }
    return Value::real(statisticOf(kept.numbers(), how));
}

double quantileOf(const std::vector<double> &sorted, double share) {
    if (sorted.empty()) {
        return std::nan("");
    }
    const double place = share * static_cast<double>(sorted.size() - 1);
    const auto below = static_cast<std::size_t>(place);
    return std::lerp(sorted[below], sorted[std::min(below + 1, sorted.size() - 1)],
                     place - std::floor(place));
}

} // namespace stagelight::plotting

#pragma once

#include "engine/value/Serialization.h"

#include <cmath>

namespace stagelight::plotting {

/// Whole numbers are in the order in which they widen.
enum class Dtype : std::uint8_t { Bool, Int8, Int16, Int32, Int64, Float32, Float64, Text, Timestamp, Other };

/// Positions in a Vector.
using Picks = std::vector<std::uint32_t>;

/// Values of one dtype under a name: an array, a column or an index.
struct Vector {
    /// With the dtype that pandas infers. Among numbers and strings, None becomes NaN.
    static Vector of(std::vector<Value> values, Value name = Value::none());
    /// 0, 1, 2..., as a RangeIndex.
    static Vector counting(std::size_t size);
    static Vector ofNumbers(const std::vector<double> &numbers);
    static Vector read(Reader &in);

    std::size_t size() const { return values.size(); }
    bool isWhole() const { return dtype >= Dtype::Int8 && dtype <= Dtype::Int64; }
    bool isReal() const { return dtype == Dtype::Float32 || dtype == Dtype::Float64; }
    bool isNumeric() const { return dtype <= Dtype::Float64; }
    std::string_view dtypeName() const;
    Vector pick(const Picks &picks) const;
    /// Other values under the same name.
    Vector with(std::vector<Value> others) const { return of(std::move(others), name); }
    Vector as(Dtype wanted) const;
    /// Those that are not missing.
    std::vector<Value> present() const;
    /// Missing values are NaN. Raises for anything else that is not a number.
    std::vector<double> numbers() const;
    /// Where this label is.
    Picks find(const Value &label) const;
    bool hasSameValues(const Vector &other) const;
    void write(Writer &out) const;

    std::vector<Value> values;
    Dtype dtype = Dtype::Other;
    Value name = Value::none();
    bool isRange = false;
};

inline Value notANumber() {
    return Value::real(std::nan(""));
}
inline bool isMissing(const Value &value) {
    return value.isNone() || (value.isReal() && std::isnan(value.asReal()));
}

/// From a name such as "int64", or one of Python's types.
Dtype dtypeNamed(const Value &name);
Picks allPicks(std::size_t size);
/// Stable, with missing values last. `ascending` has a flag for each key.
Picks sortedPicks(const std::vector<const Vector *> &keys, const std::vector<bool> &ascending);

/// The positions of equal values, in the order in which the values first appear.
struct Grouping {
    /// Missing values are left out.
    explicit Grouping(const std::vector<Value> &values);
    void sort();

    std::vector<Value> keys;
    std::vector<Picks> members;
};

/// The names that `reduce` knows.
constexpr std::string_view reductions = "sum mean min max count median std var nunique";
/// As pandas does it, passing over missing values. It also knows "size", "first" and "last".
Value reduce(const Vector &vector, std::string_view how);
/// Of values in order, between the two nearest.
double quantileOf(const std::vector<double> &sorted, double share);

} // namespace stagelight::plotting

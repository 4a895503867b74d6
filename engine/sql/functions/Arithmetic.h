#pragma once

#include "engine/sql/plan/Expr.h"
#include "engine/sql/types/DataType.h"
#include "engine/value/Value.h"

/// The checks that ANSI mode makes on arithmetic, which aggregates share with the operators.
namespace stagelight::sql {

[[noreturn]] void raiseOverflow(const DataType &type);
[[noreturn]] void raiseDivisionByZero();

inline std::int64_t checkedWhole(std::int64_t number, const DataType &type) {
    if (!fitsType(number, type)) {
        raiseOverflow(type);
    }
    return number;
}

inline std::int64_t checkedSum(std::int64_t left, std::int64_t right) {
    const auto sum =
        static_cast<std::int64_t>(static_cast<std::uint64_t>(left) + static_cast<std::uint64_t>(right));
    if (((left ^ sum) & (right ^ sum)) < 0) {
        raiseOverflow(DataType::Long);
    }
    return sum;
}

std::int64_t checkedProduct(std::int64_t left, std::int64_t right);
/// What an operator means where it has intervals, or two times, as its operands; otherwise null.
ExprPtr timeArithmetic(const Expr &call);

/// Rounds digits of this scale to the type's, and raises if they are then too many.
Value checkedDecimal(const Value &digits, int scale, const DataType &type);
/// The quotient of two decimals, whose scales differ by `scale`, as this type.
Value decimalQuotient(const Value &left, const Value &right, int scale, const DataType &type);

} // namespace stagelight::sql

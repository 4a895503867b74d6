#pragma once

#include "engine/sql/functions/Function.h"

#include <algorithm>

/// Turns a function of one row, written as a lambda that captures nothing, into a loop over a batch.
namespace stagelight::sql {

/// The arguments of one row.
class Row {
public:
    Row(Site &site, Operands operands, std::size_t index) : site(site), operands(operands), index(index) {}

    std::size_t size() const { return operands.size(); }
    const Value &operator[](std::size_t argument) const { return operands[argument][index]; }
    std::string_view text(std::size_t argument) const { return (*this)[argument].asString(); }
    std::int64_t whole(std::size_t argument) const { return (*this)[argument].asInteger(); }
    std::vector<Value> values(std::size_t first = 0, std::size_t step = 1) const {
        std::vector<Value> chosen;
        for (std::size_t argument = first; argument < size(); argument += step) {
            chosen.push_back((*this)[argument]);
        }
        return chosen;
    }
    bool hasNull() const {
        return std::ranges::any_of(operands, [&](const Operand &operand) { return operand[index].isNone(); });
    }

    /// The results of the lambda that is this argument, for a list of values for each parameter.
    std::vector<Value> apply(std::size_t argument,
                             std::initializer_list<std::span<const Value>> lists) const {
        Column parameters;
        for (const std::span<const Value> list : lists) {
            parameters.fields.push_back({.values = {list.begin(), list.end()}});
        }
        return site.apply(argument, index, std::move(parameters));
    }

    Site &site;

private:
    Operands operands;
    std::size_t index;
};

namespace lifting {

template <class Given>
Value wrap(Given &&result) {
    using Result = std::remove_cvref_t<Given>;
    if constexpr (std::convertible_to<Result, Value>) {
        return std::forward<Given>(result);
    } else if constexpr (std::same_as<Result, bool>) {
        return Value::boolean(result);
    } else if constexpr (std::integral<Result>) {
        return Value::integer(static_cast<std::int64_t>(result));
    } else if constexpr (std::floating_point<Result>) {
        return Value::real(result);
    } else if constexpr (std::convertible_to<Result, std::string_view>) {
        return Value::string(result);
    } else {
        return result ? wrap(*result) : Value::none();
    }
}

template <class Parameter>
Parameter unwrap(const Operand &operand, std::size_t row) {
    const Value &value = operand[row];
    if constexpr (std::same_as<Parameter, std::string_view>) {
        return value.asString();
    } else if constexpr (std::integral<Parameter>) {
        return static_cast<Parameter>(value.asInteger());
    } else if constexpr (std::floating_point<Parameter>) {
        return value.asReal();
    } else {
        return value;
    }
}

template <class Scalar, bool TakesSite, class... Parameters>
struct Loop {
    template <std::size_t... Index>
    static void over(Site &site, Operands arguments, std::size_t rows, std::vector<Value> &results,
                     std::index_sequence<Index...> /*indexes*/) {
        const std::array<Operand, sizeof...(Index)> operands{arguments[Index]...};
        for (std::size_t row = 0; row < rows; ++row) {
            if ((operands[Index][row].isNone() || ...)) {
                results.push_back(Value::none());
            } else if constexpr (TakesSite) {
                results.push_back(wrap(Scalar{}(site, unwrap<Parameters>(operands[Index], row)...)));
            } else {
                results.push_back(wrap(Scalar{}(unwrap<Parameters>(operands[Index], row)...)));
            }
        }
    }
    static void run(Site &site, Operands arguments, std::size_t rows, std::vector<Value> &results) {
        over(site, arguments, rows, results, std::index_sequence_for<Parameters...>());
    }
};

template <class Scalar, class Result, class... Parameters>
auto loopFor(Result (Scalar::*)(Parameters...) const) -> Loop<Scalar, false, Parameters...>;
template <class Scalar, class Result, class... Parameters>
auto loopFor(Result (Scalar::*)(Site &, Parameters...) const) -> Loop<Scalar, true, Parameters...>;

template <class Scalar, bool SkipsNulls>
void overRows(Site &site, Operands arguments, std::size_t rows, std::vector<Value> &results) {
    for (std::size_t index = 0; index < rows; ++index) {
        const Row row(site, arguments, index);
        results.push_back(SkipsNulls && row.hasNull() ? Value::none() : wrap(Scalar{}(row)));
    }
}

} // namespace lifting

/// Its parameters are plain types or `const Value &`, perhaps after a `Site &`. A null argument gives null.
template <class Scalar>
Kernel strict(Scalar /*scalar*/) {
    return {decltype(lifting::loopFor(&Scalar::operator()))::run, true};
}

/// It takes a Row, for any number of arguments. A null argument gives null.
template <class Scalar>
Kernel strictRow(Scalar /*scalar*/) {
    return {lifting::overRows<Scalar, true>, true};
}

/// It takes a Row, nulls and all.
template <class Scalar>
Kernel eachRow(Scalar /*scalar*/) {
    return {lifting::overRows<Scalar, false>, false};
}

/// From `void(Value *state, const Row &)`. Unless it `SeesNulls`, rows whose first input is null are passed
/// over.
template <bool SeesNulls = false, class Step>
constexpr Aggregation::Fold folding(Step /*step*/) {
    return [](Site &site, std::span<Value *const> states, std::size_t offset, Operands inputs) {
        for (std::size_t index = 0; index < states.size(); ++index) {
            if (SeesNulls || !inputs[0][index].isNone()) {
                Step{}(states[index] + offset, Row(site, inputs, index));
            }
        }
    };
}

} // namespace stagelight::sql

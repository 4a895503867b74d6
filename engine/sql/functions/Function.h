#pragma once

#include "engine/sql/functions/Catalogue.h"
#include "engine/sql/plan/Expr.h"
#include "engine/value/Column.h"

#include <functional>

namespace stagelight::sql {

/// An expression's value for each row of a batch. A constant has one value and a stride of 0.
struct Operand {
    const Value *values = nullptr;
    std::size_t stride = 1;

    const Value &operator[](std::size_t row) const { return values[row * stride]; }
};
using Operands = std::span<const Operand>;

/// One call of a function, in one task.
class Site {
public:
    Site(const Expr &call, int partition) : call(call), partition(partition) {}

    const DataType &type(std::size_t argument) const { return call.children[argument]->type; }
    /// What is built from a pattern, which is kept until the pattern changes.
    template <class Compiled>
    Compiled &compiled(const Value &pattern) {
        if (!state || !pattern.isIdentical(latestPattern)) {
            state = std::make_shared<Compiled>(pattern.asString());
            latestPattern = pattern;
        }
        return *static_cast<Compiled *>(state.get());
    }
    /// What the call keeps from row to row, made from `parameters` at first.
    template <class State, class... Parameters>
    State &kept(Parameters... parameters) {
        if (!state) {
            state = std::make_shared<State>(parameters...);
        }
        return *static_cast<State *>(state.get());
    }

    const Expr &call;
    const int partition;
    Value captured; ///< The task's copy of the call's `value`, if it has one.
    /// Works out the lambda that is this argument, with the columns of this row, for each row of
    /// `parameters`.
    std::function<std::vector<Value>(std::size_t argument, std::size_t row, Column parameters)> apply;

private:
    std::shared_ptr<void> state;
    Value latestPattern;
};

/// Appends a result for each row. Lift.h makes these from functions of one row.
struct Kernel {
    void (*run)(Site &site, Operands arguments, std::size_t rows, std::vector<Value> &results) = nullptr;
    bool propagatesNull = false; ///< Any null argument gives null.
};

/// How an aggregate gathers rows into a state of a few values, which crosses the shuffle as columns.
struct Aggregation {
    /// Adds row i of `inputs` to the state that starts at `states[i] + offset`.
    using Fold = void (*)(Site &site, std::span<Value *const> states, std::size_t offset, Operands inputs);

    Schema (*stateOf)(const Expr &call) = nullptr;
    /// The state is all nulls before this.
    void (*start)(Value *state) = nullptr;
    Fold update = nullptr; ///< From arguments.
    Fold merge = nullptr;  ///< From other states.
    Value (*finish)(const Site &site, const Value *state) = nullptr;
    /// Spark keeps such states as JVM objects, and orders its groups differently.
    bool holdsObjects = false;
    bool dependsOnOrder = false;
};

/// A row's place in its window partition, all counted from 0.
struct WindowPlace {
    std::int64_t row = 0;
    std::int64_t size = 0;
    std::int64_t firstPeer = 0; ///< Peers are the rows that tie with it.
    std::int64_t endOfPeers = 0;
    std::int64_t peerGroup = 0;
};

/// One row of the function table.
struct Function {
    /// How the evaluator treats the arguments: all but Plain leave some unevaluated.
    enum class Evaluation : std::uint8_t { Plain, And, Or, Coalesce };

    std::string_view firstName() const { return names.substr(0, names.find(' ')); }

    /// Its name and other spellings, with spaces between.
    std::string_view names;
    /// "string, int, int=-1 -> string". Parameters are types, or `any`, `number`, `whole`, `amount` (a number
    /// or an interval), `lambda`, `array`, `map`, `common` (all of which are brought to one type) or
    /// `lacking` (one of Spark's that stops the program). `?` marks an optional one and `...` a repeated one.
    /// The result is a type, `first`, `common` or `element`; it may be null if an argument may, always after
    /// `?` and never after `!`.
    std::string_view signature;
    std::string_view description; ///< Empty for operators and for what only the engine calls.
    std::string_view example;
    Kernel kernel;
    /// How the first name shows in a column's name, if not as it is: "SQRT", or a layout such as "({} + {})".
    std::string_view shown;
    /// Does what the signature cannot say. It may cast the arguments and set the type.
    void (*resolve)(Expr &call) = nullptr;
    /// For a function that is defined by others: the resolved expression that it stands for.
    ExprPtr (*expand)(const Exprs &arguments) = nullptr;
    const Aggregation *aggregation = nullptr;
    /// The arguments are those of the whole partition.
    Value (*window)(const WindowPlace &place, Operands arguments) = nullptr;
    /// Its kernel, or else its only argument, gives an array of the rows to make: of structs, unless each is
    /// one value. The call's type is a struct of their columns.
    bool isGenerator = false;
    bool isVolatile = false; ///< Its result depends on more than its arguments.
    Evaluation evaluation = Evaluation::Plain;
    /// What may be passed to the lambda that follows these arguments.
    Schema (*lambdaParameters)(const Exprs &earlier) = nullptr;
    /// For one that gives an array: appends a row's elements instead, none for null, which spares `explode`
    /// the array.
    void (*appendItems)(Operands arguments, std::size_t row, std::vector<Value> &items) = nullptr;
};
using FunctionTable = std::vector<Function>;

inline Function definedAs(Function function, ExprPtr (*expand)(const Exprs &)) {
    function.expand = expand;
    return function;
}
inline Function aggregating(Function function, const Aggregation &aggregation) {
    function.aggregation = &aggregation;
    return function;
}

/// Null if there is none. The name is in lower case.
const Function *findFunction(std::string_view name);
/// Whether Spark has a function of this name that Stagelight lacks.
bool isLackingFunction(std::string_view name);

FunctionTable arithmeticFunctions();
FunctionTable logicFunctions();
FunctionTable mathsFunctions();
FunctionTable stringFunctions();
FunctionTable patternFunctions();
FunctionTable dateFunctions();
FunctionTable arrayFunctions();
FunctionTable collectionFunctions();
FunctionTable aggregateFunctions();
FunctionTable statisticsFunctions();
FunctionTable windowFunctions();
FunctionTable intervalFunctions();
FunctionTable lambdaFunctions();
FunctionTable jsonFunctions();
FunctionTable encodingFunctions();

} // namespace stagelight::sql

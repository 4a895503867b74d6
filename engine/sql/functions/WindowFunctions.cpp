#include "engine/sql/functions/Typing.h"
#include "engine/sql/types/Errors.h"

namespace stagelight::sql {
namespace {

Function overWindow(Function function, Value (*window)(const WindowPlace &, Operands)) {
    function.window = window;
    return function;
}

Value shareOf(std::int64_t part, std::int64_t whole) {
    return Value::real(whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole));
}

template <int Direction>
Value neighbourOf(const WindowPlace &place, Operands arguments) {
    const std::int64_t other = place.row + Direction * arguments[1][place.row].asInteger();
    return other >= 0 && other < place.size ? arguments[0][other] : arguments[2][place.row];
}

void typeNeighbour(Expr &call) {
    constantArgument(call, 1);
    call.children[2] = converted(call.children[2], call.type);
}

/// The first tiles are one row larger, where they cannot all be equal.
Value tileOf(const WindowPlace &place, Operands arguments) {
    const std::int64_t tiles = arguments[0][place.row].asInteger();
    const std::int64_t small = place.size / tiles;
    const std::int64_t larger = place.size % tiles;
    const bool isInLarger = place.row < larger * (small + 1);
    return Value::integer(1 + (isInLarger ? place.row / (small + 1) : (place.row - larger) / small));
}

void typeTiles(Expr &call) {
    if (constantArgument(call, 0).asInteger() <= 0) {
        reject(call.span, "DATATYPE_MISMATCH.VALUE_OUT_OF_RANGE", "ntile needs at least one tile.");
    }
}

} // namespace

FunctionTable windowFunctions() {
    using Place = const WindowPlace &;
    constexpr std::string_view neighbour = "any, int=1, any=null, lacking? -> first";
    return {
        overWindow({"row_number", "-> int", "The row's number in its window, from 1.",
                    "row_number() OVER (ORDER BY 1)"},
                   [](Place place, Operands) { return Value::integer(place.row + 1); }),
        overWindow({"rank",
                    "-> int",
                    "The row's place. Ties share one, and leave a gap after it.",
                    "rank() OVER (ORDER BY 1)",
                    {},
                    "RANK"},
                   [](Place place, Operands) { return Value::integer(place.firstPeer + 1); }),
        overWindow({"dense_rank",
                    "-> int",
                    "The row's place. Ties share one, and leave no gap.",
                    "dense_rank() OVER (ORDER BY 1)",
                    {},
                    "DENSE_RANK"},
                   [](Place place, Operands) { return Value::integer(place.peerGroup + 1); }),
        overWindow({"percent_rank",
                    "-> double",
                    "The row's place, as a number from 0 to 1.",
                    "percent_rank() OVER (ORDER BY 1)",
                    {},
                    "PERCENT_RANK"},
                   [](Place place, Operands) { return shareOf(place.firstPeer, place.size - 1); }),
        overWindow({"cume_dist", "-> double",
                    "The share of the rows that come before this one or tie with it.",
                    "cume_dist() OVER (ORDER BY 1)"},
                   [](Place place, Operands) { return shareOf(place.endOfPeers, place.size); }),
        overWindow({"ntile",
                    "int=1 -> int",
                    "Which of so many equal runs of rows this one is in.",
                    "ntile(4) OVER (ORDER BY 1)",
                    {},
                    "",
                    typeTiles},
                   tileOf),
        overWindow({"lag",
                    neighbour,
                    "The value so many rows earlier, or a default.",
                    "lag(2) OVER (ORDER BY 1)",
                    {},
                    "",
                    typeNeighbour},
                   neighbourOf<-1>),
        overWindow({"lead",
                    neighbour,
                    "The value so many rows later, or a default.",
                    "lead(2) OVER (ORDER BY 1)",
                    {},
                    "",
                    typeNeighbour},
                   neighbourOf<1>),
        {"grouping", "any -> byte!", "In a rollup or cube, 1 where this key has been summed over, else 0.",
         "grouping(word)"},
        {"grouping_id", "any... -> long!",
         "In a rollup or cube, a bit for each key that has been summed over.", "grouping_id()"},
    };
}

} // namespace stagelight::sql

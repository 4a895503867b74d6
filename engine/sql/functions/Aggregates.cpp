#include "engine/library/scala/HashOrder.h"
#include "engine/library/scala/Library.h"
#include "engine/sql/functions/Arithmetic.h"
#include "engine/sql/functions/Lift.h"
#include "engine/sql/functions/Typing.h"
#include "engine/sql/plan/ExprTrees.h"
#include "engine/sql/plan/Expressions.h"
#include "engine/sql/types/Cast.h"
#include "engine/sql/types/Comparing.h"
#include "engine/sql/types/Decimal.h"
#include "engine/sql/types/Errors.h"
#include "engine/sql/types/Hashing.h"
#include "engine/sql/types/Intervals.h"
#include "engine/value/Column.h"
#include "engine/value/Dict.h"
#include "engine/value/Sequences.h"

#include <fmt/format.h>

#include <algorithm>

namespace stagelight::sql {
namespace {

Schema oneResult(const Expr &call) {
    return {{call.name, call.type}};
}

Value firstOfState(const Site & /*site*/, const Value *state) {
    return *state;
}

void addCount(Value &total, std::int64_t more) {
    total = Value::integer(total.asInteger() + more);
}

void addToSum(Value &total, const Value &number, bool isDecimal) {
    if (number.isReal()) {
        total = Value::real((total.isNone() ? 0.0 : total.asReal()) + number.asReal());
    } else if (total.isNone()) {
        total = number;
    } else {
        total = isDecimal ? decimal::add(total, number)
                          : Value::integer(checkedSum(total.asInteger(), number.asInteger()));
    }
}

DataType widenedDecimal(const DataType &type, int moreDigits, int morePlaces) {
    return DataType::decimal(std::min(type.precision + moreDigits, DataType::mostDigits),
                             std::min(type.scale + morePlaces, DataType::mostDigits));
}

constexpr Aggregation counting{
    .stateOf = oneResult,
    .start = [](Value *state) { *state = Value::integer(0); },
    .update = folding(
        [](Value *state, const Row &row) { addCount(*state, row.size() == 1 || !row.hasNull() ? 1 : 0); }),
    .merge = folding([](Value *state, const Row &row) { addCount(*state, row.whole(0)); }),
    .finish = firstOfState};

constexpr Aggregation::Fold addEach = folding(
    [](Value *state, const Row &row) { addToSum(*state, row[0], row.site.call.type.is(DataType::Decimal)); });

constexpr Aggregation summing{.stateOf = oneResult,
                              .update = addEach,
                              .merge = addEach,
                              .finish = [](const Site &site, const Value *state) {
                                  const DataType &type = site.call.type;
                                  return type.is(DataType::Decimal) && !state->isNone()
                                             ? checkedDecimal(*state, type.scale, type)
                                             : *state;
                              }};

void typeTotal(Expr &call) {
    call.type = call.type.is(DataType::Decimal) ? widenedDecimal(call.type, 10, 0)
                : call.type.isInterval()        ? call.type
                : call.type.isReal()            ? DataType::Double
                                                : DataType::Long;
}

Value finishMean(const Site &site, const Value *state) {
    if (state[0].isNone()) {
        return state[0];
    }
    if (site.call.type.isInterval()) {
        return decimal::divide(state[0], state[1], decimal::Rounding::HalfUp);
    }
    return state[0].isReal() ? Value::real(state[0].asReal() / state[1].asNumber())
                             : decimalQuotient(state[0], state[1], site.type(0).scale, site.call.type);
}

constexpr Aggregation averaging{
    .stateOf =
        [](const Expr &call) { return Schema{{"sum", call.children[0]->type}, {"count", DataType::Long}}; },
    .start = [](Value *state) { state[1] = Value::integer(0); },
    .update = folding([](Value *state, const Row &row) {
        addToSum(state[0], row[0], true);
        addCount(state[1], 1);
    }),
    .merge = folding([](Value *state, const Row &row) {
        addToSum(state[0], row[0], true);
        addCount(state[1], row.whole(1));
    }),
    .finish = finishMean};

void typeMean(Expr &call) {
    if (call.type.is(DataType::Decimal)) {
        call.type = widenedDecimal(call.type, 4, 4);
    } else if (call.type.isInterval()) {
        call.type = fullInterval(call.type.kind);
    } else {
        call.type = DataType::Double;
        call.children[0] = converted(call.children[0], call.type);
    }
}

template <int Direction>
void keepExtreme(Value *state, const Row &row) {
    if (state->isNone() || Direction * compareValues(row[0], *state, row.site.call.type) > 0) {
        *state = row[0];
    }
}

/// The state is a value and its rank. Of rows that tie, the later wins.
template <int Direction>
void keepRanked(Value *state, const Row &row) {
    if (!row[1].isNone() &&
        (state[1].isNone() || Direction * compareValues(row[1], state[1], row.site.type(1)) >= 0)) {
        state[0] = row[0];
        state[1] = row[1];
    }
}

constexpr Aggregation::Fold keepLargest =
    folding([](Value *state, const Row &row) { keepExtreme<1>(state, row); });
constexpr Aggregation::Fold keepSmallest =
    folding([](Value *state, const Row &row) { keepExtreme<-1>(state, row); });
constexpr Aggregation::Fold keepHighest =
    folding<true>([](Value *state, const Row &row) { keepRanked<1>(state, row); });
constexpr Aggregation::Fold keepLowest =
    folding<true>([](Value *state, const Row &row) { keepRanked<-1>(state, row); });

Schema rankedState(const Expr &call) {
    return {{"value", call.type}, {"rank", call.children[1]->type}};
}

constexpr Aggregation largest{oneResult, nullptr, keepLargest, keepLargest, firstOfState};
constexpr Aggregation smallest{oneResult, nullptr, keepSmallest, keepSmallest, firstOfState};
constexpr Aggregation byHighest{rankedState, nullptr, keepHighest, keepHighest, firstOfState, false, true};
constexpr Aggregation byLowest{rankedState, nullptr, keepLowest, keepLowest, firstOfState, false, true};

/// The state is a value, and whether there has been one.
void keepEnd(Value *state, const Value &value, bool counts, bool wantsLast) {
    if (counts && (wantsLast || state[1].isNone())) {
        state[0] = value;
        state[1] = Value::boolean(true);
    }
}

Schema endState(const Expr &call) {
    return {{call.name, call.type}, {"seen", DataType::Boolean}};
}

constexpr Aggregation keepingFirst{
    endState,
    nullptr,
    folding<true>([](Value *state, const Row &row) {
        keepEnd(state, row[0], !row[0].isNone() || !row[1].asBool(), false);
    }),
    folding<true>([](Value *state, const Row &row) { keepEnd(state, row[0], row[1].asBool(), false); }),
    firstOfState,
    false,
    true};
constexpr Aggregation keepingLast{
    endState,
    nullptr,
    folding<true>([](Value *state, const Row &row) {
        keepEnd(state, row[0], !row[0].isNone() || !row[1].asBool(), true);
    }),
    folding<true>([](Value *state, const Row &row) { keepEnd(state, row[0], row[1].asBool(), true); }),
    firstOfState,
    false,
    true};

constexpr Aggregation listing{
    oneResult,
    [](Value *state) { *state = makeList(); },
    folding([](Value *state, const Row &row) { state->as<List>().items().push_back(row[0]); }),
    folding([](Value *state, const Row &row) {
        std::ranges::copy(itemsOf(row[0]), std::back_inserter(state->as<List>().items()));
    }),
    [](const Site &, const Value *state) { return makeList(state->as<List>().items()); },
    true,
    true};

/// Whole numbers and strings come in the order of Scala's hash set; the rest as they were first seen.
Value finishSet(const Site &site, const Value *state) {
    std::vector<Value> items;
    std::ranges::transform(state->as<Dict>().table(), std::back_inserter(items), &KeyTable::Entry::value);
    if (const DataType &type = site.type(0);
        !type.isIntegral() && !type.isTime() && !type.is(DataType::String)) {
        return makeList(std::move(items));
    }
    std::vector<std::int32_t> hashCodes(items.size());
    std::ranges::transform(items, hashCodes.begin(), [](const Value &item) {
        return item.isString() ? hashValue(item, DataType::String, firstHashSeed)
                               : scalalib::looseHashOf(item);
    });
    return makeList(Column{.values = std::move(items)}.extract(scalalib::bucketOrder(hashCodes)).values);
}

constexpr Aggregation gatheringSet{
    [](const Expr &call) {
        return Schema{{call.name, DataType::map(call.children[0]->type, call.children[0]->type)}};
    },
    [](Value *state) { *state = make<Dict>(); },
    folding([](Value *state, const Row &row) { state->as<Dict>().table()[asKey(row[0])] = row[0]; }),
    folding([](Value *state, const Row &row) {
        for (const KeyTable::Entry &entry : row[0].as<Dict>().table()) {
            state->as<Dict>().table()[entry.key] = entry.value;
        }
    }),
    finishSet,
    true,
    true};

Value finishJoining(const Site &site, const Value *state) {
    const Value &separator = site.call.children[1]->value;
    std::vector<std::string_view> texts;
    for (const Value &text : itemsOf(*state)) {
        texts.push_back(text.asString());
    }
    return texts.empty() ? Value::none()
                         : Value::string(fmt::format(
                               "{}", fmt::join(texts, separator.isNone() ? "" : separator.asString())));
}

constexpr Aggregation joining{
    [](const Expr &) { return Schema{{"texts", DataType::array(DataType::String)}}; },
    listing.start,
    listing.update,
    listing.merge,
    finishJoining,
    true,
    true};

void typeGathered(Expr &call) {
    call.type = DataType::array(call.type, false);
}

constexpr Aggregation::Fold reduceEach = folding([](Value *state, const Row &row) {
    if (state->isNone()) {
        *state = row[0];
        return;
    }
    Column merged;
    row.site.captured.object().callOnEach(Column::pairs({.values = {*state}}, {.values = {row[0]}}), merged);
    *state = merged.row(0);
});
constexpr Aggregation reducing{oneResult, nullptr, reduceEach, reduceEach, firstOfState, true, true};

constexpr Aggregation::Fold keepOnly = folding<true>([](Value *state, const Row &row) {
    if (!state[1].isNone()) {
        raiseTooManyRows(row.site.call.span);
    }
    keepEnd(state, row[0], true, true);
});
constexpr Aggregation expectingOne{endState, nullptr, keepOnly, keepOnly, firstOfState};

/// For windows only, so its states are never merged. They are a value and how many rows there have been.
constexpr Aggregation keepingNth{endState, nullptr, folding<true>([](Value *state, const Row &row) {
                                     addCount(state[1], row[0].isNone() && row[2].asBool() ? 0 : 1);
                                     if (state[1].asInteger() == row.whole(1) && state[0].isNone()) {
                                         state[0] = row[0];
                                     }
                                 }),
                                 nullptr, firstOfState};

/// The arguments are a result, the value that it is for, an array of the pivot's values and their number.
/// The state has a place for each of those.
void placeResult(Value *state, const Row &row) {
    auto &places = row.site.kept<KeyTable>();
    if (places.empty()) {
        for (const Value &value : itemsOf(row[2])) {
            const Value place = Value::integer(std::ssize(places));
            places[asKey(value)] = place;
        }
    }
    if (const Value *place = places.find(asKey(row[1]))) {
        state[place->asInteger()] = row[0];
    }
}

constexpr Aggregation spreading{
    .stateOf =
        [](const Expr &call) { return Schema(call.children[3]->value.asInteger(), call.type.element()); },
    .update = folding([](Value *state, const Row &row) { placeResult(state, row); }),
    .merge = folding<true>([](Value *state, const Row &row) {
        for (std::size_t place = 0; place < row.size(); ++place) {
            if (!row[place].isNone()) {
                state[place] = row[place];
            }
        }
    }),
    .finish =
        [](const Site &site, const Value *state) {
            return makeList({state, state + site.call.children[3]->value.asInteger()});
        },
    .dependsOnOrder = true};

constexpr Aggregation countingTrue{counting.stateOf, counting.start, counting.merge, counting.merge,
                                   firstOfState};

} // namespace

FunctionTable aggregateFunctions() {
    constexpr std::string_view end = "any, boolean=false -> first?";
    return {
        aggregating({"count", "any, any... -> long!",
                     "How many rows have a value that is not NULL; with *, how many rows.", "count(*)"},
                    counting),
        aggregating({"count_if", "boolean -> long!", "How many rows meet a condition.", "count_if(1 < 2)"},
                    countingTrue),
        aggregating({"sum", "amount -> first?", "The total of the numbers.", "sum(2)", {}, "", typeTotal},
                    summing),
        aggregating({"avg mean", "amount -> first?", "The mean of the numbers.", "avg(2)", {}, "", typeMean},
                    averaging),
        aggregating({"min", "any -> first?", "The smallest value.", "min(2)", {}, "", needsOrder}, smallest),
        aggregating({"max", "any -> first?", "The largest value.", "max(2)", {}, "", needsOrder}, largest),
        aggregating({"bool_and every", "boolean -> boolean?", "Whether every row meets a condition.",
                     "bool_and(1 < 2)"},
                    smallest),
        aggregating({"bool_or any some", "boolean -> boolean?", "Whether any row meets a condition.",
                     "bool_or(1 < 2)"},
                    largest),
        aggregating({"min_by", "any, any -> first?",
                     "The first value, from the row where the second is smallest.", "min_by('a', 2)"},
                    byLowest),
        aggregating({"max_by", "any, any -> first?",
                     "The first value, from the row where the second is largest.", "max_by('a', 2)"},
                    byHighest),
        aggregating({"first first_value any_value", end,
                     "The value in the first row; with true, the first that is not NULL.", "first(2)"},
                    keepingFirst),
        aggregating({"last last_value", end,
                     "The value in the last row; with true, the last that is not NULL.", "last(2)"},
                    keepingLast),
        aggregating({"nth_value",
                     "any, int, boolean=false -> first?",
                     "The value in the window's row of this number; with true, NULLs are not counted.",
                     "nth_value(2, 1) OVER (ORDER BY 1)",
                     {},
                     "nth_value({}, {})"},
                    keepingNth),
        aggregating({"collect_list array_agg",
                     "any -> first!",
                     "An array of the values.",
                     "collect_list(2)",
                     {},
                     "",
                     typeGathered},
                    listing),
        aggregating({"collect_set",
                     "any -> first!",
                     "An array of the different values.",
                     "collect_set(2)",
                     {},
                     "",
                     typeGathered},
                    gatheringSet),
        aggregating({"listagg string_agg",
                     "string, any=null -> string?",
                     "Joins the texts, with a separator.",
                     "listagg('a', ', ')",
                     {},
                     "",
                     [](Expr &call) {
                         const Value separator =
                             castValue(constantArgument(call, 1), call.children[1]->type, DataType::String);
                         if (separator.isObject()) {
                             unsupportedAt(call.span, "listagg with so long a separator");
                         }
                         call.children[1] = literal(separator, DataType::String);
                     }},
                    joining),
        aggregating({"spread.pivot",
                     "any, any, array, int -> first!",
                     "",
                     "",
                     {},
                     "pivotfirst",
                     [](Expr &call) { call.type = DataType::array(call.type); }},
                    spreading),
        aggregating({"user.reduce", "any -> first?"}, reducing),
        aggregating({"subquery.value", "any -> first?", "", "", {}, "only"}, expectingOne),
    };
}

} // namespace stagelight::sql

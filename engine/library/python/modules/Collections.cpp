#include "engine/library/python/Builtins.h"
#include "engine/library/python/Classes.h"
#include "engine/library/python/Containers.h"
#include "engine/library/python/Errors.h"
#include "engine/library/python/Operators.h"
#include "engine/library/python/Printing.h"
#include "engine/library/python/Strings.h"
#include "engine/library/python/modules/Modules.h"
#include "engine/value/Sorting.h"

#include <algorithm>

namespace stagelight::py {
namespace {

const Type &counterType();
const Type &orderedDictType();

Type &dictFlavour(TypeSpec spec) {
    spec.parent = &dictType();
    spec.comparison = Type::Comparison::ByItemsNeverKey;
    return builtinType(spec);
}

Value newDefaultDict(Call &call) {
    if (call.given(0) && !isCallable(call[0])) {
        fail("TypeError", "first argument must be callable or None",
             "Pass a type or function, as in defaultdict(int).");
    }
    Value dict = makeDefaultDict(call.valueOr(0, Value::none()));
    updateDict(dict.as<Dict>(), call, 1);
    return dict;
}

const Type &defaultDictType() {
    static const Type &type = dictFlavour({
        .name = "collections.defaultdict",
        .constructor = {"defaultdict", "_factory?, _source?, **entries",
                        "A dict that makes a value for a missing key.", "defaultdict(int)", newDefaultDict},
        .methods =
            {
                special("__missing__", "key",
                        [](Call &call) {
                            Dict &dict = call.self<Dict>();
                            if (dict.fallback.isNone()) {
                                failOnKey(call[1]);
                            }
                            Value made = callWith(dict.fallback);
                            return dict.table()[call[1]] = std::move(made);
                        }),
                special("__repr__", "",
                        [](Call &call) {
                            return Value::string("defaultdict(" + repr(call.self<Dict>().fallback) + ", " +
                                                 reprEntries(call[0]) + ")");
                        }),
                property("default_factory", "What makes the value for a missing key.",
                         [](Call &call) { return call.self<Dict>().fallback; }),
            },
    });
    return type;
}

Value countOf(const Value &counter, const Value &key) {
    const Value *count = counter.as<Dict>().table().find(key);
    return count ? *count : Value::integer(0);
}

void changeCounts(const Value &counter, const Value &source, BinaryOperator op) {
    const Primitive primitive = binaryPrimitive(op);
    KeyTable &table = counter.as<Dict>().table();
    const auto change = [&](const Value &key, const Value &amount) {
        if (Value *count = table.find(key); count && count->isNumber() && amount.isNumber()) {
            *count = primitive.scalar(*count, amount);
        } else {
            setItem(counter, key, primitive.scalar(countOf(counter, key), amount));
        }
    };
    if (!source.is(Kind::Dict)) {
        forEach(source, [&](const Value &key) { change(key, Value::integer(1)); });
    } else if (table.empty() && op == BinaryOperator::Add) {
        table = source.as<Dict>().table();
    } else {
        for (const Value &pair : pairsOf(source.as<Dict>())) {
            change(itemsOf(pair)[0], itemsOf(pair)[1]);
        }
    }
}

void changeCounts(const Value &counter, const Call &call, std::size_t index, BinaryOperator op) {
    if (call.given(index)) {
        changeCounts(counter, call[index], op);
    }
    const Ref<Dict> named = make<Dict>();
    updateDict(*named, call, index + 1);
    changeCounts(counter, named, op);
}

template <BinaryOperator Op>
Value updateCounter(Call &call) {
    changeCounts(call[0], call, 1, Op);
    return Value::none();
}

std::vector<Value> byCount(const Value &counter) {
    std::vector<Value> pairs = pairsOf(counter.as<Dict>());
    std::vector<Value> counts(pairs.size());
    std::ranges::transform(pairs, counts.begin(), [](const Value &pair) { return itemsOf(pair)[1]; });
    stableSortBy(pairs, counts, python(), true);
    return pairs;
}

template <BinaryOperator Op>
Value combinedCount(const Value &left, const Value &right) {
    if (Op == BinaryOperator::BitOr || Op == BinaryOperator::BitAnd) {
        return less(left, right) == (Op == BinaryOperator::BitOr) ? right : left;
    }
    return arithmetic(Op, left, right);
}

/// Only counts above zero stay.
template <BinaryOperator Op, bool IsInPlace>
Value combineCounters(Call &call) {
    if (!isInstance(call[1], IsInPlace ? dictType() : counterType())) {
        return notImplemented();
    }
    Value result = IsInPlace ? call[0] : copyDict(call.self<Dict>());
    for (const Value &key : collect(Op == BinaryOperator::BitAnd ? result : call[1])) {
        setItem(result, key, combinedCount<Op>(countOf(result, key), countOf(call[1], key)));
    }
    for (const Value &pair : pairsOf(result.as<Dict>())) {
        if (!less(Value::integer(0), itemsOf(pair)[1])) {
            result.as<Dict>().table().erase(itemsOf(pair)[0]);
        }
    }
    return result;
}

/// A missing key counts as zero.
std::optional<std::partial_ordering> orderOfCounters(const Value &left, const Value &right) {
    if (!isInstance(right, counterType())) {
        return std::nullopt;
    }
    bool hasLess = false;
    bool hasMore = false;
    for (const Value &side : {left, right}) {
        forEach(side, [&](const Value &key) {
            hasLess |= less(countOf(left, key), countOf(right, key));
            hasMore |= less(countOf(right, key), countOf(left, key));
        });
    }
    return hasLess && hasMore ? std::partial_ordering::unordered : int{hasMore} <=> int{hasLess};
}

Value counterRepr(Call &call) {
    Value sorted = call[0];
    raises("TypeError", [&] { sorted = callWith(Value(dictType()), makeList(byCount(call[0]))); });
    return Value::string(truth(sorted) ? "Counter(" + reprEntries(sorted) + ")" : "Counter()");
}

const Type &counterType() {
    using enum BinaryOperator;
    static const Type &type = withOrder<orderOfCounters>(dictFlavour({
        .name = "collections.Counter",
        .constructor = {"Counter", "_source?, **counts", "A dict of how often each item occurs.", "Counter(words)", [](Call &call) {
                            Value counter = make<Dict>(&counterType());
                            changeCounts(counter, call, 0, Add);
                            return counter;
                        }},
        .methods = {
            {"most_common", "n?", "The (item, count) pairs, highest count first.", "counts.most_common(10)", [](Call &call) {
                 std::vector<Value> pairs = byCount(call[0]);
                 pairs.resize(std::clamp<std::int64_t>(indexOr(call, 1, INT64_MAX), 0, std::ssize(pairs)));
                 return makeList(std::move(pairs));
             }},
            {"update", "_source?, **counts", "Counts more items.", "", updateCounter<Add>},
            {"subtract", "_source?, **counts", "Takes items off the counts.", "", updateCounter<Subtract>},
            {"total", "", "The sum of the counts.", "", [](Call &call) { return sumOf(invoke("values", {call[0]}), Value::integer(0)); }},
            {"elements", "", "Each item, as often as it was counted.", "", [](Call &call) -> Value {
                 const Ref<List> items = make<List>();
                 for (const Value &pair : pairsOf(call.self<Dict>())) {
                     extendList(*items, arithmetic(Multiply, makeList({itemsOf(pair)[0]}), itemsOf(pair)[1]));
                 }
                 return items->iterate();
             }},
            special("__missing__", "key", [](Call &) { return Value::integer(0); }),
            special("__delitem__", "key", [](Call &call) {
                call.self<Dict>().table().erase(call[1]);
                return Value::none();
            }),
            special("__repr__", "", counterRepr),
            special("__eq__", "other", [](Call &call) { return orderAnswer(ComparisonOperator::Equal, orderOfCounters(call[0], call[1])); }),
            special("__pos__", "", [](Call &call) { return add(call[0], make<Dict>(&counterType())); }),
            special("__neg__", "", [](Call &call) { return arithmetic(Subtract, make<Dict>(&counterType()), call[0]); }),
            special("__add__", "other", combineCounters<Add, false>), special("__iadd__", "other", combineCounters<Add, true>),
            special("__sub__", "other", combineCounters<Subtract, false>), special("__isub__", "other", combineCounters<Subtract, true>),
            special("__or__", "other", combineCounters<BitOr, false>), special("__ior__", "other", combineCounters<BitOr, true>),
            special("__and__", "other", combineCounters<BitAnd, false>), special("__iand__", "other", combineCounters<BitAnd, true>),
        },
    }));
    return type;
}

Value moveToEnd(Call &call) {
    KeyTable &table = call.self<Dict>().table();
    const Value value = table.erase(call[1]);
    if (!value.isBound()) {
        failOnKey(call[1]);
    }
    const KeyTable after = flagOr(call, 2, true) ? KeyTable() : std::exchange(table, {});
    table[call[1]] = value;
    for (const KeyTable::Entry &entry : after) {
        table[entry.key] = entry.value;
    }
    return Value::none();
}

const Type &orderedDictType() {
    static const Type &type = dictFlavour({
        .name = "collections.OrderedDict",
        .constructor = {"OrderedDict", "_source?, **entries",
                        "A dict whose order can be changed, and counts when comparing.", "",
                        [](Call &call) -> Value {
                            const Ref<Dict> dict = make<Dict>(&orderedDictType());
                            updateDict(*dict, call, 0);
                            return dict;
                        }},
        .methods =
            {
                {"move_to_end", "key, last?", "Moves a key to the end, or to the start.", "", moveToEnd},
                {"popitem", "last?", "Removes and returns the last pair, or the first.", "",
                 [](Call &call) {
                     KeyTable &table = call.self<Dict>().table();
                     const bool isLast = flagOr(call, 1, true);
                     if (table.empty()) {
                         failOnKey(Value::string("dictionary is empty"));
                     }
                     const Value key = table.at(isLast ? table.positions() - 1 : table.skipErased(0)).key;
                     return makeTuple(key, table.erase(key));
                 }},
                special("__repr__", "",
                        [](Call &call) {
                            return Value::string("OrderedDict(" +
                                                 (truth(call[0]) ? reprEntries(call[0]) : "") + ")");
                        }),
                special("__eq__", "other",
                        [](Call &call) {
                            return isInstance(call[1], orderedDictType())
                                       ? Value::boolean(equals(makeList(pairsOf(call.self<Dict>())),
                                                               makeList(pairsOf(call[1].as<Dict>()))))
                                       : notImplemented();
                        }),
            },
    });
    return type;
}

Value defineNamedTuple(Call &call) {
    std::vector<Value> fields =
        collect(call[1].isString()
                    ? invoke("split", {invoke("replace", {call[1], Value::string(","), Value::string(" ")})})
                    : call[1]);
    KeyTable seen;
    for (Value &field : fields) {
        field = strValue(field);
        const bool isKeyword = isAmong(
            field.asString(),
            "False None True and as assert async await break class continue def del elif else except finally "
            "for from global if import in is lambda nonlocal not or pass raise return try while with yield");
        const char *problem =
            !isIdentifier(field.asString())     ? "Type names and field names must be valid identifiers"
            : isKeyword                         ? "Type names and field names cannot be a keyword"
            : field.asString().starts_with('_') ? "Field names cannot start with an underscore"
            : std::exchange(seen[field], field).isBound() ? "Encountered duplicate field name"
                                                          : nullptr;
        if (problem && !flagOr(call, 2, false)) {
            fail("ValueError", fmt::format("{}: {}", problem, repr(field)),
                 "Pass rename=True to have such fields named by their position.");
        }
        field = problem ? Value::string(fmt::format("_{}", &field - fields.data())) : field;
    }
    refuseArguments(call, {4});
    return makeNamedTuple(std::string(call.text(0)), std::move(fields),
                          call.given(3) ? collect(call[3]) : std::vector<Value>());
}

} // namespace

void defineCollections(StandardModule &module) {
    module.addTypes({&counterType(), &defaultDictType(), &orderedDictType(), &dequeType()});
    module.addFunctions({{"namedtuple", "typename, field_names, *, rename?, defaults?, module?",
                          "Makes a class of tuples whose items have names.",
                          "Point = namedtuple('Point', 'x y')", defineNamedTuple}});
}

} // namespace stagelight::py

namespace stagelight {

Value makeDefaultDict(Value factory) {
    const Ref<Dict> dict = make<Dict>(&py::defaultDictType());
    dict->fallback = std::move(factory);
    return dict;
}

} // namespace stagelight

// The methods of a pandas DataFrame.

#include "engine/api/plotting/Methods.h"
#include "engine/api/plotting/Printing.h"
#include "engine/api/plotting/Selection.h"
#include "engine/eval/Spelling.h"
#include "engine/library/python/Containers.h"
#include "engine/library/python/Printing.h"

#include <algorithm>

namespace stagelight::plotting {
namespace {

Value subscriptFrame(Given &given) {
    const Sheet &sheet = ownSheet(given);
    const Value key = given.required("key");
    if (isPositionSlice(key)) {
        return pickRows(given.self, chooseByPosition(key, sheet.rowCount()).picks);
    }
    if (isMask(key) || py::isInstance(key, py::sliceType())) {
        return pickRows(given.self, chooseByLabel(key, sheet.index).picks);
    }
    return isMany(key) && !key.is(Kind::Tuple) ? makeFrame(sheet.select(py::collect(key)))
                                               : makeSeries(sheet.column(key), sheet.index);
}

Value columnAsAttribute(Given &given) {
    const Sheet &sheet = ownSheet(given);
    const Value name = Value::string(given.text("name"));
    if (const Vector *column = sheet.find(name)) {
        return makeSeries(*column, sheet.index);
    }
    std::vector<std::string> names(sheet.columns.size());
    std::ranges::transform(sheet.names().values, names.begin(), py::str);
    if (const std::string hint = didYouMean(name.asString(), names); !hint.empty()) {
        fail("AttributeError", fmt::format("'DataFrame' object has no attribute {}", py::repr(name)), hint);
    }
    if (py::isAmong(name.asString(),
                    "show select collect withColumn groupBy orderBy printSchema rdd toPandas")) {
        fail("AttributeError", fmt::format("'DataFrame' object has no attribute {}", py::repr(name)),
             "This is a pandas DataFrame, not Spark's. To see it, print it.");
    }
    lacksMember(pandasFrameType(), name.asString());
}

void putColumn(Sheet &sheet, const Value &name, const Value &values) {
    if (isMany(name)) {
        unsupported("assigning to several columns or to rows at once", "Assign one column at a time.");
    }
    if (sheet.rowCount() == 0 && isMany(values)) {
        sheet.index = asSeries(values) ? indexOf(values) : Vector::counting(py::lengthOf(values));
        for (Vector &empty : sheet.columns) {
            empty = empty.with(std::vector(sheet.rowCount(), notANumber()));
        }
    }
    Vector column = fitted(values, sheet.index);
    column.name = name;
    sheet.put(std::move(column));
}

Value assignColumn(Given &given) {
    putColumn(ownSheet(given), given.required("key"), given.required("value"));
    return {};
}

Value withColumns(Given &given) {
    Value result = makeFrame(ownSheet(given));
    for (const Keyword &column : given.takeKeywords()) {
        const Value values = py::isCallable(column.value) ? callWith(column.value, result) : column.value;
        putColumn(result.as<SheetObject>().sheet, column.name, values);
    }
    return result;
}

void dropColumn(Sheet &sheet, const Value &name) {
    sheet.columns.erase(sheet.columns.begin() + (&sheet.column(name) - sheet.columns.data()));
}

bool actsOnColumns(Given &given) {
    return py::isAmong(given.choice("axis", "0 1 index columns"), "1 columns");
}

Value dropLabels(Given &given) {
    Sheet sheet = ownSheet(given);
    const bool isColumns = actsOnColumns(given);
    if (const Value names = given[isColumns ? "labels columns" : "columns"]; names.isBound()) {
        for (const Value &name : oneOrMany(names)) {
            dropColumn(sheet, name);
        }
    }
    if (const Value labels = given[isColumns ? "index" : "labels index"]; labels.isBound()) {
        Picks dropped = chooseByLabel(labels, sheet.index).picks;
        std::ranges::sort(dropped);
        Picks kept;
        std::ranges::set_difference(allPicks(sheet.rowCount()), dropped, std::back_inserter(kept));
        sheet = sheet.pickRows(kept);
    }
    return resultOrInPlace(given, makeFrame(std::move(sheet)));
}

Value setIndex(Given &given) {
    const std::vector<Value> keys = oneOrMany(given.required("keys"));
    if (keys.size() != 1) {
        unsupported("an index of several columns");
    }
    Sheet sheet = ownSheet(given);
    sheet.index = sheet.column(keys[0]);
    if (given.flag("drop", true)) {
        dropColumn(sheet, keys[0]);
    }
    return resultOrInPlace(given, makeFrame(std::move(sheet)));
}

Value renameColumns(Given &given) {
    const Value change = given["columns"];
    Sheet sheet = ownSheet(given);
    for (Vector &column : sheet.columns) {
        column.name = !change.isBound()       ? column.name
                      : change.is(Kind::Dict) ? py::invoke("get", {change, column.name, column.name})
                                              : callWith(change, column.name);
    }
    return resultOrInPlace(given, makeFrame(std::move(sheet)));
}

/// Changes every column with the argument, or if that is a dict, each column that it names with its own.
template <class Change>
Value changeColumns(Given &given, const Value &argument, Change change) {
    Sheet sheet = ownSheet(given);
    for (Vector &column : sheet.columns) {
        const Value *own =
            argument.is(Kind::Dict) ? argument.as<Dict>().table().find(column.name) : &argument;
        column = own ? change(column, Value(*own)) : column;
    }
    return resultOrInPlace(given, makeFrame(std::move(sheet)));
}

Value convertColumns(Given &given) {
    const Value dtypes = given.required("dtype");
    if (dtypes.is(Kind::Dict)) {
        ownSheet(given).select(py::collect(dtypes)); // raises for a column that is not there
    }
    return changeColumns(
        given, dtypes, [](const Vector &column, const Value &dtype) { return column.as(dtypeNamed(dtype)); });
}

Value roundColumns(Given &given) {
    return changeColumns(
        given, given.has("decimals") ? given["decimals"] : Value::integer(0),
        [](const Vector &column, const Value &digits) { return rounded(column, py::toIndex(digits)); });
}

Value reduceFrame(Given &given) {
    Sheet sheet = ownSheet(given);
    if (given.flag("numeric_only")) {
        std::erase_if(sheet.columns, [](const Vector &column) { return !column.isNumeric(); });
    }
    const bool isByRow = actsOnColumns(given);
    std::vector<Value> results(isByRow ? sheet.rowCount() : sheet.columns.size());
    for (std::size_t at = 0; at < results.size(); ++at) {
        results[at] = reduce(isByRow ? Vector::of(sheet.row(at)) : sheet.columns[at], given.function);
    }
    return makeSeries(Vector::of(std::move(results)), isByRow ? sheet.index : sheet.names());
}

Value applyAlong(Given &given) {
    const Sheet sheet = ownSheet(given);
    const bool isByRow = actsOnColumns(given);
    std::vector<Value> results(isByRow ? sheet.rowCount() : sheet.columns.size());
    for (std::size_t at = 0; at < results.size(); ++at) {
        results[at] = callWith(given.required("func"),
                               isByRow ? rowSeries(sheet, at) : makeSeries(sheet.columns[at], sheet.index));
        if (isMany(results[at])) {
            unsupported("apply() with a function that gives several values");
        }
    }
    return makeSeries(Vector::of(std::move(results)), isByRow ? sheet.index : sheet.names());
}

Value describeFrame(Given &given) {
    Sheet summary;
    for (const Vector &column : ownSheet(given).columns) {
        if (column.isWhole() || column.isReal()) {
            const Sheet one = toSheet(describeNumbers(column));
            summary.index = one.index;
            summary.columns.push_back(one.columns[0]);
        }
    }
    return summary.columns.empty() ? describeNumbers({}) : makeFrame(std::move(summary));
}

/// What `each` makes of each row's position.
template <class Each>
std::vector<Value> fromRows(const Sheet &sheet, Each each) {
    std::vector<Value> results(sheet.rowCount());
    std::ranges::transform(allPicks(results.size()), results.begin(), each);
    return results;
}

Value iterateRows(Given &given) {
    const Sheet &sheet = ownSheet(given);
    return py::iterate(makeList(fromRows(
        sheet, [&](std::size_t at) { return makeTuple(sheet.index.values[at], rowSeries(sheet, at)); })));
}

Value iterateTuples(Given &given) {
    Sheet sheet = ownSheet(given);
    if (given.flag("index", true)) {
        sheet.columns.insert(sheet.columns.begin(), sheet.index)->name = Value::string("Index");
    }
    const Value name = given.raw("name").isBound() ? given.raw("name") : Value::string("Pandas");
    const std::array arguments{name, makeList(sheet.names().values)};
    const Keyword rename{Value::string("rename"), Value::boolean(true)};
    const Value shape = name.isNone() ? Value()
                                      : callValue(py::attributeOf(pythonModule("collections"), "namedtuple"),
                                                  {arguments, {&rename, 1}});
    return py::iterate(makeList(fromRows(sheet, [&](std::size_t at) {
        return shape.isBound() ? callValue(shape, {sheet.row(at)}) : Tuple::of(sheet.row(at));
    })));
}

Value frameValues(Given &given) {
    const Sheet &sheet = ownSheet(given);
    return makeArray(
        {fromRows(sheet, [&](std::size_t at) { return makeArray(toVector(rowSeries(sheet, at))); })});
}

Value transposeFrame(Given &given) {
    const Sheet &sheet = ownSheet(given);
    Sheet turned{.index = sheet.names(), .columnsName = sheet.index.name};
    for (std::size_t at = 0; at < sheet.rowCount(); ++at) {
        turned.columns.push_back(toVector(rowSeries(sheet, at)));
    }
    return makeFrame(std::move(turned));
}

Value frameToDict(Given &given) {
    const Sheet &sheet = ownSheet(given);
    const std::vector<Value> names = sheet.names().values;
    const std::string orient = given.choice("orient", "dict list records");
    if (orient == "records") {
        return makeList(fromRows(sheet, [&](std::size_t at) { return makeDict(names, sheet.row(at)); }));
    }
    std::vector<Value> columns;
    columns.reserve(sheet.columns.size());
    for (const Vector &column : sheet.columns) {
        columns.push_back(orient == "list" ? makeList(column.values)
                                           : makeDict(sheet.index.values, column.values));
    }
    return makeDict(names, columns);
}

Value columnDtypes(Given &given) {
    Vector dtypes;
    for (const Vector &column : ownSheet(given).columns) {
        dtypes.values.push_back(Value::string(column.dtypeName()));
    }
    return makeSeries(std::move(dtypes), ownSheet(given).names());
}

Value refuseFrameOperator(Given & /*given*/) {
    unsupported("arithmetic and comparisons on a whole DataFrame", "Work on one column at a time.");
}

} // namespace

const Type &pandasFrameType() {
    static const Type &defined = []() -> const Type & {
        Type &type = routineType("pandas.DataFrame");
        type.constructor = asFunction({"DataFrame", "data index columns", constructFrame});
        addRoutines(type.members, {{"from_records", "data index exclude columns", frameFromRecords},
                                   {"from_dict", "data orient", frameFromDict}});
        addRowMethods(type);
        addPlotMethods(type);
        addRoutines(
            type,
            {
                {"__repr__", "",
                 [](Given &given) {
                     return Value::string(frameText(ownSheet(given), PrintOptions::current()));
                 }},
                {"__getitem__", "key", subscriptFrame},
                {"__getattr__", "name", columnAsAttribute},
                {"__setitem__", "key value", assignColumn},
                {"__delitem__", "key",
                 [](Given &given) {
                     dropColumn(ownSheet(given), given.required("key"));
                     return Value();
                 }},
                {"__add__ __radd__ __sub__ __rsub__ __mul__ __rmul__ __truediv__ __eq__ __ne__ __lt__ __le__ "
                 "__gt__ __ge__",
                 "other", refuseFrameOperator},
                {"columns", Routine::attribute,
                 [](Given &given) { return makeIndex(ownSheet(given).names()); }},
                {"dtypes", Routine::attribute, columnDtypes},
                {"shape", Routine::attribute,
                 [](Given &given) {
                     return makeTuple(py::sizeValue(ownSheet(given).rowCount()),
                                      py::sizeValue(ownSheet(given).columns.size()));
                 }},
                {"size", Routine::attribute,
                 [](Given &given) {
                     return py::sizeValue(ownSheet(given).rowCount() * ownSheet(given).columns.size());
                 }},
                {"empty", Routine::attribute,
                 [](Given &given) {
                     return Value::boolean(ownSheet(given).rowCount() == 0 ||
                                           ownSheet(given).columns.empty());
                 }},
                {"values", Routine::attribute, frameValues},
                {"to_numpy", "", frameValues},
                {"T", Routine::attribute, transposeFrame},
                {"transpose", "", transposeFrame},
                {"assign", "", withColumns},
                {"drop", "labels", dropLabels},
                {"set_index", "keys", setIndex},
                {"rename", "", renameColumns},
                {"astype", "dtype", convertColumns},
                {"round __round__", "decimals", roundColumns},
                {"fillna", "value",
                 [](Given &given) { return changeColumns(given, given.required("value"), filled); }},
                {reductions, "axis", reduceFrame},
                {"apply", "func axis", applyAlong},
                {"describe", "", describeFrame},
                {"groupby", "by", groupRows},
                {"pivot pivot_table", "", pivotRows},
                {"iterrows", "", iterateRows},
                {"itertuples", "index name", iterateTuples},
                {"to_dict", "orient", frameToDict},
                {"to_csv", "path_or_buf", writeCsv},
            });
        return type;
    }();
    return defined;
}

} // namespace stagelight::plotting

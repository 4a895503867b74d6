// DataFrames and Series from a program's own collections.

#include "engine/api/plotting/Methods.h"
#include "engine/library/python/Containers.h"
#include "engine/library/python/Printing.h"

#include <algorithm>

namespace stagelight::plotting {
namespace {

Value seriesOfDict(const Value &dict) {
    return makeSeries(toVector(py::invoke("values", {dict})), toVector(dict));
}

/// From a dict of columns. Series and dicts among them bring their labels.
Sheet sheetOfColumns(const Value &dict, const Value &index) {
    std::optional<Vector> labels = index.isBound() ? std::optional(toVector(index)) : std::nullopt;
    std::optional<std::size_t> length;
    std::vector<std::pair<Value, Value>> columns;
    for (const KeyTable::Entry &entry : dict.as<Dict>().table()) {
        columns.emplace_back(entry.key, entry.value);
    }
    for (auto &[name, values] : columns) {
        values = values.is(Kind::Dict) ? seriesOfDict(values) : values;
        if (const VectorObject *series = asSeries(values)) {
            if (labels && !index.isBound() && !labels->hasSameValues(series->index)) {
                unsupported("a DataFrame of columns whose labels differ",
                            "Pass index=[...] to say which rows it has.");
            }
            labels = labels.value_or(series->index);
        } else if (isMany(values)) {
            values = makeArray(toVector(values));
            const auto own = static_cast<std::size_t>(py::lengthOf(values));
            if (std::exchange(length, own).value_or(own) != own) {
                fail("ValueError", "All arrays must be of the same length");
            }
        }
    }
    if (!labels && !length && !columns.empty()) {
        fail("ValueError", "If using all scalar values, you must pass an index",
             "For a row per entry, write pd.DataFrame(counts.items(), columns=['word', 'count']).");
    }
    Sheet sheet{.index = labels ? *labels : Vector::counting(length.value_or(0))};
    for (const auto &[name, values] : columns) {
        Vector column = fitted(values, sheet.index);
        column.name = name;
        sheet.put(std::move(column));
    }
    return sheet;
}

Sheet sheetOfDicts(const std::vector<Value> &records, const Value &wanted) {
    const Ref<Dict> seen = make<Dict>();
    for (const Value &record : records) {
        py::updateDict(*seen, record);
    }
    const std::vector<Value> names = py::collect(wanted.isBound() ? wanted : Value(seen));
    std::vector<std::vector<Value>> rows(records.size());
    for (std::size_t at = 0; at < rows.size(); ++at) {
        for (const Value &name : names) {
            rows[at].push_back(py::invoke("get", {records[at], name, notANumber()}));
        }
    }
    return Sheet::ofRows(rows, names);
}

/// A named tuple's fields name the columns; a Row's do not.
std::vector<Value> defaultNames(const std::vector<Value> &records, std::size_t width) {
    const bool isNamed =
        !records.empty() && records[0].is(Kind::Tuple) && py::findSpecial(records[0], "_asdict");
    return isNamed ? py::collect(py::attributeOf(records[0], "_fields")) : Vector::counting(width).values;
}

Sheet sheetOfRecords(const std::vector<Value> &records, const Value &wanted) {
    if (!records.empty() && records[0].is(Kind::Dict)) {
        return sheetOfDicts(records, wanted);
    }
    const bool hasFields = !records.empty() && isMany(records[0]);
    if (hasFields && asSeries(records[0])) {
        unsupported("a DataFrame from a list of Series", "Pass a dict of them, for a column each.");
    }
    std::vector<std::vector<Value>> rows;
    std::size_t width = 0;
    for (const Value &record : records) {
        width =
            std::max(width, rows.emplace_back(hasFields ? py::collect(record) : std::vector{record}).size());
    }
    const std::vector<Value> names = wanted.isBound() ? py::collect(wanted) : defaultNames(records, width);
    if (!records.empty() && names.size() != width) {
        fail("ValueError", fmt::format("{} columns passed, passed data had {} columns", names.size(), width),
             fmt::format("The first row is {}.", py::repr(records[0])));
    }
    return Sheet::ofRows(rows, names);
}

Sheet sheetFrom(const Value &data, const Value &index, const Value &names) {
    if (data.isBound() && !isMany(data)) {
        fail("ValueError", "DataFrame constructor not properly called!",
             "Pass a list of rows, or a dict of columns.");
    }
    if (data.is(Kind::Dict)) {
        const Sheet sheet = sheetOfColumns(data, index);
        return names.isBound() ? sheet.select(py::collect(names)) : sheet;
    }
    if (asSeries(data) || data.tryAs<SheetObject>()) {
        if (index.isBound() || names.isBound()) {
            unsupported("new labels while making a DataFrame from a Series or a DataFrame",
                        "Assign to its columns afterwards.");
        }
        return toSheet(asSeries(data) ? py::invoke("to_frame", {data}) : data);
    }
    Sheet sheet = sheetOfRecords(data.isBound() ? py::collect(data) : std::vector<Value>(), names);
    if (index.isBound()) {
        sheet.index = fitted(makeIndex(toVector(index)), sheet.index);
    }
    return sheet;
}

} // namespace

Value constructSeries(Given &given) {
    const Value data = given["data"].is(Kind::Dict) ? seriesOfDict(given["data"])
                       : given.has("data")          ? given["data"]
                                                    : makeList();
    const Value values = asSeries(data) || !isMany(data) ? data : makeArray(toVector(data));
    const Vector index = given.has("index") ? toVector(given["index"])
                         : asSeries(data)   ? indexOf(data)
                                            : Vector::counting(toVector(values).size());
    Vector column = fitted(values, index);
    column.isRange = false;
    column.name = given.has("name") ? given["name"] : column.name;
    return makeSeries(given.has("dtype") ? column.as(dtypeNamed(given["dtype"])) : column, index);
}

Value constructFrame(Given &given) {
    return makeFrame(sheetFrom(given["data"], given["index"], given["columns"]));
}

Value frameFromRecords(Given &given) {
    const Value index = given["index"];
    const Value frame =
        makeFrame(sheetFrom(given.required("data"), index.isString() ? Value() : index, given["columns"]));
    return index.isString() ? py::invoke("set_index", {frame, index}) : frame;
}

Value frameFromDict(Given &given) {
    const Value data = given.required("data");
    if (given.choice("orient", "columns index") == "columns") {
        return makeFrame(sheetFrom(data, {}, {}));
    }
    return makeFrame(sheetFrom(py::invoke("values", {data}), makeList(py::collect(data)), given["columns"]));
}

} // namespace stagelight::plotting

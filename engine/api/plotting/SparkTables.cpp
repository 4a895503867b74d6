// Between Spark's DataFrames and pandas', and Databricks' display.

#include "engine/api/frames/FrameMethods.h"
#include "engine/api/plotting/Drawing.h"
#include "engine/api/plotting/Plotting.h"
#include "engine/library/python/Printing.h"

#include <algorithm>

namespace stagelight::plotting {
namespace {

/// Nulls turn whole numbers into floats, and truth values into objects.
Vector typedAs(Vector column, sql::DataType::Kind kind) {
    using enum sql::DataType::Kind;
    static const std::map<sql::DataType::Kind, Dtype> dtypes{
        {Boolean, Dtype::Bool},   {Byte, Dtype::Int8},   {Short, Dtype::Int16},
        {Int, Dtype::Int32},      {Long, Dtype::Int64},  {Float, Dtype::Float32},
        {Double, Dtype::Float64}, {String, Dtype::Text}, {Timestamp, Dtype::Timestamp}};
    Dtype dtype = dtypes.contains(kind) ? dtypes.at(kind) : Dtype::Other;
    if (dtype <= Dtype::Int64 && std::ranges::any_of(column.values, isMissing)) {
        dtype = dtype == Dtype::Bool ? Dtype::Other : Dtype::Float64;
    }
    return column.as(dtype);
}

/// Bars of its numbers, named by its first other column or else by its index.
void chartTable(Sheet sheet) {
    constexpr std::size_t mostBars = 50;
    const auto isQuantity = [](const Vector &column) { return column.isWhole() || column.isReal(); };
    if (const auto names = std::ranges::find_if_not(sheet.columns, isQuantity);
        names != sheet.columns.end()) {
        sheet.index = *names;
    }
    std::erase_if(sheet.columns, std::not_fn(isQuantity));
    if (sheet.columns.empty() || sheet.rowCount() == 0) {
        return;
    }
    const Value plot =
        py::attributeOf(makeFrame(sheet.pickRows(allPicks(std::min(mostBars, sheet.rowCount())))), "plot");
    const Value axes = py::invoke("bar", {plot});
    auto &figure = axes.as<AxesObject>().figure.as<FigureObject>();
    if (sheet.rowCount() > mostBars) {
        figure.figure.note = fmt::format("The first {} of {} rows.", mostBars, sheet.rowCount());
    }
    Easel::current().show(figure);
}

Value toPandas(SparkCall &c) {
    const frames::Frame &frame = frames::frameOf(c);
    const MethodTable actions = frames::frameActionMethods();
    const Value rows = std::ranges::find(actions, "collect", &SparkMethod::name)->invoke(c);
    Sheet sheet{.index = Vector::counting(itemsOf(rows).size())};
    for (const sql::Field &field : frame.plan->schema()) {
        Vector column{.name = Value::string(field.name)};
        for (const Value &row : itemsOf(rows)) {
            column.values.push_back(itemsOf(row)[sheet.columns.size()]);
        }
        sheet.columns.push_back(typedAs(std::move(column), field.type.kind));
    }
    return makeFrame(std::move(sheet));
}

bool isListOfRecords(const Value &value) {
    return py::isList(value) && !itemsOf(value).empty() &&
           std::ranges::all_of(itemsOf(value), [&](const Value &item) {
               return item.is(Kind::Tuple) && itemsOf(item).size() == itemsOf(itemsOf(value)[0]).size();
           });
}

/// A Row's or a named tuple's own, or else _1, _2... as Spark has them.
Value fieldNames(const Value &record) {
    const Type *shape = record.as<Tuple>().shape();
    std::vector<Value> names = shape ? shape->fields : std::vector<Value>();
    while (names.size() < itemsOf(record).size()) {
        names.push_back(Value::string(fmt::format("_{}", names.size() + 1)));
    }
    names.resize(itemsOf(record).size());
    return makeList(std::move(names));
}

Value printValue(const Value &value) {
    return callWith(py::attributeOf(Value(*frames::types().notebook), "display"), value);
}

Value showOrPrint(Given &given) {
    const Value value = given.raw("input").isBound() ? given.raw("input") : currentAxes();
    const Value shown = value.tryAs<AxesObject>() ? value.as<AxesObject>().figure : value;
    if (auto *figure = shown.tryAs<FigureObject>()) {
        Easel::current().show(*figure);
        return {};
    }
    if (shown.tryAs<SheetObject>() || asSeries(shown)) {
        chartTable(toSheet(shown));
    } else if (isListOfRecords(shown)) {
        chartTable(
            toSheet(callWith(Value(pandasFrameType()), shown, Value::none(), fieldNames(itemsOf(shown)[0]))));
    }
    return printValue(shown);
}

} // namespace

const MethodTable &sparkFrameMethods() {
    static const MethodTable table{
        {"toPandas", "", nullptr, "Brings every row to the driver, as a pandas DataFrame.", "df.toPandas()",
         toPandas},
        {"display", "", nullptr, "Prints it as a table, as Databricks does.", "df.display()",
         [](SparkCall &c) { return printValue(c.call[0]); }},
    };
    return table;
}

Value displayFunction() {
    static const Value function = asFunction({"display", "input", showOrPrint});
    return function;
}

LocalRows localRowsOf(const Value &data) {
    const auto *frame = data.tryAs<SheetObject>();
    if (!frame) {
        return {data};
    }
    std::vector<Value> rows(frame->sheet.rowCount());
    std::ranges::generate(rows,
                          [&, at = std::size_t{0}]() mutable { return Tuple::of(frame->sheet.row(at++)); });
    std::vector<std::string> names(frame->sheet.columns.size());
    std::ranges::transform(frame->sheet.names().values, names.begin(), py::str);
    return {makeList(std::move(rows)), std::move(names)};
}

} // namespace stagelight::plotting

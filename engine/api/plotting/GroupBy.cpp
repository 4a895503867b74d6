// groupby and pivot.

#include "engine/api/plotting/Methods.h"
#include "engine/library/python/Containers.h"
#include "engine/library/python/Printing.h"

#include <algorithm>

namespace stagelight::plotting {
namespace {

const Type &groupByType();

class GroupBy final : public Object {
public:
    struct Plan {
        Sheet keys;
        Sheet values;
        bool isOneColumn = false;
        bool hasKeysAsIndex = true;
        bool sorts = true;
    };

    explicit GroupBy(Plan plan) : plan(std::move(plan)) {}
    const Type *type() const override { return &groupByType(); }

    const Plan plan;
};

/// Rows with a missing key are left out.
Grouping groupByKeys(const Sheet &keys, bool sorts) {
    std::vector<Value> combined(keys.rowCount());
    for (std::size_t at = 0; at < combined.size(); ++at) {
        const std::vector<Value> row = keys.row(at);
        combined[at] = std::ranges::any_of(row, isMissing) ? Value::none() : Tuple::of(row);
    }
    Grouping groups(combined);
    if (sorts) {
        groups.sort();
    }
    return groups;
}

/// A row of keys for each group.
Sheet keysOfGroups(const Sheet &keys, const Grouping &groups) {
    Picks firsts(groups.members.size());
    std::ranges::transform(groups.members, firsts.begin(), [](const Picks &members) { return members[0]; });
    Sheet sheet = keys.pickRows(firsts);
    sheet.index = Vector::counting(firsts.size());
    return sheet;
}

Value reduceWith(const Vector &column, const Vector &index, const Picks &rows, const Value &how) {
    if (isMany(how)) {
        unsupported("several aggregates of one column at once", "Name each, as in agg(total=('n', 'sum')).");
    }
    return how.isString() ? reduce(column.pick(rows), how.asString())
                          : callWith(how, makeSeries(column.pick(rows), index.pick(rows)));
}

/// One column of a grouped result.
struct Aggregation {
    Value name;
    const Vector *column = nullptr;
    Value how;
};

Value aggregateGroups(const GroupBy::Plan &plan, const std::vector<Aggregation> &wanted, bool isSeries) {
    const Grouping groups = groupByKeys(plan.keys, plan.sorts);
    Sheet result = keysOfGroups(plan.keys, groups);
    if (plan.hasKeysAsIndex) {
        if (result.columns.size() > 1) {
            unsupported("an index of several columns", "Add as_index=False to groupby, or use pivot_table.");
        }
        result = {.index = result.columns[0]};
    }
    for (const auto &[name, column, how] : wanted) {
        std::vector<Value> values;
        values.reserve(groups.members.size());
        for (const Picks &members : groups.members) {
            values.push_back(reduceWith(*column, plan.keys.index, members, how));
        }
        Vector &added = result.columns.emplace_back(Vector::of(std::move(values), name));
        if (added.isWhole() && column->isWhole() && py::isAmong(py::str(how), "sum min max first last")) {
            added.dtype = column->dtype;
        }
    }
    return isSeries && plan.hasKeysAsIndex ? makeSeries(result.columns[0], result.index)
                                           : makeFrame(std::move(result));
}

Value aggregateEach(Given &given, const Value &how) {
    const GroupBy::Plan &plan = given.self.as<GroupBy>().plan;
    if (how.isString() && how.asString() == "size") {
        const Value name = !plan.hasKeysAsIndex ? how
                           : plan.isOneColumn   ? plan.values.columns[0].name
                                                : Value::none();
        return aggregateGroups(plan, {{name, &plan.keys.index, how}}, true);
    }
    const bool wantsNumbers = given.flag("numeric_only");
    std::vector<Aggregation> wanted;
    for (const Vector &column : plan.values.columns) {
        if (column.isNumeric() || !wantsNumbers || plan.isOneColumn) {
            wanted.push_back({column.name, &column, how});
        }
    }
    return aggregateGroups(plan, wanted, plan.isOneColumn);
}

Value aggregateAsTold(Given &given) {
    const GroupBy::Plan &plan = given.self.as<GroupBy>().plan;
    const Value how = given["func"];
    if (how.isBound() && !how.is(Kind::Dict) && !(plan.isOneColumn && isMany(how))) {
        return aggregateEach(given, how);
    }
    const auto columnNamed = [&](const Value &name) {
        return plan.keys.find(name) ? plan.keys.find(name) : &plan.values.column(name);
    };
    std::vector<Aggregation> wanted;
    py::forEach(how.isBound() ? how : makeList(), [&](const Value &name) {
        wanted.push_back(how.is(Kind::Dict)
                             ? Aggregation{name, columnNamed(name), py::getItem(how, name)}
                             : Aggregation{name.isString() ? name : py::attributeOf(name, "__name__"),
                                           plan.values.columns.data(), name});
    });
    for (const auto &[name, value] : given.takeKeywords()) {
        wanted.push_back(plan.isOneColumn
                             ? Aggregation{name, plan.values.columns.data(), value}
                             : Aggregation{name, columnNamed(py::getItem(value, Value::integer(0))),
                                           py::getItem(value, Value::integer(1))});
    }
    return aggregateGroups(plan, wanted, false);
}

Value chooseGroupedColumns(Given &given) {
    GroupBy::Plan plan = given.self.as<GroupBy>().plan;
    const Value key = given.required("key");
    if (given.function == "__getattr__" && !plan.values.find(key)) {
        lacksMember(groupByType(), py::str(key));
    }
    std::ranges::copy(plan.keys.columns, std::back_inserter(plan.values.columns));
    plan.values = plan.values.select(oneOrMany(key));
    plan.isOneColumn = !isMany(key);
    return make<GroupBy>(std::move(plan));
}

const Type &groupByType() {
    static const Type &defined = []() -> const Type & {
        constexpr auto byName = [](Given &given) {
            return aggregateEach(given, Value::string(given.function));
        };
        Type &type = routineType("pandas.GroupBy");
        addRoutines(type, {{"__getitem__ __getattr__", "key", chooseGroupedColumns},
                           {reductions, "", byName},
                           {"size first last", "", byName},
                           {"agg aggregate", "func", aggregateAsTold},
                           {"__iter__", "", [](Given &) -> Value {
                                unsupported("looping over a pandas groupby",
                                            "Loop over the column's unique() and filter.");
                            }}});
        return type;
    }();
    return defined;
}

const Vector &pivotColumn(Given &given, std::string_view argument) {
    if (!given[argument].isString()) {
        unsupported(fmt::format("{}() without one column each as index, columns and values", given.function));
    }
    return ownSheet(given).column(given[argument]);
}

} // namespace

Value groupRows(Given &given) {
    const Sheet &sheet = ownSheet(given);
    const std::vector<Value> names = oneOrMany(given.required("by"));
    if (names.empty() || given["by"].tryAs<VectorObject>()) {
        given.refuse("by", "Name the columns to group by.");
    }
    GroupBy::Plan plan{.keys = sheet.select(names),
                       .values = sheet,
                       .hasKeysAsIndex = given.flag("as_index", true),
                       .sorts = given.flag("sort", true)};
    std::erase_if(plan.values.columns, [&](const Vector &column) { return plan.keys.find(column.name); });
    return make<GroupBy>(std::move(plan));
}

Value pivotRows(Given &given) {
    const Vector &down = pivotColumn(given, "index");
    const Vector &across = pivotColumn(given, "columns");
    const Vector &values = pivotColumn(given, "values");
    const bool aggregates = given.function == "pivot_table";
    const Value how = !aggregates            ? Value::string("first")
                      : given.has("aggfunc") ? given["aggfunc"]
                                             : Value::string("mean");
    const Value filler = aggregates && given.has("fill_value") ? given["fill_value"] : notANumber();
    Grouping rows(down.values);
    Grouping columns(across.values);
    rows.sort();
    columns.sort();
    checkAllocation(static_cast<double>(rows.keys.size() * columns.keys.size() * sizeof(Value)));
    const Value placeOfRow = makeDict(rows.keys, Vector::counting(rows.keys.size()).values);
    Sheet result{.index = {rows.keys, down.dtype, down.name}, .columnsName = across.name};
    for (std::size_t column = 0; column < columns.keys.size(); ++column) {
        const Vector own = values.pick(columns.members[column]);
        const Vector labels = ownSheet(given).index.pick(columns.members[column]);
        const Grouping cells(down.pick(columns.members[column]).values);
        std::vector<Value> cellValues(rows.keys.size(), filler);
        for (std::size_t cell = 0; cell < cells.keys.size(); ++cell) {
            if (!aggregates && cells.members[cell].size() > 1) {
                fail("ValueError", "Index contains duplicate entries, cannot reshape",
                     "Use pivot_table, with aggfunc.");
            }
            cellValues[py::getItem(placeOfRow, cells.keys[cell]).asInteger()] =
                reduceWith(own, labels, cells.members[cell], how);
        }
        result.columns.push_back(Vector::of(std::move(cellValues), columns.keys[column]));
    }
    // One gap makes all of them floats.
    if (std::ranges::any_of(result.columns, &Vector::isReal)) {
        for (Vector &column : result.columns) {
            column = column.isWhole() ? column.as(Dtype::Float64) : column;
        }
    }
    return makeFrame(std::move(result));
}

} // namespace stagelight::plotting

// The lazy methods of one DataFrame.

#include "engine/api/Driver.h"
#include "engine/api/frames/FrameMethods.h"
#include "engine/api/frames/Inference.h"
#include "engine/api/frames/TypedAggregates.h"
#include "engine/library/Regex.h"
#include "engine/sql/analysis/Analyser.h"
#include "engine/sql/parser/SqlParser.h"
#include "engine/sql/plan/ExprTrees.h"
#include "engine/sql/plan/PlanTrees.h"
#include "engine/sql/types/Errors.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace stagelight::frames {
namespace {

const PlanPtr &planOf(const SparkCall &c) {
    return frameOf(c).plan;
}

Value selectColumns(SparkCall &c) {
    Frame frame =
        frameOf(c).with(sql::project(planOf(c), withAggregators(toColumns(c.call.rest), frameOf(c))));
    std::vector<Encoder> elements;
    for (const Value &each : c.call.rest) {
        if (const auto *column = each.tryAs<ColumnObject>(); column && column->element) {
            elements.push_back(*column->element);
        }
    }
    if (!elements.empty() && elements.size() == c.call.rest.size()) {
        frame.element =
            elements.size() == 1 ? elements.front() : Encoder::holding(Encoder::Form::Product, elements);
    }
    return made(c, std::move(frame));
}

Value selectExpressions(SparkCall &c) {
    Exprs columns;
    for (const std::string &text : toNames(c.call.rest)) {
        columns.push_back(sql::parseExpression(text));
    }
    return derived(c, sql::project(planOf(c), std::move(columns)));
}

Value filterRows(SparkCall &c) {
    const Value &test = c.call[1];
    if (const ExprPtr condition = test.isString() ? sql::parseExpression(test.asString()) : tryColumn(test)) {
        return kept(c, sql::filter(planOf(c), condition));
    }
    if (c.isPython() || test.is(Kind::Bool)) {
        wrongArgument("NOT_COLUMN_OR_STR", "a Column or a string of SQL", test,
                      c.isPython() ? "Write the condition with columns, as in col('age') > 18."
                                   : "Compare columns with === and =!=.");
    }
    return kept(c, sql::typed(planOf(c), {.mode = sql::TypedFunction::Mode::Filter,
                                          .decode = frameOf(c).taskDecoder(),
                                          .function = c.function("condition")}));
}

/// `withColumn(name, x)` and `withColumns({name: x})` alike.
std::vector<std::pair<Value, Value>> pairArguments(const SparkCall &c) {
    return c.call.has(2) ? std::vector{std::pair(c.call[1], c.call[2])} : toEntries(c.call[1]);
}

Value addColumns(SparkCall &c) {
    Exprs columns = planOf(c)->output;
    for (const auto &[name, value] : pairArguments(c)) {
        if (!tryColumn(value)) {
            wrongArgument("NOT_COLUMN", "a Column", value,
                          "Wrap a constant in lit(...), and a column's name in col(...).");
        }
        const ExprPtr column = sql::alias(sql::withoutAlias(tryColumn(value)), toName(name));
        const auto hasName = [&](const ExprPtr &own) { return sql::sameName(own->name, column->name); };
        if (std::ranges::none_of(columns, hasName)) {
            columns.push_back(column);
        }
        std::ranges::replace_if(columns, hasName, column);
    }
    return derived(
        c, sql::withOrigin(sql::project(planOf(c), std::move(columns)), sql::Plan::Origin::WithColumns));
}

Value renameColumns(SparkCall &c) {
    Exprs columns = planOf(c)->output;
    for (const auto &[from, to] : pairArguments(c)) {
        for (ExprPtr &column : columns) {
            column = sql::sameName(column->name, toName(from))
                         ? sql::alias(sql::withoutAlias(column), toName(to))
                         : column;
        }
    }
    return derived(c, sql::project(planOf(c), std::move(columns)));
}

Value dropColumns(SparkCall &c) {
    Exprs columns = planOf(c)->output;
    for (const Value &each : c.call.rest) {
        const sql::ColumnSet matching =
            each.isString() ? sql::ColumnSet() : sql::idsOf(sql::matchingColumns(planOf(c), toColumn(each)));
        std::erase_if(columns, [&](const ExprPtr &column) {
            return each.isString() ? sql::sameName(column->name, each.asString())
                                   : matching.contains(column->id);
        });
    }
    return derived(c, sql::project(planOf(c), std::move(columns)));
}

Value renameAll(SparkCall &c) {
    std::vector<std::string> names(c.call.rest.size());
    std::ranges::transform(c.call.rest, names.begin(), toName);
    return derived(c, names.empty() ? planOf(c) : sql::alias(planOf(c), "", std::move(names)));
}

Value nameOrType(SparkCall &c) {
    if (c.call.has(1) && !c.call[1].tryAs<EncoderObject>()) {
        return kept(c, sql::alias(planOf(c), toName(c.call[1])));
    }
    Frame frame = frameOf(c);
    frame.element = c.call.has(1) ? c.call[1].as<EncoderObject>().encoder : declaredEncoder(c.raw("types"));
    frame.decoder(); // Spark checks the columns against the class at once.
    return made(c, std::move(frame));
}

Value sortRows(SparkCall &c) {
    Exprs keys;
    for (const Value &key : spread(c.call.rest)) {
        // PySpark takes positions from 1 too, and a negative one sorts downwards.
        const bool isPosition = c.isPython() && key.is(Kind::Int) && key.asInteger() != INT64_MIN;
        keys.push_back(!isPosition           ? toColumn(key)
                       : key.asInteger() < 0 ? sql::sortOrder(sql::ordinal(-key.asInteger()), false)
                                             : sql::ordinal(key.asInteger()));
    }
    if (keys.empty()) {
        sql::raise("PySparkValueError", "CANNOT_BE_EMPTY", "At least one column must be specified.");
    }
    if (const Value ascending = c.raw("ascending"); ascending.isBound()) {
        const std::vector<Value> flags =
            isSequence(ascending) ? c.items("ascending") : std::vector(keys.size(), ascending);
        keys.resize(std::min(keys.size(), flags.size()));
        for (std::size_t index = 0; index < keys.size(); ++index) {
            keys[index] = Runtime::current().language.test(flags[index]) ? keys[index]
                                                                         : sql::sortOrder(keys[index], false);
        }
    }
    return kept(c, sql::sort(planOf(c), keys, c.call.native.spec.name != "sortWithinPartitions"));
}

Value dropRepeats(SparkCall &c) {
    Exprs keys;
    for (const std::string &name :
         c.has("subset") ? toNames(std::array{c.raw("subset")}) : toNames(c.call.rest)) {
        const Exprs named = sql::selected(
            planOf(c)->output, [&](const sql::Expr &column) { return sql::sameName(column.name, name); });
        // The names as they are spelt here decide the order in which the columns are hashed.
        const auto respelt = [&](const ExprPtr &column) {
            sql::Expr key = *column;
            key.name = name;
            return sql::share(std::move(key));
        };
        keys = sql::joinedLists(keys, named.empty() ? Exprs{sql::columnOf(planOf(c), name)}
                                                    : sql::mapped(named, respelt));
    }
    if (keys.empty() && (c.has("subset") || !c.call.rest.empty())) {
        // On no columns at all, every row is like every other.
        keys = {sql::booleanLiteral(true)};
    }
    return kept(c, keys.empty() ? sql::distinct(planOf(c)) : sql::dropDuplicates(planOf(c), std::move(keys)));
}

Value repartitionRows(SparkCall &c) {
    const bool hasCount = c.call[1].isInteger();
    Exprs keys = sql::joinedLists(hasCount ? Exprs() : Exprs{toColumn(c.call[1])}, toColumns(c.call.rest));
    keys = c.call.native.spec.name == "repartitionByRange" ? sql::sortOrders(keys) : keys;
    return kept(c,
                sql::repartition(planOf(c), hasCount ? c.partitions("numPartitions") : 0, std::move(keys)));
}

Value sampleRows(SparkCall &c) {
    // Without a first Boolean, the fraction and the seed move up.
    const bool isShifted = c.has("withReplacement") && !c.call[1].is(Kind::Bool);
    if (!isShifted && !c.has("fraction")) {
        fail("TypeError", "sample needs a fraction, as in sample(0.1)");
    }
    const double fraction = c.number(isShifted ? "withReplacement" : "fraction");
    const bool withReplacement = !isShifted && c.flag("withReplacement");
    if (!(fraction >= 0) || (fraction > 1 && !withReplacement)) {
        fail("IllegalArgumentException",
             fmt::format(
                 "requirement failed: Sampling fraction ({}) must be on interval [0, 1] without replacement",
                 fraction));
    }
    return kept(c, sql::sample(planOf(c), 0, fraction, withReplacement,
                               isShifted && c.has("fraction") ? c.integer("fraction") : c.seed()));
}

Value splitRandomly(SparkCall &c) {
    std::vector<double> weights;
    for (const Value &weight : c.items("weights")) {
        if (!weight.isNumber() || !(weight.asNumber() >= 0)) {
            fail("IllegalArgumentException", "requirement failed: Weights must be nonnegative");
        }
        weights.push_back(weight.asNumber());
    }
    // Each part draws for the same rows in the same order.
    const Exprs keys = sql::selected(
        planOf(c)->output, [](const sql::Expr &column) { return !column.type.is(sql::DataType::Map); });
    const PlanPtr sorted = frameOf(c).with(sql::sort(planOf(c), keys, false)).plan;
    const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
    const std::int64_t seed = c.seed();
    std::vector<Value> parts;
    for (double low = 0; const double weight : weights) {
        parts.push_back(kept(c, sql::sample(sorted, low, low + weight / total, false, seed)));
        low += weight / total;
    }
    return c.array(std::move(parts));
}

/// A row for each of the value columns, which is an explode of their names and values.
Value unpivotColumns(SparkCall &c) {
    const auto columnsIn = [&](std::string_view name) {
        return frameOf(c).with(sql::project(planOf(c), toColumns(std::array{c.raw(name)}))).plan->output;
    };
    Exprs columns = columnsIn("ids");
    const sql::ColumnSet ids = sql::idsOf(columns);
    const auto isOther = [&](const sql::Expr &column) { return !ids.contains(column.id); };
    const Exprs values = c.has("values") ? columnsIn("values") : sql::selected(planOf(c)->output, isOther);
    const auto isUnlike = [&](const ExprPtr &value) {
        return value->type.isNumeric() != values.front()->type.isNumeric();
    };
    if (values.empty() || std::ranges::any_of(values, isUnlike)) {
        sql::reject({},
                    values.empty() ? "UNPIVOT_REQUIRES_VALUE_COLUMNS" : "UNPIVOT_VALUE_DATA_TYPE_MISMATCH",
                    "There must be value columns, all of one kind.");
    }
    Exprs entries;
    for (const ExprPtr &value : values) {
        entries.insert(entries.end(), {sql::stringLiteral(value->name), value});
    }
    columns.push_back(sql::aliases(sql::call("explode", {sql::call("map", std::move(entries))}),
                                   {c.text("variableColumnName"), c.text("valueColumnName")}));
    return derived(c, sql::project(planOf(c), std::move(columns)));
}

Value applyHint(SparkCall &c) {
    const std::string name = sql::foldName(c.text("name"));
    if (!c.call.rest.empty() || name == "rebalance") {
        unsupported("the hint " + name + " on a DataFrame", "Use repartition or coalesce.");
    }
    return kept(c, sql::hint(planOf(c), name));
}

Value transformWith(SparkCall &c) {
    std::vector<Value> arguments{c.call[0]};
    arguments.insert(arguments.end(), c.call.rest.begin(), c.call.rest.end());
    return callValue(c.function("func"), {arguments, c.call.keywords});
}

Value columnsMatching(SparkCall &c) {
    const std::string text = c.text("colName");
    if (text.size() < 2 || !text.starts_with('`') || !text.ends_with('`')) {
        return columnValue(sql::columnOf(planOf(c), text));
    }
    const auto pattern = Regex::compile(text.substr(1, text.size() - 2), {.ignoreCase = true});
    std::vector<Regex::Group> groups;
    const Exprs found = sql::selected(planOf(c)->output, [&](const sql::Expr &column) {
        return pattern->find({.subject = column.name, .anchor = Regex::Anchor::Whole}, groups);
    });
    return columnValue(found.empty()
                           ? sql::call("star.except", sql::joinedLists({sql::star()}, planOf(c)->output))
                           : sql::withChildren(sql::star(), found));
}

Value frameItem(SparkCall &c) {
    const Value &key = c.call[1];
    if (key.isString()) {
        return columnValue(sql::columnOf(planOf(c), key.asString()));
    }
    if (!c.isPython()) {
        wrongArgument("", "String", key, "Write ds(\"name\") or $\"name\", not both.");
    }
    if (key.isInteger()) {
        const Exprs &columns = planOf(c)->output;
        const std::int64_t index = key.asInteger() + (key.asInteger() < 0 ? std::ssize(columns) : 0);
        if (index < 0 || index >= std::ssize(columns)) {
            fail("IndexError", "list index out of range");
        }
        return columnValue(columns[index]);
    }
    return isSequence(key) ? derived(c, sql::project(planOf(c), toColumns(itemsOf(key))))
                           : kept(c, sql::filter(planOf(c), toColumn(key)));
}

} // namespace

PlanPtr withChangedColumns(const Frame &frame, const std::function<ExprPtr(const ExprPtr &)> &change) {
    return sql::project(frame.plan, sql::mapped(frame.plan->output, [&](const ExprPtr &column) {
                            const ExprPtr changed = change(column);
                            return changed ? sql::alias(changed, column->name) : column;
                        }));
}

Exprs chosenColumns(const Frame &frame, const Value &names) {
    if (!names.isBound() || names.isNone()) {
        return frame.plan->output;
    }
    Exprs columns;
    for (const std::string &name : toNames({&names, 1})) {
        columns.push_back(sql::columnOf(frame.plan, name));
    }
    return columns;
}

MethodTable transformationMethods() {
    constexpr const char *sorting = "*cols, ascending?";
    constexpr const char *unpivoting = "ids, values, variableColumnName, valueColumnName";
    return {
        {"select", "*cols", same, "Keeps these columns, or computes new ones from each row.",
         "df.select('name', col('age') + 1)", selectColumns},
        {"selectExpr", "*expr", same, "Like select, with expressions in SQL.",
         "df.selectExpr('age + 1 AS next')", selectExpressions},
        {"filter", "condition", same, "Keeps the rows for which a condition is true, without a shuffle.",
         "df.filter(col('age') > 18)", filterRows},
        {"where", "condition", same, "Keeps the rows for which a condition is true, as filter does.",
         "df.where('age > 18')", filterRows},
        {"withColumn", "colName, col", same, "Adds a computed column, or replaces the one of that name.",
         "df.withColumn('next', col('age') + 1)", addColumns},
        {"withColumns", "colsMap", same, "Adds or replaces several columns.",
         "df.withColumns({'next': col('age') + 1})", addColumns},
        {"withColumnRenamed", "existing, new", same, "Gives a column another name.",
         "df.withColumnRenamed('age', 'years')", renameColumns},
        {"withColumnsRenamed", "colsMap", same, "Gives several columns other names.",
         "df.withColumnsRenamed({'age': 'years'})", renameColumns},
        {"drop", "*cols", same, "Leaves these columns out.", "df.drop('age')", dropColumns},
        {"toDF", "*cols", same, "Names all the columns anew.", "shops.toDF('shop', 'town')", renameAll},
        {"alias", "alias", same, "Names the table, so that a join can tell its columns from another's.",
         "df.alias('a')", nameOrType},
        {"as", nullptr, "alias?, *, types?", "Sees the rows as objects of a class, or names the table.", "",
         nameOrType},
        {"orderBy", sorting, "*cols",
         "Sorts all rows: one job samples the keys, and a shuffle sends each range to its partition.",
         "df.orderBy(desc('age'))", sortRows},
        {"sort", sorting, "*cols", "Sorts all rows, as orderBy does.", "df.sort('age')", sortRows},
        {"sortWithinPartitions", sorting, "*cols", "Sorts each partition by itself, without a shuffle.",
         "df.sortWithinPartitions('age')", sortRows},
        {"limit", "num", same, "Keeps the first rows.", "df.limit(10)",
         [](SparkCall &c) { return kept(c, sql::limit(planOf(c), c.integer("num"))); }},
        {"offset", "num", same, "Skips the first rows.", "df.offset(10)",
         [](SparkCall &c) { return kept(c, sql::offset(planOf(c), c.integer("num"))); }},
        {"distinct", "", same, "Keeps one of each row, with a shuffle.", "df.distinct()", dropRepeats},
        {"dropDuplicates", "subset?", "*colNames",
         "Keeps one row for each value of these columns, with a shuffle.", "df.dropDuplicates(['name'])",
         dropRepeats},
        {"drop_duplicates", "subset?", nullptr, "The same as dropDuplicates.", "", dropRepeats},
        {"repartition", "numPartitions, *cols", same,
         "Shuffles the rows into new partitions, evenly or by the hash of some columns.",
         "df.repartition(4, 'name')", repartitionRows},
        {"repartitionByRange", "numPartitions, *cols", same,
         "Shuffles the rows into partitions by ranges of some columns.", "df.repartitionByRange(4, 'age')",
         repartitionRows},
        {"coalesce", "numPartitions", same, "Merges partitions into fewer, without a shuffle.",
         "df.coalesce(1)",
         [](SparkCall &c) { return kept(c, sql::coalesce(planOf(c), c.partitions("numPartitions"))); }},
        {"sample", "withReplacement?, fraction?, seed?", same, "Keeps a random share of the rows.",
         "df.sample(0.1, 42)", sampleRows},
        {"randomSplit", "weights, seed?", same, "Deals the rows at random into several DataFrames.",
         "df.randomSplit([0.8, 0.2], 42)", splitRandomly},
        {"unpivot", unpivoting, same, "Turns several columns into rows of a name and a value.",
         "df.unpivot('city', ['qty', 'price'], 'what', 'n')", unpivotColumns},
        {"melt", unpivoting, same, "The same as unpivot.", "", unpivotColumns},
        {"hint", "name, *parameters", same, "Asks for a way of joining, such as broadcast or merge.",
         "df.hint('broadcast')", applyHint},
        {"transform", "func, *args, **kwargs", "func", "Passes the DataFrame to a function, for chaining.",
         "df.transform(lambda t: t.dropna())", transformWith},
        {"__getitem__", "item", nullptr, "A column by its name.", "df['age']", frameItem},
        {"apply", nullptr, "colName", "A column by its name.", "", frameItem},
        {"colRegex", "colName", same, "The columns whose names fit a regular expression in backticks.",
         "df.select(df.colRegex('`a.*`'))", columnsMatching},
        {"col", nullptr, "colName", "A column by its name.", "", frameItem},
    };
}

} // namespace stagelight::frames

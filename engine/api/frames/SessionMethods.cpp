// What a SparkSession and its catalog do with tables and SQL.

#include "engine/api/NotebookCells.h"
#include "engine/api/frames/FrameMethods.h"
#include "engine/api/frames/Inference.h"
#include "engine/api/frames/Rows.h"
#include "engine/library/python/Objects.h"
#include "engine/sql/explain/Explain.h"
#include "engine/sql/io/Tables.h"
#include "engine/sql/parser/SqlParser.h"
#include "engine/sql/types/Errors.h"

#include <fmt/format.h>

#include <algorithm>

namespace stagelight::frames {
namespace {

Frame startingFrame(const SparkCall &c) {
    return {contextOf(c)};
}

Frame tableNamed(const SparkCall &c) {
    return startingFrame(c).with(sql::table(c.text("tableName")));
}

sql::Schema textColumns(std::string_view names, bool nullable = false) {
    sql::Schema schema;
    for (const std::string_view name : wordsOf(names)) {
        schema.push_back({std::string(name), sql::DataType::String, nullable});
    }
    return schema;
}

bool dropView(sql::Context &context, const std::string &name) {
    sql::Context::Views &views = context.viewsFor(name);
    const auto found = views.find(sql::foldName(name));
    if (found == views.end()) {
        return false;
    }
    context.uncache(found->second);
    views.erase(found);
    return true;
}

std::vector<Value> viewNames(const sql::Context &context) {
    std::vector<Value> names;
    for (const auto &[name, plan] : context.views) {
        names.push_back(Value::string(name));
    }
    return names;
}

PlanPtr filesOf(sql::Context &context, const sql::Statement &view) {
    sql::FileRequest request{.format = view.format, .schema = view.schema};
    for (const auto &[name, value] : view.options) {
        request.options.set(name, value);
    }
    return sql::readTable(context, std::move(request), {});
}

/// What a statement that is no query gives.
Frame runCommand(const ContextPtr &context, const sql::Statement &statement) {
    using enum sql::Statement::Kind;
    Frame subject = statement.query ? Frame{context}.with(statement.query) : Frame{context};
    sql::Schema schema;
    std::vector<Value> rows;
    switch (statement.kind) {
    case Query: return subject;
    case CreateView:
        createView(statement.query ? subject : subject.with(filesOf(*context, statement)), statement.name,
                   statement.isLenient);
        break;
    case DropView:
        if (!dropView(*context, statement.name) && !statement.isLenient) {
            sql::reject({}, "TABLE_OR_VIEW_NOT_FOUND",
                        fmt::format("The table or view `{}` cannot be found.", statement.name),
                        "Write DROP VIEW IF EXISTS.");
        }
        break;
    case Explain:
        schema = textColumns("plan", true);
        rows = {makeTuple(Value::string(sql::explain(*context, subject.plan, statement.name, isPython())))};
        break;
    case Describe:
        schema = textColumns("col_name data_type comment");
        schema.back().nullable = true;
        for (const sql::Field &column : subject.plan->schema()) {
            rows.push_back(makeTuple(Value::string(column.name), Value::string(column.type.simpleString()),
                                     Value::none()));
        }
        break;
    case ShowTables:
        schema = textColumns("namespace tableName isTemporary");
        schema.back().type = sql::DataType::Boolean;
        for (const Value &name : viewNames(*context)) {
            rows.push_back(makeTuple(Value::string(""), name, Value::boolean(true)));
        }
        break;
    case Cache:
        context->cache(subject.plan);
        if (!statement.isLazy) {
            sql::count(*context, subject.plan);
        }
        break;
    case Uncache: context->uncache(subject.plan); break;
    case Set: {
        Conf &conf = settingsOf(*context)->conf;
        if (statement.value) {
            conf[statement.name] = *statement.value;
        }
        schema = textColumns("key value");
        rows = {
            makeTuple(Value::string(statement.name),
                      Value::string(conf.contains(statement.name) ? conf[statement.name] : "<undefined>"))};
    }
    }
    return localFrame(context, std::move(schema), std::move(rows));
}

Value runSql(SparkCall &c) {
    if (!c.call.keywords.empty()) {
        unsupported("filling in {names} by the keywords of spark.sql",
                    "Use an f-string, or :name with args.");
    }
    sql::SqlArguments arguments;
    if (c.raw("args").is(Kind::Dict)) {
        for (const auto &[name, value] : toEntries(c.raw("args"))) {
            arguments[toName(name)] = toOperand(value);
        }
    } else if (c.has("args")) {
        for (const Value &value : c.items("args")) {
            arguments.emplace(std::to_string(arguments.size()), toOperand(value));
        }
    }
    const ContextPtr context = contextOf(c);
    return made(c, runCommand(context, sql::parseStatement(c.text("sqlQuery"), arguments)));
}

Value makeRange(SparkCall &c) {
    const bool hasStart = c.has("end");
    Frame numbers = startingFrame(c).with(sql::range(hasStart ? c.integer("start") : 0,
                                                     c.integer(hasStart ? "end" : "start"),
                                                     c.integer("step", 1), c.partitions("numPartitions")));
    if (!c.isPython()) {
        numbers.element = encoderOfType({"Long"});
    }
    return made(c, std::move(numbers));
}

template <Type *FrameTypes::*Helper>
Value sessionHelper(SparkCall &c) {
    return make<ContextObject>(*(types().*Helper), c.session(), c.self<ContextObject>().ownConf);
}

/// One of PySpark's named tuples, which print as a Row does.
const Type &catalogShape(std::string name, const sql::Schema &schema) {
    Type &type = defineType(std::move(name), &py::tupleType());
    std::ranges::transform(schema, std::back_inserter(type.fields),
                           [](const sql::Field &field) { return Value::string(field.name); });
    addMethods(type, {py::special("__repr__", "", [](Call &call) {
                   sql::Schema fields;
                   for (const Value &field : call.native.owner->fields) {
                       fields.push_back({toName(field)});
                   }
                   return Value::string(
                       call.native.owner->name() +
                       python().toRepr(Tuple::of(itemsOf(call[0]), &rowShape(fields))).substr(3));
               })});
    return type;
}

Value catalogListing(const SparkCall &c, const Type &pythonShape, const sql::Schema &schema,
                     std::vector<Value> rows) {
    const Frame listing = localFrame(contextOf(c), schema, rows);
    if (!c.isPython()) {
        return made(c, listing);
    }
    // PySpark fetches the list one partition at a time, and a list of tables has been through a job before
    // that.
    const RddPtr records = objectsOf(listing);
    Operation op(*c.session(), std::string(c.call.native.spec.name), trace::Operator::Kind::Action,
                 {records});
    if (pythonShape.name() == "Table" && !rows.empty()) {
        op.runFlat(records);
    }
    for (int partition = 0; partition < records->partitionCount(); ++partition) {
        op.runFlat(records, {}, {}, std::vector{partition});
    }
    std::ranges::transform(rows, rows.begin(),
                           [&](const Value &row) { return Tuple::of(itemsOf(row), &pythonShape); });
    return makeList(std::move(rows));
}

Value listTables(SparkCall &c) {
    sql::Schema schema = textColumns("name catalog namespace description tableType isTemporary", true);
    schema[2].type = sql::DataType::array(sql::DataType::String);
    schema[5] = {"isTemporary", sql::DataType::Boolean, false};
    static const Type &shape = catalogShape("Table", schema);
    std::vector<Value> rows;
    for (const Value &name : viewNames(*contextOf(c))) {
        rows.push_back(Tuple::of(std::array{name, Value::none(), makeList(), Value::none(),
                                            Value::string("TEMPORARY"), Value::boolean(true)}));
    }
    return catalogListing(c, shape, schema, std::move(rows));
}

Value listColumns(SparkCall &c) {
    sql::Schema schema = textColumns("name description dataType", true);
    for (const std::string_view name : wordsOf("nullable isPartition isBucket isCluster")) {
        schema.push_back({std::string(name), sql::DataType::Boolean, false});
    }
    static const Type &shape = catalogShape("Column", schema);
    const Value no = Value::boolean(false);
    std::vector<Value> rows;
    for (const sql::Field &column : tableNamed(c).plan->schema()) {
        rows.push_back(Tuple::of(std::array{Value::string(column.name), Value::none(),
                                            Value::string(column.type.simpleString()),
                                            Value::boolean(column.nullable), no, no, no}));
    }
    return catalogListing(c, shape, schema, std::move(rows));
}

template <void (sql::Context::*Change)(const PlanPtr &)>
Value changeTableCache(SparkCall &c) {
    const Frame table = tableNamed(c);
    (*table.context.*Change)(table.plan);
    return c.nothing();
}

constexpr ShowStyle notebookStyle{.rows = 1000, .widest = 0};

Value runSqlCell(SparkCall &c) {
    const std::string script = c.text("script");
    Frame last;
    for (const std::string_view statement : sql::splitStatements(script)) {
        const ContextPtr context = contextOf(c);
        last = runCommand(context, sql::parseStatement(statement));
    }
    if (last.plan && !last.plan->output.empty()) {
        printTable(last, notebookStyle, "%sql");
    }
    return c.nothing();
}

Value displayValue(SparkCall &c) {
    if (const auto *table = c.call[0].tryAs<FrameObject>()) {
        printTable(table->frame, notebookStyle, "display");
    } else {
        Runtime::current().console.output(Runtime::current().language.toRepr(c.call[0]) + "\n");
    }
    return c.nothing();
}

} // namespace

const MethodTable &frameSessionMethods() {
    static const MethodTable table{
        {"read", attribute, same, "Starts saying how to read files as a DataFrame.",
         "spark.read.csv('data/people.csv')", newReader},
        {"sql", "sqlQuery, args?, **kwargs", "sqlQuery, args?", "A DataFrame from a query in SQL.",
         "spark.sql('SELECT * FROM people')", runSql},
        {"table", "tableName", same, "A temporary view as a DataFrame.", "spark.table('people')",
         [](SparkCall &c) { return made(c, tableNamed(c)); }},
        {"range", "start, end?, step?, numPartitions?", same,
         "A DataFrame of numbers, in a column called id.", "spark.range(10)", makeRange},
        {"createDataFrame", "data, schema?, samplingRatio?, verifySchema?", "data, schema?, *, types?",
         "A DataFrame from a list or an RDD of rows.",
         "spark.createDataFrame([('Moss', 3)], ['name', 'age'])", createDataFrame},
        {"createDataset", nullptr, "data; encoder?, *, types?", "A Dataset from a collection or an RDD.", "",
         createDataset},
        {"emptyDataset", nullptr, "*, types?", "A Dataset without objects.", "", createDataset},
        {"emptyDataFrame", nullptr, "", "A DataFrame without rows or columns.", "",
         [](SparkCall &c) { return made(c, localFrame(contextOf(c), {}, {})); }},
        {"udf", attribute, same, "Where functions are registered for SQL.",
         "spark.udf.register('shout', str.upper)", sessionHelper<&FrameTypes::registry>},
        {"catalog", attribute, same, "Its temporary views, and their caches.", "spark.catalog.listTables()",
         sessionHelper<&FrameTypes::catalog>},
        {"sqlContext", nullptr, "", "The older way in to DataFrames.", "",
         sessionHelper<&FrameTypes::sqlContext>},
    };
    return table;
}

const MethodTable &catalogMethods() {
    static const MethodTable table{
        {"listTables", "", same, "Its temporary views.", "", listTables},
        {"listColumns", "tableName", same, "A view's columns.", "", listColumns},
        {"tableExists", "tableName", same, "Whether a view has this name.", "",
         [](SparkCall &c) {
             const std::string name = c.text("tableName");
             return Value::boolean(contextOf(c)->viewsFor(name).contains(sql::foldName(name)));
         }},
        {"dropTempView", "viewName", same, "Forgets a view.", "",
         [](SparkCall &c) { return Value::boolean(dropView(*contextOf(c), c.text("viewName"))); }},
        {"dropGlobalTempView", "viewName", same, "Forgets a view under global_temp.", "",
         [](SparkCall &c) {
             return Value::boolean(dropView(*contextOf(c), "global_temp." + c.text("viewName")));
         }},
        {"cacheTable", "tableName", same, "Keeps a view's rows in memory once they are computed.", "",
         changeTableCache<&sql::Context::cache>},
        {"uncacheTable", "tableName", same, "Lets a view's cached rows go.", "",
         changeTableCache<&sql::Context::uncache>},
        {"isCached", "tableName", same, "Whether a view is cached.", "",
         [](SparkCall &c) {
             const Frame view = tableNamed(c);
             return Value::boolean(view.context->isCached(view.plan));
         }},
        {"clearCache", "", same, "Lets all cached rows go.", "",
         [](SparkCall &c) {
             contextOf(c)->clearCache();
             return c.nothing();
         }},
    };
    return table;
}

const MethodTable &notebookMethods() {
    static const MethodTable table{
        {sqlCellFunction, "script", same, "Runs a notebook's cell of SQL, and prints its last result.", "",
         runSqlCell},
        {"display", "value", same, "Prints a DataFrame as a table, or any other value.", "display(df)",
         displayValue},
    };
    return table;
}

} // namespace stagelight::frames

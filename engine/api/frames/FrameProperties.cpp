// The methods that tell of a DataFrame or change how it is kept, and run no job.

#include "engine/api/frames/DataTypes.h"
#include "engine/api/frames/FrameMethods.h"
#include "engine/api/frames/Show.h"
#include "engine/eval/Attributes.h"
#include "engine/eval/Spelling.h"
#include "engine/library/python/modules/Contextlib.h"
#include "engine/sql/analysis/Analyser.h"
#include "engine/sql/explain/Explain.h"
#include "engine/sql/types/Errors.h"

#include <fmt/format.h>

#include <algorithm>

namespace stagelight::frames {
namespace {

std::vector<std::string> columnNamesOf(const Frame &frame) {
    std::vector<std::string> names(frame.plan->output.size());
    std::ranges::transform(frame.plan->output, names.begin(), &sql::Expr::name);
    return names;
}

Value columnTypes(SparkCall &c) {
    std::vector<Value> pairs;
    for (const ExprPtr &column : frameOf(c).plan->output) {
        pairs.push_back(
            makeTuple(Value::string(column->name),
                      Value::string(c.isPython() ? column->type.simpleString() : typeRepr(column->type))));
    }
    return c.array(std::move(pairs));
}

Value columnAsAttribute(SparkCall &c) {
    const std::string name = c.text("name");
    std::vector<std::string> known = columnNamesOf(frameOf(c));
    if (std::ranges::find(types().frame->lacking, name) != types().frame->lacking.end() ||
        name.starts_with("__")) {
        return {};
    }
    if (std::ranges::find(known, name) != known.end()) {
        return columnValue(sql::columnOf(frameOf(c).plan, name));
    }
    std::ranges::move(memberNames(*types().frame), std::back_inserter(known));
    const bool isOnRdds = c.binding.rddType->find(c.call[1]) != nullptr;
    sql::raise("PySparkAttributeError", "ATTRIBUTE_NOT_SUPPORTED",
               fmt::format("Attribute `{}` is not supported.", name),
               isOnRdds ? fmt::format("That is a method of RDDs. Write .rdd.{}.", name)
                        : didYouMean(name, known));
}

Value asRdd(SparkCall &c) {
    auto &self = c.self<FrameObject>();
    if (!self.rdd.isBound()) {
        self.rdd = make<RddObject>(*c.binding.rddType, self.frame.context->session, objectsOf(frameOf(c)));
    }
    return self.rdd;
}

Value explainPlan(SparkCall &c) {
    const Value first = c.has("mode") ? c.raw("mode") : c.raw("extended");
    const std::string mode = first.isString()     ? sql::foldName(first.asString())
                             : c.flag("extended") ? "extended"
                                                  : "simple";

    py::printOutput(sql::explain(*frameOf(c).context, frameOf(c).plan, mode, c.isPython()) + "\n");
    return c.nothing();
}

template <bool Keeps>
Value setCached(SparkCall &c) {
    const Frame &frame = frameOf(c);
    if (Keeps) {
        const StorageLevel usual{.disk = true, .memory = true, .deserialized = true};
        c.self<FrameObject>().storage =
            c.call.has(1) ? c.call.object<StorageLevelObject>(1, "a StorageLevel").level : usual;
        frame.context->cache(frame.plan);
    } else {
        c.self<FrameObject>().storage = {};
        frame.context->uncache(frame.plan);
    }
    preview(c, frame);
    return c.call[0];
}

Value registerView(SparkCall &c) {
    const std::string_view method = c.call.native.spec.name;
    const bool isGlobal = method.find("Global") != std::string_view::npos;
    createView(frameOf(c), (isGlobal ? "global_temp." : "") + c.text("name"),
               method.starts_with("createOrReplace") || method.starts_with("register"));
    preview(c, frameOf(c));
    return c.nothing();
}

template <Type *FrameTypes::*Helper>
Value helperOf(SparkCall &c) {
    return make<FrameObject>(frameOf(c), *(types().*Helper));
}

} // namespace

void createView(const Frame &frame, const std::string &name, bool replaces) {
    if (!replaces && frame.context->viewsFor(name).contains(sql::foldName(name))) {
        sql::reject({}, "TEMP_TABLE_OR_VIEW_ALREADY_EXISTS",
                    fmt::format("Cannot create the temporary view `{}` because it already exists.", name),
                    "Use createOrReplaceTempView.");
    }
    frame.context->viewsFor(name)[sql::foldName(name)] = frame.plan;
}

MethodTable framePropertyMethods() {
    return {
        {"columns", attribute, same, "The names of its columns.", "df.columns",
         [](SparkCall &c) { return nameList(columnNamesOf(frameOf(c))); }},
        {"dtypes", attribute, same, "The name and type of each column.", "df.dtypes", columnTypes},
        {"schema", attribute, same, "Its columns as a StructType.", "df.schema",
         [](SparkCall &c) { return typeValue(sql::DataType::structOf(frameOf(c).plan->schema())); }},
        {"printSchema", "level?", same, "Prints its columns and their types, without running a job.",
         "df.printSchema()",
         [](SparkCall &c) {
             py::printOutput(schemaTree(frameOf(c).plan->schema(),
                                        c.integer("level") > 0 ? c.integer("level") : INT64_MAX) +
                             "\n");
             return c.nothing();
         }},
        {"explain", "extended?, mode?", same, "Prints the plan by which it would run.", "df.explain()",
         explainPlan},
        {"__getattr__", "name", nullptr, "A column by its name.", "df.age", columnAsAttribute},
        {"rdd", attribute, same, "Its rows as an RDD.", "df.rdd", asRdd},
        {"cache", "", same, "Keeps its rows in memory once an action has computed them.", "df.cache()",
         setCached<true>},
        {"persist", "storageLevel?", same, "Keeps its rows once an action has computed them.", "df.persist()",
         setCached<true>},
        {"unpersist", "blocking?", same, "Lets its cached rows go.", "df.unpersist()", setCached<false>},
        {"is_cached", attribute, nullptr, "Whether it has been asked to keep its rows.", "",
         [](SparkCall &c) { return Value::boolean(!c.self<FrameObject>().storage.isNone()); }},
        {"storageLevel", attribute, same, "How it keeps its rows.", "",
         [](SparkCall &c) -> Value {
             return make<StorageLevelObject>(*c.binding.storageLevelType, c.self<FrameObject>().storage);
         }},
        {"createOrReplaceTempView", "name", same, "Gives it a name by which SQL can read it.",
         "df.createOrReplaceTempView('people')", registerView},
        {"createTempView", "name", same, "Gives it a new name by which SQL can read it.", "", registerView},
        {"registerTempTable", "name", same, "The same as createOrReplaceTempView.", "", registerView},
        {"createGlobalTempView", "name", same, "Gives it a new name under global_temp.", "", registerView},
        {"createOrReplaceGlobalTempView", "name", same, "Gives it a name under global_temp.", "",
         registerView},
        {"sparkSession", attribute, same, "The session that it belongs to.", "",
         [](SparkCall &c) -> Value { return sessionObject(*c.binding.sessionType, *frameOf(c).context); }},
        {"na", attribute, same, "Its methods for missing values: fill, drop and replace.", "df.na.fill(0)",
         helperOf<&FrameTypes::missingValues>},
        {"stat", attribute, same, "Its statistics: corr, cov, crosstab and approxQuantile.",
         "df.stat.corr('age', 'height')", helperOf<&FrameTypes::statistics>},
    };
}

} // namespace stagelight::frames

// DataFrames and Datasets from the program's own collections and RDDs.

#include "engine/api/Driver.h"
#include "engine/api/frames/DataTypes.h"
#include "engine/api/frames/FrameMethods.h"
#include "engine/api/frames/Inference.h"
#include "engine/api/frames/Rehearsal.h"
#include "engine/api/frames/TypedAggregates.h"
#include "engine/api/plotting/Plotting.h"
#include "engine/eval/scala/Dispatch.h"
#include "engine/library/scala/Scala.h"
#include "engine/operations/Actions.h"
#include "engine/operations/Sources.h"
#include "engine/sql/types/Errors.h"

#include <fmt/format.h>

namespace stagelight::frames {
namespace {

/// PySpark reads the first record, and a hundred if that one has nulls.
std::vector<Value> firstRecordsOf(const SparkCall &c, const RddObject &records,
                                  const std::vector<std::string> &names) {
    Operation op(*records.session, std::string(c.call.native.spec.name), trace::Operator::Kind::Action,
                 {records.rdd});
    if (c.has("samplingRatio")) {
        return op.runFlat(records.rdd);
    }
    std::vector<Value> first = operations::take(op, records.rdd, 1);
    if (first.empty()) {
        fail("ValueError", "RDD is empty");
    }
    const auto isIncomplete = [&](std::size_t count) {
        return hasUnknownPart(
            sql::DataType::structOf(inferPythonSchema(std::span(first).first(count), names)));
    };
    if (isIncomplete(1)) {
        first = operations::take(op, records.rdd, 100);
        std::size_t needed = 1;
        while (needed < first.size() && isIncomplete(needed)) {
            ++needed;
        }
        first.resize(needed);
    }
    return first;
}

sql::Schema inferredSchema(std::span<const Value> records, const std::vector<std::string> &names) {
    if (records.empty()) {
        sql::raise("PySparkValueError", "CANNOT_INFER_EMPTY_SCHEMA",
                   "Can not infer schema from an empty dataset.",
                   "Give a schema, as in 'name string, age int'.");
    }
    sql::Schema schema = inferPythonSchema(records, names);
    if (hasUnknownPart(sql::DataType::structOf(schema))) {
        sql::raise(
            "PySparkValueError", "CANNOT_DETERMINE_TYPE",
            "Some of types cannot be determined after inferring.",
            "A column holds nothing but None or empty lists. Give a schema, as in 'name string, age int'.");
    }
    if (names.size() > schema.size()) {
        fail("IndexError", "list index out of range",
             fmt::format("There are {} names for {} columns.", names.size(), schema.size()));
    }
    return schema;
}

Frame pythonFrame(const SparkCall &c, const ContextPtr &context, const Value &data) {
    const auto *given = data.tryAs<RddObject>();
    const Value described = c.raw("schema");
    const bool isDeclared = described.isString() || isDataType(described);
    const plotting::LocalRows local = plotting::localRowsOf(data);
    const std::vector<std::string> names = isDeclared        ? std::vector<std::string>()
                                           : c.has("schema") ? toNames({&described, 1})
                                                             : local.names;
    std::vector<Value> records = !given       ? Runtime::current().language.collect(local.rows)
                                 : isDeclared ? std::vector<Value>()
                                              : firstRecordsOf(c, *given, names);
    const Encoder encoder = isDeclared ? Encoder::of({"value", toDataType(described)})
                                       : Encoder::forRows(inferredSchema(records, names));
    sql::Schema schema = encoder.schema();
    for (std::size_t index = 0; index < names.size(); ++index) {
        schema[index].name = names[index];
    }
    const Value encode = makeEncoder(encoder);
    if (given) {
        return Frame{context}.with(sql::rddRelation(schema, given->rdd, encode));
    }
    for (Value &record : records) {
        record = callWith(encode, record);
    }
    Operation op(*context->session, "createDataFrame", trace::Operator::Kind::Source, {});
    return Frame{context}.with(sql::rddRelation(
        schema, op.finish(operations::parallelize(op, records, context->session->parallelism)),
        identityFunction()));
}

/// Without a `declared` encoder, the records tell.
Frame scalaFrame(const ContextPtr &context, const Value &data, const std::optional<Encoder> &declared) {
    Frame frame{context};
    if (const auto *given = data.tryAs<RddObject>()) {
        frame.element = declared
                            ? *declared
                            : encoderByRehearsal(*context, sql::rddRelation(objectColumn(), given->rdd, {}));
        return frame.keeping(
            sql::rddRelation(frame.element->schema(), given->rdd, taskEncoder(*frame.element)));
    }
    std::vector<Value> records = scala().collect(data);
    if (records.empty() && !declared) {
        unsupported("finding the columns of an empty collection",
                    "Say what it would hold, as in spark.emptyDataset[Word].");
    }
    frame.element = declared ? *declared : encoderOfValues(records);
    const Value encode = makeEncoder(*frame.element);
    for (Value &record : records) {
        record = callWith(encode, record);
    }
    return frame.keeping(sql::localRelation(frame.element->schema(), std::move(records)));
}

/// `toDF` and `toDS` on an RDD, or on one of Scala's collections.
Value convertRecords(SparkCall &c) {
    const Value &data = c.call[0];
    if (!data.tryAs<RddObject>() && (data.isString() || !hasScalaItems(data))) {
        scala().missingAttribute(data, c.call.native.spec.name);
    }
    const ContextPtr context = contextOf(c);
    if (c.isPython()) {
        return made(c, pythonFrame(c, context, data));
    }
    const Frame objects = scalaFrame(context, data, std::nullopt);
    if (c.call.native.spec.name == "toDS") {
        return made(c, objects);
    }
    return made(c, objects.with(c.call.rest.empty() ? objects.plan
                                                    : sql::alias(objects.plan, "", toNames(c.call.rest))));
}

/// A Column's method on a symbol, as in `'age > 18`.
Value callOnSymbol(SparkCall &c) {
    const std::string_view name = c.call.native.spec.name;
    const ExprPtr column = tryColumn(c.call[0]);
    if (!column) {
        scala().missingAttribute(c.call[0], name);
    }
    return c.call.has(1) ? scalaCall(columnValue(column), name, c.call[1])
                         : scalaMember(columnValue(column), name);
}

MethodTable withSymbolMethods(MethodTable rows) {
    for (const std::string_view name : wordsOf("=== =!= <=> < <= > >= && || - * / % as alias cast like")) {
        rows.push_back({name, nullptr, "symbol, other", "As on a Column.", "", callOnSymbol});
    }
    for (const std::string_view name : wordsOf("asc desc isNull isNotNull")) {
        rows.push_back({name, nullptr, "symbol", "As on a Column.", "", callOnSymbol});
    }
    return rows;
}

} // namespace

Frame localFrame(const ContextPtr &context, sql::Schema schema, std::vector<Value> rows) {
    return Frame{context}.with(sql::localRelation(std::move(schema), std::move(rows)));
}

Value createDataFrame(SparkCall &c) {
    const ContextPtr context = contextOf(c);
    if (c.isPython()) {
        if (c.has("verifySchema") && !c.flag("verifySchema")) {
            unsupported("createDataFrame without verifySchema");
        }
        return made(c, pythonFrame(c, context, c.raw("data")));
    }
    const auto declared = c.has("schema") ? std::optional(Encoder::forRows(toSchema(c.raw("schema"))))
                                          : declaredEncoder(c.raw("types"));
    return made(c, {context, scalaFrame(context, c.raw("data"), declared).plan});
}

Value createDataset(SparkCall &c) {
    const auto *encoder = c.raw("encoder").tryAs<EncoderObject>();
    return made(c, scalaFrame(contextOf(c), c.has("data") ? c.raw("data") : makeScalaList({}),
                              encoder ? encoder->encoder : declaredEncoder(c.raw("types"))));
}

const MethodTable &rddConversions() {
    static const MethodTable table{
        {"toDF", "schema?, samplingRatio?", "*colNames", "Its records as a DataFrame.",
         "sc.parallelize([('to', 2)]).toDF(['word', 'n'])", convertRecords},
        {"toDS", nullptr, "", "Its records as a Dataset.", "", convertRecords},
    };
    return table;
}

const MethodTable &implicitMethods() {
    static const MethodTable table = withSymbolMethods({
        {"toDF", nullptr, "records, *colNames", "A collection as a DataFrame.", "", convertRecords},
        {"toColumn", nullptr, "aggregator", "An Aggregator as a column.", "", aggregatorColumn},
        {"toDS", nullptr, "records", "A collection as a Dataset.", "", convertRecords},
    });
    return table;
}

} // namespace stagelight::frames

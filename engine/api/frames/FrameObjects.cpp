#include "engine/api/frames/FrameObjects.h"

#include "engine/api/Driver.h"
#include "engine/api/frames/FrameMethods.h"
#include "engine/api/frames/Inference.h"
#include "engine/api/frames/Show.h"
#include "engine/library/scala/Scala.h"
#include "engine/sql/analysis/Analyser.h"
#include "engine/value/Dict.h"

#include <fmt/format.h>

#include <algorithm>

namespace stagelight::frames {
namespace {

struct RunningContext {
    ContextPtr first;
    /// Those from newSession, and the way back.
    std::map<const ConfObject *, ContextPtr> others;
    std::map<const sql::Context *, Ref<ConfObject>> ownConfs;
};

void refuseOtherSettings(const Conf &conf) {
    static constexpr std::pair<const char *, std::string_view> fixed[] = {
        {"spark.sql.ansi.enabled", "true"},
        {"spark.sql.caseSensitive", "false"},
        {"spark.sql.session.timeZone", "UTC"},
        {"spark.sql.legacy.timeParserPolicy", "CORRECTED"},
        {"spark.sql.sources.partitionOverwriteMode", "static"},
        {"spark.sql.files.ignoreCorruptFiles", "false"},
        {"spark.sql.retainGroupColumns", "true"},
        {"spark.sql.ansi.doubleQuotedIdentifiers", "false"},
        {"spark.sql.columnNameOfCorruptRecord", "_corrupt_record"},
        {"spark.sql.csv.parser.columnPruning.enabled", "true"},
        {"spark.sql.datetime.java8API.enabled", "false"},
        {"spark.sql.decimalOperations.allowPrecisionLoss", "true"},
        {"spark.sql.files.maxRecordsPerFile", "0"},
        {"spark.sql.groupByOrdinal", "true"},
        {"spark.sql.jsonGenerator.ignoreNullFields", "true"},
        {"spark.sql.mapKeyDedupPolicy", "EXCEPTION"},
        {"spark.sql.orderByOrdinal", "true"},
        {"spark.sql.parser.escapedStringLiterals", "false"},
        {"spark.sql.parser.quotedRegexColumnNames", "false"},
        {"spark.sql.pyspark.inferNestedDictAsStruct.enabled", "false"},
        {"spark.sql.sources.partitionColumnTypeInference.enabled", "true"},
        {"spark.sql.timestampType", "TIMESTAMP_LTZ"}};
    for (const auto &[key, only] : fixed) {
        if (const auto found = conf.find(key); found != conf.end() && !sql::sameName(found->second, only)) {
            unsupported(fmt::format("the setting {}={}", key, found->second),
                        fmt::format("Here it is always {}.", only));
        }
    }
}

Ref<ConfObject> ownConfOf(const sql::Context &context) {
    const auto &confs = Runtime::current().state<RunningContext>().ownConfs;
    const auto found = confs.find(&context);
    return found == confs.end() ? Ref<ConfObject>() : found->second;
}

bool isCollection(const Value &value) {
    if (value.isString() || !value.isObject()) {
        return false;
    }
    return isPython() ? isSequence(value) || value.object().length().has_value() : hasScalaItems(value);
}

/// As Spark prints a column that is not resolved yet: every operator as a call.
std::string writtenText(const sql::Expr &expr) {
    if (expr.is(sql::Expr::Alias) && expr.path.empty()) {
        return writtenText(*expr.children.front()) + " AS " + expr.name;
    }
    if (!expr.is(sql::Expr::Call) && !expr.is(sql::Expr::Literal) && !expr.is(sql::Expr::Case)) {
        return sql::columnText(expr);
    }
    std::vector<std::string> parts;
    for (const ExprPtr &child : expr.children) {
        parts.push_back(writtenText(*child));
    }
    if (expr.is(sql::Expr::Case)) {
        return sql::caseText(parts);
    }
    return expr.is(sql::Expr::Literal)
               ? sql::planText(expr)
               : fmt::format("{}({})", expr.name == "not" ? "!" : expr.name, fmt::join(parts, ", "));
}

bool isScalaSymbol(const Value &value) {
    return value.is(Kind::Tuple) && !isPython() && scala().typeOf(value).name() == "Symbol" &&
           itemsOf(value).size() == 1;
}

} // namespace

const FrameTypes &types() {
    return *Binding::current().frames;
}

bool isPython() {
    return Binding::current().dialect.isPython;
}

ContextPtr contextOf(const SparkCall &c) {
    auto &running = Runtime::current().state<RunningContext>();
    const std::shared_ptr<Session> session = c.session();
    if (!running.first || running.first->session != session) {
        refuseOtherSettings(session->conf);
        running.first = std::make_shared<sql::Context>(session);
    }
    const auto *receiver = c.call.native.isMethod() ? c.call[0].tryAs<ContextObject>() : nullptr;
    ContextPtr &context =
        receiver && receiver->ownConf ? running.others[receiver->ownConf.get()] : running.first;
    if (!context) {
        context = running.first->sibling();
        running.ownConfs[context.get()] = receiver->ownConf;
    }
    followSettings(*context);
    return context;
}

void followSettings(sql::Context &context) {
    if (const Ref<ConfObject> latest = settingsOf(context); latest->conf != context.conf) {
        refuseOtherSettings(latest->conf);
        context.conf = latest->conf;
    }
}

Ref<ConfObject> settingsOf(const sql::Context &context) {
    const Ref<ConfObject> own = ownConfOf(context);
    return own ? own : Driver::current().runtimeConf;
}

Value sessionObject(const Type &type, const sql::Context &context) {
    return make<ContextObject>(type, context.session, ownConfOf(context));
}

void DriverObject::serialize(Writer & /*out*/) const {
    fail(isPython() ? "PicklingError" : "SparkException",
         fmt::format("{}A {} cannot be used inside a function that runs in a task.",
                     isPython() ? "" : "Task not serializable. ", type()->name()),
         "Inside the function, work with plain values. To combine two DataFrames, join them.");
}

Frame Frame::with(const PlanPtr &next) const {
    typeUserFunctions(*context, next);
    return {context, sql::analyse(*context, next)};
}

Frame Frame::keeping(const PlanPtr &next) const {
    return {context, with(next).plan, element};
}

Value Frame::decoder() const {
    const sql::Schema schema = plan->schema();
    return makeDecoder(element ? element->readingRows(schema) : Encoder::forRows(schema));
}

Value Frame::taskDecoder() const {
    const bool isText =
        element && element->isPlainText() && plan->output.front()->type.is(sql::DataType::String);
    return isText ? Value() : decoder();
}

std::vector<Value> Frame::decoded(std::vector<Value> rows) const {
    const Value decode = decoder();
    for (Value &row : rows) {
        row = callWith(decode, row);
    }
    return rows;
}

std::optional<std::string> FrameObject::repr() const {
    const sql::Schema schema = frame.plan->schema();
    return isPython() ? "DataFrame" + briefSchema(schema, SIZE_MAX) : briefSchema(schema, 2);
}

Ref<Iterator> FrameObject::iterate() {
    fail("TypeError", "a DataFrame's rows cannot be gone through directly",
         "They are spread over its partitions. Bring them to the driver first, with collect() or take(10).");
}

std::optional<std::string> ColumnObject::repr() const {
    return isPython() ? "Column<'" + writtenText(*expr) + "'>" : writtenText(*expr);
}

Ref<Iterator> ColumnObject::iterate() {
    fail("TypeError", "[NOT_ITERABLE] Column is not iterable.",
         "If you meant Spark's sum, min or max, import it from pyspark.sql.functions.");
}

const Frame &frameOf(const SparkCall &c) {
    const Frame &frame = c.self<FrameObject>().frame;
    followSettings(*frame.context);
    return frame;
}

const Frame &frameArgument(const SparkCall &c, std::size_t index) {
    return c.call.object<FrameObject>(index, "a DataFrame").frame;
}

void preview(const SparkCall &c, const Frame &frame) {
    if (std::optional<Previews> &previews = Driver::current().previews) {
        previews->addQuery(frame.context->session, std::string(c.call.native.spec.name), frame.plan->schema(),
                           [frame](const std::string &name) {
                               return sql::Query(*frame.context, frame.plan).toRdd(name, Value());
                           });
    }
}

Value made(const SparkCall &c, Frame frame) {
    preview(c, frame);
    return make<FrameObject>(std::move(frame));
}

ExprPtr tryColumn(const Value &value) {
    if (const auto *column = value.tryAs<ColumnObject>()) {
        return column->expr;
    }
    return isScalaSymbol(value) ? sql::parseColumnName(toName(value)) : nullptr;
}

ExprPtr toColumn(const Value &value) {
    ExprPtr column = value.isString() ? sql::parseColumnName(value.asString()) : tryColumn(value);
    if (!column) {
        wrongArgument("NOT_COLUMN_OR_STR", "a Column or a column's name", value,
                      "Wrap a constant in lit(...).");
    }
    return column;
}

ExprPtr toOperand(const Value &value) {
    if (ExprPtr column = tryColumn(value)) {
        return column;
    }
    if (isPython() && value.is(Kind::Int)) {
        return sql::integerLiteral(value.asInteger());
    }
    if (value.is(Kind::List)) {
        Exprs items;
        for (const Value &item : itemsOf(value)) {
            items.push_back(toOperand(item));
        }
        return sql::call("array", std::move(items));
    }
    const Encoder encoder = encoderOfValue(value);
    if (encoder.field.type.is(sql::DataType::Decimal)) {
        return sql::decimalLiteral(Runtime::current().language.toText(value));
    }
    if (isPython() && encoder.field.type.isNested()) {
        wrongArgument("UNSUPPORTED_FEATURE.LITERAL_TYPE", "a Column or a constant", value);
    }
    return sql::literal(encoder.encode(value), encoder.field.type);
}

std::vector<Value> spread(std::span<const Value> arguments) {
    const bool isOne = arguments.size() == 1 && isCollection(arguments[0]);
    return isOne ? Runtime::current().language.collect(arguments[0])
                 : std::vector(arguments.begin(), arguments.end());
}

Exprs toColumns(std::span<const Value> arguments) {
    Exprs columns;
    for (const Value &each : spread(arguments)) {
        columns.push_back(toColumn(each));
    }
    return columns;
}

std::string toName(const Value &value) {
    if (isScalaSymbol(value)) {
        return toName(itemsOf(value)[0]);
    }
    if (!value.isString()) {
        wrongArgument("NOT_STR", "a string", value);
    }
    return std::string(value.asString());
}

std::vector<std::string> toNames(std::span<const Value> arguments) {
    std::vector<std::string> names;
    for (const Value &each : spread(arguments)) {
        names.push_back(toName(each));
    }
    return names;
}

std::vector<std::pair<Value, Value>> toEntries(const Value &map) {
    std::vector<std::pair<Value, Value>> entries;
    const Language &language = Runtime::current().language;
    if (isPython() && !map.is(Kind::Dict)) {
        wrongArgument("NOT_DICT", "a dict", map);
    }
    for (const Value &item : language.collect(map)) {
        std::array<Value, 2> pair{item};
        if (isPython()) {
            pair[1] = *map.as<Dict>().table().find(item);
        } else {
            language.unpack(item, pair);
        }
        entries.emplace_back(pair[0], pair[1]);
    }
    return entries;
}

std::string toOptionText(const Value &value) {
    return value.is(Kind::Bool) ? (value.asBool() ? "true" : "false")
                                : Runtime::current().language.toText(value);
}

Value nameList(const std::vector<std::string> &names) {
    std::vector<Value> items(names.size());
    std::ranges::transform(names, items.begin(), Value::string);
    return makeList(std::move(items), Binding::current().dialect.arrayType);
}

void wrongArgument(std::string_view condition, std::string_view expected, const Value &given,
                   std::string hint) {
    const std::string &found = Runtime::current().language.typeOf(given).name();
    if (!isPython()) {
        failToCompile(fmt::format("type mismatch: found {}, required {}", found, expected), std::move(hint));
    }
    fail("PySparkTypeError",
         fmt::format("[{}] This argument should be {}, got {}.", condition, expected, found),
         std::move(hint));
}

void refuseArguments(const SparkCall &c, std::initializer_list<std::string_view> names) {
    for (const std::string_view name : names) {
        if (c.has(name)) {
            unsupported(fmt::format("the argument {} of {}", name, c.call.native.spec.name));
        }
    }
}

} // namespace stagelight::frames

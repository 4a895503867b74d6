// pyspark.sql.functions and org.apache.spark.sql.functions: SQL's own, and the few that only these have.

#include "engine/api/Driver.h"
#include "engine/api/frames/DataTypes.h"
#include "engine/api/frames/FrameMethods.h"
#include "engine/api/frames/Inference.h"
#include "engine/eval/Attributes.h"
#include "engine/eval/Function.h"
#include "engine/eval/scala/Dispatch.h"
#include "engine/eval/scala/ScalaSignature.h"
#include "engine/library/python/Objects.h"
#include "engine/sql/functions/Catalogue.h"
#include "engine/sql/parser/SqlParser.h"
#include "engine/sql/plan/ExprTrees.h"

#include <fmt/format.h>

#include <algorithm>

namespace stagelight::frames {
namespace {

/// For a function with named or optional parameters, or one that takes some strings as they are.
/// Any other takes columns, their names, and constants that are not strings.
struct FunctionSpelling {
    std::string_view names;
    const char *parameters;
    std::string_view constants = {}; ///< The parameters for which a string is no column's name.
};

const FunctionSpelling &spellingOf(std::string_view name) {
    static const FunctionSpelling usual{"", "*cols"};
    static const std::vector<FunctionSpelling> spellings{
        {"round bround floor ceil ceiling", "col, scale?"},
        {"count", "col"},
        {"levenshtein", "left, right, threshold?"},
        {"first_value last_value any_value", "col, ignoreNulls?"},
        {"split", "str, pattern, limit?", "pattern"},
        {"regexp_extract", "str, pattern, idx", "pattern"},
        {"regexp_replace", "string, pattern, replacement", "pattern replacement"},
        {"substring", "str, pos, len"},
        {"substring_index", "str, delim, count", "delim"},
        {"instr", "str, substr", "substr"},
        {"locate", "substr, str, pos?", "substr"},
        {"lpad rpad", "col, len, pad", "pad"},
        {"translate", "srcCol, matching, replace", "matching replace"},
        {"concat_ws", "sep, *cols", "sep"},
        {"format_string", "format, *cols", "format"},
        {"format_number", "col, d"},
        {"to_date try_to_date to_timestamp", "col, format?", "format"},
        {"unix_timestamp from_unixtime", "timestamp?, format?", "format"},
        {"date_format trunc", "date, format", "format"},
        {"date_trunc", "format, timestamp", "format"},
        {"next_day", "date, dayOfWeek", "dayOfWeek"},
        {"date_add date_sub", "start, days"},
        {"add_months", "start, months"},
        {"datediff date_diff", "end, start"},
        {"months_between", "date1, date2, roundOff?"},
        {"array_contains array_position array_remove array_append array_prepend", "col, value", "value"},
        {"element_at", "col, extraction", "extraction"},
        {"map_contains_key", "col, value", "value"},
        {"array_join", "col, delimiter, null_replacement?", "delimiter null_replacement"},
        {"sort_array", "col, asc?"},
        {"slice", "x, start, length"},
        {"lag lead", "col, offset?, default?", "default"},
        {"first last", "col, ignorenulls?"},
        {"percentile_approx approx_percentile", "col, percentage, accuracy?"},
        {"approx_count_distinct", "col, rsd?"},
        {"rand randn", "seed?"},
        {"sha2", "col, numBits"},
        {"mode", "col, deterministic?"},
        {"from_utc_timestamp to_utc_timestamp", "timestamp, tz", "tz"},
        {"nth_value", "col, offset, ignoreNulls?"},
        {"get_json_object", "col, path", "path"},
        {"schema_of_json", "json, options?", "json"},
        {"window", "timeColumn, windowDuration, slideDuration?, startTime?",
         "windowDuration slideDuration startTime"},
        {"timestamp_add timestamp_diff", "unit, first, second", "unit"},
        {"from_json", "col, schema, options?", "schema"},
        {"to_json", "col, options?"},
        {"transform filter exists forall map_filter transform_keys transform_values", "col, f"},
        {"aggregate reduce", "col, initialValue, merge, finish?"},
        {"zip_with", "left, right, f"},
        {"array_sort", "col, comparator?"},
        {"listagg string_agg", "col, delimiter?", "delimiter"},
    };
    const auto found = std::ranges::find_if(
        spellings, [&](const FunctionSpelling &each) { return py::isAmong(name, each.names); });
    return found == spellings.end() ? usual : *found;
}

ExprPtr functionArgument(const Value &value) {
    return value.isString() ? toColumn(value) : toOperand(value);
}

/// The program's function is called once, on columns that stand for its parameters.
ExprPtr lambdaFrom(const Value &function) {
    const auto *own = function.tryAs<Function>();
    const ScalaSignature *signature = isPython() ? nullptr : ScalaSignature::of(function);
    const std::size_t count = signature ? signature->parameters.size()
                              : own     ? own->code.parameters.size()
                                        : 1;
    std::vector<std::string> names;
    std::vector<Value> parameters;
    while (names.size() < count) {
        names.push_back(fmt::format("x_{}", sql::freshId()));
        parameters.push_back(columnValue(sql::columnName({names.back()})));
    }
    const Value result = callValue(function, {parameters});
    if (!tryColumn(result)) {
        wrongArgument("HIGHER_ORDER_FUNCTION_SHOULD_RETURN_COLUMN", "a Column as the function's result",
                      result);
    }
    return sql::lambda(std::move(names), tryColumn(result));
}

ExprPtr namedArgument(std::string_view function, std::string_view parameter, const Value &value) {
    if (py::isAmong(parameter, "f merge finish comparator")) {
        return lambdaFrom(value);
    }
    if (parameter == "options") {
        Exprs parts;
        for (const auto &[name, setting] : toEntries(value)) {
            parts.insert(parts.end(),
                         {sql::stringLiteral(toName(name)), sql::stringLiteral(toOptionText(setting))});
        }
        return sql::call("map", std::move(parts));
    }
    if (parameter == "schema" && isDataType(value)) {
        return sql::nullLiteral(toDataType(value));
    }
    return py::isAmong(parameter, spellingOf(function).constants) ? toOperand(value)
                                                                  : functionArgument(value);
}

Exprs functionArguments(const SparkCall &c) {
    const Native &native = c.call.native;
    Exprs arguments;
    for (std::size_t index = 0; index < native.parameters.size(); ++index) {
        const std::string_view parameter = native.parameterName(index);
        if (c.call.given(index) || (c.call.has(index) && !native.parameters[index].isOptional)) {
            // What may be passed over is the slide of a window, or the offset of lag and lead.
            const ExprPtr usual =
                native.spec.name == "window" && index > 0 ? arguments.back() : sql::integerLiteral(1);
            arguments.resize(index, usual);
            arguments.push_back(namedArgument(native.spec.name, parameter, c.call[index]));
        }
    }
    for (const Value &each : spread(c.call.rest)) {
        arguments.push_back(native.spec.name == "json_tuple" && !arguments.empty() ? toOperand(each)
                                                                                   : functionArgument(each));
    }
    return arguments;
}

Value callBuiltIn(SparkCall &c) {
    static const std::map<std::string_view, std::string_view> otherNames{
        {"mean", "avg"},
        {"pow", "power"},
        {"create_map", "map"},
        {"negate", "negative"},
        {"approxCountDistinct", "approx_count_distinct"}};
    std::string_view name = c.call.native.spec.name;
    Exprs arguments = functionArguments(c);
    if (!c.isPython() && py::isAmong(name, "pow log atan2 hypot")) {
        // Scala's take their constants as Doubles.
        for (std::size_t index = 0; index < c.call.rest.size(); ++index) {
            if (const Value &given = c.call.rest[index]; given.isNumber()) {
                arguments.at(index) = toOperand(Value::real(given.asNumber()));
            }
        }
    }
    if (const auto other = otherNames.find(name); other != otherNames.end()) {
        name = other->second;
    } else if (name == "log" && arguments.size() == 1) {
        name = "ln";
    } else if (name == "unix_timestamp" && !c.call.given(0)) {
        arguments.clear();
    } else if (name.starts_with("rand") && arguments.empty()) {
        arguments.push_back(sql::integerLiteral(Driver::current().nextSeed()));
    } else if (name.ends_with("trim") && arguments.size() == 2) {
        // SQL has the characters first, and Scala takes them as a plain string.
        arguments = {c.isPython() ? arguments[1] : toOperand(c.call.rest[1]), arguments[0]};
    }
    return columnValue(sql::call(std::string(name), std::move(arguments)));
}

Value callOnDistinct(SparkCall &c) {
    return columnValue(
        sql::call(c.call.native.spec.name.starts_with("sum") ? "sum" : "count", functionArguments(c), true));
}

Value columnByName(SparkCall &c) {
    return columnValue(toColumn(c.call[0]));
}

Value constantColumn(SparkCall &c) {
    return columnValue(toOperand(c.call[0]));
}

Value typedConstant(SparkCall &c) {
    if (!c.call[0].is(Kind::List)) {
        return constantColumn(c);
    }
    const Encoder encoder = encoderOfValue(c.call[0]);
    return columnValue(sql::literal(encoder.encode(c.call[0]), encoder.field.type));
}

Value callColumnMethod(SparkCall &c) {
    const Value column = columnByName(c);
    const Value name = Value::string(c.call.native.spec.name);
    return c.isPython() ? callMethod(python(), name, {{&column, 1}}) : selectMember(column, name, {});
}

Value startCase(SparkCall &c) {
    const ExprPtr condition = tryColumn(c.call[0]);
    if (!condition) {
        wrongArgument("NOT_COLUMN", "a Column", c.call[0],
                      "Write the condition with col(...), as in col('age') > 18.");
    }
    return columnValue(sql::caseWhen({condition, toOperand(c.call[1])}));
}

Value callRegistered(SparkCall &c) {
    return columnValue(sql::call(toName(c.call[0]), toColumns(c.call.rest)));
}

MethodTable ownFunctions() {
    return {
        {"col", "col", same, "A column by its name.", "col('age')", columnByName},
        {"column", "col", same, "The same as col.", "", columnByName},
        {"lit", "col", same, "A constant as a column.", "lit(1)", constantColumn},
        {"typedLit", nullptr, "literal", "A constant as a column.", "", typedConstant},
        {"typedlit", nullptr, "literal", "A constant as a column.", "", typedConstant},
        {"expr", "str", same, "A column from an expression in SQL.", "expr('qty * price')",
         [](SparkCall &c) { return columnValue(sql::parseExpression(c.call.text(0))); }},
        {"when", "condition, value", same, "A value for the rows where a condition holds.",
         "when(col('age') < 18, 'child').otherwise('adult')", startCase},
        {"broadcast", "df", same,
         "Asks for a join to send this side whole to every task, instead of shuffling.",
         "orders.join(broadcast(shops), 'shop')",
         [](SparkCall &c) {
             const Frame &frame = frameArgument(c, 0);
             return made(c, frame.keeping(sql::hint(frame.plan, "broadcast")));
         }},
        {"udf", "f?, returnType?, *, useArrow?", "f, *, types?",
         "Makes a function of the program's usable on columns.", "udf(lambda name: name[0], 'string')",
         makeUserFunction},
        {"call_udf", "udfName, *cols", same, "Calls a registered function.", "", callRegistered},
        {"callUDF", nullptr, "udfName, *cols", "Calls a registered function.", "", callRegistered},
        {"create_map", "*cols", nullptr, "A map from keys and values in turn.", "", callBuiltIn},
        {"negate", "*cols", same, "The number with its sign changed.", "", callBuiltIn},
        {"not", nullptr, "*cols", "The opposite of a condition.", "", callBuiltIn},
    };
}

} // namespace

const MethodTable &functionMethods() {
    static const MethodTable table = [] {
        MethodTable rows;
        for (const sql::FunctionInfo &function : sql::builtInFunctions()) {
            // These are SQL's alone, and would hide the languages' own names.
            if (!py::isAmong(
                    function.name,
                    "len if mod random printf int float double string date timestamp boolean bigint not")) {
                const char *parameters =
                    function.takesOneArgument ? "col" : spellingOf(function.name).parameters;
                rows.push_back({function.name, function.name == "map" ? nullptr : parameters, parameters,
                                function.description, "", callBuiltIn});
            }
        }
        for (const std::string_view name : wordsOf("countDistinct count_distinct sumDistinct sum_distinct")) {
            rows.push_back(
                {name, "*cols", same, "The aggregate of the different values.", "", callOnDistinct});
        }
        for (const std::string_view name :
             wordsOf("asc desc asc_nulls_first asc_nulls_last desc_nulls_first desc_nulls_last")) {
            rows.push_back({name, "col", same, "An order to sort by.", "", callColumnMethod});
        }
        std::ranges::copy(ownFunctions(), std::back_inserter(rows));
        return rows;
    }();
    return table;
}

} // namespace stagelight::frames

#include "engine/api/frames/TypedAggregates.h"

#include "engine/eval/scala/Dispatch.h"
#include "engine/eval/scala/NativeClosure.h"
#include "engine/library/scala/Library.h"
#include "engine/sql/plan/ExprTrees.h"

namespace stagelight::frames {
namespace {

constexpr std::string_view aggregatorMark = "Aggregator.toColumn";

// Each of these takes a row of arguments, and holds the aggregator first. Every object gets a buffer of its
// own, and those are merged.
Value startBuffer(std::span<const Value> held, Arguments arguments) {
    return scalaCall(held[0], "reduce", scalaMember(held[0], "zero"), callValue(held[1], arguments));
}

Value mergeBuffers(std::span<const Value> held, Arguments arguments) {
    const std::span<const Value> pair = itemsOf(arguments.positional[0]);
    return scalaCall(held[0], "merge", pair[0], pair[1]);
}

Value finishBuffer(std::span<const Value> held, Arguments arguments) {
    const Value &buffer = itemsOf(arguments.positional[0])[0];
    const Value row = callWith(
        held[1],
        makeTuple(scalaCall(held[0], "finish", buffer.isNone() ? scalaMember(held[0], "zero") : buffer)));
    return itemsOf(row)[0];
}

std::shared_ptr<const sql::UserFunction> stepOf(std::string name, sql::Field result, const Value &function) {
    return std::make_shared<const sql::UserFunction>(sql::UserFunction{
        .name = std::move(name), .result = std::move(result), .bind = [function](const sql::Schema &) {
            return function;
        }});
}

Encoder outputEncoderOf(const Value &aggregator) {
    const Value encoder = scalaMember(aggregator, "outputEncoder");
    if (!encoder.tryAs<EncoderObject>()) {
        wrongArgument("", "an Encoder", encoder);
    }
    if (encoder.as<EncoderObject>().encoder.field.type.is(sql::DataType::Null)) {
        unsupported("an outputEncoder without a type", "Say what it holds, as in Encoders.product[Result].");
    }
    return encoder.as<EncoderObject>().encoder;
}

ExprPtr aggregateOf(const Value &aggregator, const Frame &input) {
    const Encoder output = outputEncoderOf(aggregator);
    const sql::Field buffer{"", sql::DataType::String};
    const ExprPtr started =
        sql::userCall(stepOf("reduce", buffer, makeClosure(startBuffer, {aggregator, input.decoder()})),
                      input.plan->output);
    const ExprPtr merged =
        sql::userReduce(stepOf("merge", buffer, makeClosure(mergeBuffers, {aggregator})), started);
    const Value encode = makeEncoder(Encoder::holding(Encoder::Form::Product, {output}));
    return sql::userCall(stepOf("finish", output.field, makeClosure(finishBuffer, {aggregator, encode})),
                         {merged});
}

} // namespace

Value aggregatorColumn(SparkCall &c) {
    const Value &aggregator = c.call[0];
    if (!hasMember(aggregator, Value::string("outputEncoder"))) {
        scala().missingAttribute(aggregator, "toColumn");
    }
    const Ref<ColumnObject> column = make<ColumnObject>(sql::share({.kind = sql::Expr::Call,
                                                                    .span = Runtime::current().at,
                                                                    .name = std::string(aggregatorMark),
                                                                    .value = aggregator}));
    column->element = outputEncoderOf(aggregator);
    return column;
}

Exprs withAggregators(const Exprs &columns, const Frame &input) {
    return sql::mapped(columns, [&](const ExprPtr &column) {
        if (column->name == aggregatorMark) {
            unsupported("an Aggregator's column without a name", "Write toColumn.name(\"total\").");
        }
        return sql::rewriteDown(column, [&](const ExprPtr &part) {
            return part->is(sql::Expr::Call) && part->name == aggregatorMark ? aggregateOf(part->value, input)
                                                                             : nullptr;
        });
    });
}

} // namespace stagelight::frames

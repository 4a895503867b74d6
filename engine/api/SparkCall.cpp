#include "engine/api/SparkCall.h"

#include "engine/api/Driver.h"

#include <fmt/format.h>

#include <algorithm>

namespace stagelight {

std::shared_ptr<Session> SparkCall::session() const {
    if (!call.native.isMethod()) {
        return Driver::current().getOrCreateSession({});
    }
    const auto *own = call[0].tryAs<RddObject>();
    return own ? own->session : self<ContextObject>().session();
}

std::size_t SparkCall::indexOf(std::string_view name) const {
    const std::vector<Native::Parameter> &parameters = call.native.parameters;
    return std::ranges::find(parameters, name, &Native::Parameter::name) - parameters.begin();
}

Value SparkCall::raw(std::string_view name) const {
    return call.valueOr(indexOf(name), {});
}

bool SparkCall::has(std::string_view name) const {
    return call.given(indexOf(name));
}

Value SparkCall::function(std::string_view name) const {
    const std::size_t index = indexOf(name);
    if (!call.has(index) || (call[index].isNone() && call.native.parameters[index].isOptional)) {
        return {};
    }
    Value callable = binding.asFunction(call[index]);
    if (!callable.isBound()) {
        const std::string &type = Runtime::current().language.typeOf(call[index]).name();
        fail("TypeError",
             fmt::format("'{}' object is not callable: {} needs a function", type, call.native.spec.name),
             "Pass the function itself, without calling it, or write a lambda.");
    }
    return callable;
}

std::int64_t SparkCall::integer(std::string_view name, std::int64_t otherwise) const {
    return has(name) ? call.integer(indexOf(name)) : otherwise;
}

int SparkCall::partitions(std::string_view name, int otherwise) const {
    return has(name) ? checkedPartitionCount(integer(name)) : otherwise;
}

bool SparkCall::flag(std::string_view name, bool otherwise) const {
    const Value value = raw(name);
    return value.isBound() ? Runtime::current().language.test(value) : otherwise;
}

RddPtr SparkCall::rdd(std::string_view name) const {
    return call.object<RddObject>(indexOf(name), "an RDD").rdd;
}

std::vector<Value> SparkCall::items(std::string_view name) const {
    return Runtime::current().language.collect(raw(name));
}

Partitioner SparkCall::placement(const Value &countOrPartitioner) const {
    Partitioner wanted;
    if (countOrPartitioner.isInteger()) {
        wanted.count = checkedPartitionCount(countOrPartitioner.asInteger());
    } else if (const std::optional<Partitioner> own =
                   isPython() ? std::nullopt : binding.asPartitioner(countOrPartitioner)) {
        return *own;
    } else if (countOrPartitioner.isBound() && !countOrPartitioner.isNone()) {
        fail("TypeError", fmt::format("{} needs a number of partitions there, not {}", call.native.spec.name,
                                      Runtime::current().language.typeOf(countOrPartitioner).name()));
    }
    if (has("partitionFunc")) {
        const Partitioner rule = *binding.asPartitioner(function("partitionFunc"));
        wanted.kind = rule.kind;
        wanted.function = rule.function;
    }
    return wanted;
}

Order SparkCall::order(std::string_view keyName, bool descending) const {
    return {.key = function(keyName), .ordering = raw("ord"), .descending = descending};
}

std::int64_t SparkCall::seed() const {
    return has("seed") ? integer("seed") : Driver::current().nextSeed();
}

std::vector<RddPtr> SparkCall::inputs() const {
    std::vector<RddPtr> found;
    const auto add = [&](const Value &argument) {
        if (const auto *input = argument.tryAs<RddObject>()) {
            found.push_back(input->rdd);
        }
    };
    for (std::size_t index = 0; index < call.native.parameters.size(); ++index) {
        add(call.valueOr(index, {}));
    }
    std::ranges::for_each(call.rest, add);
    return found;
}

Operation &SparkCall::begin(trace::Operator::Kind kind, std::vector<RddPtr> given) {
    const std::string_view name = call.native.spec.name;
    return operation.emplace(*session(), std::string(name == "__add__" || name == "++" ? "union" : name),
                             kind, std::move(given));
}

Value SparkCall::made(RddPtr result) {
    const RddPtr rdd = finish(std::move(result));
    return make<RddObject>(rdd->isFusable ? *binding.fusedRddType : *binding.rddType, session(), rdd);
}

Value SparkCall::piped(Pipe pipe, Piping piping) {
    return made(transformation().pipe(rdd(), std::move(pipe), std::move(piping)));
}

} // namespace stagelight

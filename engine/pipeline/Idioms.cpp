#include "engine/pipeline/Idioms.h"

#include "engine/pipeline/Links.h"

#include <algorithm>

namespace stagelight::pipeline {
namespace {

/// The `a` of `a.name`, with or without arguments; otherwise null.
const ast::Expression *ownerOf(const ast::Expression &expression) {
    if (const auto *call = expression.as<ast::Call>()) {
        return ownerOf(*call->callee);
    }
    const auto *attribute = expression.as<ast::Attribute>();
    return attribute ? attribute->object.get() : nullptr;
}

bool isUsualContext(const ast::Expression &expression) {
    return lastName(expression) == (expression.as<ast::Name>() ? "sc" : "sparkContext");
}

bool makesSession(const ast::Expression &value) {
    return lastName(value) == "getOrCreate" && !passesThrough(value, "SparkContext");
}

bool makesContext(const ast::Expression &value) {
    const std::string_view name = lastName(value);
    return isUsualContext(value) || (name == "SparkContext" && value.as<ast::Call>()) ||
           (name == "getOrCreate" && !makesSession(value));
}

bool isPrint(const ast::Expression &expression) {
    const std::string_view name = lastName(expression);
    return !ownerOf(expression) && (name == "print" || name == "println" || name == "printf");
}

/// `println`, or a function whose body is one call of it.
bool isPrinter(const ast::Expression &function) {
    if (const auto *lambda = function.as<ast::Lambda>()) {
        return isPrinter(*lambda->body);
    }
    if (const auto *match = function.as<ast::Match>()) {
        return std::ranges::all_of(match->cases, [](const ast::Case &one) { return isPrint(*one.body); });
    }
    return isPrint(function);
}

bool stopsSpark(const ast::Expression &expression) {
    const ast::Expression *owner = ownerOf(expression);
    const std::string_view name = lastName(expression);
    return owner && (name == "stop" || name == "exit" || (name == "close" && lastName(*owner) == "spark"));
}

} // namespace

std::string_view lastName(const ast::Expression &expression) {
    if (const auto *call = expression.as<ast::Call>()) {
        return lastName(*call->callee);
    }
    if (const auto *attribute = expression.as<ast::Attribute>()) {
        return attribute->name;
    }
    if (const auto *made = expression.as<ast::New>()) {
        return made->type.simpleName();
    }
    const auto *name = expression.as<ast::Name>();
    return name ? std::string_view(name->name) : std::string_view();
}

bool passesThrough(const ast::Expression &expression, std::string_view names) {
    const ast::Expression *owner = ownerOf(expression);
    return isOneOf(lastName(expression), names) || (owner && passesThrough(*owner, names));
}

const ast::Call *printCall(const ast::Statement &statement) {
    const auto *bare = statement.as<ast::ExpressionStatement>();
    return bare && isPrint(*bare->value) ? bare->value->as<ast::Call>() : nullptr;
}

bool onlyPrints(const ast::Statement &statement) {
    if (const auto *loop = statement.as<ast::For>()) {
        return loop->body.size() == 1 && loop->otherwise.empty() && printCall(loop->body.front());
    }
    const auto *bare = statement.as<ast::ExpressionStatement>();
    const auto method = bare ? methodCall(*bare->value) : std::nullopt;
    return printCall(statement) ||
           (method && method->name == "foreach" && method->call->arguments.size() == 1 &&
            isPrinter(*method->call->arguments.front().value));
}

bool givesNothing(const ast::Expression &expression) {
    const std::string_view name = lastName(expression);
    return isPrint(expression) || stopsSpark(expression) || name.starts_with("foreach") ||
           isOneOf(name, "saveAsTextFile dump show printSchema explain registerTempTable") ||
           name.ends_with("TempView") || passesThrough(expression, "write");
}

bool isSetUp(const Program &program, const ast::Statement &statement) {
    if (statement.as<ast::Import>() || statement.as<ast::Pass>()) {
        return true;
    }
    if (const auto *assigned = statement.as<ast::Assignment>(); assigned && assigned->value) {
        const ast::Expression &value = *assigned->value;
        return makesContext(value) || givesSession(value) || passesThrough(value, "SparkConf");
    }
    const auto *bare = statement.as<ast::ExpressionStatement>();
    if (!bare) {
        return false;
    }
    if (const ast::Expression *owner = ownerOf(*bare->value)) {
        const std::string receiver = program.text(owner->span);
        const std::string_view name = lastName(*bare->value);
        return stopsSpark(*bare->value) || name == "setLogLevel" || name == "setLevel" ||
               name == "setAppName" || name == "setMaster" || receiver == "conf" || receiver == "findspark";
    }
    return bare->value->as<ast::StringLiteral>() != nullptr;
}

bool endsWork(const ast::Statement &statement) {
    if (const auto *bare = statement.as<ast::ExpressionStatement>()) {
        const auto *attempt = bare->value->as<ast::TryExpression>();
        if (!attempt || !attempt->cleanup) {
            return stopsSpark(*bare->value);
        }
        const auto *cleanup = attempt->cleanup->as<ast::Block>();
        return cleanup ? std::ranges::any_of(cleanup->body, endsWork) : stopsSpark(*attempt->cleanup);
    }
    if (const auto *attempt = statement.as<ast::Try>()) {
        return std::ranges::any_of(attempt->finally, endsWork);
    }
    return statement.as<ast::Return>() || statement.as<ast::Raise>() || statement.as<ast::Break>() ||
           statement.as<ast::Continue>();
}

std::optional<std::string> contextThrough(std::string_view name, const ast::Expression &value) {
    if (makesContext(value)) {
        return std::string(name);
    }
    return makesSession(value) ? std::optional(std::string(name) + ".sparkContext") : std::nullopt;
}

bool givesSession(const ast::Expression &value) {
    return makesSession(value) ||
           (value.as<ast::Call>() && isOneOf(lastName(value), "SparkSession SQLContext"));
}

Holder usualMaker(const MethodCall &method) {
    if (lastName(*method.receiver) == "TypedPipe") {
        return Holder::PipeMaker;
    }
    // `spark.read.textFile` gives a Dataset.
    const bool readsLines = method.name == "textFile" && !passesThrough(*method.receiver, "read");
    if (isUsualContext(*method.receiver) || readsLines || method.name == "parallelize") {
        return Holder::Context;
    }
    const bool isSession = isOneOf(lastName(*method.receiver), "spark sparkSession sqlContext") ||
                           isOneOf(method.name, "createDataFrame createDataset");
    return isSession ? Holder::Session : Holder::Nothing;
}

} // namespace stagelight::pipeline

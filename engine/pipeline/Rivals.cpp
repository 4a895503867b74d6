#include "engine/pipeline/Rivals.h"

#include "engine/pipeline/Idioms.h"
#include "engine/pipeline/Lines.h"

#include <fmt/format.h>

#include <algorithm>

namespace stagelight::pipeline {
namespace {

/// How a function sums up one key's values.
struct GroupSummary {
    std::string merge;   ///< The code of a function that merges two values.
    bool counts = false; ///< Each value counts as 1.
};

/// The call of one block, and the ways in which it could be written otherwise.
class RivalFinder {
public:
    RivalFinder(const Pipeline &pipeline, int index, const MethodCall &method)
        : pipeline(pipeline), program(*pipeline.program), index(index), block(pipeline.blocks[index]),
          method(method), isPython(program.spelling.language == SourceLanguage::Python) {}

    std::optional<Rivalry> ofOperation() const {
        if (method.name == "reduceByKey") {
            return toGroups();
        }
        if (method.name == "groupByKey" && block.type->worksOn(Holder::Rdd)) {
            return toReduction();
        }
        if (method.name == "coalesce" || method.name == "repartition") {
            return toOtherLayout();
        }
        if (method.name == "join") {
            return block.type->worksOn(Holder::Rdd) ? toLookUp() : toOtherStrategy();
        }
        return std::nullopt;
    }

    std::optional<Rivalry> ofCaching() const {
        const auto caches = [](const Block &each) {
            return each.type && (each.type->operation == "cache" || each.type->operation == "persist");
        };
        if (caches(block)) {
            const Span call{method.receiver->outerSpan.end, block.expression->span.end};
            return Rivalry{{"with cache"}, {"without cache", {{call, ""}}}};
        }
        const std::vector<int> users = pipeline.consumers(index);
        if (!block.yieldsRdd() || block.resultName.empty() || users.empty() ||
            std::ranges::any_of(users, [&](int user) { return caches(pipeline.blocks[user]); })) {
            return std::nullopt;
        }
        const std::uint32_t end = block.expression->span.end;
        return Rivalry{{"without cache"}, {"with cache", {{{end, end}, ".cache()"}}}};
    }

private:
    std::string code(const ast::Expression &expression) const { return program.text(expression.span); }
    /// Code that a method can be called on.
    std::string operand(const ast::Expression &expression) const {
        const auto *call = expression.as<ast::Call>();
        const bool isPrimary = expression.as<ast::Name>() || expression.as<ast::Attribute>() ||
                               (call && call->form != ast::Call::Form::Infix);
        return isPrimary && code(expression).find('\n') == std::string::npos ? code(expression)
                                                                             : "(" + code(expression) + ")";
    }
    std::string unused(std::string name) const {
        while (program.names.isMentioned(name)) {
            name += isPython ? "_" : "1";
        }
        return name;
    }
    /// ", 4", or nothing where the call leaves the number of partitions to Spark.
    std::string argumentsFrom(std::size_t first) const {
        std::string text;
        for (const ast::Argument &argument : std::span(method.call->arguments).subspan(first)) {
            text += ", " + program.text(argument.span);
        }
        return text;
    }
    /// Puts lines before a statement, indented as it is.
    TextEdit before(const ast::Statement &statement, const std::vector<std::string> &lines) const {
        const std::uint32_t at = statement.span.begin;
        const std::string separator = lineEnd(program) + indentAt(program, at);
        return {{at, at}, fmt::format("{}{}", fmt::join(lines, separator), separator)};
    }
    bool canHaveLinesBefore() const { return startsLine(program, block.place.statement->span.begin); }

    std::optional<Rivalry> toGroups() const {
        const ast::Argument *merge = findArgument(*method.call, 0, "func");
        if (!merge || merge != method.call->arguments.data() ||
            lastName(*merge->value).ends_with("Partitioner") || (isPython && !canHaveLinesBefore())) {
            return std::nullopt;
        }
        const std::string partitions = argumentsFrom(1).erase(0, 2);
        const std::string values = unused("values");
        Wording rival{"groupByKey"};
        if (isPython) {
            rival.edits.push_back(before(*block.place.statement, {"import functools"}));
        }
        rival.edits.push_back(
            {method.span,
             isPython ? fmt::format("groupByKey({0}).mapValues(lambda {1}: functools.reduce({2}, {1}))",
                                    partitions, values, code(*merge->value))
                      : fmt::format("groupByKey({0}).mapValues({1} => {1}.reduce({2}))", partitions, values,
                                    code(*merge->value))});
        return Rivalry{{"reduceByKey"}, std::move(rival)};
    }

    std::optional<GroupSummary> summaryNamed(std::string_view name) const {
        const std::string add = isPython ? "lambda a, b: a + b" : "_ + _";
        if (name == "sum" || name == "len" || name == "size" || name == "length") {
            return GroupSummary{add, name != "sum"};
        }
        if (isPython && (name == "max" || name == "min")) {
            return GroupSummary{std::string(name)};
        }
        return std::nullopt;
    }

    /// What `expression` makes of the values, whose code is `values`, if two at a time would do.
    std::optional<GroupSummary> summaryOf(const ast::Expression &expression,
                                          const std::string &values) const {
        const auto isValues = [&](const ast::Expression *each) {
            const auto *call = each->as<ast::Call>();
            const bool isListed = call && call->arguments.size() == 1 && code(*call->callee) == "list";
            return code(isListed ? *call->arguments.front().value : *each) == values;
        };
        const auto *call = expression.as<ast::Call>();
        const auto *member = (call ? *call->callee : expression).as<ast::Attribute>();
        const std::string_view name = lastName(expression);
        const std::size_t count = call ? call->arguments.size() : 0;
        if (member && isValues(member->object.get())) {
            return name == "reduce" && count == 1 ? GroupSummary{code(*call->arguments[0].value)}
                   : count == 0                   ? summaryNamed(name)
                                                  : std::nullopt;
        }
        if (count == 0 || !isValues(call->arguments.back().value.get())) {
            return std::nullopt;
        }
        return name == "reduce" && count == 2 ? GroupSummary{code(*call->arguments[0].value)}
               : count == 1 && !member        ? summaryNamed(name)
                                              : std::nullopt;
    }

    /// Reads the `mapValues(sum)` or `map(pair => (pair._1, pair._2.size))` that follows a groupByKey.
    std::optional<GroupSummary> summaryIn(const MethodCall &next) const {
        if (next.call->arguments.size() != 1 || (next.name != "mapValues" && next.name != "map")) {
            return std::nullopt;
        }
        const ast::Expression &function = *bare(next.call->arguments.front().value.get());
        const auto *lambda = function.as<ast::Lambda>();
        if (!lambda) {
            return next.name == "mapValues" && function.as<ast::Name>() ? summaryNamed(code(function))
                                                                        : std::nullopt;
        }
        const ast::Expression *body = bare(lambda->body.get());
        std::string key;
        std::string values;
        if (const auto *match = body->as<ast::Match>();
            match && !match->subject && match->cases.size() == 1) {
            const auto *pattern = match->cases.front().pattern->as<ast::Collection>();
            if (!pattern || pattern->items.size() != 2 || next.name != "map") {
                return std::nullopt;
            }
            key = code(*pattern->items[0]);
            values = code(*pattern->items[1]);
            body = bare(match->cases.front().body.get());
        } else if (lambda->parameters.size() == 1) {
            const std::string &name = lambda->parameters.front().name;
            if (next.name == "mapValues") {
                return summaryOf(*body, name.starts_with("_ ") ? "_" : name);
            }
            key = name + (isPython ? "[0]" : "._1");
            values = name + (isPython ? "[1]" : "._2");
        }
        const auto *pair = body->as<ast::Collection>();
        return pair && pair->kind == ast::Collection::Kind::Tuple && pair->items.size() == 2 &&
                       code(*pair->items[0]) == key
                   ? summaryOf(*pair->items[1], values)
                   : std::nullopt;
    }

    /// The one expression in Scala's braces.
    static const ast::Expression *bare(const ast::Expression *expression) {
        const auto *braces = expression->as<ast::Block>();
        if (!braces || braces->body.size() != 1) {
            return expression;
        }
        const auto *given = braces->body.front().as<ast::Return>();
        const auto *plain = braces->body.front().as<ast::ExpressionStatement>();
        const ast::Expression *inner = given ? given->value.get() : plain ? plain->value.get() : nullptr;
        return inner ? bare(inner) : expression;
    }

    Rivalry toReduction() const {
        const std::string partitions = argumentsFrom(0);
        const std::vector<int> users = pipeline.consumers(index);
        const ast::Expression *user = users.size() == 1 ? pipeline.blocks[users.front()].expression : nullptr;
        const std::optional<MethodCall> next = user ? methodCall(*user) : std::nullopt;
        // A named group may be used by code that is no block.
        const bool isPrivate = next && (next->receiver == block.expression ||
                                        program.names.variableAt(next->receiver->span).size() == 2);
        Wording rival{"reduceByKey"};
        if (const std::optional<GroupSummary> summary = isPrivate ? summaryIn(*next) : std::nullopt) {
            const char *ones = !summary->counts ? ""
                               : isPython       ? "mapValues(lambda value: 1)."
                                                : "mapValues(_ => 1).";
            rival.edits = {
                {method.span, fmt::format("{}reduceByKey({}{})", ones, summary->merge, partitions)},
                {{next->receiver->outerSpan.end, user->span.end}, ""}};
        } else {
            rival.edits = {
                {method.span,
                 fmt::format("{}{})",
                             isPython ? "mapValues(lambda value: [value]).reduceByKey(lambda a, b: a + b"
                                      : "mapValues(value => Vector(value)).reduceByKey(_ ++ _",
                             partitions)}};
        }
        return {{"groupByKey"}, std::move(rival)};
    }

    std::optional<Rivalry> toOtherLayout() const {
        const std::vector<ast::Argument> &arguments = method.call->arguments;
        // DataFrames are also repartitioned by columns.
        if (arguments.size() != 1 || arguments.front().value->as<ast::StringLiteral>() ||
            (!block.type->worksOn(Holder::Rdd) && !arguments.front().value->as<ast::IntLiteral>())) {
            return std::nullopt;
        }
        const std::string other = method.name == "coalesce" ? "repartition" : "coalesce";
        return Rivalry{{std::string(method.name)},
                       {other, {{method.call->callee->as<ast::Attribute>()->nameSpan, other}}}};
    }

    /// An RDD's join, as a look-up in a broadcast table of its right side.
    std::optional<Rivalry> toLookUp() const {
        const ast::Argument *other = findArgument(*method.call, 0, "other");
        if (!other || !canHaveLinesBefore()) {
            return std::nullopt;
        }
        const std::string small = operand(*other->value);
        const std::string table = unused("table");
        const std::string shared = unused("shared");
        const std::string key = unused("key");
        const std::string value = unused("value");
        const std::vector<std::string> lines =
            isPython
                ? std::vector{table + " = {}", fmt::format("for {}, {} in {}.collect():", key, value, small),
                              fmt::format("{}{}.setdefault({}, []).append({})", program.spelling.indent,
                                          table, key, value),
                              fmt::format("{} = {}.context.broadcast({})", shared, small, table)}
                : std::vector{fmt::format(
                      "val {0} = {1}.context.broadcast({1}.collect().toSeq.groupBy(_._1))", shared, small)};
        const std::string lookUp =
            isPython
                ? fmt::format("flatMap(lambda pair: [(pair[0], (pair[1], found)) for found in "
                              "{}.value.get(pair[0], [])])",
                              shared)
                : fmt::format(
                      "flatMap(pair => {}.value.getOrElse(pair._1, Nil).map(found => (pair._1, (pair._2, "
                      "found._2))))",
                      shared);
        return Rivalry{{"shuffle join"},
                       {"broadcast join", {before(*block.place.statement, lines), {method.span, lookUp}}}};
    }

    /// What is inside `broadcast(...)` or before `.hint("broadcast")`; null if the side has neither.
    static const ast::Expression *broadcastSide(const ast::Expression &side) {
        const auto *call = side.as<ast::Call>();
        if (!call || call->arguments.size() != 1) {
            return nullptr;
        }
        const ast::Expression &argument = *call->arguments.front().value;
        const auto *hint = lastName(side) == "hint" ? argument.as<ast::StringLiteral>() : nullptr;
        const auto *member = call->callee->as<ast::Attribute>();
        return lastName(side) == "broadcast"                  ? &argument
               : hint && member && hint->value == "broadcast" ? member->object.get()
                                                              : nullptr;
    }

    std::optional<Rivalry> toOtherStrategy() const {
        const ast::Argument *other = findArgument(*method.call, 0, "other");
        const ast::Argument *how = findArgument(*method.call, 2, isPython ? "how" : "joinType");
        const auto *named = how ? how->value->as<ast::StringLiteral>() : nullptr;
        const std::string kind = named ? named->value : "inner";
        // A full join can broadcast neither side, and one without a condition has no keys to shuffle by.
        if (!other || method.call->arguments.size() < 2 || kind.starts_with("full") || kind == "outer") {
            return std::nullopt;
        }
        const auto hinted = [&](const ast::Expression &side, std::string_view hint) {
            const ast::Expression *plain = broadcastSide(side);
            const auto *earlier = lastName(side) == "hint" ? side.as<ast::Call>() : nullptr;
            const std::string call = fmt::format(".hint(\"{}\")", hint);
            return plain     ? TextEdit{side.span, operand(*plain) + call}
                   : earlier ? TextEdit{earlier->parentheses, fmt::format("(\"{}\")", hint)}
                             : TextEdit{{side.outerSpan.end, side.outerSpan.end}, call};
        };
        for (const ast::Expression *side :
             std::initializer_list<const ast::Expression *>{other->value.get(), method.receiver}) {
            if (broadcastSide(*side)) {
                return Rivalry{{"broadcast join"}, {"shuffle join", {hinted(*side, "merge")}}};
            }
        }
        const ast::Expression &small = kind.starts_with("right") ? *method.receiver : *other->value;
        return Rivalry{{"shuffle join", {hinted(small, "merge")}},
                       {"broadcast join", {hinted(small, "broadcast")}}};
    }

    const Pipeline &pipeline;
    const Program &program;
    const int index;
    const Block &block;
    const MethodCall method;
    const bool isPython;
};

} // namespace

std::vector<Rivalry> rivalsOf(const Pipeline &pipeline, int block) {
    const Block &own = pipeline.blocks.at(block);
    const std::optional<MethodCall> method =
        own.type && own.expression ? methodCall(*own.expression) : std::nullopt;
    if (!method || method->isInfix() || own.type->api == Api::Scalding) {
        return {};
    }
    const RivalFinder finder(pipeline, block, *method);
    std::vector<Rivalry> found;
    for (const std::optional<Rivalry> &rivalry : {finder.ofOperation(), finder.ofCaching()}) {
        if (rivalry) {
            found.push_back(*rivalry);
        }
    }
    return found;
}

} // namespace stagelight::pipeline

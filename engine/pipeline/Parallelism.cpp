#include "engine/pipeline/Parallelism.h"

#include "engine/api/Operations.h"
#include "engine/pipeline/Idioms.h"
#include "engine/pipeline/Links.h"
#include "engine/pipeline/Master.h"
#include "engine/pipeline/TableTypes.h"
#include "engine/trace/PlanLinks.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace stagelight {
namespace {

constexpr std::string_view shufflePartitionsKey = "spark.sql.shuffle.partitions";

/// Where a method takes its number of partitions.
struct CountParameter {
    std::string_view method;
    std::size_t position = 0;
    std::string_view keyword;
    bool isSource = false; ///< It gets the argument even if it has none.
};

std::vector<CountParameter> countParameters(SourceLanguage language) {
    // In Scala the last two take a partitioner in that place, and no number.
    const std::string_view leftAlone = language == SourceLanguage::Scala
                                           ? "coalesce partitionBy repartitionAndSortWithinPartitions"
                                           : "coalesce";
    std::vector<CountParameter> found;
    for (const OperationInfo &operation : sparkOperations(language)) {
        const std::vector<pipeline::TableParameter> all = pipeline::tableParameters(operation.parameters);
        const auto count = std::ranges::find_if(all, [](const pipeline::TableParameter &each) {
            return each.list == 0 && pipeline::isOneOf(each.name, "numPartitions numSlices minPartitions");
        });
        if (count != all.end() && !pipeline::isOneOf(operation.name, leftAlone)) {
            found.push_back({operation.name, static_cast<std::size_t>(count - all.begin()), count->name,
                             operation.isOnContext});
        }
    }
    return found;
}

/// Of a run that has no operators it knows only the text, and changes only what plainly counts the partitions
/// of a shuffle by key.
class PartitionEditor {
public:
    PartitionEditor(const trace::Trace &run, SourceLanguage language, int partitions)
        : run(run), isScala(language == SourceLanguage::Scala), counted(countParameters(language)),
          count(std::to_string(partitions)) {
        for (int op = 0; op < std::ssize(run.operators); ++op) {
            (trace::isPlanned(run, op) ? queryCalls : rddCalls).emplace(run.operators[op].span.begin);
        }
        const ParseResult parsed = pipeline::spellingOf(language).parse(run.source.text());
        pipeline::visitWithin(parsed.program,
                              [this](const ast::Expression &expression) { visit(expression); });
        if (!setsShufflePartitions && !run.queries.empty()) {
            addSetting(parsed.program);
        }
    }

    /// In order. A count that is replaced takes with it any call that worked it out.
    std::vector<TextEdit> finish() {
        std::ranges::stable_sort(edits, {}, &TextEdit::span);
        std::vector<TextEdit> apart;
        for (TextEdit &edit : edits) {
            if (apart.empty() || apart.back().span.end <= edit.span.begin) {
                apart.push_back(std::move(edit));
            }
        }
        return apart;
    }

private:
    void visit(const ast::Expression &expression) {
        if (const auto *attribute = expression.as<ast::Attribute>();
            attribute && attribute->name == "getOrCreate" &&
            run.source.text(attribute->object->span).find("builder") != std::string_view::npos) {
            builderEnd = attribute->object->outerSpan.end;
        }
        const auto *call = expression.as<ast::Call>();
        if (!call) {
            return;
        }
        const std::string_view name = pipeline::lastName(*call->callee);
        const std::uint32_t place = ast::callSpan(*call).begin;
        const auto parameter = std::ranges::find(counted, name, &CountParameter::method);
        if (name == "set" || name == "config") {
            changeSetting(*call);
        } else if (name == "HashPartitioner" || name == "RangePartitioner") {
            replace(pipeline::findArgument(*call, 0, "partitions"));
        } else if (parameter != counted.end() && call->callee->as<ast::Attribute>()) {
            if (run.operators.empty() ? statesShuffleCount(*call, *parameter) : rddCalls.contains(place)) {
                changeCount(*call, *parameter);
            } else if (queryCalls.contains(place) && (name == "repartition" || name == "range")) {
                // A DataFrame may be given columns in the same place.
                const ast::Argument *given =
                    pipeline::findArgument(*call, parameter->position, "numPartitions");
                replace(given && given->value->as<ast::IntLiteral>() ? given : nullptr);
            }
        }
    }

    bool statesShuffleCount(const ast::Call &call, const CountParameter &parameter) const {
        const ast::Argument *given = pipeline::findArgument(call, parameter.position, "numPartitions");
        // A DataFrame's groupBy may count columns.
        const bool countsColumns =
            given && parameter.method == "groupBy" && call.arguments[0].value->as<ast::IntLiteral>();
        return given && !parameter.isSource && !parameter.method.starts_with("repartition") &&
               !countsColumns && (!given->keyword.empty() || given->value->as<ast::IntLiteral>());
    }

    void changeCount(const ast::Call &call, const CountParameter &parameter) {
        const std::size_t position = parameter.position;
        const bool takesPartitioner =
            isScala && std::ranges::any_of(call.arguments, [&](const ast::Argument &each) {
                return run.source.text(each.span).find("artitioner") != std::string_view::npos;
            });
        if (takesPartitioner) {
            return;
        }
        if (const ast::Argument *given = pipeline::findArgument(call, position, parameter.keyword)) {
            replace(given->value->as<ast::Lambda>() ? nullptr : given);
        } else if (parameter.isSource && !call.arguments.empty() &&
                   call.form == ast::Call::Form::Parentheses) {
            const ast::Argument &last = call.arguments.back();
            const bool isNext =
                call.arguments.size() == position && last.kind == ast::Argument::Kind::Positional;
            insert(std::max(last.span.end, last.value->outerSpan.end),
                   isNext ? ", " + count
                          : fmt::format(", {}{}{}", parameter.keyword, isScala ? " = " : "=", count));
        }
    }

    void changeSetting(const ast::Call &call) {
        const ast::Argument *key = pipeline::findArgument(call, 0, "key");
        const ast::Argument *value = pipeline::findArgument(call, 1, "value");
        const auto *setting = key ? key->value->as<ast::StringLiteral>() : nullptr;
        if (setting && value &&
            (setting->value == shufflePartitionsKey || setting->value == "spark.default.parallelism")) {
            setsShufflePartitions |= setting->value == shufflePartitionsKey;
            edits.push_back(
                {value->value->span, value->value->as<ast::IntLiteral>() ? count : '"' + count + '"'});
        }
    }

    /// On the builder of the session, or else on the shell's session, before the first query.
    void addSetting(const ast::Body &program) {
        if (builderEnd) {
            insert(*builderEnd, fmt::format(".config(\"{}\", {})", shufflePartitionsKey, count));
            return;
        }
        std::uint32_t first = run.operators[run.queries.front().op].span.begin;
        for (const trace::QueryPlan::Node &node : run.queries.front().logical.front().nodes) {
            first = node.span.empty() ? first : std::min(first, node.span.begin);
        }
        const auto statement =
            std::ranges::find_if(program, [&](const ast::Statement &each) { return each.span.end > first; });
        if (statement != program.end()) {
            const bool hasReturns = run.source.text().find("\r\n") != std::string::npos;
            insert(run.source.line(run.source.locate(statement->span.begin).line).begin,
                   fmt::format("spark.conf.set(\"{}\", {}){}", shufflePartitionsKey, count,
                               hasReturns ? "\r\n" : "\n"));
        }
    }

    void replace(const ast::Argument *argument) {
        if (argument) {
            edits.push_back({argument->value->span, count});
        }
    }

    void insert(std::uint32_t at, std::string text) { edits.push_back({{at, at}, std::move(text)}); }

    const trace::Trace &run;
    bool isScala;
    std::vector<CountParameter> counted;
    std::vector<TextEdit> edits;
    std::string count;
    std::set<std::uint32_t> rddCalls; ///< Where each begins.
    std::set<std::uint32_t> queryCalls;
    std::optional<std::uint32_t> builderEnd;
    bool setsShufflePartitions = false;
};

} // namespace

std::vector<TextEdit> setPartitions(const trace::Trace &run, SourceLanguage language, int partitions) {
    return PartitionEditor(run, language, partitions).finish();
}

std::vector<TextEdit> setShufflePartitions(std::string_view text, SourceLanguage language, int partitions) {
    return setPartitions({.source = SourceFile({}, std::string(text))}, language, partitions);
}

std::vector<TextEdit> setCores(std::string_view text, SourceLanguage language, int cores) {
    std::vector<TextEdit> edits;
    pipeline::visitWithin(
        pipeline::spellingOf(language).parse(text).program, [&](const ast::Expression &expression) {
            const auto *literal = expression.as<ast::StringLiteral>();
            const std::string_view code = text.substr(expression.span.begin, expression.span.size());
            const std::size_t open = code.find("local[");
            if (literal && literal->value.starts_with("local[") && literal->value.ends_with(']') &&
                open != std::string_view::npos) {
                const auto at = [&](std::size_t offset) {
                    return static_cast<std::uint32_t>(expression.span.begin + offset);
                };
                edits.push_back(
                    {{at(code.find('[') + 1), at(code.find_first_of(",]"))}, std::to_string(cores)});
            }
        });
    return edits.empty() ? setProgramMaster(text, cores, language) : edits;
}

} // namespace stagelight

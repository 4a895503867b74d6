#include "engine/pipeline/Recognition.h"

#include "engine/pipeline/Fields.h"
#include "engine/pipeline/FrameRecognition.h"
#include "engine/pipeline/Idioms.h"
#include "engine/syntax/Overloaded.h"
#include "engine/syntax/Walk.h"

#include <algorithm>
#include <array>

namespace stagelight::pipeline {
namespace {

/// Writes an expression so that layout and the names of its own variables make no difference.
class Shape {
public:
    explicit Shape(const ast::Expression &expression) { add(expression); }
    bool operator==(const Shape &other) const { return text == other.text; }

private:
    void add(const ast::Expression &expression) {
        text += '(' + std::to_string(expression.node.index()) + ':';
        std::visit(
            Overloaded{
                [&](const ast::Name &node) {
                    const auto own = std::ranges::find(variables, node.name);
                    text += own == variables.end() ? node.name : std::to_string(own - variables.begin());
                },
                [&](const ast::Lambda &node) {
                    for (const ast::Parameter &parameter : node.parameters) {
                        variables.push_back(parameter.name);
                        text += ',';
                    }
                },
                [&](const ast::Comprehension &node) {
                    if (const auto *name = node.clauses.front().target->as<ast::Name>()) {
                        variables.push_back(name->name);
                    }
                },
                [&](const ast::Match &node) {
                    forEachChild(*node.cases.front().pattern, [&](const ast::Expression &part) {
                        variables.emplace_back(lastName(part));
                    });
                },
                [&](const ast::CharLiteral &node) { text += std::to_string(node.unit); },
                [&](const ast::IntLiteral &node) { text += node.digits; },
                [&](const ast::StringLiteral &node) { text += node.value; },
                [&](const ast::Attribute &node) { text += node.name; },
                [&](const ast::Binary &node) { text += std::to_string(static_cast<int>(node.op)); },
                [&](const ast::Collection &node) { text += std::to_string(static_cast<int>(node.kind)); },
                [&](const ast::Comparison &node) {
                    text += std::to_string(static_cast<int>(node.operators.front()));
                },
                [](const auto &) {},
            },
            expression.node);
        // Any set of words matches any other, so that a student can edit the stop words.
        const auto *set = expression.as<ast::Collection>();
        const bool holdsWords =
            (set && set->kind == ast::Collection::Kind::Set) || lastName(expression) == "Set";
        forEachChild(expression, [&](const ast::Expression &child) {
            if (!holdsWords || !child.as<ast::StringLiteral>()) {
                add(child);
            }
        });
        text += ')';
    }

    std::string text;
    std::vector<std::string> variables;
};

bool isRecipeFunction(const BlockType &recipe, const ast::Expression &function) {
    static const auto shapes = [] {
        std::map<const BlockType *, std::vector<Shape>> all;
        for (const Api api : {Api::PySpark, Api::ScalaSpark, Api::Scalding}) {
            for (const BlockType &type : catalogue(api)) {
                const auto add = [&](std::string_view code) {
                    const ParseResult parsed = spellingOf(apiLanguage(api)).parse(code);
                    all[&type].emplace_back(*parsed.program.front().as<ast::ExpressionStatement>()->value);
                };
                if (type.category == BlockType::Category::Recipe &&
                    !type.parameters.front().initial.empty()) {
                    add(type.parameters.front().initial);
                    std::ranges::for_each(type.alsoWritten, add);
                }
            }
        }
        return all;
    }();
    return std::ranges::count(shapes.at(&recipe), Shape(function)) > 0;
}

/// A type with a title of its own is told from its operation by the arguments.
bool fits(const BlockType &type, const Program &program, const MethodCall &method) {
    for (int i = 0; type.title != type.operation && i < std::ssize(type.parameters); ++i) {
        const Parameter &parameter = type.parameters[i];
        const ast::Argument *argument = findArgument(method, type, i);
        if (parameter.kind == Parameter::Kind::Lines || parameter.kind == Parameter::Kind::Range) {
            return argument && !readField(program, parameter.kind, *argument->value).isCode;
        }
        if (parameter.kind == Parameter::Kind::Function && type.category == BlockType::Category::Recipe) {
            return argument && isRecipeFunction(type, *argument->value);
        }
        if (parameter.kind == Parameter::Kind::Function) {
            // After a partitioner, only a function written out is surely not a number of partitions.
            return argument && (i == 0 || argument->value->as<ast::Lambda>());
        }
        if (!parameter.wrapper.empty()) {
            return argument != nullptr;
        }
    }
    return true;
}

std::string functionSummary(const Program &program, const ast::Lambda &lambda, bool onlyBody) {
    const Span body = lambda.body->outerSpan;
    if (const auto *match = lambda.body->as<ast::Match>(); match && !match->subject) {
        const ast::Case &first = match->cases.front();
        const Span head{first.pattern->outerSpan.begin,
                        (first.guard ? first.guard : first.pattern)->outerSpan.end};
        return (onlyBody ? "" : oneLine(program.source.text(head)) + " → ") +
               oneLine(program.source.text(first.body->outerSpan)) + (match->cases.size() > 1 ? " …" : "");
    }
    std::string names;
    for (const ast::Parameter &parameter : lambda.parameters) {
        // Scala's placeholders are in the body already.
        if (!onlyBody && !body.contains(parameter.span)) {
            names += (names.empty() ? "" : ", ") + parameter.name;
        }
    }
    return (names.empty() ? "" : names + " → ") + oneLine(program.source.text(body));
}

} // namespace

std::string argumentSummary(const Program &program, const BlockType &type, const Parameter &parameter,
                            const Field &field, const ast::Expression *argument) {
    const std::string_view value = argument ? field.value : parameter.unset;
    if (parameter.kind == Parameter::Kind::Direction && !field.isCode) {
        return value == "true" ? "ascending" : "descending";
    }
    if (!argument) {
        return {};
    }
    if (const auto *lambda = argument->as<ast::Lambda>()) {
        return functionSummary(program, *lambda, type.category == BlockType::Category::Recipe);
    }
    switch (parameter.kind) {
    case Parameter::Kind::Rdd:
    case Parameter::Kind::Lines: // The preview beside the block shows and counts them.
    case Parameter::Kind::Flag: return {};
    case Parameter::Kind::Partitions:
        return oneLine(value) + (lastName(*argument).ends_with("Partitioner") ? ""
                                 : value == "1"                               ? " partition"
                                                                              : " partitions");
    case Parameter::Kind::Range: return std::string(value).replace(value.find(' '), 1, " to ");
    case Parameter::Kind::Path: {
        const std::size_t slash =
            field.isCode ? std::string_view::npos : value.find_last_of('/', value.size() - 2);
        return oneLine(slash == std::string_view::npos ? value : value.substr(slash + 1));
    }
    default: return oneLine(value);
    }
}

const BlockType *typeOfCall(const Program &program, const MethodCall &method, Holder receiver) {
    const SourceLanguage language = program.spelling.language;
    const bool isScalding = language == SourceLanguage::Scala && receiver >= Holder::PipeMaker;
    // The last type of each operation is the operation itself, which fits any call.
    for (const BlockType *type : typesOf(method.name, isScalding ? Api::Scalding : sparkApi(language))) {
        if (!type->isAboutFrames() && type->worksOn(receiver) && fits(*type, program, method)) {
            return type;
        }
    }
    return typeOfFrameCall(program, method, receiver, Entrance::None);
}

bool onlyRddsHave(const Program &program, const MethodCall &method) {
    // Built-in types and DataFrames have methods of these names too.
    constexpr auto shared = std::to_array<std::string_view>({"cache",       "coalesce",
                                                             "collect",     "count",
                                                             "distinct",    "filter",
                                                             "first",       "foreach",
                                                             "groupBy",     "isEmpty",
                                                             "join",        "keys",
                                                             "max",         "mean",
                                                             "min",         "persist",
                                                             "sample",      "subtract",
                                                             "sum",         "take",
                                                             "union",       "unpersist",
                                                             "values",      "stdev",
                                                             "reduce",      "sortBy",
                                                             "lookup",      "intersection",
                                                             "histogram",   "repartition",
                                                             "variance",    "partitionBy",
                                                             "stats",       "top",
                                                             "setName",     "aggregate",
                                                             "sampleStdev", "sampleVariance",
                                                             "randomSplit", "toLocalIterator"});
    // So have Scala's collections and Datasets, which take functions as well.
    constexpr auto sharedInScala = std::to_array<std::string_view>(
        {"++", "flatMap", "flatMapValues", "fold", "foreachPartition", "groupByKey", "map", "mapPartitions",
         "mapValues", "zip", "zipWithIndex", "cogroup", "toDF", "toDS"});
    if (const BlockType *type = typeOfCall(program, method, Holder::Rdd); !type || type->isFromTable) {
        return false;
    }
    const bool isShared = std::ranges::count(shared, method.name) > 0;
    if (program.spelling.language == SourceLanguage::Scala) {
        return !isShared && std::ranges::count(sharedInScala, method.name) == 0;
    }
    const auto &arguments = method.call->arguments;
    const bool takesLambda = !arguments.empty() && arguments.front().value->as<ast::Lambda>();
    return takesLambda || !isShared;
}

void describeCall(Block &block, const Program &program, const MethodCall &method) {
    block.title = block.type->title;
    for (const Parameter &parameter : block.type->parameters) {
        const ast::Argument *argument =
            findArgument(method, *block.type, static_cast<int>(block.fields.size()));
        block.fields.push_back(argument ? readField(program, parameter.kind, *argument->value) : Field{});
        if (const std::string words = argumentSummary(program, *block.type, parameter, block.fields.back(),
                                                      argument ? argument->value.get() : nullptr);
            !words.empty()) {
            block.detail += (block.detail.empty() ? "" : " · ") + words;
        }
    }
    if (block.title != block.type->operation) {
        block.detail.insert(0, std::string(block.type->operation) + (block.detail.empty() ? "" : "  "));
    } else if (block.detail.empty()) {
        block.detail = block.type->gloss;
    }
}

std::string oneLine(std::string_view code) {
    std::string line;
    for (const char c : code) {
        if (static_cast<unsigned char>(c) > ' ') {
            line += c;
        } else if (!line.empty() && line.back() != ' ') {
            line += ' ';
        }
    }
    return line;
}

} // namespace stagelight::pipeline

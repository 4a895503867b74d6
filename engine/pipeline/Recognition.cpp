#include "engine/pipeline/Recognition.h"

#include "engine/pipeline/python/Spelling.h"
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
        const bool holdsWords = set && set->kind == ast::Collection::Kind::Set;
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

const Shape &recipeShape(const BlockType &recipe) {
    static const auto shapes = [] {
        std::map<const BlockType *, Shape> all;
        for (const BlockType &type : catalogue()) {
            if (type.category == BlockType::Category::Recipe && !type.parameters.front().initial.empty()) {
                const auto program = python::parse(std::string(type.parameters.front().initial)).program;
                all.emplace(&type, *program->body.front().as<ast::ExpressionStatement>()->value);
            }
        }
        return all;
    }();
    return shapes.at(&recipe);
}

/// Recipes and plain-language sources are told from their operation by the first argument.
bool fits(const BlockType &type, const Program &program, const ast::Call &call) {
    if (type.parameters.empty()) {
        return true;
    }
    const Parameter &first = type.parameters.front();
    const ast::Argument *argument = findArgument(call, 0, first.keyword);
    if (first.kind == Parameter::Kind::Lines || first.kind == Parameter::Kind::Range) {
        return argument && !python::readField(program, first.kind, *argument->value).isCode;
    }
    if (type.category == BlockType::Category::Recipe && first.kind == Parameter::Kind::Function) {
        return argument && Shape(*argument->value) == recipeShape(type);
    }
    return true;
}

/// A few words on one argument; empty where the block shows it in another way.
std::string summary(const Program &program, const BlockType &type, const Parameter &parameter,
                    const Field &field, const ast::Argument *argument) {
    const std::string_view value = argument ? field.value : parameter.unset;
    if (parameter.kind == Parameter::Kind::Direction && !field.isCode) {
        return value == "true" ? "ascending" : "descending";
    }
    if (!argument) {
        return {};
    }
    if (const auto *lambda = argument->value->as<ast::Lambda>()) {
        std::string body = oneLine(program.source.text(lambda->body->outerSpan));
        if (type.category == BlockType::Category::Recipe || lambda->parameters.empty()) {
            return body;
        }
        const Span parameters{lambda->parameters.front().span.begin, lambda->parameters.back().span.end};
        return oneLine(program.source.text(parameters)) + " → " + body;
    }
    switch (parameter.kind) {
    case Parameter::Kind::Rdd:
    case Parameter::Kind::Flag: return {};
    case Parameter::Kind::Lines: {
        const std::size_t lines = argument->value->as<ast::Collection>()->items.size();
        return std::to_string(lines) + (lines == 1 ? " line" : " lines");
    }
    case Parameter::Kind::Partitions: return oneLine(value) + (value == "1" ? " partition" : " partitions");
    case Parameter::Kind::Range: return std::string(value).replace(value.find(' '), 1, " to ");
    case Parameter::Kind::Path: {
        const std::size_t slash =
            field.isCode ? std::string_view::npos : value.find_last_of('/', value.size() - 2);
        return oneLine(slash == std::string_view::npos ? value : value.substr(slash + 1));
    }
    default: return oneLine(value);
    }
}

} // namespace

const BlockType *operationType(std::string_view method, bool onContext) {
    const auto found = std::ranges::find_if(catalogue(), [&](const BlockType &type) {
        return type.operation == method && type.isSource() == onContext;
    });
    return found == catalogue().end() ? nullptr : &*found;
}

bool onlyRddsHave(const MethodCall &method) {
    // Built-in types and DataFrames have methods of these names too.
    constexpr auto shared = std::to_array<std::string_view>(
        {"cache",     "coalesce",    "collect",       "count",       "distinct", "filter", "first",
         "foreach",   "groupBy",     "isEmpty",       "join",        "keys",     "max",    "mean",
         "min",       "persist",     "sample",        "subtract",    "sum",      "take",   "union",
         "unpersist", "values",      "stdev",         "reduce",      "sortBy",   "lookup", "intersection",
         "histogram", "repartition", "variance",      "partitionBy", "stats",    "top",    "setName",
         "aggregate", "sampleStdev", "sampleVariance"});
    if (!operationType(method.name, false)) {
        return false;
    }
    const auto &arguments = method.call->arguments;
    const bool takesLambda = !arguments.empty() && arguments.front().value->as<ast::Lambda>();
    return takesLambda || std::ranges::find(shared, method.name) == shared.end();
}

void describeCall(Block &block, const Program &program, const MethodCall &method, bool onContext) {
    // The last type of each operation is the operation itself, which fits any call.
    block.type = &*std::ranges::find_if(catalogue(), [&](const BlockType &type) {
        return type.operation == method.name && type.isSource() == onContext &&
               fits(type, program, *method.call);
    });
    block.title = block.type->title;
    for (const Parameter &parameter : block.type->parameters) {
        const ast::Argument *argument = findArgument(*method.call, block.fields.size(), parameter.keyword);
        block.fields.push_back(argument ? python::readField(program, parameter.kind, *argument->value)
                                        : Field{});
        if (const std::string words = summary(program, *block.type, parameter, block.fields.back(), argument);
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

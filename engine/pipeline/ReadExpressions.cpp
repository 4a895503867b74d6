#include "engine/pipeline/Fields.h"
#include "engine/pipeline/FrameRecognition.h"
#include "engine/pipeline/Idioms.h"
#include "engine/pipeline/PipelineReader.h"
#include "engine/pipeline/Recognition.h"
#include "engine/syntax/Walk.h"

#include <span>

namespace stagelight::pipeline {
namespace {

/// Whether each of its parts is evaluated exactly once.
bool runsAllParts(const ast::Expression &expression) {
    return !expression.as<ast::Comprehension>() && !expression.as<ast::Conditional>() &&
           !expression.as<ast::Logical>() && !expression.as<ast::Lambda>() && !expression.as<ast::Match>() &&
           !expression.as<ast::ForExpression>() && !expression.as<ast::TryExpression>();
}

} // namespace

int PipelineReader::readValue(const ast::Expression &expression, bool splittable, Holder expected) {
    if (readAhead.first == &expression) {
        return readAhead.second;
    }
    if (expression.as<ast::Name>()) {
        return readName(expression, expected);
    }
    if (const auto *block = expression.as<ast::Block>()) {
        return readBlock(expression, *block);
    }
    if (const auto method = methodCall(expression)) {
        return readMethodCall(expression, *method, splittable, expected);
    }
    return readOther(expression, splittable, expected);
}

int PipelineReader::readName(const ast::Expression &expression, Holder expected) {
    const Variable variable = variableAt(expression.as<ast::Name>()->name, expression.span);
    if (const auto known = variables.find(variable); known != variables.end()) {
        return known->second;
    }
    if (const auto typed = declared.find(variable); typed != declared.end()) {
        expected = typed->second;
    }
    return expected == Holder::Nothing ? notAnRdd
                                       : variables[variable] = addGiven(expression, expected, {}, false);
}

int PipelineReader::readMethodCall(const ast::Expression &expression, const MethodCall &method,
                                   bool splittable, Holder expected) {
    if (const auto chain = readFrameChain(expression, method, splittable)) {
        return *chain;
    }
    const std::string owner = method.receiver->as<ast::Call>() ? "" : program.text(method.receiver->span);
    const Holder maker = contexts.contains(owner)   ? Holder::Context
                         : sessions.contains(owner) ? Holder::Session
                                                    : usualMaker(method);
    const BlockType *type = typeOfCall(program, method, maker);
    if (!type && (maker != Holder::Nothing || !isOperation(method.name, program.spelling.language))) {
        return readOther(expression, splittable, expected);
    }
    Holder assumed = Holder::Nothing;
    if (const BlockType *passing = typeOfCall(program, method, expected);
        passing && passing->yieldsRdd() && method.name != "toDF") {
        assumed = expected;
    } else if (!type) {
        assumed = onlyFramesHave(method)          ? Holder::Frame
                  : onlyRddsHave(program, method) ? Holder::Rdd
                                                  : assumed;
    }
    const int receiver = readValue(*method.receiver, splittable, type ? Holder::Nothing : assumed);
    type = type ? type
                : typeOfCall(program, method, receiver == notAnRdd ? Holder::Collection : resultOf(receiver));
    if (type) {
        return addCall(*type, expression, method, receiver, splittable);
    }
    Inputs inputs = readArguments(method, splittable, type);
    const Holder known = knownResult(expression, inputs);
    const Holder holder = known == Holder::Nothing ? expected : known;
    return holder == Holder::Nothing ? notAnRdd : addGiven(expression, holder, std::move(inputs), splittable);
}

int PipelineReader::addCall(const BlockType &type, const ast::Expression &expression,
                            const MethodCall &method, int receiver, bool splittable) {
    const Links links = *linksOf(method, type.entrance);
    Block block{.type = &type,
                .gives = type.gives == Holder::AsInput ? resultOf(receiver) : type.gives,
                .span = method.span,
                .extent = {links.begin, expression.span.end},
                .inputs = readArguments(method, splittable, &type)};
    if (!type.isSource()) {
        block.inputs.insert(block.inputs.begin(), {.block = receiver, .use = links.receiver});
    }
    if (type.isAboutFrames()) {
        describeFrameCall(block, program, links,
                          [this](const ast::Expression &name) { return holdsFrame(name); });
    } else {
        describeCall(block, program, method);
    }
    const int index = add(std::move(block), expression, splittable);
    return type.gives == Holder::Nothing || type.gives == Holder::View ? notAnRdd : index;
}

PipelineReader::Inputs PipelineReader::readArguments(const MethodCall &method, bool splittable,
                                                     const BlockType *type) {
    const int second = type ? type->secondInput() : -1;
    const ast::Argument *other = second < 0 ? nullptr : findArgument(method, *type, second);
    Inputs inputs;
    const auto readInput = [&](const ast::Expression &value, Holder expected, int parameter) {
        if (const int block = readValue(value, splittable, expected); block != notAnRdd) {
            inputs.push_back({.block = block, .use = &value, .parameter = parameter});
        }
    };
    for (const ast::Call *list : {method.call, method.secondList}) {
        for (const ast::Argument &argument :
             list ? std::span(list->arguments) : std::span<const ast::Argument>()) {
            const ast::Expression &value = *argument.value;
            const auto items =
                type && type->isSource() && type->needsInput() ? listItems(value) : std::nullopt;
            if (items) {
                for (const ast::Expression *item : *items) {
                    readInput(*item, Holder::Rdd, -1);
                }
            } else if (&argument == other) {
                const ast::Expression *hinted = type->isAboutFrames() ? broadcastFrame(value) : nullptr;
                readInput(hinted ? *hinted : value, type->on.front(), second);
            } else if (!type || !(value.as<ast::Lambda>() || value.as<ast::Block>())) {
                // The functions of a Spark call run in tasks, where there are no RDDs.
                readInput(value, Holder::Nothing, -1);
            }
        }
    }
    return inputs;
}

PipelineReader::Inputs PipelineReader::readParts(const ast::Expression &expression, bool splittable) {
    Inputs inputs;
    const auto readPart = [&](const ast::Expression &part) {
        if (const int block = readValue(part, splittable && runsAllParts(expression)); block != notAnRdd) {
            inputs.push_back({.block = block, .use = &part});
        }
    };
    if (const auto *choice = expression.as<ast::Conditional>(); choice && program.spelling.hasBlockScopes) {
        readValue(*choice->condition, splittable);
        readBranches([&] { readPart(*choice->whenTrue); },
                     [&] {
                         if (choice->whenFalse) {
                             readPart(*choice->whenFalse);
                         }
                     });
        return inputs;
    }
    // The RDDs of `merge([a, b])` and `pairs.unknown(...)` lie one level further down.
    forEachChild(expression, [&](const ast::Expression &part) {
        if (expression.as<ast::Call>() && (part.as<ast::Collection>() || part.as<ast::Attribute>())) {
            forEachChild(part, readPart);
        } else {
            readPart(part);
        }
    });
    return inputs;
}

int PipelineReader::readOther(const ast::Expression &expression, bool splittable, Holder expected) {
    // Scala's functions often serve as the bodies of loops; Python's hardly ever do.
    if (expression.as<ast::Lambda>() && !program.spelling.hasBlockScopes) {
        return notAnRdd;
    }
    Inputs inputs = readParts(expression, splittable);
    const Holder known = knownResult(expression, inputs);
    const Holder holder = known == Holder::Nothing ? expected : known;
    return holder == Holder::Nothing ? notAnRdd : addGiven(expression, holder, std::move(inputs), splittable);
}

/// What an expression that is no block of the catalogue is known to give all the same.
Holder PipelineReader::knownResult(const ast::Expression &expression, const Inputs &inputs) const {
    const Holder first = inputs.empty() ? Holder::Nothing : resultOf(inputs.front().block);
    const bool startsWithInput =
        !inputs.empty() && inputs.front().use->outerSpan.begin == expression.span.begin;
    const auto *call = expression.as<ast::Call>();
    if (first == Holder::Parts) {
        const bool picksOne = expression.as<ast::Subscript>() || (call && !methodCall(expression));
        return startsWithInput && picksOne ? Holder::Rdd : Holder::Nothing;
    }
    if (const auto method = methodCall(expression); method && method->name == "rdd") {
        return Holder::Rdd;
    }
    const auto *item = expression.as<ast::Subscript>();
    const bool picksRows =
        item && startsWithInput && !item->index->as<ast::StringLiteral>() && !item->index->as<ast::Name>();
    if (first == Holder::Frame && (picksRows || broadcastFrame(expression))) {
        return first;
    }
    const auto *sum = expression.as<ast::Binary>();
    if ((sum && sum->op == ast::BinaryOperator::Add) || expression.as<ast::Conditional>()) {
        return inputs.size() == 2 ? first : Holder::Nothing;
    }
    if (const auto *loop = expression.as<ast::ForExpression>()) {
        const bool readsRdd = !inputs.empty() && inputs.front().use == loop->clauses.front().iterable.get();
        return loop->yields && readsRdd ? first : Holder::Nothing;
    }
    const auto function = call ? rddFunctions.find(program.text(call->callee->span)) : rddFunctions.end();
    return function == rddFunctions.end() ? Holder::Nothing : function->second;
}

int PipelineReader::addGiven(const ast::Expression &expression, Holder holder, Inputs inputs,
                             bool splittable) {
    const auto *call = expression.as<ast::Call>();
    const auto *name = expression.as<ast::Name>();
    const std::string what = holder == Holder::Rdd ? "an RDD" : holdsRows(holder) ? "a DataFrame" : "a pipe";
    return add({.kind = Block::Kind::Given,
                .gives = holder,
                .span = call ? ast::callSpan(*call) : expression.span,
                .title = oneLine(program.source.text(expression.span)),
                .detail = name ? what + " from elsewhere" : "code that gives " + what,
                .resultName = name ? name->name : "",
                .inputs = std::move(inputs)},
               expression, splittable);
}

int PipelineReader::add(Block block, const ast::Expression &expression, bool splittable) {
    if (const ast::Expression *name = assignedName(*place.statement, expression)) {
        block.resultName = name->as<ast::Name>()->name;
    }
    block.frame = frame;
    block.place = place;
    block.expression = &expression;
    block.canBeSplitOff = splittable && !isConfined;
    pipeline.blocks.push_back(std::move(block));
    return static_cast<int>(pipeline.blocks.size()) - 1;
}

} // namespace stagelight::pipeline

#include "engine/pipeline/Pipeline.h"
#include "engine/pipeline/Recognition.h"
#include "engine/pipeline/python/Spelling.h"
#include "engine/syntax/Walk.h"

#include <algorithm>
#include <set>
#include <utility>

namespace stagelight::pipeline {
namespace {

/// Follows RDDs through a program's variables, in the order in which it would run.
class PipelineReader {
public:
    explicit PipelineReader(const std::shared_ptr<const Program> &parsed) : program(*parsed) {
        pipeline.program = parsed;
    }

    Pipeline read() && {
        readBody(program.body);
        chooseHome();
        return std::move(pipeline);
    }

private:
    static constexpr int notAnRdd = -1;

    void readBody(const ast::Body &body) {
        for (const ast::Statement &statement : body) {
            place = {&body, &statement};
            if (statement.header == statement.span) {
                readSimple(statement);
            } else {
                readCompound(statement);
            }
        }
    }

    void readSimple(const ast::Statement &statement) {
        const std::size_t before = pipeline.blocks.size();
        if (const auto *assignment = statement.as<ast::Assignment>()) {
            const int block = readValue(*assignment->value, true);
            for (const auto &target : assignment->targets) {
                bind(*target, block, *assignment->value);
            }
        } else if (const auto *result = statement.as<ast::Return>(); result && result->value) {
            returnsRdd = readValue(*result->value, true) != notAnRdd || returnsRdd;
        } else {
            forEachExpression(statement, [&](const ast::Expression &part) { readValue(part, true); });
        }
        if (pipeline.blocks.size() == before && !python::isSetUp(program, statement)) {
            addCode(notAnRdd);
        }
    }

    /// A compound statement is frames if Spark calls are found inside, and otherwise code.
    void readCompound(const ast::Statement &statement) {
        const Place own = place;
        const std::size_t beforeHeader = pipeline.blocks.size();
        readHeader(statement, !statement.as<ast::While>());
        const std::size_t blockCount = pipeline.blocks.size();
        const std::size_t frameCount = pipeline.frames.size();
        readClauses(statement);
        place = own;
        if (std::any_of(pipeline.blocks.begin() + blockCount, pipeline.blocks.end(),
                        [](const Block &block) { return block.kind != Block::Kind::Code; })) {
            return;
        }
        const bool onlySetsUp = pipeline.blocks.size() == beforeHeader;
        pipeline.blocks.resize(blockCount);
        pipeline.frames.resize(frameCount);
        if (!onlySetsUp) {
            addCode(blockCount > beforeHeader ? static_cast<int>(blockCount) - 1 : notAnRdd);
        }
    }

    void readHeader(const ast::Statement &statement, bool splittable) {
        forEachExpression(statement, [&](const ast::Expression &part) { readValue(part, splittable); });
        if (const auto *loop = statement.as<ast::For>()) {
            bind(*loop->target, notAnRdd, *loop->iterable);
        } else if (const auto *with = statement.as<ast::With>()) {
            for (const auto &item : with->items) {
                if (item.target) {
                    // New sources go inside, where the context is open.
                    const Place outer = std::exchange(place, {&with->body, &with->body.front()});
                    bind(*item.target, notAnRdd, *item.context);
                    place = outer;
                }
            }
        }
    }

    void readClauses(const ast::Statement &statement) {
        if (const auto *function = statement.as<ast::FunctionDefinition>()) {
            const auto outer = variables;
            const bool outerReturns = std::exchange(returnsRdd, false);
            for (const ast::Parameter &parameter : function->parameters) {
                variables.erase(parameter.name);
            }
            readFrame(statement.header, function->body);
            if (std::exchange(returnsRdd, outerReturns)) {
                rddFunctions.insert(function->name);
            }
            variables = outer;
        } else if (const auto *choice = statement.as<ast::If>()) {
            readChoice(statement, *choice);
        } else if (const auto *attempt = statement.as<ast::Try>()) {
            readFrame(statement.header, attempt->body);
            for (const auto &handler : attempt->handlers) {
                readFrame(handler.header, handler.body);
            }
            readFrame(statement.header, attempt->otherwise, "else");
            readFrame(statement.header, attempt->finally, "finally");
        } else {
            std::string_view title;
            forEachBody(statement, [&](const ast::Body &body) {
                readFrame(statement.header, body, std::exchange(title, "else"));
            });
        }
    }

    /// Each branch starts from the variables as they were. Afterwards a name is what the last made of it.
    void readChoice(const ast::Statement &statement, const ast::If &choice) {
        const Place own = place;
        const auto before = variables;
        readFrame(statement.header, choice.body);
        if (choice.otherwise.empty()) {
            return;
        }
        const auto afterFirst = std::exchange(variables, before);
        const ast::Statement &next = choice.otherwise.front();
        if (next.as<ast::If>() && program.source.text(next.header).starts_with("elif")) {
            place = own;
            readHeader(next, false);
            readChoice(next, *next.as<ast::If>());
        } else {
            readFrame(statement.header, choice.otherwise, "else");
        }
        for (const auto &[name, block] : afterFirst) {
            const auto old = before.find(name);
            const auto now = variables.find(name);
            if (now == variables.end() || (old != before.end() && old->second == now->second)) {
                variables[name] = block;
            }
        }
    }

    void readFrame(Span header, const ast::Body &body, std::string_view title = {}) {
        const std::size_t before = pipeline.blocks.size();
        pipeline.frames.push_back({.header = header,
                                   .title = title.empty()
                                                ? oneLine(program.source.text({header.begin, header.end - 1}))
                                                : std::string(title),
                                   .parent = frame});
        const int outer = std::exchange(frame, static_cast<int>(pipeline.frames.size()) - 1);
        readBody(body);
        if (pipeline.blocks.size() == before) {
            pipeline.frames.resize(frame);
        }
        frame = outer;
    }

    void bind(const ast::Expression &target, int block, const ast::Expression &value) {
        const auto *name = target.as<ast::Name>();
        if (!name) {
            for (const NameIndex::Mention *mention : program.names.within(target.span)) {
                if (mention->writes) {
                    variables.erase(mention->name);
                }
            }
            return;
        }
        if (block == notAnRdd) {
            variables.erase(name->name);
        } else {
            variables[name->name] = block;
        }
        if (const auto context = python::contextThrough(name->name, value)) {
            contexts.insert(*context);
            // A context under its own name is shorter to write than one reached through a session.
            if (!pipeline.home || (*context == name->name && pipeline.home->place.body == place.body &&
                                   !python::isIdentifier(pipeline.home->context))) {
                pipeline.home = {.place = place, .context = *context};
            }
        }
    }

    /// Adds the blocks of an expression. Returns the one whose RDD it evaluates to, if it does.
    /// `mustBeRdd` says that the way in which the value is used leaves no doubt.
    int readValue(const ast::Expression &expression, bool splittable, bool mustBeRdd = false) {
        if (const auto *name = expression.as<ast::Name>()) {
            if (const auto known = variables.find(name->name); known != variables.end()) {
                return known->second;
            }
            return mustBeRdd ? variables[name->name] = addGiven(expression, {}, false) : notAnRdd;
        }
        if (const auto method = methodCall(expression)) {
            return readMethodCall(expression, *method, splittable, mustBeRdd);
        }
        return readOther(expression, splittable, mustBeRdd);
    }

    int readMethodCall(const ast::Expression &expression, const MethodCall &method, bool splittable,
                       bool mustBeRdd) {
        const bool onContext = python::isUsualContext(*method.receiver) ||
                               contexts.contains(program.text(method.receiver->span)) ||
                               method.name == "textFile" || method.name == "parallelize";
        const BlockType *type = operationType(method.name, onContext);
        if (!type) {
            return readOther(expression, splittable, mustBeRdd);
        }
        const int receiver =
            readValue(*method.receiver, splittable,
                      !onContext && (onlyRddsHave(method) || (mustBeRdd && type->yieldsRdd())));
        if (!onContext && receiver == notAnRdd) {
            auto inputs = readArguments(*method.call, splittable, nullptr);
            return mustBeRdd ? addGiven(expression, std::move(inputs), splittable) : notAnRdd;
        }
        Block block{.span = ast::callSpan(*method.call),
                    .inputs = readArguments(*method.call, splittable, type)};
        if (!onContext) {
            block.inputs.insert(block.inputs.begin(), {.block = receiver, .use = method.receiver});
        }
        describeCall(block, program, method, onContext);
        const int index = add(std::move(block), expression, splittable);
        return type->yieldsRdd() ? index : notAnRdd;
    }

    std::vector<Block::Input> readArguments(const ast::Call &call, bool splittable, const BlockType *type) {
        const int second = type ? type->secondInput() : -1;
        const ast::Argument *other =
            second < 0 ? nullptr : findArgument(call, second, type->parameters[second].keyword);
        std::vector<Block::Input> inputs;
        for (const ast::Argument &argument : call.arguments) {
            if (const int block = readValue(*argument.value, splittable, &argument == other);
                block != notAnRdd) {
                inputs.push_back({.block = block,
                                  .use = argument.value.get(),
                                  .parameter = &argument == other ? second : -1});
            }
        }
        return inputs;
    }

    int readOther(const ast::Expression &expression, bool splittable, bool mustBeRdd) {
        if (expression.as<ast::Lambda>()) {
            return notAnRdd;
        }
        const bool alwaysRuns = !expression.as<ast::Comprehension>() && !expression.as<ast::Conditional>() &&
                                !expression.as<ast::Logical>();
        std::vector<Block::Input> inputs;
        const auto readPart = [&](const ast::Expression &part) {
            if (const int block = readValue(part, splittable && alwaysRuns); block != notAnRdd) {
                inputs.push_back({.block = block, .use = &part});
            }
        };
        // The parts of `sc.union([a, b])` and `pairs.randomSplit(...)` lie one level further down.
        forEachChild(expression, [&](const ast::Expression &part) {
            if (expression.as<ast::Call>() && (part.as<ast::Collection>() || part.as<ast::Attribute>())) {
                forEachChild(part, readPart);
            } else {
                readPart(part);
            }
        });
        return mustBeRdd || givesRdd(expression, inputs.size())
                   ? addGiven(expression, std::move(inputs), splittable)
                   : notAnRdd;
    }

    /// Whether an expression that is no block of the catalogue is known to give an RDD all the same.
    bool givesRdd(const ast::Expression &expression, std::size_t rddsUsed) const {
        if (const auto *attribute = expression.as<ast::Attribute>()) {
            return attribute->name == "rdd";
        }
        if (const auto *sum = expression.as<ast::Binary>()) {
            return sum->op == ast::BinaryOperator::Add && rddsUsed == 2;
        }
        if (const auto method = methodCall(expression)) {
            return rddsUsed > 0 && (method->name == "union" || method->name == "sampleByKey");
        }
        const auto *call = expression.as<ast::Call>();
        return call && rddFunctions.contains(program.text(call->callee->span));
    }

    int addGiven(const ast::Expression &expression, std::vector<Block::Input> inputs, bool splittable) {
        const auto *call = expression.as<ast::Call>();
        const auto *name = expression.as<ast::Name>();
        return add({.kind = Block::Kind::Given,
                    .span = call ? ast::callSpan(*call) : expression.span,
                    .title = oneLine(program.source.text(expression.span)),
                    .detail = name ? "an RDD from elsewhere" : "code that gives an RDD",
                    .resultName = name ? name->name : "",
                    .inputs = std::move(inputs)},
                   expression, splittable);
    }

    int add(Block block, const ast::Expression &expression, bool splittable) {
        if (const ast::Expression *name = assignedName(*place.statement, expression)) {
            block.resultName = name->as<ast::Name>()->name;
        }
        block.frame = frame;
        block.place = place;
        block.expression = &expression;
        block.canBeSplitOff = splittable;
        pipeline.blocks.push_back(std::move(block));
        return static_cast<int>(pipeline.blocks.size()) - 1;
    }

    void addCode(int follows) {
        const ast::Statement &statement = *place.statement;
        Block *last = pipeline.blocks.empty() ? nullptr : &pipeline.blocks.back();
        if (last && last->kind == Block::Kind::Code && follows == notAnRdd && last->follows == notAnRdd &&
            last->place.body == place.body && last->place.statement + last->statementCount == &statement) {
            last->span.end = statement.span.end;
            ++last->statementCount;
        } else {
            last = &pipeline.blocks.emplace_back(Block{.kind = Block::Kind::Code,
                                                       .span = statement.span,
                                                       .title = "Code",
                                                       .frame = frame,
                                                       .follows = follows,
                                                       .place = place});
        }
        constexpr int shownStatements = 3;
        if (last->statementCount <= shownStatements) {
            last->detail += (last->detail.empty() ? "" : "\n") +
                            oneLine(program.source.text(statement.header)) +
                            (statement.header == statement.span ? "" : " …");
        }
    }

    /// Where the context is made out of sight, in a helper or by a shell, new sources join the first one.
    void chooseHome() {
        const auto source = std::ranges::find_if(pipeline.blocks, &Block::isSource);
        if (source == pipeline.blocks.end()) {
            return;
        }
        if (const ast::Body *body = pipeline.home ? pipeline.home->place.body : nullptr;
            body && Span{body->front().span.begin, body->back().span.end}.contains(source->span)) {
            return;
        }
        pipeline.home = {.place = source->place,
                         .context = program.text(methodCall(*source->expression)->receiver->outerSpan)};
    }

    const Program &program;
    Pipeline pipeline;
    std::map<std::string, int> variables; ///< Those that hold an RDD, with its block.
    std::set<std::string> contexts;
    std::set<std::string> rddFunctions;
    Place place;
    int frame = -1;
    bool returnsRdd = false;
};

} // namespace

ReadResult readPipeline(std::string text) {
    python::Parsed parsed = python::parse(std::move(text));
    if (parsed.error) {
        return {.error = std::move(parsed.error)};
    }
    return {.pipeline = PipelineReader(parsed.program).read()};
}

} // namespace stagelight::pipeline

#include "engine/pipeline/Charts.h"
#include "engine/pipeline/Idioms.h"
#include "engine/pipeline/Links.h"
#include "engine/pipeline/PipelineReader.h"
#include "engine/pipeline/Recognition.h"
#include "engine/pipeline/Uses.h"
#include "engine/syntax/Walk.h"

#include <algorithm>
#include <utility>

namespace stagelight::pipeline {
namespace {

Holder holderNamed(const ast::TypeName &type) {
    const std::string_view name = type.simpleName();
    return name == "RDD"                        ? Holder::Rdd
           : isOneOf(name, "DataFrame Dataset") ? Holder::Frame
           : name == "TypedPipe"                ? Holder::Pipe
           : name == "Grouped"                  ? Holder::Grouped
                                                : Holder::Nothing;
}

bool hasBodies(const ast::Statement &statement) {
    bool found = statement.as<ast::While>() != nullptr;
    forEachBody(statement, [&](const ast::Body &) { found = true; });
    return found;
}

/// The last line of code in a span.
Span lastCodeLine(const Program &program, Span span) {
    const std::vector<Span> comments = program.commentsWithin(span);
    for (auto comment = comments.rbegin();; ++comment) {
        span.end = span.begin +
                   static_cast<std::uint32_t>(program.source.text(span).find_last_not_of(" \t\r\n") + 1);
        if (comment == comments.rend() || comment->end < span.end) {
            break;
        }
        span.end = comment->begin;
    }
    return {std::max(span.begin, program.source.line(program.source.locate(span.end).line).begin), span.end};
}

std::string frameTitle(const Program &program, Span header) {
    std::string title = oneLine(program.source.text(header));
    title.erase(title.find_last_not_of(":{ ") + 1);
    title.erase(0, title.find_first_not_of("} "));
    return title.ends_with(" =") ? title.substr(0, title.size() - 2) : title;
}

} // namespace

PipelineReader::PipelineReader(const std::shared_ptr<const Program> &parsed) : program(*parsed) {
    pipeline.program = parsed;
}

Pipeline PipelineReader::read() && {
    readBody(program.body, true);
    const auto source = std::ranges::find_if(pipeline.blocks, &Block::isSource);
    const bool importsScalding = std::ranges::any_of(program.body, [](const ast::Statement &statement) {
        const auto *import = statement.as<ast::Import>();
        return import && import->module.starts_with("com.twitter.scalding");
    });
    pipeline.api = sparkApi(program.spelling.language);
    if (source != pipeline.blocks.end()) {
        pipeline.api = source->type->api;
    } else if (importsScalding && !pipeline.home && pipeline.api == Api::ScalaSpark) {
        pipeline.api = Api::Scalding;
    }
    chooseHome();
    chooseSession();
    findUses(pipeline);
    return std::move(pipeline);
}

void PipelineReader::readBody(const ast::Body &body, bool takesStatements) {
    const Place outer = place;
    const bool wasConfined = std::exchange(isConfined, !takesStatements);
    // Scala's functions may be called above their definitions.
    for (const ast::Statement &statement : body) {
        if (const auto *function = statement.as<ast::FunctionDefinition>()) {
            noteFunction(statement, holderNamed(function->resultType));
        }
    }
    for (const ast::Statement &statement : body) {
        place = isConfined ? outer : Place{&body, &statement};
        if (hasBodies(statement)) {
            readCompound(statement);
        } else {
            readSimple(statement);
        }
    }
    isConfined = wasConfined;
    place = outer;
}

void PipelineReader::readSimple(const ast::Statement &statement) {
    const std::size_t before = pipeline.blocks.size();
    if (const auto *assignment = statement.as<ast::Assignment>(); assignment && assignment->value) {
        const int block = readValue(*assignment->value, true, holderNamed(assignment->type));
        for (const auto &target : assignment->targets) {
            bind(*target, block, *assignment->value);
        }
    } else if (const auto *result = statement.as<ast::Return>(); result && result->value) {
        const int block = readValue(*result->value, true);
        returned = block == notAnRdd ? returned : block;
    } else {
        forEachExpression(statement, [&](const ast::Expression &part) { readValue(part, true); });
    }
    if (pipeline.blocks.size() == before && !isSetUp(program, statement)) {
        addCode(notAnRdd);
    }
}

/// A compound statement is frames if Spark calls are found inside, and otherwise code.
void PipelineReader::readCompound(const ast::Statement &statement) {
    const std::size_t beforeHeader = pipeline.blocks.size();
    readHeader(statement, !statement.as<ast::While>());
    const std::size_t blockCount = pipeline.blocks.size();
    const std::size_t frameCount = pipeline.frames.size();
    readClauses(statement);
    const bool onlySetsUp = pipeline.blocks.size() == beforeHeader && opensBody(program, statement);
    if (dropIfOnlyCode(blockCount, frameCount) && !onlySetsUp) {
        addCode(blockCount > beforeHeader ? static_cast<int>(blockCount) - 1 : notAnRdd);
    }
}

bool PipelineReader::dropIfOnlyCode(std::size_t blockCount, std::size_t frameCount) {
    if (std::any_of(pipeline.blocks.begin() + blockCount, pipeline.blocks.end(),
                    [](const Block &block) { return block.kind != Block::Kind::Code; })) {
        return false;
    }
    pipeline.blocks.resize(blockCount);
    pipeline.frames.resize(frameCount);
    return true;
}

void PipelineReader::readHeader(const ast::Statement &statement, bool splittable) {
    if (const auto *loop = statement.as<ast::For>()) {
        // The later clauses of Scala's `for` run many times.
        readValue(*loop->iterable,
                  !program.spelling.hasBlockScopes || !loop->iterable->as<ast::Collection>());
        bind(*loop->target, notAnRdd, *loop->iterable);
        return;
    }
    forEachExpression(statement, [&](const ast::Expression &part) { readValue(part, splittable); });
    if (const auto *with = statement.as<ast::With>()) {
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

void PipelineReader::readClauses(const ast::Statement &statement) {
    if (const auto *choice = statement.as<ast::If>()) {
        readChoice(statement, *choice);
    } else if (const auto *attempt = statement.as<ast::Try>()) {
        readFrame(statement.header, attempt->body);
        for (const auto &handler : attempt->handlers) {
            readFrame(handler.header, handler.body);
        }
        readFrame(statement.header, attempt->otherwise, "else");
        readFrame(statement.header, attempt->finally, "finally");
    } else if (const auto *function = statement.as<ast::FunctionDefinition>()) {
        readFunction(statement, *function);
    } else {
        std::string_view title;
        forEachBody(statement, [&](const ast::Body &body) {
            readFrame(statement.header, body, std::exchange(title, "else"), opensBody(program, statement));
        });
    }
}

void PipelineReader::readFunction(const ast::Statement &statement, const ast::FunctionDefinition &function) {
    const auto outer = variables;
    const int outerReturned = std::exchange(returned, notAnRdd);
    for (const ast::Parameter &parameter : function.parameters) {
        const Variable variable = variableAt(parameter.name, parameter.span);
        variables.erase(variable);
        if (const Holder holder = holderNamed(parameter.type); holder != Holder::Nothing) {
            declared[variable] = holder;
        } else if (parameter.type.simpleName() == "SparkContext") {
            contexts.insert(parameter.name);
        } else if (parameter.type.simpleName() == "SparkSession") {
            sessions.try_emplace(parameter.name);
        }
    }
    readFrame(statement.header, function.body, {}, opensBody(program, statement));
    noteFunction(statement, resultOf(std::exchange(returned, outerReturned)));
    variables = outer;
}

void PipelineReader::noteFunction(const ast::Statement &statement, Holder result) {
    const auto &function = *statement.as<ast::FunctionDefinition>();
    if (result == Holder::Nothing || result == Holder::Parts) {
        return;
    }
    if (program.spelling.hasBlockScopes && function.parameterLists == 0) {
        declared[variableAt(function.name, statement.header)] = result;
    } else {
        rddFunctions[function.name] = result;
    }
}

void PipelineReader::readChoice(const ast::Statement &statement, const ast::If &choice) {
    const ast::Statement *next = choice.otherwise.empty() ? nullptr : &choice.otherwise.front();
    readBranches([&] { readFrame(statement.header, choice.body); },
                 [&] {
                     if (next && next->as<ast::If>() &&
                         program.source.text(next->header).starts_with("elif")) {
                         readHeader(*next, false);
                         readChoice(*next, *next->as<ast::If>());
                     } else {
                         readFrame(statement.header, choice.otherwise, "else");
                     }
                 });
}

/// Each branch starts from the variables as they were. Afterwards a name is what the last made of it.
void PipelineReader::readBranches(const std::function<void()> &first, const std::function<void()> &second) {
    const auto before = variables;
    first();
    const auto afterFirst = std::exchange(variables, before);
    second();
    for (const auto &[variable, block] : afterFirst) {
        const auto old = before.find(variable);
        const auto now = variables.find(variable);
        if (now == variables.end() || (old != before.end() && old->second == now->second)) {
            variables[variable] = block;
        }
    }
}

void PipelineReader::readFrame(Span header, const ast::Body &body, std::string_view title,
                               bool takesStatements) {
    const std::size_t before = pipeline.blocks.size();
    header.end = takesStatements ? header.end : body.front().span.begin;
    pipeline.frames.push_back({.header = header,
                               .title = title.empty() ? frameTitle(program, header) : std::string(title),
                               .parent = frame});
    const int outer = std::exchange(frame, static_cast<int>(pipeline.frames.size()) - 1);
    readBody(body, takesStatements);
    if (pipeline.blocks.size() == before) {
        pipeline.frames.resize(frame);
    }
    frame = outer;
}

/// Scala's braces make a frame wherever they stand: after `if`, `try` or `case`, or around a function.
int PipelineReader::readBlock(const ast::Expression &expression, const ast::Block &block) {
    const std::size_t blockCount = pipeline.blocks.size();
    const std::size_t frameCount = pipeline.frames.size();
    const int outerReturned = std::exchange(returned, notAnRdd);
    if (block.isBraced || block.body.size() > 1) {
        const Span before{place.statement->span.begin, expression.span.begin + (block.isBraced ? 1 : 0)};
        readFrame(lastCodeLine(program, before), block.body);
    } else {
        readBody(block.body, false);
    }
    dropIfOnlyCode(blockCount, frameCount);
    return std::exchange(returned, outerReturned);
}

PipelineReader::Variable PipelineReader::variableAt(const std::string &name, Span span) const {
    return {name, program.spelling.hasBlockScopes ? program.names.scopeAt(span) : 0};
}

void PipelineReader::bind(const ast::Expression &target, int block, const ast::Expression &value) {
    const auto *name = target.as<ast::Name>();
    if (!name) {
        bindParts(target, block, value);
        return;
    }
    if (block == notAnRdd) {
        variables.erase(variableAt(name->name, target.span));
    } else {
        variables[variableAt(name->name, target.span)] = block;
    }
    if (givesSession(value)) {
        sessions.try_emplace(name->name, place);
    }
    if (const auto context = contextThrough(name->name, value)) {
        contexts.insert(*context);
        // A context under its own name is shorter to write than one reached through a session.
        if (!pipeline.home || (*context == name->name && pipeline.home->place.body == place.body &&
                               pipeline.home->context.find('.') != std::string::npos)) {
            pipeline.home = {.place = place, .context = *context};
        }
    }
}

/// Each name that takes one of the RDDs of a split gets a block.
void PipelineReader::bindParts(const ast::Expression &target, int block, const ast::Expression &value) {
    int count = 0;
    forEachChild(target, [&](const ast::Expression &part) {
        const auto mentions = program.names.within(part.span);
        for (const NameIndex::Mention *mention : mentions) {
            if (mention->writes) {
                variables.erase(variableAt(mention->name, mention->span));
            }
        }
        if (const auto *name = part.as<ast::Name>();
            name && resultOf(block) == Holder::Parts && !mentions.empty() && mentions.front()->writes) {
            variables[variableAt(name->name, part.span)] =
                add({.kind = Block::Kind::Part,
                     .gives = Holder::Rdd,
                     .span = part.span,
                     .title = name->name,
                     .detail = "part " + std::to_string(++count) + " of the split",
                     .resultName = name->name,
                     .inputs = {{.block = block, .use = &value}}},
                    part, true);
        }
    });
}

void PipelineReader::addCode(int follows) {
    if (isConfined) {
        return;
    }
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
        last->detail += (last->detail.empty() ? "" : "\n") + oneLine(program.source.text(statement.header)) +
                        (statement.header == statement.span ? "" : " …");
    }
}

/// Where the context is made out of sight, in a helper or by a shell, new sources join the first one.
void PipelineReader::chooseHome() {
    const auto source = std::ranges::find_if(
        pipeline.blocks, [](const Block &block) { return block.isSource() && block.canBeSplitOff; });
    if (source == pipeline.blocks.end()) {
        return;
    }
    if (const ast::Body *body = pipeline.home ? pipeline.home->place.body : nullptr;
        body && pipeline.api != Api::Scalding &&
        Span{body->front().span.begin, body->back().span.end}.contains(source->span)) {
        return;
    }
    const std::string maker = program.text(linksOf(*source).receiver->outerSpan);
    if (!source->type->isAboutFrames()) {
        pipeline.home = {.place = source->place, .context = maker};
    } else if (source->type->worksOn(Holder::Session)) {
        pipeline.home = {.place = source->place, .context = maker + ".sparkContext", .session = maker};
    } else if (!pipeline.home) {
        pipeline.home = {.place = source->place, .context = "sc"};
    }
}

ReadResult readPipeline(std::string text, SourceLanguage language) {
    const Spelling &spelling = spellingOf(language);
    ParseResult parsed = spelling.parse(text);
    if (parsed.error) {
        return {.error = std::move(parsed.error)};
    }
    const auto program =
        std::make_shared<const Program>(std::move(text), std::move(parsed.program), spelling);
    return {.pipeline = withChartsShown(PipelineReader(program).read())};
}

} // namespace stagelight::pipeline

#include "engine/pipeline/Placing.h"

#include "engine/pipeline/Idioms.h"
#include "engine/pipeline/Layout.h"
#include "engine/pipeline/Naming.h"
#include "engine/pipeline/UrlSource.h"

#include <fmt/format.h>

#include <algorithm>

namespace stagelight::pipeline {
namespace {

/// The name of the last RDD that is made beside a statement, up to and with it.
std::string latestName(const Pipeline &pipeline, const ast::Statement &statement) {
    std::string name;
    for (const Block &block : pipeline.blocks) {
        if (block.gives == Holder::Rdd && block.place.body == pipeline.home->place.body &&
            ownVariable(block) && block.span.begin < statement.span.end) {
            name = block.resultName;
        }
    }
    return name;
}

/// What a new source is called on.
std::string makerOf(const Pipeline &pipeline, const BlockType &type, std::uint32_t near) {
    constexpr std::string_view rows = "Seq(\n  (\"Ada\", \"Leeds\", 36),\n  (\"Ben\", \"Cork\", 29),\n"
                                      "  (\"Cleo\", \"Leeds\", 41),\n  (\"Dev\", \"Cork\", 23),\n)";
    return type.worksOn(Holder::Collection) ? fitted(*pipeline.program, near, rows)
           : type.worksOn(Holder::Session)  ? pipeline.home->session
                                            : pipeline.home->context;
}

Draft::Mark addSource(Draft &draft, const NewCall &call) {
    const Program &program = draft.program();
    const auto &home = draft.pipeline().home;
    // A shared variable goes above the blocks, so that their functions can use it.
    const auto comesLater = [&](const ast::Statement &statement) {
        return endsWork(statement) || (call.type.category == BlockType::Category::Shared &&
                                       std::ranges::any_of(draft.pipeline().blocks, [&](const Block &block) {
                                           return block.yieldsRdd() && statement.span.contains(block.span);
                                       }));
    };
    const ast::Statement *last = home ? home->place.statement : nullptr;
    while (last && !comesLater(*last) && last != &home->place.body->back() && !comesLater(*(last + 1))) {
        ++last;
    }
    const std::string input = last ? latestName(draft.pipeline(), *last) : "";
    if (call.type.needsInput() && input.empty()) {
        throw Refusal("“" + std::string(call.type.title) +
                      "” needs an RDD with a name. Start with a Read block.");
    }
    if (!last) {
        return draft.applyAdding(appendLines(program, call.statement(program, 0, "TypedPipe") + "\n"));
    }
    const std::string code = call.statement(program, last->span.begin,
                                            makerOf(draft.pipeline(), call.type, last->span.begin), input);
    return draft.applyAdding(comesLater(*last) ? insertBefore(program, *last, code)
                                               : insertAfter(program, *last, code));
}

Draft::Mark replaceSource(Draft &draft, const NewCall &call, Draft::Mark old) {
    writePlainly(draft, old);
    const Block &block = draft[old];
    const bool keepsMaker = block.type->on == call.type.on && !call.type.worksOn(Holder::Collection);
    const Span replaced = keepsMaker ? block.extent : block.expression->span;
    const std::string maker = keepsMaker ? "" : makerOf(draft.pipeline(), call.type, replaced.begin) + '.';
    if (!draft.program().commentsWithin(replaced).empty()) {
        throw Refusal("This block has comments inside, which would be lost. Change it in the program.");
    }
    const bool rename = hasUsualName(block);
    const Draft::Mark added = draft.applyAdding(
        {{.span = replaced, .replacement = maker + call.text(draft.program(), block.span.begin)}});
    if (rename) {
        giveUsualName(draft, added);
    }
    return added;
}

Draft::Mark appendToChain(Draft &draft, const NewCall &call, const ast::Expression &receiver) {
    const Program &program = draft.program();
    const Draft::Mark added = draft.applyAdding(
        appendLink(program, receiver, call.text(program, receiver.span.end, program.text(receiver.span))));
    if (const auto *assignment = draft[added].place.statement->as<ast::Assignment>()) {
        const ast::Expression *link = assignment->value.get();
        while (link != draft[added].expression && methodCall(*link)) {
            link = methodCall(*link)->receiver;
        }
        if (link == draft[added].expression) {
            draft.apply(spreadChain(draft.program(), *assignment->value));
        }
    }
    return added;
}

/// Whether a call may join the statement that ends in `last`, whose variable is read `uses` times.
/// A statement ends at a source, at a shuffle and at a name that somebody chose.
bool joinsStatement(const Program &program, const NewCall &call, const Block &last, std::size_t uses) {
    if (!call.type.isTransformation() || call.type.needsInput() || !last.isTransformation() ||
        last.type->shuffles || !hasUsualName(last)) {
        return false;
    }
    const auto found = program.names.usesOf(ownVariable(last)->span);
    const bool statesType = !last.place.statement->as<ast::Assignment>()->type.name.empty();
    return !statesType && found && found->size() == uses;
}

Draft::Mark extendStatement(Draft &draft, const NewCall &call, const Block &last) {
    const Draft::Mark added = appendToChain(draft, call, *last.expression);
    giveUsualName(draft, added);
    return added;
}

/// A branch goes after the earlier branches, as long as the variable still holds the same RDD there.
const ast::Statement &endOfBranches(const Pipeline &pipeline, int from) {
    const Block &block = pipeline.blocks[from];
    const std::vector<bool> reached = pipeline.downstream(from);
    const ast::Statement *last = block.place.statement;
    std::size_t nextBlock = from;
    for (const ast::Statement *next = last + 1; next <= &block.place.body->back(); ++next) {
        const bool reassigns =
            std::ranges::any_of(pipeline.program->names.within(next->span), [&](const auto *name) {
                return name->writes && name->name == block.resultName;
            });
        if (reassigns || endsWork(*next)) {
            break;
        }
        for (; nextBlock < reached.size() && pipeline.blocks[nextBlock].span.begin < next->span.end;
             ++nextBlock) {
            if (reached[nextBlock] && next->span.contains(pipeline.blocks[nextBlock].span)) {
                last = next;
            }
        }
    }
    return *last;
}

Draft::Mark addOnOutput(Draft &draft, const NewCall &call, Draft::Mark from) {
    const std::string name = ensureNamed(draft, from);
    const Program &program = draft.program();
    if (joinsStatement(program, call, draft[from], 0)) {
        return extendStatement(draft, call, draft[from]);
    }
    const ast::Statement &last = endOfBranches(draft.pipeline(), draft.index(from));
    return draft.applyAdding(insertAfter(program, last, call.statement(program, last.span.begin, name)));
}

Draft::Mark addOnArrow(Draft &draft, const NewCall &call, Draft::Mark to, int input) {
    if (const Block::Input &arrow = draft[to].inputs.at(input);
        call.type.needsInput() && !arrow.use->as<ast::Name>()) {
        ensureNamed(draft, draft.mark(arrow.block));
    }
    const Program &program = draft.program();
    const Block &reader = draft[to];
    const ast::Expression &use = *reader.inputs.at(input).use;
    const Block &from = draft.pipeline().blocks[reader.inputs[input].block];
    const bool isInChain = (reader.isTransformation() && input == 0) || continuesOnNextLine(program, use);
    if (!use.as<ast::Name>() || isInChain || !reader.canBeSplitOff) {
        return appendToChain(draft, call, use);
    }
    // Rather than growing inside print(...) or an argument, the chain grows on the lines above.
    if (from.place.body == reader.place.body && joinsStatement(program, call, from, 1) &&
        program.text(use.span) == from.resultName) {
        return extendStatement(draft, call, from);
    }
    const ast::Statement &statement = *reader.place.statement;
    Edits edits = insertBefore(program, statement,
                               call.statement(program, statement.span.begin, program.text(use.span)));
    edits.push_back({.span = use.span, .replacement = freshName(program, call.type.resultName)});
    return draft.applyAdding(std::move(edits));
}

} // namespace

std::string NewCall::text(const Program &program, std::uint32_t near, std::string_view input) const {
    if (copied) {
        return *copied;
    }
    std::string code = !type.isAboutFrames() ? newCall(type, input)
                       : pattern.empty()     ? std::string(type.call)
                                             : pattern;
    if (const std::size_t place = code.find("{0}"); type.isAboutFrames() && place != std::string::npos) {
        code.replace(place, 3, input);
    }
    return fitted(program, near, code);
}

std::string NewCall::statement(const Program &program, std::uint32_t near, const std::string &receiver,
                               std::string_view input) const {
    if (type.operation == "display") {
        return "display(" + receiver + ")";
    }
    const std::string call = receiver + "." + text(program, near, input.empty() ? receiver : input);
    if (type.isAction()) {
        return type.showing.empty() ? call : fmt::format(fmt::runtime(type.showing), call);
    }
    if (type.gives != Holder::Parts || parts < 2) {
        return program.spelling.assignment(freshName(program, type.resultName), call);
    }
    std::vector<std::string> names;
    for (int number = 1; names.size() < parts; ++number) {
        if (std::string name = fmt::format("{}{}", type.resultName, number);
            !program.names.isMentioned(name)) {
            names.push_back(std::move(name));
        }
    }
    return fmt::format(fmt::runtime(program.spelling.unpacking), fmt::join(names, ", "), call);
}

Draft::Mark placeCall(Draft &draft, const NewCall &call, const MarkedTarget &target) {
    if (call.type.title == urlTitle && !call.copied) {
        ensureUrlOpener(draft);
    }
    switch (target.kind) {
    case Target::Kind::Canvas: return addSource(draft, call);
    case Target::Kind::Replace: return replaceSource(draft, call, target.block);
    case Target::Kind::Arrow: return addOnArrow(draft, call, target.block, target.input);
    case Target::Kind::Output: break;
    }
    return addOnOutput(draft, call, target.block);
}

void writePlainly(Draft &draft, Draft::Mark mark) {
    if (const MethodCall method = *methodCall(*draft[mark].expression); method.isInfix()) {
        draft.apply(withParentheses(draft.program(), method, *method.call));
    }
}

} // namespace stagelight::pipeline

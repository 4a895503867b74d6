#include "engine/pipeline/BlockEdits.h"

#include "engine/pipeline/Arguments.h"
#include "engine/pipeline/Naming.h"
#include "engine/pipeline/python/Layout.h"
#include "engine/pipeline/python/Spelling.h"

#include <algorithm>

namespace stagelight::pipeline {
namespace {

using Mark = Draft::Mark;

/// A call that is about to be placed: a new one, or the text of one that is moved or copied.
struct NewCall {
    const BlockType &type;
    std::optional<std::string> copied;

    /// `input` names its input, which is also a new block's second input, so that it works at once.
    std::string text(const Program &program, std::uint32_t near, std::string_view input = {}) const {
        return copied ? *copied : python::fitted(program, near, python::newCall(type, input));
    }
    bool needsNamedInput() const { return type.secondInput() >= 0; }

    std::string statement(const Program &program, std::uint32_t near, const std::string &receiver) const {
        const std::string call = receiver + "." + text(program, near, receiver);
        return type.yieldsRdd() ? python::assignment(freshName(program, type.resultName), call)
                                : python::showing(type, call);
    }
};

/// A Target that stays true while the text changes.
struct MarkedTarget {
    MarkedTarget(const Draft &draft, Target target)
        : kind(target.kind), block(target.block < 0 ? Mark{} : draft.mark(target.block)),
          input(target.input) {}

    Target::Kind kind;
    Mark block;
    int input;
};

Mark addSource(Draft &draft, const NewCall &call) {
    const Program &program = draft.program();
    const auto &home = draft.pipeline().home;
    if (!home) {
        return draft.applyAdding(python::appendWithContext(program, call.statement(program, 0, "sc")));
    }
    const ast::Statement *last = home->place.statement;
    while (last != &home->place.body->back() && !python::endsWork(*(last + 1))) {
        ++last;
    }
    const std::string code = call.statement(program, last->span.begin, home->context);
    return draft.applyAdding(python::endsWork(*last) ? python::insertBefore(program, *last, code)
                                                     : python::insertAfter(program, *last, code));
}

Mark replaceSource(Draft &draft, const NewCall &call, Mark old) {
    const Block &block = draft[old];
    if (!draft.program().commentsWithin(block.span).empty()) {
        throw Refusal("This block has comments inside, which would be lost. Change it in the program.");
    }
    const bool rename = hasUsualName(block);
    const Mark added = draft.applyAdding(
        {{.span = block.span, .replacement = call.text(draft.program(), block.span.begin)}});
    if (rename) {
        giveUsualName(draft, added);
    }
    return added;
}

Mark appendToChain(Draft &draft, const NewCall &call, const ast::Expression &receiver) {
    const Program &program = draft.program();
    const Mark added = draft.applyAdding(python::appendLink(
        program, receiver, call.text(program, receiver.span.end, program.text(receiver.span))));
    if (const auto *assignment = draft[added].place.statement->as<ast::Assignment>()) {
        const ast::Expression *link = assignment->value.get();
        while (link != draft[added].expression && methodCall(*link)) {
            link = methodCall(*link)->receiver;
        }
        if (link == draft[added].expression) {
            draft.apply(python::spreadChain(draft.program(), *assignment->value));
        }
    }
    return added;
}

/// Whether a call may join the statement that ends in `last`, whose variable is read `uses` times.
/// A statement ends at a source, at a shuffle and at a name that somebody chose.
bool joinsStatement(const Program &program, const NewCall &call, const Block &last, std::size_t uses) {
    if (!call.type.isTransformation() || call.needsNamedInput() || !last.isTransformation() ||
        last.type->shuffles || !hasUsualName(last)) {
        return false;
    }
    const auto found = program.names.usesOf(ownVariable(last)->span);
    return found && found->size() == uses;
}

Mark extendStatement(Draft &draft, const NewCall &call, const Block &last) {
    const Mark added = appendToChain(draft, call, *last.expression);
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
        if (reassigns || python::endsWork(*next)) {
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

Mark addOnOutput(Draft &draft, const NewCall &call, Mark from) {
    const std::string name = ensureNamed(draft, from);
    const Program &program = draft.program();
    if (joinsStatement(program, call, draft[from], 0)) {
        return extendStatement(draft, call, draft[from]);
    }
    const ast::Statement &last = endOfBranches(draft.pipeline(), draft.index(from));
    return draft.applyAdding(
        python::insertAfter(program, last, call.statement(program, last.span.begin, name)));
}

Mark addOnArrow(Draft &draft, const NewCall &call, Mark to, int input) {
    if (const Block::Input &arrow = draft[to].inputs.at(input);
        call.needsNamedInput() && !arrow.use->as<ast::Name>()) {
        ensureNamed(draft, draft.mark(arrow.block));
    }
    const Program &program = draft.program();
    const Block &reader = draft[to];
    const ast::Expression &use = *reader.inputs.at(input).use;
    const Block &from = draft.pipeline().blocks[reader.inputs[input].block];
    const bool isInChain =
        (reader.isTransformation() && input == 0) || python::continuesOnNextLine(program, use);
    if (!use.as<ast::Name>() || isInChain || !reader.canBeSplitOff) {
        return appendToChain(draft, call, use);
    }
    // Rather than growing inside print(...) or an argument, the chain grows on the lines above.
    if (from.place.body == reader.place.body && joinsStatement(program, call, from, 1) &&
        program.text(use.span) == from.resultName) {
        return extendStatement(draft, call, from);
    }
    const ast::Statement &statement = *reader.place.statement;
    python::Edits edits = python::insertBefore(
        program, statement, call.statement(program, statement.span.begin, program.text(use.span)));
    edits.push_back({.span = use.span, .replacement = freshName(program, call.type.resultName)});
    return draft.applyAdding(std::move(edits));
}

Mark place(Draft &draft, const NewCall &call, const MarkedTarget &target) {
    switch (target.kind) {
    case Target::Kind::Canvas: return addSource(draft, call);
    case Target::Kind::Replace: return replaceSource(draft, call, target.block);
    case Target::Kind::Arrow: return addOnArrow(draft, call, target.block, target.input);
    case Target::Kind::Output: break;
    }
    return addOnOutput(draft, call, target.block);
}

/// Removes `a = b.call()` altogether, where the uses of `a` can read `b` instead.
std::optional<python::Edits> bypassStatement(const Program &program, const Block &block) {
    const ast::Expression &receiver = *block.inputs.front().use;
    const ast::Statement &statement = *block.place.statement;
    const auto *input = receiver.as<ast::Name>();
    const auto *bare = statement.as<ast::ExpressionStatement>();
    const ast::Expression *variable = ownVariable(block);
    const bool isWhole = (bare && bare->value.get() == block.expression) ||
                         (variable && statement.as<ast::Assignment>()->targets.size() == 1);
    if (!input || !isWhole) {
        return std::nullopt;
    }
    python::Edits edits = python::removeStatements(program, block.place);
    if (!variable || block.resultName == input->name) {
        return edits;
    }
    const auto uses = program.names.usesOf(variable->span);
    const bool inputChanges =
        std::ranges::any_of(program.names.variableAt(receiver.span), [&](const auto *name) {
            return name->writes && name->at > statement.span.begin;
        });
    if (!uses || (inputChanges && !uses->empty())) {
        return std::nullopt;
    }
    for (const Span use : *uses) {
        if (use.begin < statement.span.end || program.names.within(use).front()->deferred) {
            return std::nullopt;
        }
        edits.push_back({.span = use, .replacement = input->name});
    }
    return edits;
}

void removeTransformation(Draft &draft, Mark mark) {
    nameSecondInput(draft, mark);
    const Block &block = draft[mark];
    if (auto edits = bypassStatement(draft.program(), block)) {
        draft.apply(std::move(*edits));
        return;
    }
    const ast::Expression &receiver = *block.inputs.front().use;
    const bool rename = hasUsualName(block) && !receiver.as<ast::Name>();
    const Mark input = draft.mark(block.inputs.front().block);
    draft.apply(python::removeLink(draft.program(), *block.place.statement, *block.expression));
    if (rename) {
        giveUsualName(draft, input);
    }
}

/// Whether a statement does nothing but show or keep the result of this block.
bool existsOnlyFor(const ast::Statement &statement, const Block &block) {
    if (const auto *loop = statement.as<ast::For>()) {
        return loop->body.size() == 1 && loop->otherwise.empty() && python::printCall(loop->body.front());
    }
    const auto *bare = statement.as<ast::ExpressionStatement>();
    return python::printCall(statement) || ownVariable(block) ||
           (bare && bare->value.get() == block.expression);
}

/// Removes an action, or a source that nothing reads, with the statement around it.
void removeEnd(Draft &draft, Mark mark) {
    if (const Block &block = draft[mark]; !block.isSource() && !block.inputs.front().use->as<ast::Name>()) {
        ensureNamed(draft, draft.mark(block.inputs.front().block));
    }
    const Block &block = draft[mark];
    const ast::Statement &statement = *block.place.statement;
    const auto callsWithin = [&](Span span) {
        return std::ranges::count_if(draft.pipeline().blocks, [&](const Block &other) {
            return other.kind == Block::Kind::Call && span.contains(other.span);
        });
    };
    if (callsWithin(statement.span) == 1 && existsOnlyFor(statement, block)) {
        draft.apply(python::removeStatements(draft.program(), block.place));
        return;
    }
    if (const ast::Call *print = python::printCall(statement)) {
        for (const ast::Argument &argument : print->arguments) {
            if (argument.span.contains(block.span) && callsWithin(argument.span) == 1) {
                draft.apply(python::removeArgument(draft.program(), statement, *print, argument));
                return;
            }
        }
    }
    throw Refusal("Other code uses the result of “" + block.title + "”. Take it out in the program.");
}

void removeBlock(Draft &draft, Mark mark) {
    const Block &block = draft[mark];
    if (block.follows >= 0) {
        removeBlock(draft, draft.mark(block.follows));
    } else if (block.kind == Block::Kind::Code) {
        draft.apply(python::removeStatements(draft.program(), block.place, block.statementCount));
    } else if (block.kind == Block::Kind::Given) {
        throw Refusal("This RDD comes from other code. Change it in the program.");
    } else if (block.isTransformation()) {
        removeTransformation(draft, mark);
    } else if (draft.pipeline().consumers(draft.index(mark)).empty()) {
        removeEnd(draft, mark);
    } else {
        throw Refusal("Other blocks read from this one. Delete them first, or drop another Read block on it "
                      "to take its place.");
    }
}

/// The call of a block as text that can be placed elsewhere.
NewCall copyOf(Draft &draft, Mark mark) {
    nameSecondInput(draft, mark);
    return {.type = *draft[mark].type, .copied = draft.program().text(draft[mark].span)};
}

} // namespace

Edit addBlock(const Pipeline &pipeline, const BlockType &type, Target target,
              const std::optional<Field> &firstField) {
    if (!canAdd(pipeline, type, target)) {
        return {.refusal = "“" + std::string(type.title) +
                           (target.kind == Target::Kind::Canvas
                                ? "” needs records to work on. Start with a Read block."
                                : "” cannot go there.")};
    }
    return Draft::make(pipeline, [&](Draft &draft) {
        const Mark added = place(draft, {.type = type}, {draft, target});
        if (firstField) {
            writeArgument(draft, added, 0, *firstField);
        }
        return added;
    });
}

Edit moveBlock(const Pipeline &pipeline, int block, Target target) {
    if (!canMove(pipeline, block, target)) {
        return {.refusal = "“" + pipeline.blocks[block].title + "” cannot move there."};
    }
    return Draft::make(pipeline, [&](Draft &draft) {
        const Mark old = draft.mark(block);
        const MarkedTarget destination(draft, target);
        const NewCall call = copyOf(draft, old);
        if (!draft.program().commentsWithin(draft[old].span).empty()) {
            throw Refusal("This block has comments inside. Move it in the program.");
        }
        std::string comment;
        if (const auto span = python::commentOnLink(draft.program(), *draft[old].expression)) {
            comment = draft.program().text(*span);
            const auto codeEnd = draft.program().source.text().find_last_not_of(" \t", span->begin - 1) + 1;
            draft.apply({{.span = {static_cast<std::uint32_t>(codeEnd), span->end}}});
        }
        removeBlock(draft, old);
        const Mark moved = place(draft, call, destination);
        if (!comment.empty()) {
            const Block &placed = draft[moved];
            draft.apply(
                python::addComment(draft.program(), *placed.place.statement, *placed.expression, comment));
        }
        return moved;
    });
}

Edit duplicateBlock(const Pipeline &pipeline, int block) {
    const Block &original = pipeline.blocks.at(block);
    if (!original.type || (!original.isSource() && !original.canBeSplitOff)) {
        return {.refusal = "Copy this code in the program."};
    }
    return Draft::make(pipeline, [&](Draft &draft) {
        const Mark mark = draft.mark(block);
        const NewCall call = copyOf(draft, mark);
        if (const auto &inputs = draft[mark].inputs;
            !original.isSource() && !inputs.front().use->as<ast::Name>()) {
            ensureNamed(draft, draft.mark(inputs.front().block));
        }
        // Beside the original, every name in the call means what it does there.
        const Program &program = draft.program();
        const ast::Statement &statement = *draft[mark].place.statement;
        const ast::Expression &receiver = *methodCall(*draft[mark].expression)->receiver;
        const std::string code =
            call.statement(program, statement.span.begin, program.text(receiver.outerSpan));
        const bool goesBefore =
            statement.header != statement.span || python::endsWork(statement) ||
            std::ranges::any_of(program.names.variableAt(receiver.span), [&](const auto *name) {
                return name->writes && statement.span.contains(name->span);
            });
        return draft.applyAdding(goesBefore ? python::insertBefore(program, statement, code)
                                            : python::insertAfter(program, statement, code));
    });
}

Edit deleteBlock(const Pipeline &pipeline, int block) {
    return Draft::make(pipeline, [&](Draft &draft) {
        const auto &inputs = pipeline.blocks.at(block).inputs;
        const bool selectsInput =
            !inputs.empty() && pipeline.blocks[inputs.front().block].kind == Block::Kind::Call;
        const auto input = selectsInput ? std::optional(draft.mark(inputs.front().block)) : std::nullopt;
        removeBlock(draft, draft.mark(block));
        return input;
    });
}

} // namespace stagelight::pipeline

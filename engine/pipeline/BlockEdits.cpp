#include "engine/pipeline/BlockEdits.h"

#include "engine/pipeline/Idioms.h"
#include "engine/pipeline/Layout.h"
#include "engine/pipeline/Links.h"
#include "engine/pipeline/Naming.h"
#include "engine/pipeline/Placing.h"

#include <algorithm>

namespace stagelight::pipeline {
namespace {

/// Removes `a = b.call()` altogether, where the uses of `a` can read `b` instead.
std::optional<Edits> bypassStatement(const Program &program, const Block &block) {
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
    Edits edits = removeStatements(program, block.place);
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

void removeTransformation(Draft &draft, Draft::Mark mark) {
    nameSecondInput(draft, mark);
    const Block &block = draft[mark];
    if (auto edits = bypassStatement(draft.program(), block)) {
        draft.apply(std::move(*edits));
        return;
    }
    const ast::Expression &receiver = *block.inputs.front().use;
    const bool rename = hasUsualName(block) && !receiver.as<ast::Name>();
    const Draft::Mark input = draft.mark(block.inputs.front().block);
    draft.apply(removeLink(draft.program(), *block.place.statement, receiver, *block.expression));
    if (rename) {
        giveUsualName(draft, input);
    }
}

/// Whether a statement does nothing but show or keep the result of this block.
bool existsOnlyFor(const ast::Statement &statement, const Block &block) {
    const auto *bare = statement.as<ast::ExpressionStatement>();
    const auto *assignment = statement.as<ast::Assignment>();
    return onlyPrints(statement) || (assignment && assignment->value.get() == block.expression) ||
           (bare && bare->value.get() == block.expression);
}

/// Whether other blocks work on its result. The parts of a split do no work themselves.
bool isRead(const Pipeline &pipeline, int block) {
    const auto usesIt = [&](const Block &other) { return std::ranges::count(other.uses, block) > 0; };
    return std::ranges::any_of(pipeline.blocks, usesIt) ||
           std::ranges::any_of(pipeline.consumers(block), [&](int reader) {
               return pipeline.blocks[reader].kind != Block::Kind::Part || isRead(pipeline, reader);
           });
}

/// Removes an action, or a source that nothing reads, with the statement around it.
void removeEnd(Draft &draft, Draft::Mark mark) {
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
        draft.apply(removeStatements(draft.program(), block.place));
        return;
    }
    if (const ast::Call *print = printCall(statement)) {
        for (const ast::Argument &argument : print->arguments) {
            if (argument.span.contains(block.span) && callsWithin(argument.span) == 1) {
                draft.apply(removeArgument(draft.program(), statement, *print, argument));
                return;
            }
        }
    }
    throw Refusal("Other code uses the result of “" + block.title + "”. Take it out in the program.");
}

void removeBlock(Draft &draft, Draft::Mark mark) {
    const Block &block = draft[mark];
    if (block.follows >= 0) {
        removeBlock(draft, draft.mark(block.follows));
    } else if (block.kind == Block::Kind::Code) {
        draft.apply(removeStatements(draft.program(), block.place, block.statementCount));
    } else if (!block.type) {
        throw Refusal("This comes from other code. Change it in the program.");
    } else if (block.isTransformation()) {
        removeTransformation(draft, mark);
    } else if (!isRead(draft.pipeline(), draft.index(mark))) {
        removeEnd(draft, mark);
    } else {
        throw Refusal("Other blocks read from this one. Delete them first" +
                      std::string(block.type->category == BlockType::Category::Read
                                      ? ", or drop another Read block on it to take its place."
                                      : "."));
    }
}

/// A block's links without the line breaks between them, which Python allows only inside brackets.
std::string onOneLine(const Program &program, const Block &block) {
    const Links links = linksOf(block);
    std::string code;
    if (block.type->entrance != Entrance::None && block.type->entrance != Entrance::Groups) {
        code = std::string(entranceName(block.type->entrance)) + '.';
    }
    for (const ast::Expression *lead : links.leads) {
        code += program.text({methodCall(*lead)->span.begin, lead->span.end}) + '.';
    }
    return code + program.text({block.span.begin, block.extent.end});
}

/// The call of a block as text that can be placed elsewhere.
NewCall copyOf(Draft &draft, Draft::Mark mark) {
    nameSecondInput(draft, mark);
    writePlainly(draft, mark);
    const auto parts = std::ranges::count_if(draft.pipeline().consumers(draft.index(mark)), [&](int reader) {
        return draft.pipeline().blocks[reader].kind == Block::Kind::Part;
    });
    return {.type = *draft[mark].type,
            .copied = onOneLine(draft.program(), draft[mark]),
            .parts = static_cast<std::size_t>(parts)};
}

} // namespace

Edit moveBlock(const Pipeline &pipeline, int block, Target target) {
    if (!canMove(pipeline, block, target)) {
        return {.refusal = "“" + pipeline.blocks[block].title + "” cannot move there."};
    }
    return Draft::make(pipeline, [&](Draft &draft) {
        const Draft::Mark old = draft.mark(block);
        const MarkedTarget destination(draft, target);
        const NewCall call = copyOf(draft, old);
        if (!draft.program().commentsWithin(draft[old].extent).empty()) {
            throw Refusal("This block has comments inside. Move it in the program.");
        }
        std::string comment;
        if (const auto span = commentOnLink(draft.program(), *draft[old].expression)) {
            comment = draft.program().text(*span);
            const auto codeEnd = draft.program().source.text().find_last_not_of(" \t", span->begin - 1) + 1;
            draft.apply({{.span = {static_cast<std::uint32_t>(codeEnd), span->end}}});
        }
        removeBlock(draft, old);
        const Draft::Mark moved = placeCall(draft, call, destination);
        if (!comment.empty()) {
            const Block &placed = draft[moved];
            draft.apply(addComment(draft.program(), *placed.place.statement, *placed.expression, comment));
        }
        return moved;
    });
}

Edit duplicateBlock(const Pipeline &pipeline, int block) {
    const Block &original = pipeline.blocks.at(block);
    if (!original.type || !original.canBeSplitOff) {
        return {.refusal = "Copy this code in the program."};
    }
    return Draft::make(pipeline, [&](Draft &draft) {
        const Draft::Mark mark = draft.mark(block);
        const NewCall call = copyOf(draft, mark);
        if (const auto &inputs = draft[mark].inputs;
            !original.isSource() && !inputs.front().use->as<ast::Name>()) {
            ensureNamed(draft, draft.mark(inputs.front().block));
        }
        // Beside the original, every name in the call means what it does there.
        const Program &program = draft.program();
        const ast::Statement &statement = *draft[mark].place.statement;
        const ast::Expression &receiver = *linksOf(draft[mark]).receiver;
        const std::string code =
            call.statement(program, statement.span.begin, program.text(receiver.outerSpan));
        const bool goesBefore =
            statement.header != statement.span || endsWork(statement) ||
            std::ranges::any_of(program.names.variableAt(receiver.span), [&](const auto *name) {
                return name->writes && statement.span.contains(name->span);
            });
        return draft.applyAdding(goesBefore ? insertBefore(program, statement, code)
                                            : insertAfter(program, statement, code));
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

#include "engine/pipeline/Wiring.h"

#include "engine/pipeline/Arguments.h"
#include "engine/pipeline/Layout.h"
#include "engine/pipeline/Naming.h"
#include "engine/pipeline/Suggestions.h"
#include "engine/trace/Trace.h"

#include <algorithm>
#include <set>

namespace stagelight::pipeline {
namespace {

using NameSet = std::set<std::string_view>;

NameSet namesIn(const Program &program, const ast::Statement &statement, bool onlyWritten) {
    NameSet names;
    const auto mentions = program.names.within(statement.span);
    for (const NameIndex::Mention *mention : mentions) {
        // A lambda's own variables are nobody else's business.
        const bool isLocal = mention->owner > mentions.front()->scope;
        if (!isLocal && (mention->writes || !onlyWritten)) {
            names.insert(mention->name);
        }
    }
    return names;
}

bool overlap(const NameSet &some, const NameSet &others) {
    return std::ranges::any_of(some, [&](std::string_view name) { return others.contains(name); });
}

/// Of the statements that `last` needs and that are not above `anchor` yet, the one to move first.
const ast::Statement &firstToMove(const Pipeline &pipeline, const ast::Statement &anchor,
                                  const ast::Statement &last) {
    const Program &program = *pipeline.program;
    const ast::Statement *first = &last;
    NameSet mentioned = namesIn(program, last, false);
    NameSet written = namesIn(program, last, true);
    for (const ast::Statement *passed = &last; passed-- != &anchor;) {
        const NameSet passedWrites = namesIn(program, *passed, true);
        const NameSet passedMentions = namesIn(program, *passed, false);
        const bool isSpark = std::ranges::any_of(pipeline.blocks, [&](const Block &block) {
            return block.kind == Block::Kind::Call && passed->span.contains(block.span);
        });
        // Plain code may change a list without assigning to it, as `rows.append(row)` does.
        const bool mayChange = !isSpark && passedWrites.empty() && overlap(passedMentions, mentioned);
        if (!mayChange && !overlap(passedWrites, mentioned) && !overlap(passedMentions, written)) {
            continue;
        }
        if (passed == &anchor) {
            throw Refusal("That block needs something from this line, so it cannot come before it.");
        }
        first = passed;
        mentioned.insert(passedMentions.begin(), passedMentions.end());
        written.insert(passedWrites.begin(), passedWrites.end());
    }
    return *first;
}

/// Moves the statements that make `from` above the one that is to use it.
void bringForward(Draft &draft, Draft::Mark from, Draft::Mark to) {
    while (draft[from].place.statement->span.begin > draft[to].span.begin) {
        const Place place = draft[from].place;
        const auto anchor = std::ranges::find_if(*place.body, [&](const ast::Statement &sibling) {
            return sibling.span.contains(draft[to].span);
        });
        if (anchor == place.body->end()) {
            throw Refusal("That block is made later, in another part of the program.");
        }
        const ast::Statement &moved = firstToMove(draft.pipeline(), *anchor, *place.statement);
        Edits edits = moveAbove(draft.program(), moved, *anchor);
        if (edits.empty()) {
            throw Refusal("That block is made later, on a line that it shares. Move it up in the program.");
        }
        draft.apply(std::move(edits), moved.span);
    }
}

/// What a join's keys should be once its second input is another. None if it has no keys that can be told.
std::optional<Field> keysAfterWiring(const Block &join, std::array<const trace::Preview *, 2> inputs) {
    if (join.fields.size() < 2 || join.type->parameters[1].kind != Parameter::Kind::JoinKeys ||
        join.fields[1].isCode) {
        return std::nullopt;
    }
    const auto [left, right] = inputs;
    if (!left || !left->table || !right || !right->table) {
        return join.fields[1];
    }
    const bool joinsItself = join.inputs.size() > 1 && join.inputs[0].block == join.inputs[1].block;
    const bool stillFit =
        std::ranges::all_of(join.fields[1].terms, [&columns = right->table->columns](const Term &key) {
            return std::ranges::count(columns, key.operand) > 0;
        });
    return stillFit && !joinsItself ? join.fields[1]
                                    : Field{.terms = {likelyKey(*left->table, *right->table)}};
}

} // namespace

bool canWire(const Pipeline &pipeline, int from, int to) {
    const BlockType *type = pipeline.blocks.at(to).type;
    return type && type->secondInput() >= 0 && type->worksOn(pipeline.blocks.at(from).gives) &&
           !pipeline.downstream(to)[from];
}

void connectSecondInput(Draft &draft, Draft::Mark source, Draft::Mark reader,
                        std::array<const trace::Preview *, 2> inputs) {
    const int parameter = draft[reader].type->secondInput();
    const std::optional<Field> keys = keysAfterWiring(draft[reader], inputs);
    nameSecondInput(draft, reader);
    const std::string name = ensureNamed(draft, source);
    bringForward(draft, source, reader);
    writeArgument(draft, reader, parameter, {.value = name, .isCode = true});
    const auto wired = std::ranges::find(draft[reader].inputs, parameter, &Block::Input::parameter);
    if (wired == draft[reader].inputs.end() ||
        draft.pipeline().blocks[wired->block].span != draft[source].span) {
        throw Refusal("At this place in the program, “" + name + "” does not stand for that block.");
    }
    if (keys) {
        writeArgument(draft, reader, 1, *keys);
    }
}

Edit wireSecondInput(const Pipeline &pipeline, int from, int to, const BlockPreviews &previews) {
    if (!canWire(pipeline, from, to)) {
        return {.refusal =
                    "A second input must be of the same kind as the first, and not made from this block."};
    }
    return Draft::make(pipeline, [&](Draft &draft) {
        const Draft::Mark reader = draft.mark(to);
        connectSecondInput(
            draft, draft.mark(from), reader,
            {previewOf(previews, pipeline.blocks[to].inputs.front().block), previewOf(previews, from)});
        return reader;
    });
}

} // namespace stagelight::pipeline

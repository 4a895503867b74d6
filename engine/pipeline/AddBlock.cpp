// New blocks: what they need of the program, and what they start with.

#include "engine/pipeline/Arguments.h"
#include "engine/pipeline/BlockEdits.h"
#include "engine/pipeline/Charts.h"
#include "engine/pipeline/Imports.h"
#include "engine/pipeline/Layout.h"
#include "engine/pipeline/Naming.h"
#include "engine/pipeline/Placing.h"
#include "engine/pipeline/Suggestions.h"
#include "engine/pipeline/Wiring.h"

#include <fmt/format.h>

#include <algorithm>

namespace stagelight::pipeline {
namespace {

std::string whyNotThere(const Pipeline &pipeline, const BlockType &type, Target target) {
    const int input = inputAt(pipeline, target);
    const Holder there = input < 0 ? Holder::Nothing : pipeline.blocks[input].gives;
    const char *reason =
        target.kind == Target::Kind::Canvas       ? "needs records to work on. Start with a Read block."
        : type.on == std::vector{Holder::Grouped} ? "works per key. Put it after “group”."
        : type.worksOn(Holder::FrameKeyed)        ? "works per key. Put it after “Group by a function”."
        : type.worksOn(Holder::Frame) && there == Holder::Rdd
            ? "works on a DataFrame, and this is an RDD. Add “To a DataFrame” first."
        : type.worksOn(Holder::Rdd) && there == Holder::Frame
            ? "works on an RDD, and this is a DataFrame. Add “To an RDD” first."
            : "cannot go there.";
    return fmt::format("“{}” {}", type.title, reason);
}

/// The last DataFrame that has nothing to do with this one.
int otherTable(const Pipeline &pipeline, int input) {
    std::vector<bool> isRelated(pipeline.blocks.size());
    isRelated[input] = true;
    for (int i = input; i >= 0; --i) {
        for (const Block::Input &each : pipeline.blocks[i].inputs) {
            isRelated[each.block] = isRelated[each.block] || isRelated[i];
        }
    }
    int found = -1;
    for (int i = 0; i < std::ssize(isRelated); ++i) {
        const Block &block = pipeline.blocks[i];
        isRelated[i] =
            isRelated[i] || std::ranges::any_of(block.uses, [&](int view) { return isRelated[view]; }) ||
            std::ranges::any_of(block.inputs, [&](const auto &each) { return isRelated[each.block]; });
        found = !isRelated[i] && block.gives == Holder::Frame && canName(block) ? i : found;
    }
    return found;
}

/// A query on a DataFrame reads it through a view, which is made if there is none.
Draft::Mark addQuery(Draft &draft, const BlockType &type, const MarkedTarget &target,
                     const trace::Preview *input) {
    const std::string session = ensureSession(draft);
    Draft::Mark view = target.block;
    for (const int reader : draft.pipeline().consumers(draft.index(view))) {
        view = draft.pipeline().blocks[reader].gives == Holder::View ? draft.mark(reader) : view;
    }
    if (draft[view].gives != Holder::View) {
        view = placeCall(draft, {.type = *blockType("Name for SQL", type.api)}, target);
    }
    const bool isGlobal = draft[view].type->operation.find("Global") != std::string_view::npos;
    const std::string name = (isGlobal ? "global_temp." : "") + draft[view].fields.front().value;
    const ast::Statement &statement = *draft[view].place.statement;
    const std::string code = NewCall{.type = type}.statement(draft.program(), statement.span.begin, session);
    const Draft::Mark query = draft.applyAdding(insertAfter(draft.program(), statement, code));
    writeArgument(draft, query, 0, {.value = startingQuery(name, input)});
    return query;
}

/// Adds what the call depends on, and returns the call as it has to be spelled then.
NewCall prepareCall(Draft &draft, const BlockType &type, const MarkedTarget &target,
                    const trace::Preview *input) {
    if (type.needsImplicits) {
        ensureImplicits(draft);
    } else if (type.worksOn(Holder::Session)) {
        ensureSession(draft);
    } else if (type.isSource() && type.api != Api::Scalding && target.kind == Target::Kind::Canvas) {
        ensureHome(draft);
    }
    if (type.operation == "as") {
        const std::string name = freshName(draft.program(), "Record");
        declareAtTop(draft, caseClassFor(name, input));
        return {.type = type, .pattern = fmt::format("as[{}]", name)};
    }
    const bool isAlone = target.kind == Target::Kind::Canvas;
    return {.type = type,
            .pattern = withImports(draft, isAlone ? 0 : draft[target.block].span.begin, type.call)};
}

} // namespace

Edit addBlock(const Pipeline &pipeline, const BlockType &type, Target target,
              const std::vector<Field> &firstFields, const BlockPreviews &previews) {
    if (type.isQuery() && target.kind == Target::Kind::Canvas) {
        target = targetAfter(pipeline, type, -1);
    }
    if (!canAdd(pipeline, type, target)) {
        return {.refusal = whyNotThere(pipeline, type, target)};
    }
    const int input = inputAt(pipeline, target);
    const trace::Preview *preview = previewOf(previews, input);
    const auto add = [&](int second) {
        return Draft::make(pipeline, [&](Draft &draft) {
            const MarkedTarget place(draft, target);
            if (type.isQuery() && target.kind == Target::Kind::Output) {
                return addQuery(draft, type, place, preview);
            }
            const auto other = second < 0 ? std::nullopt : std::optional(draft.mark(second));
            const Draft::Mark added = placeCall(draft, prepareCall(draft, type, place, preview), place);
            for (int i = 0; i < std::ssize(type.parameters); ++i) {
                if (const auto field = i < std::ssize(firstFields)
                                           ? firstFields[i]
                                           : startingField(type.parameters[i], preview)) {
                    writeArgument(draft, added, i, *field);
                }
            }
            if (isChart(type)) {
                addChartComment(draft, added);
            }
            if (type.operation == "agg" && type.entrance == Entrance::Groups) {
                draft.apply(breakBefore(draft.program(), *methodCall(*draft[added].expression)));
            }
            if (other) {
                connectSecondInput(draft, *other, added, {preview, previewOf(previews, second)});
            }
            return added;
        });
    };
    const bool joinsTables =
        std::ranges::count(type.parameters, Parameter::Kind::Broadcast, &Parameter::kind) > 0;
    const int second = joinsTables ? otherTable(pipeline, input) : -1;
    Edit edit = add(second);
    return edit || second < 0 ? edit : add(-1);
}

} // namespace stagelight::pipeline

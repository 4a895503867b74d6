#include "engine/pipeline/Draft.h"

#include "engine/pipeline/Charts.h"

#include <algorithm>

namespace stagelight::pipeline {
namespace {

void requireNamesStaySet(const NameIndex &before, const NameIndex &after) {
    const std::vector<std::string> unsetBefore = before.unsetNames();
    for (const std::string &name : after.unsetNames()) {
        if ((before.isWritten(name) || after.isWritten(name)) &&
            !std::ranges::binary_search(unsetBefore, name)) {
            throw Refusal("The program would then use “" + name + "” where it has not been set.");
        }
    }
}

} // namespace

Draft::Draft(const Pipeline &start) : current(start), bytes(start.program->source.text().size()) {
    for (Byte &byte : bytes) {
        byte = {.id = nextId++, .untouched = true};
    }
}

Edit Draft::make(const Pipeline &start, const std::function<std::optional<Mark>(Draft &)> &steps) {
    try {
        Draft draft(start);
        const std::optional<Mark> focus = steps(draft);
        keepChartComments(draft, start, focus);
        requireNamesStaySet(start.program->names, draft.program().names);
        draft.requireCallsStay(start);
        return {.edits = draft.summary(start.program->source.text()),
                .focus = focus ? std::optional(draft[*focus].span) : std::nullopt};
    } catch (const Refusal &refusal) {
        return {.refusal = refusal.what()};
    }
}

/// A Scalding call that works per key stops being a block when its input is no longer grouped.
void Draft::requireCallsStay(const Pipeline &start) const {
    std::vector<bool> isLeftOver(start.program->source.text().size());
    for (const Byte &byte : bytes) {
        if (byte.id < isLeftOver.size()) {
            isLeftOver[byte.id] = true;
        }
    }
    for (const Block &block : current.blocks) {
        if (const std::uint32_t id = bytes[block.span.begin].id; block.type && id < isLeftOver.size()) {
            isLeftOver[id] = false;
        }
    }
    for (const Block &block : start.blocks) {
        if (block.type && isLeftOver[block.span.begin]) {
            throw Refusal("“" + block.title + "” could not work on what would then come before it.");
        }
    }
}

int Draft::index(Mark mark) const {
    const auto found = std::ranges::find(current.blocks, mark.byte,
                                         [&](const Block &block) { return bytes[block.span.begin].id; });
    if (found == current.blocks.end()) {
        throw Refusal("The blocks here would no longer be connected. Make this change in the program.");
    }
    return static_cast<int>(found - current.blocks.begin());
}

std::optional<std::uint32_t> Draft::offsetOf(Mark mark) const {
    const auto found = std::ranges::find(bytes, mark.byte, &Byte::id);
    return found == bytes.end() ? std::nullopt
                                : std::optional(static_cast<std::uint32_t>(found - bytes.begin()));
}

void Draft::apply(std::vector<TextEdit> edits, Span carried) {
    if (edits.empty()) {
        return;
    }
    std::ranges::stable_sort(edits, {}, &TextEdit::span);
    std::string text = program().source.text();
    applyEdits(text, edits);
    ReadResult result = readPipeline(std::move(text), program().spelling.language);
    if (result.error) {
        throw Refusal("The program would no longer parse: " + result.error->message);
    }

    std::vector<Byte> edited;
    std::uint32_t copied = 0;
    for (const TextEdit &edit : edits) {
        edited.insert(edited.end(), bytes.begin() + copied, bytes.begin() + edit.span.begin);
        const std::size_t copy = edit.replacement.rfind(program().source.text(carried));
        for (std::size_t i = 0; i < edit.replacement.size(); ++i) {
            const bool isCarried = i >= copy && i - copy < carried.size();
            edited.push_back({.id = isCarried ? bytes[carried.begin + i - copy].id : nextId++});
        }
        copied = edit.span.end;
    }
    edited.insert(edited.end(), bytes.begin() + copied, bytes.end());
    bytes = std::move(edited);
    current = std::move(*result.pipeline);
}

Draft::Mark Draft::applyAdding(std::vector<TextEdit> edits) {
    const std::uint32_t firstNew = nextId;
    apply(std::move(edits));
    for (int i = static_cast<int>(current.blocks.size()) - 1; i >= 0; --i) {
        if (current.blocks[i].kind == Block::Kind::Call && mark(i).byte >= firstNew) {
            return mark(i);
        }
    }
    throw Refusal("The new block would not be connected here. Add it in the program.");
}

std::vector<TextEdit> Draft::summary(const std::string &firstText) const {
    const std::string &text = program().source.text();
    std::vector<TextEdit> edits;
    TextEdit pending;
    const auto keep = [&](std::uint32_t offset) {
        pending.span.end = offset;
        if (firstText.compare(pending.span.begin, pending.span.size(), pending.replacement) != 0) {
            edits.push_back(pending);
        }
        pending = {.span = {offset + 1, offset + 1}};
    };
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        if (bytes[i].untouched) {
            keep(bytes[i].id);
        } else {
            pending.replacement += text[i];
        }
    }
    keep(static_cast<std::uint32_t>(firstText.size()));
    return edits;
}

} // namespace stagelight::pipeline

#pragma once

#include "engine/pipeline/BlockEdits.h"
#include "engine/pipeline/NewProgram.h"

#include <gmock/gmock.h>

namespace stagelight::pipeline {

/// A program under edit, whose blocks are found by title.
class EditedProgram {
public:
    explicit EditedProgram(std::string start = newProgramText(),
                           SourceLanguage language = SourceLanguage::Python)
        : text(std::move(start)), language(language) {
        read();
    }

    /// The `skipped` earlier blocks of that title are passed over.
    int operator()(std::string_view title, int skipped = 0) const {
        for (int i = 0; i < std::ssize(pipeline.blocks); ++i) {
            if (pipeline.blocks[i].title == title && skipped-- == 0) {
                return i;
            }
        }
        throw std::invalid_argument("no block " + std::string(title) + " in\n" + text);
    }

    Target output(std::string_view title) const { return {Target::Kind::Output, (*this)(title)}; }
    Target arrowInto(std::string_view title) const { return {Target::Kind::Arrow, (*this)(title)}; }

    /// Returns the new text.
    const std::string &apply(const Edit &edit) {
        if (!edit) {
            throw std::runtime_error(edit.refusal + "\n" + text);
        }
        applyEdits(text, edit.edits);
        read();
        selected = edit.focus ? pipeline.blockAt(*edit.focus) : -1;
        return text;
    }

    const std::string &add(std::string_view title, Target target) {
        return apply(addBlock(pipeline, *blockType(title, pipeline.api), target));
    }
    const std::string &add(std::string_view title) {
        return add(title, targetAfter(pipeline, *blockType(title, pipeline.api), selected));
    }
    const std::string &remove(std::string_view title) { return apply(deleteBlock(pipeline, (*this)(title))); }

    /// Each block as "title<input,input".
    std::vector<std::string> outline() const {
        std::vector<std::string> lines;
        for (const Block &block : pipeline.blocks) {
            lines.push_back(block.title);
            for (const Block::Input &input : block.inputs) {
                lines.back() += (&input == block.inputs.data() ? "<" : ",") + std::to_string(input.block);
            }
        }
        return lines;
    }

    std::string text;
    SourceLanguage language;
    Pipeline pipeline;
    int selected = -1;

private:
    void read() {
        ReadResult result = readPipeline(text, language);
        if (result.error) {
            throw std::runtime_error(result.error->message + "\n" + text);
        }
        pipeline = std::move(*result.pipeline);
    }
};

} // namespace stagelight::pipeline

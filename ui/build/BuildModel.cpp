#include "ui/build/BuildModel.h"

#include "engine/trace/Trace.h"
#include "ui/document/Document.h"
#include "ui/document/SpanMapping.h"

#include <QDir>

namespace stagelight {
namespace {

/// Compares the texts once, however many spans there are to follow.
SpanMapping mappingTo(const std::string &text, const trace::Trace *trace) {
    std::vector<TextEdit> edits;
    if (trace && trace->source.text() != text) {
        edits.push_back(editBetween(trace->source.text(), text));
    }
    return [edits](Span span) { return spanAfterEdits(span, edits); };
}

} // namespace

BuildModel::BuildModel(Document &document, QObject *parent)
    : QObject(parent), edited(document), blocks(*pipeline::readPipeline({}, document.language()).pipeline) {
    connect(&document, &Document::textChanged, this, &BuildModel::readText);
    connect(&document, &Document::selectionChanged, this, [this] {
        if (const int now = documentSelection(); std::exchange(selection, now) != now) {
            emit selectionChanged();
        }
    });
    for (const auto signal : {&Document::previewChanged, &Document::problemChanged, &Document::runFinished,
                              &Document::staleChanged}) {
        connect(&document, signal, this, [this] {
            readFacts();
            emit factsChanged();
        });
    }
    connect(&document, &Document::previewChanged, this, [this] {
        if (awaitingPreview && edited.isPreviewCurrent()) {
            std::exchange(awaitingPreview, {})();
        }
    });
    readText();
}

void BuildModel::readText() {
    awaitingPreview = {};
    live = edited.parses();
    if (live) {
        blocks = *edited.blocks();
    }
    readFacts();
    const int before = std::exchange(selection, documentSelection());
    emit pipelineChanged();
    if (selection != before) {
        emit selectionChanged();
    }
}

void BuildModel::readFacts() {
    if (!live && found.blocks.size() == blocks.blocks.size()) {
        return;
    }
    const Document::TracePtr preview = edited.previewTrace();
    found = gatherFacts(blocks, preview, mappingTo(edited.text(), preview.get()), edited.problem());
    if (const Document::TracePtr run = edited.originalTrace(); run && !edited.isRunStale()) {
        pinAdvice(blocks, *run, edited.adviceOn(run), mappingTo(edited.text(), run.get()), found);
    }
    found.isStale = !edited.isPreviewCurrent();
}

int BuildModel::documentSelection() const {
    const std::optional<Span> span = arrivingFocus ? arrivingFocus : edited.selection();
    return live && span ? blocks.blockAt(*span) : -1;
}

void BuildModel::select(int block) {
    if (live) {
        edited.select(block < 0 ? std::nullopt : std::optional(blocks.blocks.at(block).span));
    }
}

void BuildModel::edit(const QString &label,
                      const std::function<pipeline::Edit(const pipeline::Pipeline &)> &change) {
    if (!live) {
        emit refused(tr("Blocks cannot be changed until the mistake in the program is fixed."));
    } else if (const pipeline::Edit result = change(blocks)) {
        apply(label, result);
    } else {
        emit refused(toQString(result.refusal));
    }
}

void BuildModel::apply(const QString &label, const pipeline::Edit &edit) {
    if (!edit.edits.empty()) {
        arrivingFocus = edit.focus;
        edited.apply(label, edit.edits);
        arrivingFocus.reset();
    }
    edited.select(edit.focus);
}

void BuildModel::add(const pipeline::BlockType &type, pipeline::Target target,
                     const std::vector<pipeline::Field> &firstFields) {
    const auto addNow = [this, &type, target, firstFields] {
        edit(tr("Add %1").arg(toQString(type.title)), [&](const auto &pipeline) {
            return addBlock(pipeline, type, target, firstFields, found.previews);
        });
    };
    if (!live || edited.isPreviewCurrent() || !type.isAboutFrames() || (type.isSource() && !type.isQuery())) {
        addNow();
    } else if (awaitingPreview) {
        emit refused(tr("The block before this one is still waiting for its columns."));
    } else {
        awaitingPreview = addNow;
    }
}

void BuildModel::move(int block, pipeline::Target target) {
    edit(tr("Move block"), [&](const auto &pipeline) { return moveBlock(pipeline, block, target); });
}

void BuildModel::duplicate(int block) {
    edit(tr("Duplicate block"), [&](const auto &pipeline) { return duplicateBlock(pipeline, block); });
}

void BuildModel::remove(int block) {
    edit(tr("Delete block"), [&](const auto &pipeline) { return deleteBlock(pipeline, block); });
}

void BuildModel::wire(int from, int to) {
    edit(tr("Connect second input"),
         [&](const auto &pipeline) { return wireSecondInput(pipeline, from, to, found.previews); });
}

pipeline::Field BuildModel::pathField(const QString &file) const {
    const QString relative = QDir(edited.folder()).relativeFilePath(file);
    // An untitled program has no folder of its own yet.
    const bool isBeside = !edited.path().isEmpty() && !relative.startsWith("../");
    return pipeline::fileField((isBeside ? relative : file).toStdString());
}

} // namespace stagelight

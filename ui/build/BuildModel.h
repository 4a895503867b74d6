#pragma once

#include "engine/pipeline/BlockEdits.h"
#include "ui/build/BlockFacts.h"

#include <QObject>

namespace stagelight {

class Document;

/// A Document seen as blocks. The palette, the canvas and the inspector follow it and edit through it.
class BuildModel : public QObject {
    Q_OBJECT

public:
    explicit BuildModel(Document &document, QObject *parent = nullptr);

    Document &document() const { return edited; }
    /// Of the last text that parsed.
    const pipeline::Pipeline &pipeline() const { return blocks; }
    /// False while the text does not parse. The blocks are then out of date, and cannot be edited.
    bool isLive() const { return live; }
    const PipelineFacts &facts() const { return found; }

    /// -1 for none.
    int selected() const { return selection; }
    void select(int block);

    /// Makes an edit as one undo step and selects its block, or tells why it cannot be made.
    void edit(const QString &label, const std::function<pipeline::Edit(const pipeline::Pipeline &)> &change);
    /// The same for an edit that has been worked out and accepted.
    void apply(const QString &label, const pipeline::Edit &edit);

    /// A block whose defaults are its input's columns waits for the preview that is on its way.
    void add(const pipeline::BlockType &type, pipeline::Target target,
             const std::vector<pipeline::Field> &firstFields = {});
    void move(int block, pipeline::Target target);
    void duplicate(int block);
    void remove(int block);
    void wire(int from, int to);

    /// How the program should name a file: from its own folder, if the file is in there.
    pipeline::Field pathField(const QString &file) const;

signals:
    /// Other blocks, or isLive has changed. The selection and the facts are up to date by then.
    void pipelineChanged();
    void factsChanged();
    void selectionChanged();
    void refused(const QString &reason);

private:
    void readText();
    void readFacts();
    int documentSelection() const;

    Document &edited;
    pipeline::Pipeline blocks;
    bool live = true;
    PipelineFacts found;
    int selection = -1;
    std::function<void()> awaitingPreview;
    std::optional<Span> arrivingFocus; ///< While an edit is applied: so that the selection never lapses.
};

} // namespace stagelight

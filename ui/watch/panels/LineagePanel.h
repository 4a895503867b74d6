#pragma once

#include "ui/graph/LayoutClient.h"
#include "ui/theme/Card.h"
#include "ui/watch/lineage/LineageDrawing.h"

class QPushButton;

namespace stagelight {

class Document;
class DrawingView;
class Playback;

/// The lineage at the playback's position. It shares the document's selection.
class LineagePanel : public Card {
    Q_OBJECT

public:
    LineagePanel(Document &document, Playback &playback, QWidget *parent = nullptr);

signals:
    /// The graph or the panel's width has changed, and this height would show it all.
    void heightWanted(int height);

protected:
    void resizeEvent(QResizeEvent *event) override;

private:
    void askForHeight();
    void requestLayout();
    void receiveLayout(const GraphLayout &layout);
    DrawingPtr draw(const trace::Instant &instant, QSizeF room) const;
    int selectedNode() const;

    Document &document;
    Playback &playback;
    QPushButton *fusion;
    DrawingView *view;
    LayoutClient layouts;
    std::weak_ptr<const trace::Trace> laidOutTrace;
    int laidOutQuery = -1;
    std::optional<Lineage> waiting;
    std::shared_ptr<const PlacedLineage> placed;
    QString layoutError;
};

} // namespace stagelight

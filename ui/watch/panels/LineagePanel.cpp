#include "ui/watch/panels/LineagePanel.h"

#include "engine/trace/Narration.h"
#include "ui/document/Document.h"
#include "ui/watch/Playback.h"
#include "ui/watch/drawing/Words.h"
#include "ui/watch/panels/DrawingView.h"
#include "ui/watch/panels/Toggle.h"

#include <QPushButton>
#include <QResizeEvent>
#include <QVBoxLayout>

namespace stagelight {
namespace {

constexpr qreal smallestLineageZoom = 0.7;

} // namespace

LineagePanel::LineagePanel(Document &document, Playback &playback, QWidget *parent)
    : Card(tr("Lineage"), parent), document(document), playback(playback),
      fusion(makeToggle(tr("Fused calls"), tr("Bracket the calls that PySpark fuses into one PythonRDD"))),
      view(new DrawingView(
          playback, tr("Lineage graph"),
          [this](const trace::Instant &instant, QSizeF room) { return draw(instant, room); })),
      layouts(this) {
    view->setContentAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    view->setFitting(Qt::Horizontal | Qt::Vertical, smallestLineageZoom);
    view->setNaturalSize({1000, 1});
    view->setMinimumHeight(64);
    body()->setContentsMargins(15, 0, 15, 10);
    body()->addWidget(view);
    addTrailingWidget(fusion);
    fusion->hide();
    connect(fusion, &QPushButton::toggled, view, &DrawingView::redraw);

    connect(&playback, &Playback::recordingChanged, this, &LineagePanel::requestLayout);
    connect(&playback, &Playback::moved, this, [this] {
        setNote(words(trace::jobNote(this->playback.instant())));
        if (queryInLineage(this->playback.instant()) != laidOutQuery) {
            requestLayout();
        }
    });
    connect(&layouts, &LayoutClient::ready, this, &LineagePanel::receiveLayout);
    connect(&layouts, &LayoutClient::failed, this, [this](const QString &reason) {
        layoutError = reason;
        view->redraw();
    });
    connect(&document, &Document::selectionChanged, view, &DrawingView::redraw);
    connect(view, &DrawingView::operatorClicked, this, [this](int op) {
        const trace::Trace &trace = *this->playback.recording()->trace;
        this->document.select(this->document.currentSpan(trace, trace.operators[op].span));
    });
}

/// While a run grows, the graph before it stays on show until the new one has its layout.
void LineagePanel::requestLayout() {
    const std::shared_ptr<const trace::Trace> &trace = playback.recording()->trace;
    if (laidOutTrace.lock() != trace) {
        laidOutTrace = trace;
        placed.reset();
        layoutError.clear();
    } else if (layouts.isWaiting() && trace->outcome == trace::Trace::Outcome::Running) {
        return;
    }
    laidOutQuery = queryInLineage(playback.instant());
    setTitle(laidOutQuery < 0 ? tr("Lineage") : tr("Lineage of query %1").arg(laidOutQuery + 1));
    waiting.emplace(*trace, laidOutQuery);
    layouts.request(waiting->layoutRequest());
}

void LineagePanel::receiveLayout(const GraphLayout &layout) {
    const bool hasResized = !placed || placed->layout.size != layout.size;
    placed = std::make_shared<PlacedLineage>(PlacedLineage{*waiting, layout});
    fusion->setVisible(!placed->graph.fused.empty());
    view->redraw();
    view->revealFocus();
    if (hasResized) {
        askForHeight();
    }
}

void LineagePanel::resizeEvent(QResizeEvent *event) {
    Card::resizeEvent(event);
    if (event->size().width() != event->oldSize().width()) {
        // The splitter that is resizing this cannot take new sizes until it has finished.
        QMetaObject::invokeMethod(this, &LineagePanel::askForHeight, Qt::QueuedConnection);
    }
}

void LineagePanel::askForHeight() {
    if (placed && !placed->graph.nodes.empty()) {
        const QSizeF size = view->contentSize();
        const qreal zoom = std::clamp(view->width() / size.width(), smallestLineageZoom, 1.0);
        const int scrollBar = size.width() * zoom > view->width() + 1 ? 12 : 0;
        emit heightWanted(height() - view->height() + qCeil(size.height() * zoom) + scrollBar);
    }
}

DrawingPtr LineagePanel::draw(const trace::Instant &instant, QSizeF room) const {
    if (placed && !placed->graph.nodes.empty()) {
        return drawLineage(placed, instant, selectedNode(), fusion->isChecked());
    }
    if (!layoutError.isEmpty()) {
        return drawMessage(layoutError, {room});
    }
    const bool isOver = instant.trace().outcome != trace::Trace::Outcome::Running;
    return drawMessage(isOver && instant.trace().operators.empty() ? tr("This run made no RDD.") : QString(),
                       {room});
}

/// The node whose call is selected, or the innermost that holds the text cursor.
int LineagePanel::selectedNode() const {
    const std::optional<Span> selection = document.selection();
    const trace::Trace &trace = *playback.recording()->trace;
    int found = -1;
    std::uint32_t smallest = std::numeric_limits<std::uint32_t>::max();
    for (int node = 0; selection && node < std::ssize(placed->graph.nodes); ++node) {
        const std::optional<Span> call =
            document.currentSpan(trace, trace.operators[placed->graph.nodes[node].ops.front()].span);
        if (call && call->contains(*selection) && call->size() < smallest) {
            found = node;
            smallest = call->size();
        }
    }
    return found;
}

} // namespace stagelight

#include "ui/build/PipelineCanvas.h"

#include "ui/build/BlockPainter.h"
#include "ui/build/BuildModel.h"
#include "ui/build/EmptyCanvas.h"
#include "ui/document/Document.h"
#include "ui/graph/LayoutClient.h"
#include "ui/theme/Appearance.h"
#include "ui/theme/PlainText.h"

#include <QHelpEvent>
#include <QPainter>
#include <QTimer>
#include <QToolTip>
#include <QVariantAnimation>

#include <algorithm>

namespace stagelight {
namespace {

/// For each new block, the old block that it most likely is, or -1.
std::vector<int> matchBlocks(const std::vector<pipeline::Block> &before,
                             const std::vector<pipeline::Block> &after) {
    std::vector<int> matches(after.size(), -1);
    std::vector<bool> taken(before.size());
    for (const bool exactly : {true, false}) {
        const auto key = [&](const pipeline::Block &block) {
            return exactly ? block.title + block.detail : block.title;
        };
        std::multimap<std::string, int> candidates;
        for (int i = 0; i < std::ssize(before); ++i) {
            if (!taken[i]) {
                candidates.emplace(key(before[i]), i);
            }
        }
        for (std::size_t i = 0; i < after.size(); ++i) {
            const auto [first, end] = candidates.equal_range(key(after[i]));
            if (matches[i] < 0 && first != end) {
                matches[i] = first->second;
                taken[first->second] = true;
                candidates.erase(first);
            }
        }
    }
    return matches;
}

/// Other code may hold an action that is no block of its own.
bool lacksAction(const pipeline::Pipeline &pipeline) {
    return !pipeline.blocks.empty() && std::ranges::all_of(pipeline.blocks, [](const pipeline::Block &block) {
        return block.type && block.yieldsRdd() && block.frame < 0;
    });
}

QRectF partWay(const QRectF &from, const QRectF &to, qreal share) {
    return {from.topLeft() + (to.topLeft() - from.topLeft()) * share,
            from.size() + (to.size() - from.size()) * share};
}

} // namespace

PipelineCanvas::PipelineCanvas(BuildModel &model, QWidget *parent)
    : Canvas(parent), model(model), layouts(new LayoutClient(this)), glide(new QVariantAnimation(this)),
      edgeScroll(new QTimer(this)) {
    setAccessibleName(tr("Pipeline"));
    setFocusPolicy(Qt::StrongFocus);
    setAcceptDrops(true);
    viewport()->setMouseTracking(true);
    setContentAlignment(Qt::AlignLeft | Qt::AlignTop);
    setFitting(Qt::Horizontal, 0.7);
    addBlockActions();

    edgeScroll->setInterval(25);
    connect(edgeScroll, &QTimer::timeout, this, [this] { dragTo(dragPoint); });
    glide->setStartValue(0.0);
    glide->setEndValue(1.0);
    glide->setDuration(220);
    glide->setEasingCurve(QEasingCurve::OutCubic);
    connect(glide, &QVariantAnimation::valueChanged, this, [this](const QVariant &share) {
        for (std::size_t i = 0; i < departures.size(); ++i) {
            shown.blocks[i] = partWay(departures[i], destination.blocks[i], share.toReal());
        }
        viewport()->update();
    });
    connect(layouts, &LayoutClient::ready, this,
            [this](const GraphLayout &layout) { glideTo(arranger->arrange(&layout)); });
    connect(layouts, &LayoutClient::failed, this, &PipelineCanvas::layoutFailed);
    connect(&model, &BuildModel::pipelineChanged, this, &PipelineCanvas::rearrange);
    connect(&model, &BuildModel::factsChanged, viewport(), qOverload<>(&QWidget::update));
    connect(&model, &BuildModel::selectionChanged, this, &PipelineCanvas::showSelection);
    rearrange();
}

void PipelineCanvas::rearrange() {
    endDrag();
    hovered = -1;
    glide->stop();
    // Blocks set off from where they were. New ones have no such place, and appear where they belong.
    std::vector<QRectF> places;
    for (const int old : matchBlocks(arranged.blocks, model.pipeline().blocks)) {
        places.push_back(old < 0 ? QRectF() : shown.blocks[old]);
    }
    shown.blocks = std::move(places);
    arranged = model.pipeline();
    arranger.emplace(arranged);
    // The rows are known already, so the blocks need not wait for Graphviz to set off.
    glideTo(arranger->arrange(nullptr));
    layouts->request(arranger->request());
}

void PipelineCanvas::glideTo(Arrangement next) {
    glide->stop();
    destination = std::move(next);
    departures = shown.blocks;
    for (std::size_t i = 0; i < departures.size(); ++i) {
        if (departures[i].isNull() || !isVisible()) {
            departures[i] = destination.blocks[i];
        }
    }
    shown = destination;
    shown.blocks = departures;
    if (departures != destination.blocks) {
        glide->start();
    }
    // There is room under the last block to drop the next.
    setContentSize(destination.size + QSizeF(0, departures.empty()      ? 0
                                                : lacksAction(arranged) ? missingActionRoom
                                                                        : 24));
    showSelection();
}

void PipelineCanvas::showSelection() {
    enableActions();
    const int block = model.selected();
    setAccessibleDescription(
        block < 0 ? QString()
                  : tr("%1 is selected. %2")
                        .arg(toQString(arranged.blocks[block].title), model.facts().blocks[block].caption));
    // Scrolling under a pressed button would turn a click into a drag.
    if (block >= 0 && !press) {
        reveal(destination.blocks[block].adjusted(0, -14, 0, 24));
    }
    viewport()->update();
}

BlockPainter PipelineCanvas::blockPainter() const {
    return {.pipeline = arranged,
            .facts = model.facts(),
            .arrangement = shown,
            .theme = currentTheme(),
            .width = std::max(shown.size.width(), viewport()->width() / zoom()),
            .selected = model.selected(),
            .lifted = drag && drag->kind == Drag::Kind::Move ? drag->block : -1};
}

void PipelineCanvas::paintContent(QPainter &painter, const QRectF &visible) {
    const Theme &theme = currentTheme();
    if (arranged.blocks.empty()) {
        painter.resetTransform();
        if (const Document &document = model.document(); !document.parses()) {
            const int line = document.source().locate(document.problem()->diagnostic.span.begin).line;
            paintUnparsedCanvas(painter, viewport()->rect(), line, theme);
        } else {
            paintEmptyCanvas(painter, viewport()->rect(), drag && drag->target, theme);
        }
        return;
    }
    painter.setOpacity(model.isLive() ? 1 : 0.4);
    blockPainter().paint(painter, visible);
    if (drag) {
        drag->paint(painter, shown, theme);
        return;
    }
    if (lacksAction(arranged)) {
        paintMissingAction(painter, std::ranges::max(shown.blocks, {}, &QRectF::bottom), theme);
    }
    for (const int block : {hovered, model.selected()}) {
        if (block >= 0 && arranged.blocks[block].yieldsRdd()) {
            painter.setPen(QPen(theme.accent, 1.5));
            painter.setBrush(theme.card);
            painter.drawEllipse(shown.outputPort(block), 4.5, 4.5);
        }
    }
}

QString PipelineCanvas::toolTipAt(QPointF contentPoint) const {
    if (portAt(contentPoint) >= 0) {
        return tr("Drag from here to a block such as join, to make this its second input.");
    }
    const BlockPainter painter = blockPainter();
    for (int i = 0; i < std::ssize(arranged.blocks); ++i) {
        const BlockFacts &facts = model.facts().blocks[i];
        const bool onRecords = painter.previewArea(i).contains(contentPoint);
        if (!onRecords && !shown.blocks[i].contains(contentPoint)) {
            continue;
        }
        QStringList lines;
        if (facts.problem) {
            const Diagnostic &diagnostic = facts.problem->diagnostic;
            lines = {toQString(diagnostic.headline()), problemPlace(*facts.problem),
                     toQString(diagnostic.hint)};
        } else if (onRecords) {
            lines << facts.caption << facts.notices;
            for (const BlockFacts::Chip &chip : facts.chips) {
                lines << chip.label;
            }
        } else {
            lines = {toQString(arranged.blocks[i].title), toQString(arranged.blocks[i].detail).left(400)};
            std::ranges::transform(facts.advice, std::back_inserter(lines), &BlockFacts::Advice::text);
        }
        lines.removeAll(QString());
        return lines.join('\n');
    }
    return {};
}

bool PipelineCanvas::viewportEvent(QEvent *event) {
    if (event->type() == QEvent::ToolTip) {
        const auto *help = static_cast<QHelpEvent *>(event);
        const QString text = toolTipAt(toContent(help->pos()));
        QToolTip::showText(help->globalPos(), text.isEmpty() ? text : plainToolTip(text), viewport());
        return true;
    }
    if (event->type() == QEvent::Leave) {
        hovered = -1;
        viewport()->update();
    }
    return Canvas::viewportEvent(event);
}

bool PipelineCanvas::isSettled() const {
    return !layouts->isWaiting() && glide->state() == QAbstractAnimation::Stopped;
}

int PipelineCanvas::findBlock(const QString &title, int skipped) const {
    for (int i = 0; i < std::ssize(arranged.blocks); ++i) {
        if (toQString(arranged.blocks[i].title) == title && skipped-- == 0) {
            return i;
        }
    }
    return -1;
}

QRect PipelineCanvas::blockRect(int block) const {
    const QRectF &box = shown.blocks.at(block);
    return QRectF(toViewport(box.topLeft()), toViewport(box.bottomRight())).toRect();
}

QPoint PipelineCanvas::outputPort(int block) const {
    return toViewport(shown.outputPort(block)).toPoint();
}

QPoint PipelineCanvas::arrowMiddle(int block, int input) const {
    return toViewport(shown.arrival(shown.arrowInto(block, input)).pointAtPercent(0.5)).toPoint();
}

} // namespace stagelight

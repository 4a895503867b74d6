#include "engine/pipeline/DataFiles.h"
#include "ui/build/BuildModel.h"
#include "ui/build/PipelineCanvas.h"
#include "ui/document/Languages.h"

#include <QApplication>
#include <QDir>
#include <QFileInfo>
#include <QKeyEvent>
#include <QMenu>
#include <QMimeData>
#include <QTimer>

#include <algorithm>

namespace stagelight {
namespace {

/// The file that is dragged in from the desktop. Programs are left for the window to open.
QString droppedDataFile(const QMimeData &data) {
    const QFileInfo file(data.urls().value(0).toLocalFile());
    const bool isProgram = QDir::match(programPatterns(), file.fileName());
    return file.exists() && !isProgram ? file.absoluteFilePath() : QString();
}

} // namespace

void PipelineCanvas::addBlockActions() {
    const auto add = [this](const QString &text, const QList<QKeySequence> &keys,
                            const std::function<bool(int)> &condition, const std::function<void(int)> &act) {
        QAction *action = addAction(text, this, [this, act] { act(model.selected()); });
        action->setShortcuts(keys);
        action->setShortcutContext(Qt::WidgetShortcut);
        conditions.emplace_back(action, condition);
    };
    add(
        tr("Name the Result"), {Qt::Key_F2}, [this](int block) { return canName(arranged.blocks[block]); },
        [this](int) { emit namingRequested(); });
    for (const bool earlier : {true, false}) {
        add(
            earlier ? tr("Move Earlier") : tr("Move Later"),
            {Qt::ALT | (earlier ? Qt::Key_Up : Qt::Key_Down)},
            [this, earlier](int block) { return neighbouringTarget(arranged, block, earlier).has_value(); },
            [this, earlier](int block) { model.move(block, *neighbouringTarget(arranged, block, earlier)); });
    }
    add(
        tr("Duplicate"), {Qt::CTRL | Qt::Key_D},
        [this](int block) { return arranged.blocks[block].type != nullptr; },
        [this](int block) { model.duplicate(block); });
    add(
        tr("Delete"), {Qt::Key_Delete, Qt::Key_Backspace},
        [this](int block) {
            return arranged.blocks[block].type || arranged.blocks[block].kind == pipeline::Block::Kind::Code;
        },
        [this](int block) { model.remove(block); });
}

void PipelineCanvas::enableActions() {
    for (const auto &[action, condition] : conditions) {
        action->setEnabled(model.selected() >= 0 && condition(model.selected()));
    }
}

void PipelineCanvas::selectNeighbour(int step) {
    const int count = static_cast<int>(arranged.blocks.size());
    if (count > 0) {
        const int first = step > 0 ? 0 : count - 1;
        model.select(model.selected() < 0 ? first : std::clamp(model.selected() + step, 0, count - 1));
    }
}

void PipelineCanvas::keyPressEvent(QKeyEvent *event) {
    const bool isPlain = !(event->modifiers() & (Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier));
    const int key = isPlain ? event->key() : 0;
    if (key == Qt::Key_Up || key == Qt::Key_Down) {
        selectNeighbour(key == Qt::Key_Up ? -1 : 1);
    } else if (key == Qt::Key_Return || key == Qt::Key_Enter) {
        emit inspectRequested();
    } else if (key == Qt::Key_Escape && drag) {
        endDrag();
    } else if (key == Qt::Key_Escape && model.selected() >= 0) {
        model.select(-1);
    } else if (event->matches(QKeySequence::Paste)) {
        paste();
    } else if (isPlain && !event->text().isEmpty() && event->text().front().isLetter()) {
        emit typed(event->text());
    } else {
        Canvas::keyPressEvent(event);
    }
}

int PipelineCanvas::portAt(QPointF contentPoint) const {
    for (int i = 0; model.isLive() && i < std::ssize(arranged.blocks); ++i) {
        if (arranged.blocks[i].yieldsRdd() && QLineF(shown.outputPort(i), contentPoint).length() <= 11) {
            return i;
        }
    }
    return -1;
}

void PipelineCanvas::mousePressEvent(QMouseEvent *event) {
    const QPointF point = toContent(event->position());
    const int port = portAt(point);
    const int block = port >= 0 ? port : shown.blockAt(point);
    if (event->button() != Qt::LeftButton || block < 0 || !model.isLive()) {
        press = Press{.point = event->position()};
        Canvas::mousePressEvent(event);
        return;
    }
    press = {.point = event->position(),
             .gesture = port >= 0 ? Drag::Kind::Wire : Drag::Kind::Move,
             .block = block};
    model.select(block);
}

void PipelineCanvas::mouseMoveEvent(QMouseEvent *event) {
    if (press && press->block >= 0 && !drag &&
        (event->position() - press->point).manhattanLength() >= QApplication::startDragDistance()) {
        const pipeline::Block &block = arranged.blocks[press->block];
        if (press->gesture == Drag::Kind::Wire || (block.type && !block.isSource())) {
            drag.emplace(arranged, press->gesture, press->block);
        }
    }
    if (drag) {
        dragTo(event->position());
    } else if (press) {
        Canvas::mouseMoveEvent(event);
    } else {
        const QPointF point = toContent(event->position());
        const int port = portAt(point);
        viewport()->setCursor(port >= 0 ? Qt::CrossCursor : Qt::ArrowCursor);
        const int under = port >= 0 || !model.isLive() ? port : shown.blockAt(point);
        if (std::exchange(hovered, under) != under) {
            viewport()->update();
        }
    }
}

void PipelineCanvas::mouseReleaseEvent(QMouseEvent *event) {
    Canvas::mouseReleaseEvent(event);
    const bool clickedBackground =
        press && press->block < 0 && event->button() == Qt::LeftButton && press->point == event->position();
    const std::optional<Drag> dropped = drag;
    endDrag();
    if (clickedBackground) {
        model.select(-1);
    } else if (dropped && dropped->target && dropped->kind == Drag::Kind::Wire) {
        model.wire(dropped->block, dropped->target->block);
    } else if (dropped && dropped->target) {
        model.move(dropped->block, *dropped->target);
    }
}

void PipelineCanvas::mouseDoubleClickEvent(QMouseEvent *event) {
    if (const int block = shown.blockAt(toContent(event->position())); block >= 0) {
        model.select(block);
        emit inspectRequested();
    }
}

void PipelineCanvas::contextMenuEvent(QContextMenuEvent *event) {
    endDrag();
    QPoint where = event->globalPos();
    if (event->reason() == QContextMenuEvent::Mouse) {
        model.select(shown.blockAt(toContent(event->pos())));
    } else if (model.selected() >= 0) {
        where = viewport()->mapToGlobal(blockRect(model.selected()).center());
    }
    if (model.selected() >= 0) {
        auto *menu = new QMenu(this);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        menu->addActions(actions());
        menu->popup(where);
    }
}

void PipelineCanvas::dragTo(QPointF point) {
    // Near an edge, what lies beyond it comes into view.
    reveal(QRectF(toContent(point), QSizeF(1, 1)).adjusted(0, -8, 0, 8));
    drag->moveTo(toContent(point), shown);
    dragPoint = point;
    edgeScroll->start();
    viewport()->update();
}

void PipelineCanvas::endDrag() {
    press.reset();
    drag.reset();
    edgeScroll->stop();
    viewport()->update();
}

void PipelineCanvas::holdBlock(const pipeline::BlockType &type, QPoint point) {
    if (!viewport()->rect().contains(point)) {
        endDrag();
        return;
    }
    if (!drag || drag->type != &type) {
        drag.emplace(arranged, type);
    }
    dragTo(point);
}

std::optional<pipeline::Target> PipelineCanvas::releaseBlock() {
    // Where it fits nowhere, trying it on the canvas tells the student why.
    const auto target = drag ? std::optional(drag->target.value_or(pipeline::Target{})) : std::nullopt;
    endDrag();
    return target;
}

void PipelineCanvas::holdFile(QDropEvent &event) {
    if (const QString path = droppedDataFile(*event.mimeData()); !path.isEmpty()) {
        // Blocks that work on lines go on getting lines, whatever the file is.
        const pipeline::BlockType &lines = pipeline::textFileType(arranged.api);
        const pipeline::Target under{pipeline::Target::Kind::Replace,
                                     shown.blockAt(toContent(event.position()))};
        const bool feedsLines =
            under.block >= 0 && canAdd(arranged, lines, under) && !arranged.consumers(under.block).empty();
        holdBlock(feedsLines ? lines : sourceForFile(arranged, path.toStdString()),
                  event.position().toPoint());
        // Never a move, after which the desktop would delete the file.
        event.setDropAction(Qt::CopyAction);
        event.accept();
    }
}

void PipelineCanvas::dragEnterEvent(QDragEnterEvent *event) {
    holdFile(*event);
}

void PipelineCanvas::dragMoveEvent(QDragMoveEvent *event) {
    holdFile(*event);
}

void PipelineCanvas::dragLeaveEvent(QDragLeaveEvent * /*event*/) {
    endDrag();
}

void PipelineCanvas::dropEvent(QDropEvent *event) {
    holdFile(*event);
    const pipeline::BlockType *type = drag ? drag->type : nullptr;
    if (const auto target = releaseBlock()) {
        emit fileDropped(droppedDataFile(*event->mimeData()), *type, *target);
    }
}

} // namespace stagelight

#pragma once

#include "engine/pipeline/Catalogue.h"
#include "ui/theme/Card.h"

#include <optional>

class QLabel;
class QLineEdit;
class QListWidget;
class QListWidgetItem;

namespace stagelight {

class Tabs;

/// The blocks on offer, by category, under a search field. Dragging one is made of plain mouse events.
class Palette : public Card {
    Q_OBJECT

public:
    explicit Palette(QWidget *parent = nullptr);

    /// Lists the blocks of this API in place of the others.
    void offer(pipeline::Api api);

    /// Turns to the blocks that can work on this, if it is an RDD or a DataFrame.
    void follow(pipeline::Holder holder);

    /// Takes the focus and starts a search with what was typed elsewhere.
    void search(const QString &text);

    /// The widget that takes the mouse.
    QWidget *viewport() const;
    /// Unfolds and scrolls to an entry or a heading, and gives its place in the viewport. Empty if there is
    /// none.
    QRect revealEntry(const QString &title);

signals:
    /// By a double click or Enter.
    void chosen(const stagelight::pipeline::BlockType &type);
    void dragged(const stagelight::pipeline::BlockType &type, QPoint globalPoint);
    void dropped(const stagelight::pipeline::BlockType &type);
    /// Escape gave up the drag or the search.
    void cancelled();

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    void filter();
    bool listsFrames(const QString &query) const;
    void toggleFold(QListWidgetItem *heading);
    void endSearch();
    void choose(QListWidgetItem *item);
    bool handleKey(QObject *watched, QKeyEvent &event);
    bool handleMouse(QMouseEvent &event);

    QLineEdit *searchField;
    Tabs *family;
    QListWidget *list;
    QLabel *nothingFound;
    std::optional<pipeline::Api> offeredApi;
    pipeline::Holder followed = pipeline::Holder::Nothing;
    const pipeline::BlockType *held = nullptr;
    QPointF pressPoint;
    bool isDragging = false;
};

} // namespace stagelight

#pragma once

#include "engine/teaching/Lesson.h"
#include "ui/graph/LayoutClient.h"
#include "ui/theme/Card.h"
#include "ui/watch/lineage/LineageDrawing.h"

class QLabel;

namespace stagelight {

struct ColouredListing;
class DrawingView;
class Playback;

/// Any one view of the playback, the lineage and the code among them, on a card that names it.
class SingleView : public Card {
    Q_OBJECT

public:
    SingleView(Playback &playback, SourceLanguage language, QWidget *parent = nullptr);

    /// In the code, `marked` is lit in place of the call at work.
    void choose(teaching::View view, std::optional<Span> marked = {});
    /// Never View::Following.
    teaching::View shownView() const;
    /// How many times their own size the drawings are. Where a board would be cramped, they shrink to
    /// `least`.
    void setMagnification(qreal factor, qreal least);
    /// Leaves the header to other widgets.
    void hideTitle();
    /// A sentence under the drawing. It takes no room while it is empty. A record that is then followed
    /// replaces it with the reason for its partition.
    void setNarration(const QString &sentence);

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    void takeRecording();
    void showSentence(const QString &sentence);
    void explainFollowed();
    /// Whether the lineage that was last asked for is that of the query at hand.
    bool hasLineageOfQuery() const;
    void refit();
    DrawingPtr draw(const trace::Instant &instant, QSizeF room);

    Playback &playback;
    SourceLanguage language;
    teaching::View chosen = teaching::View::Following;
    std::optional<Span> markedCode;
    qreal magnification = 1;
    qreal leastMagnification = 1;
    bool isTitled = true;
    std::shared_ptr<const ColouredListing> code; ///< Made when it is first drawn.
    LayoutClient layouts;
    std::optional<Lineage> waiting; ///< Set once its layout has been asked for.
    int laidOutQuery = -1;
    std::shared_ptr<const PlacedLineage> lineage;
    QString layoutError;
    DrawingView *view = nullptr;
    QLabel *narration;
    QString narrated;
};

} // namespace stagelight

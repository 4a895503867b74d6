#include "ui/lessons/SingleView.h"

#include "engine/trace/Placement.h"
#include "ui/lessons/CodeDrawing.h"
#include "ui/lessons/Views.h"
#include "ui/theme/Appearance.h"
#include "ui/theme/PlainText.h"
#include "ui/watch/CentreViews.h"
#include "ui/watch/Playback.h"
#include "ui/watch/drawing/Words.h"
#include "ui/watch/panels/DrawingView.h"

#include <QEvent>
#include <QLabel>
#include <QVBoxLayout>

namespace stagelight {

SingleView::SingleView(Playback &playback, SourceLanguage language, QWidget *parent)
    : Card(viewTitle(teaching::View::Records), parent), playback(playback), language(language),
      narration(plainLabel({}, "description")) {
    // Before the view connects, so that it never draws what was made for an earlier run.
    connect(&playback, &Playback::recordingChanged, this, &SingleView::takeRecording);
    view = new DrawingView(playback, title(), [this](const trace::Instant &instant, QSizeF room) {
        return draw(instant, room);
    });
    view->setMinimumHeight(60);
    view->installEventFilter(this);
    body()->setContentsMargins(15, 2, 15, 12);
    body()->addWidget(view, 1);
    narration->setObjectName("viewNarration");
    narration->setWordWrap(true);
    narration->hide();
    body()->addWidget(narration);

    connect(&playback, &Playback::moved, this, [this] {
        if (chosen == teaching::View::Lineage && !hasLineageOfQuery()) {
            refit();
        }
    });
    connect(&playback, &Playback::followedChanged, this, &SingleView::explainFollowed);
    connect(&layouts, &LayoutClient::ready, this, [this](const GraphLayout &layout) {
        if (waiting) {
            lineage = std::make_shared<PlacedLineage>(PlacedLineage{*waiting, layout});
            refit();
        }
    });
    connect(&layouts, &LayoutClient::failed, this, [this](const QString &reason) {
        layoutError = reason;
        refit();
    });
    connect(&Appearance::instance(), &Appearance::changed, this, [this] {
        code.reset();
        view->redraw();
    });
}

void SingleView::takeRecording() {
    code.reset();
    waiting.reset();
    lineage.reset();
    layoutError.clear();
    refit();
}

void SingleView::choose(teaching::View view, std::optional<Span> marked) {
    chosen = view;
    markedCode = marked;
    refit();
}

teaching::View SingleView::shownView() const {
    return settledView(chosen, playback.shownInstant());
}

void SingleView::setMagnification(qreal factor, qreal least) {
    if (magnification != factor || leastMagnification != least) {
        magnification = factor;
        leastMagnification = least;
        narration->setFont(uiFont(qRound(13 * factor)));
        refit();
    }
}

void SingleView::hideTitle() {
    isTitled = false;
    setTitle({});
}

void SingleView::setNarration(const QString &sentence) {
    narrated = sentence;
    showSentence(sentence);
}

void SingleView::showSentence(const QString &sentence) {
    narration->setText(sentence);
    narration->setHidden(sentence.isEmpty());
}

void SingleView::explainFollowed() {
    const std::shared_ptr<const trace::Family> &family = playback.family();
    showSentence(family && family->head() && chosen != teaching::View::Code
                     ? words(trace::explainFamily(*playback.recording()->trace, *family, *family->head()))
                     : narrated);
}

bool SingleView::eventFilter(QObject *watched, QEvent *event) {
    if (watched == view && event->type() == QEvent::Resize) {
        refit();
    }
    return Card::eventFilter(watched, event);
}

bool SingleView::hasLineageOfQuery() const {
    return waiting && laidOutQuery == queryInLineage(playback.instant());
}

void SingleView::refit() {
    const bool isLineage = chosen == teaching::View::Lineage;
    if (isLineage && !hasLineageOfQuery()) {
        laidOutQuery = queryInLineage(playback.instant());
        layouts.request(waiting.emplace(*playback.recording()->trace, laidOutQuery).layoutRequest());
    }
    const auto fitting = [this](QSizeF size, qreal least, qreal most) {
        return std::clamp(std::min(view->width() / size.width(), view->height() / size.height()), least,
                          most);
    };
    constexpr QSizeF roomyBoard(880, 420);
    view->setContentAlignment(isLineage ? Qt::AlignCenter : Qt::AlignLeft | Qt::AlignTop);
    view->setMagnification(
        isLineage && lineage
            ? fitting(lineage->layout.size + QSizeF(16, 16), 0.7 * leastMagnification, 1.35 * magnification)
        : chosen == teaching::View::Code ? magnification
                                         : fitting(roomyBoard, leastMagnification, magnification));
    view->revealFocus();
}

DrawingPtr SingleView::draw(const trace::Instant &instant, QSizeF room) {
    view->setAccessibleName(viewTitle(shownView()));
    setTitle(isTitled ? view->accessibleName() : QString());
    const std::optional<WatchView> watched = watchViewOf(chosen, instant);
    if (!watched) {
        if (!code) {
            code = std::make_shared<ColouredListing>(instant.trace().source, language, currentTheme());
        }
        return drawCode(code, instant, {room}, markedCode);
    }
    if (watched != WatchView::Lineage) {
        return drawCentre(*watched, instant, {room}, playback.clock());
    }
    if (!lineage || lineage->graph.nodes.empty()) {
        return drawMessage(lineage ? tr("This run made no RDD.") : layoutError, {room});
    }
    return drawLineage(lineage, instant);
}

} // namespace stagelight

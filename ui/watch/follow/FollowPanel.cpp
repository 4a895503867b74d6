#include "ui/watch/follow/FollowPanel.h"

#include "engine/trace/Placement.h"
#include "ui/document/Document.h"
#include "ui/theme/Appearance.h"
#include "ui/theme/PlainText.h"
#include "ui/watch/Playback.h"
#include "ui/watch/drawing/Words.h"
#include "ui/watch/follow/JourneyDrawing.h"
#include "ui/watch/panels/DrawingView.h"

#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollBar>
#include <QTimer>
#include <QVBoxLayout>

namespace stagelight {

FollowPanel::FollowPanel(Document &document, Playback &playback, QWidget *parent)
    : Card(tr("Follow"), parent), document(document), playback(playback), key(new QLineEdit),
      explanation(plainLabel({})), keepMore(new QPushButton(tr("Run again to keep this key's records"))),
      view(new DrawingView(playback, tr("The followed record's journey"),
                           [this](const trace::Instant &instant, QSizeF room) {
                               family = this->playback.family();
                               return family && family->head() ? drawJourney(instant, *family, {room})
                                                               : drawMessage({}, {room});
                           })) {
    key->setPlaceholderText(tr("Type a key"));
    key->setAccessibleName(tr("Key to follow"));
    key->setToolTip(tr("Follow every record with this key (K)"));
    key->setFixedWidth(170);
    key->setStyleSheet("min-height: 22px");
    addTrailingWidget(key);
    explanation->setObjectName("placement");
    explanation->setWordWrap(true);
    explanation->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Minimum);
    keepMore->setToolTip(tr("The input is large, so the run kept only its first records."));
    keepMore->setFocusPolicy(Qt::TabFocus);
    view->setMinimumHeight(60);
    body()->setContentsMargins(15, 2, 15, 10);
    body()->setSpacing(8);
    body()->addWidget(explanation);
    body()->addWidget(keepMore);
    body()->addWidget(view, 1);
    hide();

    connect(key, &QLineEdit::returnPressed, this, [this] {
        const std::string typed = key->text().toStdString();
        key->clearFocus();
        this->playback.follow(typed.empty() ? std::nullopt : std::optional(typed));
    });
    connect(keepMore, &QPushButton::clicked, this, &FollowPanel::rerunForKey);
    connect(&playback, &Playback::followedChanged, this, &FollowPanel::showFamily);
    connect(&playback, &Playback::followingBegan, this, [this] {
        if (!this->playback.family()->reachesSource() && canKeepMore()) {
            rerunForKey();
        }
    });
    for (const auto signal : {&Document::rerunStarted, &Document::runFinished}) {
        connect(&document, signal, this, &FollowPanel::showExplanation);
    }
}

void FollowPanel::askForKey() {
    if (playback.recording()->trace->log) {
        return; // it holds no keys
    }
    setPresent(true);
    showExplanation();
    key->selectAll();
    key->setFocus();
}

void FollowPanel::keyPressEvent(QKeyEvent *event) {
    if (event->key() == Qt::Key_Escape) {
        playback.follow(std::nullopt);
    } else {
        Card::keyPressEvent(event);
    }
}

void FollowPanel::setPresent(bool isPresent) {
    if (isHidden() == isPresent) {
        setVisible(isPresent);
        emit presenceChanged(isPresent);
    }
}

void FollowPanel::showFamily() {
    setPresent(playback.followed().has_value());
    key->setText(QString::fromStdString(playback.followed().value_or("")));
    key->setCursorPosition(0);
    showExplanation();
    view->redraw();
    // Once the panel has its size, so that the journey shows as much of its start as it can.
    QTimer::singleShot(0, view, [this] {
        view->verticalScrollBar()->setValue(0);
        view->revealFocus();
    });
}

void FollowPanel::showExplanation() {
    const std::shared_ptr<const trace::Family> &followed = playback.family();
    const trace::Trace &trace = *playback.recording()->trace;
    if (!followed) {
        explanation->setText(tr("Type a key and press Enter, or click any record."));
    } else if (const std::optional<trace::RecordId> head = followed->head()) {
        explanation->setText(words(trace::explainFamily(trace, *followed, *head)));
    } else if (document.isRunning()) {
        explanation->setText(tr("The run did not keep this key. Running again to find it…"));
    } else {
        explanation->setText(canKeepMore() ? tr("The run did not keep this key.")
                                           : tr("No record has this key."));
    }
    keepMore->setVisible(canKeepMore());
    keepMore->setEnabled(!document.isRunning());
}

bool FollowPanel::canKeepMore() const {
    return playback.followed() && document.canRerun() && document.runTrace() == playback.recording()->trace &&
           document.runRequest()->followed != playback.followed() &&
           !trace::keptAllRecords(*document.runTrace());
}

void FollowPanel::rerunForKey() {
    document.rerun([this](RunRequest &request) { request.followed = playback.followed(); });
}

} // namespace stagelight

#include "ui/lessons/Tour.h"

#include "ui/document/Document.h"
#include "ui/lessons/PageText.h"
#include "ui/theme/Appearance.h"
#include "ui/watch/Playback.h"

namespace stagelight {

Tour::Tour(Document &document, Playback &playback, QObject *parent)
    : QObject(parent), document(document), playback(playback) {
    connect(&document, &Document::runStarted, this, &Tour::begin);
    connect(&document, &Document::runFinished, this, &Tour::takeRun);
}

const teaching::Task *Tour::task() const {
    return page() == nullptr || page()->task < 0 ? nullptr : taught->tasks()[page()->task];
}

void Tour::begin() {
    // What Spark runs leaves no records to stop at.
    const bool runsHere = document.runRequest()->runner == RunRequest::Runner::Stagelight;
    taught = runsHere ? teaching::readLesson(document.runTrace()->source, document.language()) : std::nullopt;
    all.clear();
    predictions.clear();
    awaitsFaults = true;
    if (taught && isLeading) {
        playback.seek({});
    }
    emit changed();
}

void Tour::takeRun() {
    if (!taught) {
        return;
    }
    const trace::Replay &replay = playback.recording()->replay;
    // A rerun may be of an edited text, in which everything has moved.
    taught = teaching::readLesson(replay.trace().source, document.language()).value_or(*taught);
    if (std::exchange(awaitsFaults, false) && replay.trace().outcome == trace::Trace::Outcome::Finished) {
        if (const std::vector<trace::Fault> faults = teaching::faultsOf(*taught, replay); !faults.empty()) {
            document.rerun([&](RunRequest &request) { request.faults = faults; });
            return;
        }
    }
    all = teaching::pagesOf(*taught, replay);
    current = std::min(current, static_cast<int>(all.size()) - 1);
    if (isLeading) {
        setLeading(true);
    } else {
        emit changed();
    }
}

void Tour::turnTo(int index) {
    if (index < 0 || index >= std::ssize(all)) {
        return;
    }
    const bool goesOn = index == current + 1 && playback.instant().position() < all[index].position;
    current = index;
    playback.follow(page()->followed);
    if (goesOn) {
        playback.travelTo(page()->position);
    } else {
        playback.seek(page()->position);
    }
    emit changed();
}

void Tour::setLeading(bool leads) {
    isLeading = leads;
    if (leads) {
        turnTo(current);
    }
}

QString Tour::html() const {
    return page() == nullptr ? paragraphHtml(tr("The program is running…"), currentTheme().muted)
                             : pageHtml(*page(), playback.recording()->trace->source, currentTheme(),
                                        predictionAt(current - 1));
}

} // namespace stagelight

#include "ui/watch/Playback.h"

#include "engine/trace/Counterpart.h"
#include "engine/trace/Narration.h"

namespace stagelight {
namespace {

/// A run that is over by then is never shown live, which would only flash.
constexpr trace::Microseconds liveAfter = 400'000;
/// Whoever has waited longer than this wants the result first.
constexpr trace::Microseconds quickRun = 2'000'000;

} // namespace

Playback::Playback(QObject *parent)
    : QObject(parent), recorded(std::make_shared<Recording>(std::make_shared<trace::Trace>())) {
    sinceLoad.start();
    ticker.setSingleShot(true);
    connect(&ticker, &QTimer::timeout, this, &Playback::advance);
    connect(&pulse, &QTimer::timeout, this, &Playback::refresh);
    connect(&animation, &QVariantAnimation::valueChanged, this, [this](const QVariant &value) {
        if (moving) {
            moving->travelled = value.toReal();
            emit motionChanged();
        }
    });
    connect(&animation, &QVariantAnimation::finished, this, [this] {
        moving.reset();
        emit motionChanged();
    });
}

void Playback::load(std::shared_ptr<const trace::Trace> trace) {
    ticker.stop();
    recorded = std::make_shared<Recording>(std::move(trace));
    place = {};
    subject.reset();
    followedRecord.reset();
    findFamily();
    steered = false;
    sinceLoad.restart();
    pulse.start();
    refresh();
    emit settingsChanged();
    emit followedChanged();
}

void Playback::replace(std::shared_ptr<const trace::Trace> trace) {
    pause();
    pulse.stop();
    animation.stop();
    moving.reset();
    auto next = std::make_shared<Recording>(std::move(trace));
    place = trace::Instant(next->replay, trace::counterpart(instant(), next->replay)).position();
    if (followedRecord) {
        followedRecord = trace::sameRecord(*recorded->trace, *followedRecord, *next->trace);
    }
    recorded = std::move(next);
    findFamily();
    emit recordingChanged();
    emit moved();
    emit followedChanged();
}

void Playback::refresh() {
    using Outcome = trace::Trace::Outcome;
    if (!pulse.isActive()) {
        return;
    }
    const bool keepsUp = !steered || isAtEnd();
    recorded = std::make_shared<Recording>(recorded->trace);
    const trace::Trace &trace = *recorded->trace;
    const bool replays = !steered && trace.outcome == Outcome::Finished && trace.duration < quickRun;
    const bool isYoung = !steered && trace.outcome == Outcome::Running && clock() < liveAfter;
    if (trace.outcome == Outcome::Running) {
        // A large trace is slower to take in, and time spent here holds up the run's pipe.
        const std::size_t size = trace.tasks.size() + trace.operators.size() + trace.driver.size() / 8;
        pulse.setInterval(std::clamp(static_cast<int>(size / 8), 100, 2000));
    } else {
        pulse.stop();
        findFamily();
    }
    animation.stop();
    moving.reset();
    if (keepsUp) {
        place = replays || isYoung ? trace::Position{} : recorded->replay.end();
    }
    place = instant().position();
    emit recordingChanged();
    emit moved();
    if (replays) {
        play();
    }
}

void Playback::moveTo(trace::Position position, bool animated) {
    const trace::Position from = std::exchange(place, trace::Instant(recorded->replay, position).position());
    animation.stop();
    moving.reset();
    const bool forward = from < place;
    // Records go back only where the view that they leave from stays.
    const trace::Moment &left = recorded->replay.moments()[from.moment];
    const trace::Moment &reached = instant().moment();
    const bool viewStays = (reached.stage >= 0 && reached.stage == left.stage) ||
                           (reached.query >= 0 && reached.query == left.query);
    if (animates && animated && from != place && (forward || viewStays)) {
        animation.setDuration(qRound((stepSize == trace::Grain::Record ? 550 : 850) / speed));
        animation.setStartValue(forward ? 0.0 : 1.0);
        animation.setEndValue(forward ? 1.0 : 0.0);
        moving = Motion{std::min(from, place), std::max(from, place), forward ? 0.0 : 1.0};
        animation.start();
    }
    emit moved();
}

void Playback::seek(trace::Position position) {
    pause();
    moveTo(position, false);
}

void Playback::travelTo(trace::Position position) {
    pause();
    moveTo(position, true);
}

void Playback::stepForward(trace::Grain by) {
    travelTo(recorded->replay.next(place, by));
}

void Playback::stepBack(trace::Grain by) {
    travelTo(recorded->replay.previous(place, by));
}

void Playback::play() {
    steered = true;
    if (isAtEnd()) {
        moveTo({}, false);
    }
    ticker.start(qRound((isAtStart() ? 500 : 150) / speed));
    emit settingsChanged();
}

void Playback::pause() {
    steered = true;
    ticker.stop();
    emit settingsChanged();
}

void Playback::advance() {
    moveTo(recorded->replay.next(place, stepSize), true);
    if (!isAtEnd()) {
        waitForReading();
    }
    emit settingsChanged();
}

/// Long enough for the records to land and the sentence to be read; less for what has been seen before.
void Playback::waitForReading() {
    const trace::Instant now = instant();
    const bool isFamiliar =
        now.record() || now.moment().repeats || now.event(trace::DriverEvent::Kind::Statement) != nullptr;
    const qreal perCharacter = now.step() != nullptr || now.moment().query >= 0 ? 20 : 10;
    ticker.start(
        qRound((isFamiliar ? 1000 : 800 + perCharacter * trace::narrate(now).text().size()) / speed));
}

void Playback::setGrain(trace::Grain grain) {
    stepSize = grain;
    emit settingsChanged();
}

void Playback::follow(std::optional<std::string> followed) {
    beginFollowing(std::move(followed), std::nullopt);
}

void Playback::followRecord(trace::RecordId record) {
    beginFollowing(recorded->trace->record(record).subject, record);
}

void Playback::beginFollowing(std::optional<std::string> followed, std::optional<trace::RecordId> record) {
    subject = std::move(followed);
    followedRecord = record;
    findFamily();
    emit settingsChanged();
    emit followedChanged();
    if (subject) {
        emit followingBegan();
    }
}

void Playback::findFamily() {
    if (followedRecord) {
        kin = std::make_shared<trace::Family>(*recorded->trace, *followedRecord);
    } else {
        kin = subject ? std::make_shared<trace::Family>(*recorded->trace, *subject) : nullptr;
    }
}

} // namespace stagelight

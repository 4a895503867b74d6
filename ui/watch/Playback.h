#pragma once

#include "engine/trace/Family.h"
#include "engine/trace/Instant.h"
#include "ui/watch/Recording.h"

#include <QElapsedTimer>
#include <QObject>
#include <QTimer>
#include <QVariantAnimation>

namespace stagelight {

/// Where the replay of a run stands and how it moves. Every panel of the Watch page follows it.
class Playback : public QObject {
    Q_OBJECT

public:
    /// Records on their way between two positions, in either direction.
    struct Motion {
        trace::Position earlier;
        trace::Position later;
        qreal travelled = 0;
    };

    explicit Playback(QObject *parent = nullptr);

    /// Begins with a run that is under way or over.
    void load(std::shared_ptr<const trace::Trace> trace);
    /// Goes over to another whole run of the same program, at the same step.
    void replace(std::shared_ptr<const trace::Trace> trace);
    /// Takes in what the run has added. A quick run then plays from its start; a slow or failed one shows its
    /// end.
    void refresh();

    /// Never null: before the first run, of an empty trace.
    const RecordingPtr &recording() const { return recorded; }
    trace::Instant instant() const { return {recorded->replay, place}; }
    /// What to draw: records that are going back leave from the later position.
    trace::Instant shownInstant() const { return {recorded->replay, moving ? moving->later : place}; }
    const std::optional<Motion> &motion() const { return moving; }
    /// How long the run has been going.
    trace::Microseconds clock() const { return sinceLoad.nsecsElapsed() / 1000; }
    bool isAtStart() const { return place == trace::Position{}; }
    bool isAtEnd() const { return place >= recorded->replay.end(); }

    /// These four pause.
    void seek(trace::Position position);
    /// As `seek`, but the records are seen to move.
    void travelTo(trace::Position position);
    void stepForward(trace::Grain by);
    void stepBack(trace::Grain by);

    bool isPlaying() const { return ticker.isActive(); }
    /// From the end, it starts again.
    void play();
    void pause();

    trace::Grain grain() const { return stepSize; }
    void setGrain(trace::Grain grain);
    void setSpeed(qreal factor) { speed = factor; }
    qreal speedFactor() const { return speed; }
    /// Without motion, records are at once where each step leaves them.
    void setMotion(bool isOn) { animates = isOn; }

    const std::optional<std::string> &followed() const { return subject; }
    /// The records to light; null while nothing is followed.
    const std::shared_ptr<const trace::Family> &family() const { return kin; }
    /// Follows every record with that subject, or stops following.
    void follow(std::optional<std::string> followed);
    void followRecord(trace::RecordId record);

signals:
    /// Always followed by `moved`.
    void recordingChanged();
    void moved();
    void motionChanged();
    /// Playing, the grain or the followed subject.
    void settingsChanged();
    /// The family is another, or none.
    void followedChanged();
    /// After `followedChanged`, where that is because something new is followed.
    void followingBegan();

private:
    void moveTo(trace::Position position, bool animated);
    void findFamily();
    void beginFollowing(std::optional<std::string> followed, std::optional<trace::RecordId> record);
    void advance();
    void waitForReading();

    RecordingPtr recorded;
    trace::Position place;
    trace::Grain stepSize = trace::Grain::Operator;
    qreal speed = 1;
    bool animates = true;
    std::optional<std::string> subject;
    std::optional<trace::RecordId> followedRecord;
    std::shared_ptr<const trace::Family> kin;
    std::optional<Motion> moving;
    bool steered = false; ///< The user has taken the replay of this run in hand.
    QElapsedTimer sinceLoad;
    QTimer ticker;
    QTimer pulse; ///< Takes in a live run; active until its end has been seen.
    QVariantAnimation animation;
};

} // namespace stagelight

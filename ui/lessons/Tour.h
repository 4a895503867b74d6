#pragma once

#include "engine/teaching/Pages.h"

#include <QHash>
#include <QObject>

namespace stagelight {

class Document;
class Playback;

/// The way through the lesson in a document's latest run: its pages, which one is open, and what the student
/// has predicted. The lesson page and Present both follow it.
class Tour : public QObject {
    Q_OBJECT

public:
    /// Whatever loads runs into the playback must have been connected to the document first.
    Tour(Document &document, Playback &playback, QObject *parent = nullptr);

    /// None if the run is of an ordinary program.
    const std::optional<teaching::Lesson> &lesson() const { return taught; }
    /// Empty until the lesson's run has ended.
    const std::vector<teaching::Page> &pages() const { return all; }
    /// Null while there are none.
    const teaching::Page *page() const { return all.empty() ? nullptr : &all[current]; }
    /// The open page's task, if it has one.
    const teaching::Task *task() const;
    int index() const { return current; }
    bool isAtLastPage() const { return current + 1 >= std::ssize(all); }
    bool isAsking() const { return page() != nullptr && !page()->question.empty(); }

    /// Moves the playback to that page. One past either end is ignored.
    void turnTo(int index);
    /// While it does not lead, new runs leave the playback where it is.
    void setLeading(bool leads);

    void predict(const QString &prediction) { predictions[current] = prediction.trimmed(); }
    QString predictionAt(int index) const { return predictions.value(index); }
    /// The open page's words; see pageHtml.
    QString html() const;

signals:
    void changed();

private:
    void begin();
    void takeRun();

    Document &document;
    Playback &playback;
    std::optional<teaching::Lesson> taught;
    std::vector<teaching::Page> all;
    int current = 0;
    bool isLeading = true;
    bool awaitsFaults = false;
    QHash<int, QString> predictions; ///< By page.
};

} // namespace stagelight

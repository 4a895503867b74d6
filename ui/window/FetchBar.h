#pragma once

#include "engine/trace/Download.h"

#include <QFrame>

#include <array>
#include <functional>

class QLabel;
class QPlainTextEdit;
class QProgressBar;
class QPushButton;

namespace stagelight {

class Document;

/// All that the user sees of a run's downloads: the question before a connection is made, the progress, the
/// date of a cached copy, and the ways out of a failure. Its answers hold for as long as the document is
/// open.
class FetchBar : public QFrame {
    Q_OBJECT

public:
    explicit FetchBar(Document &document);

signals:
    /// The program should be run again.
    void runWanted();
    /// The question has been answered, and has the focus.
    void focusReleased();

protected:
    void resizeEvent(QResizeEvent *event) override;

private:
    struct Choice {
        QString label;
        std::function<void()> act;
    };

    void showState();
    void showQuestion(const trace::Download &download);
    void showProgress(const trace::Download &download);
    void showFailure(const trace::Download &download);
    void showCopies(const std::vector<trace::Download> &downloads);
    /// The first choice is the main one if `isUrgent`.
    void present(const QString &message, const std::vector<Choice> &offered, bool isUrgent);
    void fitAddress();
    /// Whether one was chosen.
    bool chooseStandIn(const std::string &url);
    void fetchAgain(const std::vector<std::string> &urls);
    void dismiss();

    Document &document;
    QLabel *sentence;
    QPlainTextEdit *address;
    QProgressBar *progress;
    std::array<QPushButton *, 3> buttons{};
    std::vector<Choice> choices;
    bool isDismissed = false;
};

} // namespace stagelight

#pragma once

#include <QStackedWidget>

class QPushButton;

namespace stagelight {

class Document;
class LessonCard;
class Marking;
class SingleView;
class TaskCard;
class Tour;
class WatchPage;

/// What the Watch tab holds. An ordinary run has Watch to itself. A lesson has one view beside its text and
/// its code, since Watch's other panels would give answers away, and leads to all of Watch on request.
class LessonPage : public QStackedWidget {
    Q_OBJECT

public:
    /// Takes `watch`, whose playback the lesson moves.
    LessonPage(Document &document, WatchPage *watch, QWidget *parent = nullptr);

    Tour &tour() const { return *guide; }
    /// What the last page's button says.
    void setSequel(const QString &label);
    /// Runs the program if need be, and then opens a Presentation.
    void present();

signals:
    void sequelRequested();
    /// The user wants to change the program, at its problem or else at the document's selection.
    void editRequested();
    /// The last page has been reached, or every task solved.
    void completed();

protected:
    void focusInEvent(QFocusEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;
    void showEvent(QShowEvent *event) override;

private:
    QWidget *makeWatch();
    QWidget *makeLesson();
    QWidget *makeStaleOffer();
    QWidget *makeEditButton();
    void explore(bool freely);
    void presentIfReady();
    void showPage();
    void passFocus();
    void showProgress();
    void fitText();

    Document &document;
    WatchPage *watch;
    Tour *guide;
    Marking *marking;
    TaskCard *task;
    SingleView *view;
    LessonCard *card;
    SingleView *code;
    QPushButton *exploreButton;
    QWidget *editInView = nullptr; ///< For a page whose view is the code.
    QWidget *wayBack = nullptr;
    bool isExploring = false;
    bool wantsToPresent = false;
};

} // namespace stagelight

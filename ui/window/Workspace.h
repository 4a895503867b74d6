#pragma once

#include <QWidget>

#include <memory>

class QMenu;
class QPushButton;
class QStackedWidget;

namespace stagelight {

class BuildPage;
class ChartPage;
class ComparePage;
class CoresButton;
class Document;
class ElidedLabel;
class LessonPage;
class RescueCopy;
class SparkBar;
class Tabs;
class WatchPage;

/// An open program: its Document, the top bar, and the pages under it.
class Workspace : public QWidget {
    Q_OBJECT

public:
    enum class Page : std::uint8_t { Build, Watch, Compare, Chart };

    explicit Workspace(std::unique_ptr<Document> document, QWidget *parent = nullptr);
    ~Workspace() override;

    Document &document() const { return *program; }
    BuildPage &buildPage() const { return *building; }
    WatchPage &watchPage() const { return *watching; }
    ChartPage &chartPage() const { return *charting; }
    SparkBar &sparkBar() const { return *spark; }
    LessonPage &lessonPage() const { return *lessons; }
    ComparePage &comparePage() const { return *comparing; }
    RescueCopy &rescueCopy() const { return *rescue; }
    QMenu *coresMenu() const;
    QMenu *exportMenu() const { return exports; }

    Page page() const;
    void showPage(Page page);
    /// Runs the program and turns to Watch, unless Chart is in view. On Compare, it runs all of those.
    void run();
    /// Whether what `run` starts on this page is under way: on Compare, that is all its programs.
    bool isRunning() const;
    void cancelRun();
    void compareSevenWays();
    /// Turns to Build, with the keyboard in the program's text.
    void editProgram();
    void findInProgram();
    /// Shows the run on the whole screen, once there is one of the program as it is now.
    void present();
    /// Makes a field that is being typed in hand over what it holds, as it would on losing the focus.
    void commitTyping();

signals:
    void galleryRequested();
    /// isRunning may have changed.
    void stateChanged();

protected:
    void focusInEvent(QFocusEvent *event) override;

private:
    QWidget *makeTopBar();
    QWidget *makeRescueWarning();
    /// Returns the bar that offers a figure which a run drew.
    QWidget *addChartPage();
    void addComparePage();
    bool isComparing() const;
    void showState();
    /// Shows the words beside the title for a few seconds.
    void confirm(const QString &words);

    std::unique_ptr<Document> program;
    std::unique_ptr<RescueCopy> rescue;
    QStackedWidget *pages;
    BuildPage *building;
    WatchPage *watching;
    LessonPage *lessons;
    ElidedLabel *title;
    ElidedLabel *status;
    Tabs *pageTabs;
    CoresButton *cores;
    QMenu *exports;
    QPushButton *runButton;
    ComparePage *comparing = nullptr;
    SparkBar *spark = nullptr;
    ChartPage *charting = nullptr;
    QString confirmation;
    bool turnsToFigure = false; ///< The run under way was not asked for from Watch.
};

} // namespace stagelight

#pragma once

#include "ui/chart/ChartSubjects.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QPushButton;
class QStackedLayout;

namespace stagelight {

class Card;
class ChartControls;
class ChartView;
class Document;
class OfferBar;
class ResultTable;

/// A result or a figure of the last run as a chart, between its settings and its rows. The settings live in
/// the program's text, so a change to them is an edit like any other.
class ChartPage : public QWidget {
    Q_OBJECT

public:
    explicit ChartPage(Document &document, QWidget *parent = nullptr);

    /// What it shows, or would if it were in view. Without a figure where the run has nothing to chart.
    const Chart &chart();

signals:
    void runRequested();
    /// For the document's selection.
    void codeRequested();
    /// `ending` is empty for a picture.
    void exportRequested(const QString &ending);
    void copyRequested();

protected:
    void showEvent(QShowEvent *event) override;
    void focusInEvent(QFocusEvent *event) override;

private:
    QWidget *makeEmptyState();
    Card *makeSettingsCard();
    Card *makeChartCard();
    Card *makeTableCard();

    /// Work is put off while the page is hidden.
    void invalidate();
    void refresh();
    void readRun();
    void nameSubjects();
    void showEmptyState();
    void showChart(const trace::ChartSettings &settings);
    void showRemarks(const std::optional<trace::ReadSettings> &saved, bool canSave);
    /// Of the text as it is now, and where the subject's action is in it.
    trace::ChartComments currentComments() const;
    std::optional<Span> currentAction() const;
    void save(const std::optional<trace::ChartSettings> &settings);

    Document &document;
    bool isCurrent = false;
    std::shared_ptr<const trace::Trace> run;
    std::vector<ChartSubject> subjects;
    std::optional<int> picked; ///< By the user, which outlasts a run that has as many subjects.
    Chart shown;

    QStackedLayout *states;
    QLabel *emptyHeadline;
    QLabel *emptyAdvice;
    QPushButton *emptyAction;
    ChartControls *controls;
    QLabel *savedNote;
    QPushButton *reset = nullptr;
    QComboBox *subjectBox;
    OfferBar *remark;
    ChartView *view;
    ResultTable *rows;
    Card *settingsCard = nullptr;
    Card *chartCard = nullptr;
    Card *tableCard = nullptr;
};

} // namespace stagelight

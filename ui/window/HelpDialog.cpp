#include "ui/window/HelpDialog.h"

#include "ui/lessons/ProseArea.h"
#include "ui/theme/Tabs.h"
#include "ui/theme/Theme.h"

#include <QScreen>
#include <QVBoxLayout>

namespace stagelight {
namespace {

using HelpEntries = std::initializer_list<std::pair<QString, QString>>;

QString helpSection(const QString &heading, HelpEntries entries) {
    QString html = "<tr><td colspan=2><h3>" + heading.toHtmlEscaped() + "</h3></td></tr>";
    for (const auto &[term, meaning] : entries) {
        html += "<tr><td style='white-space:nowrap; font-weight:600; padding-right:14px'>" +
                term.toHtmlEscaped() + "</td><td>" + meaning.toHtmlEscaped() + "</td></tr>";
    }
    return html + "<tr><td></td></tr>";
}

/// As the platform writes them.
QString helpKeys(const char *portable) {
    return QKeySequence(portable).toString(QKeySequence::NativeText);
}

} // namespace

void HelpDialog::showTopic(Topic topic, QWidget &window) {
    auto *dialog = window.findChild<HelpDialog *>();
    dialog = dialog != nullptr ? dialog : new HelpDialog(window);
    dialog->topics->setCurrentIndex(static_cast<int>(topic));
    dialog->show();
    dialog->raise();
    dialog->activateWindow();
}

HelpDialog::HelpDialog(QWidget &window)
    : QDialog(&window), topics(new Tabs(Tabs::Look::Segmented, {tr("Spark's words"), tr("Keys")})) {
    setWindowTitle(tr("Help"));
    topics->setAccessibleName(tr("Topic"));
    auto *text = new ProseArea(tr("Help"));
    text->setFont(uiFont(14));
    auto *column = new QVBoxLayout(this);
    column->setContentsMargins(20, 14, 8, 14);
    column->setSpacing(cardGap);
    column->addWidget(topics, 0, Qt::AlignHCenter);
    column->addWidget(text);
    const auto showText = [this, text] {
        const bool listsKeys = topics->currentIndex() == static_cast<int>(Topic::Keys);
        text->setHtml("<table cellpadding=4>" + (listsKeys ? keysHtml() : wordsHtml()) + "</table>");
    };
    connect(topics, &Tabs::currentChanged, this, showText);
    showText();
    text->setFocus();
    resize(QSize(640, 680).boundedTo(screen()->availableSize() * 0.85));
}

QString HelpDialog::wordsHtml() {
    return helpSection(
               tr("The data"),
               {{tr("Spark"), tr("Runs one program on data that is spread over many machines.")},
                {tr("Record"), tr("One item of the data: a line, a word, a number or a row.")},
                {tr("RDD"), tr("A collection of records that Spark can work on in pieces. It never changes: "
                               "each step makes a new one.")},
                {tr("Partition"), tr("One piece of an RDD. The views call them P0, P1 and so on.")},
                {tr("Key, value"), tr("The two halves of a record that is a pair, such as (word, 1).")},
                {tr("DataFrame"), tr("A table with named columns. You say what you want from it, and Spark "
                                     "works out a plan.")}}) +
           helpSection(
               tr("The program"),
               {{tr("Transformation"), tr("A step that describes a new RDD, such as map or filter. It is "
                                          "lazy: it computes nothing yet.")},
                {tr("Action"), tr("A step that asks for a result, such as collect or count, and so makes "
                                  "Spark compute.")},
                {tr("Lineage"), tr("The steps that lead to an RDD. Spark follows them to compute it, and "
                                   "again if a partition is lost.")},
                {tr("Narrow, wide"), tr("A narrow step keeps each record in its partition. A wide one needs "
                                        "a shuffle.")},
                {tr("Cache"), tr("Keeps an RDD's records once they are computed, for later jobs to use.")}}) +
           helpSection(
               tr("The run"),
               {{tr("Driver"),
                 tr("Where the program itself runs. It hands out tasks and gets their results.")},
                {tr("Job"), tr("The work that an action starts.")},
                {tr("Stage"), tr("The steps of a job that run together, from one shuffle to the next.")},
                {tr("Task"), tr("One stage's work on one partition.")},
                {tr("Core"), tr("Runs one task at a time. More cores run more tasks at once.")},
                {tr("Shuffle"), tr("Moves records between partitions, so that those with equal keys meet. On "
                                   "many machines, it is the slow part.")},
                {tr("Skew"),
                 tr("One partition has far more records than the rest, so its task ends last.")}});
}

QString HelpDialog::keysHtml() {
    return helpSection(tr("Anywhere"),
                       {{helpKeys("Ctrl+R"), tr("Run")},
                        {tr("%1 to %2").arg(helpKeys("Ctrl+1"), helpKeys("Ctrl+4")),
                         tr("Build, Watch, Compare or Chart")},
                        {helpKeys("Ctrl+E"), tr("Edit the program, at its mistake if it has one")},
                        {helpKeys("Ctrl+F"), tr("Find in the program")},
                        {helpKeys("F5"), tr("Present on the whole screen")}}) +
           helpSection(tr("On the blocks"),
                       {{tr("A to Z"), tr("Add a block by its name")},
                        {helpKeys("Up, Down"), tr("Select a block")},
                        {helpKeys("Return"), tr("Change it; Esc leads back")},
                        {helpKeys("Alt+Up, Alt+Down"), tr("Move it")},
                        {helpKeys("Ctrl+D, Del, F2"), tr("Duplicate it, delete it, or name its result")}}) +
           helpSection(tr("In the program's text"), {{helpKeys("Ctrl+Space"), tr("List the methods")},
                                                     {tr("Esc, then Tab"), tr("Leave the editor")}}) +
           helpSection(tr("In Watch and Present"),
                       {{helpKeys("Right, Left"), tr("One step on or back")},
                        {helpKeys("Space"), tr("Play or pause")},
                        {helpKeys("Home, End"), tr("The start or the end")},
                        {"R, O, S, J", tr("Step by record, operator, stage or job")},
                        {tr("1 to 5"), tr("Records, Shuffle, Sort, Timeline or Plan")},
                        {"[, ]", tr("Slower or faster")},
                        {"+, -", tr("Larger or smaller")}}) +
           helpSection(tr("In Watch"), {{"F, K", tr("Follow a record, or a key")},
                                        {"W", tr("Ask what if")},
                                        {"B", tr("Break the run, to see Spark recover")}});
}

} // namespace stagelight

#include "ui/spark/SparkDialog.h"

#include "engine/host/Paths.h"
#include "engine/submit/Submission.h"
#include "engine/trace/Phrase.h"
#include "ui/spark/Installation.h"
#include "ui/theme/Appearance.h"
#include "ui/theme/PlainText.h"

#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace stagelight {
namespace {

QLabel *makeWrappingLabel() {
    QLabel *label = plainLabel({});
    label->setWordWrap(true);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    return label;
}

/// A path has no spaces to wrap at, so it may break after any slash.
QString breakable(QString path) {
    return path.replace(u'/', u"/\u200B"_qs);
}

} // namespace

RunRequest forSpark(RunRequest request, const std::string &master) {
    request.runner = RunRequest::Runner::Spark;
    request.sparkSubmit = findSparkSubmit().toStdString();
    if (!master.empty()) {
        request.conf["spark.master"] = master;
        request.conf[submit::overridesMaster] = "true";
    }
    return request;
}

SparkDialog::SparkDialog(RunRequest request, QString workingFolder, QWidget *parent)
    : QDialog(parent), asked(std::move(request)), workingFolder(std::move(workingFolder)),
      headline(makeWrappingLabel()), explanation(makeWrappingLabel()), details(new QWidget),
      master(new QLineEdit(QString::fromStdString(submit::masterOf(asked)))), writes(makeWrappingLabel()),
      launcher(makeWrappingLabel()) {
    const bool isCheck = asked.mode != RunRequest::Mode::Run;
    setWindowTitle(isCheck ? tr("Check against Spark") : tr("Run on Spark"));
    headline->setFont(uiFont(17, QFont::DemiBold));
    master->setPlaceholderText(tr("local[*], spark://host:7077, yarn…"));
    master->setAccessibleName(tr("Master"));
    master->setReadOnly(isCheck);
    auto *form = new QFormLayout(details);
    form->setContentsMargins(0, 0, 0, 0);
    form->setHorizontalSpacing(16);
    form->setVerticalSpacing(10);
    form->addRow(tr("&Master"), master);
    form->addRow(isCheck ? tr("Writes copies of") : tr("Writes"), writes);
    form->addRow(tr("Through"), launcher);

    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Cancel)->setIcon({});
    go = buttons->addButton(windowTitle(), QDialogButtonBox::AcceptRole);
    setRole(go, "primary");
    QPushButton *choose = buttons->addButton(tr("C&hoose spark-submit…"), QDialogButtonBox::ResetRole);
    choose->setAutoDefault(false);

    auto *column = new QVBoxLayout(this);
    column->setContentsMargins(22, 20, 22, 18);
    column->setSpacing(14);
    column->setSizeConstraint(QLayout::SetFixedSize);
    column->addStrut(520);
    for (QWidget *part : std::initializer_list<QWidget *>{headline, explanation, details, buttons}) {
        column->addWidget(part);
    }
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(choose, &QPushButton::clicked, this, &SparkDialog::chooseSubmit);
    connect(master, &QLineEdit::textChanged, this, &SparkDialog::showState);
    showState();
}

RunRequest SparkDialog::request() const {
    return forSpark(asked, master->text().trimmed().toStdString());
}

void SparkDialog::chooseSubmit() {
    const QString path = QFileDialog::getOpenFileName(this, tr("Choose spark-submit"), findSparkSubmit(),
                                                      tr("Spark's launcher (spark*-submit*)"));
    if (!path.isEmpty()) {
        chooseSparkSubmit(path);
        showState();
    }
}

void SparkDialog::showState() {
    constexpr qsizetype mostListed = 8;
    const RunRequest sent = request();
    const bool hasSpark = !sent.sparkSubmit.empty();
    details->setVisible(hasSpark);
    go->setVisible(hasSpark);
    go->setDefault(hasSpark);
    if (!hasSpark) {
        headline->setText(tr("Apache Spark was not found"));
        explanation->setText(howToGetSpark() + u' ' + tr("Nothing else in Stagelight needs it."));
        return;
    }
    headline->setText(
        tr("Hand “%1” to Apache Spark?").arg(QFileInfo(QString::fromStdString(asked.path)).fileName()));
    explanation->setText(
        tr("Spark has none of Stagelight's guards. There, a program can do anything that you can, "
           "and nothing that it replaces is kept. Go on only if you trust this one."));
    QStringList paths;
    for (const std::string &path : submit::writtenBy(sent, pathFromText(workingFolder.toStdString()))) {
        paths << breakable(QString::fromStdString(trace::shortened(path, 200)));
    }
    if (const qsizetype more = paths.size() - mostListed; more > 0) {
        paths = paths.first(mostListed) << tr("and %1 more").arg(more);
    }
    writes->setText(paths.isEmpty() ? tr("nothing that Stagelight can see in its text") : paths.join(u'\n'));
    launcher->setText(breakable(QString::fromStdString(sent.sparkSubmit)));
}

} // namespace stagelight

#include "ui/build/CsvDialog.h"

#include "engine/pipeline/BlockEdits.h"
#include "ui/build/BlockFacts.h"
#include "ui/build/Picker.h"
#include "ui/build/PreviewTable.h"
#include "ui/document/RunProcess.h"
#include "ui/theme/Card.h"
#include "ui/theme/PlainText.h"
#include "ui/theme/Tabs.h"

#include <QDialogButtonBox>
#include <QDir>
#include <QGridLayout>
#include <QLabel>
#include <QPushButton>

namespace stagelight {

CsvDialog::CsvDialog(const QString &file, QWidget *parent)
    : QDialog(parent), file(file), separator(new Picker(tr("Separator"))),
      header(new Tabs(Tabs::Look::Segmented, {tr("Column names"), tr("Data")})),
      encoding(new Picker(tr("Encoding"))), table(new PreviewTable),
      caption(plainLabel(tr("Reading the first rows…"), "note")), notice(plainLabel({}, "notice")) {
    setWindowTitle(tr("Read a CSV file"));
    separator->offer(pipeline::separatorChoices);
    encoding->offer(pipeline::encodingChoices);
    header->setAccessibleName(tr("The first line holds"));
    layOut();
    for (const Picker *picker : {separator, encoding}) {
        connect(picker, &QComboBox::currentIndexChanged, this, &CsvDialog::refresh);
    }
    connect(header, &QTabBar::currentChanged, this, &CsvDialog::refresh);
    preview(pipeline::csvTrialProgram(pipeline::fileField(file.toStdString())),
            [this](const trace::Trace &trial) {
                showChoice(pipeline::guessCsv(trial));
                refresh();
            });
}

CsvDialog::~CsvDialog() = default;

void CsvDialog::layOut() {
    auto *options = new QGridLayout;
    options->setHorizontalSpacing(18);
    options->setVerticalSpacing(5);
    int place = 0;
    for (QWidget *control : std::initializer_list<QWidget *>{separator, header, encoding}) {
        control->setMinimumWidth(140);
        options->addWidget(plainLabel(control->accessibleName(), "heading"), 0, place);
        options->addWidget(control, 1, place++);
    }
    options->setColumnStretch(place, 1);
    notice->setWordWrap(true);
    notice->setContentsMargins(0, 0, 0, 0);
    notice->hide();

    auto *card = new Card(QFileInfo(file).fileName());
    card->setNote(tr("as Spark reads it"));
    card->body()->setContentsMargins(15, 0, 15, 10);
    card->body()->addLayout(options);
    card->body()->addSpacing(8);
    card->body()->addWidget(table, 1);
    card->body()->addWidget(notice);

    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    adder = buttons->addButton(tr("Add the block"), QDialogButtonBox::AcceptRole);
    adder->setDefault(true);
    adder->setEnabled(false); // until there is a guess
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    auto *footer = new QHBoxLayout;
    footer->addWidget(caption, 1);
    footer->addWidget(buttons);
    auto *column = new QVBoxLayout(this);
    column->setContentsMargins(pageMargin, pageMargin, pageMargin, cardGap);
    column->setSpacing(cardGap);
    column->addWidget(card, 1);
    column->addLayout(footer);
    resize(780, 540);
}

pipeline::CsvChoice CsvDialog::choice() const {
    return {.separator = separator->value(),
            .hasHeader = header->currentIndex() == 0,
            .encoding = encoding->value()};
}

void CsvDialog::showChoice(const pipeline::CsvChoice &chosen) {
    const QSignalBlocker quiet(header);
    separator->choose(chosen.separator);
    header->setCurrentIndex(chosen.hasHeader ? 0 : 1);
    encoding->choose(chosen.encoding);
}

void CsvDialog::preview(const std::string &program, const std::function<void(const trace::Trace &)> &use) {
    const QDir folder = QFileInfo(file).dir();
    hasRows = false;
    process = std::make_unique<RunProcess>(RunRequest{.mode = RunRequest::Mode::Preview,
                                                      .path = folder.filePath("preview.py").toStdString(),
                                                      .text = program},
                                           folder.path());
    // Queued, as `use` may replace the process that signals.
    connect(
        process.get(), &RunProcess::finished, this,
        [this, use, trace = process->trace()] {
            if (trace == process->trace()) {
                use(*trace);
            }
        },
        Qt::QueuedConnection);
}

void CsvDialog::refresh() {
    adder->setEnabled(true);
    preview(pipeline::csvPreviewProgram(pipeline::fileField(file.toStdString()), choice()),
            [this](const trace::Trace &trace) { showRows(trace); });
}

void CsvDialog::showRows(const trace::Trace &trace) {
    const auto found = std::ranges::find_if(
        trace.previews, [](const trace::Preview &each) { return each.table.has_value(); });
    const trace::Preview *rows = found == trace.previews.end() ? nullptr : &*found;
    table->setTable(rows ? &*rows->table : nullptr);
    caption->setText(rows ? tableCaption(*rows) : QString());
    const std::optional<trace::Failure> &failure = rows && rows->failure ? rows->failure : trace.failure;
    const QString text = failure                 ? toQString(failure->diagnostic.headline())
                         : trace.notices.empty() ? QString()
                                                 : toQString(trace.notices.front().message);
    notice->setText(QString(text).replace(file, QFileInfo(file).fileName()));
    notice->setHidden(text.isEmpty());
    hasRows = true;
}

} // namespace stagelight

#include "ui/watch/whatif/WhatIfBar.h"

#include "engine/pipeline/Parallelism.h"
#include "engine/trace/Subjects.h"
#include "ui/document/Document.h"
#include "ui/document/SpanMapping.h"
#include "ui/theme/Appearance.h"
#include "ui/theme/ElidedLabel.h"
#include "ui/theme/PlainText.h"
#include "ui/watch/Playback.h"
#include "ui/watch/drawing/Words.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QPushButton>
#include <QSpinBox>
#include <QTimer>

namespace stagelight {
namespace {

QSpinBox *makeCountField(const QString &name, int most) {
    auto *field = new QSpinBox;
    field->setRange(1, most);
    field->setAccessibleName(name);
    field->setKeyboardTracking(false);
    field->setFixedWidth(76);
    return field;
}

/// The count that stands for a run: that of its queries' shuffles, or else of its first source.
int leadingPartitionCount(const trace::Trace &run) {
    if (!run.queries.empty()) {
        return run.queries.front().shufflePartitions;
    }
    return run.operators.empty() ? 1 : std::max(1, run.operators.front().partitions);
}

std::string localMaster(int cores) {
    return "local[" + std::to_string(cores) + "]";
}

} // namespace

WhatIfBar::WhatIfBar(Document &document, Playback &playback, QWidget *parent)
    : Card({}, parent), document(document), playback(playback),
      partitions(makeCountField(tr("Partitions"), 1000)), cores(makeCountField(tr("Cores"), 256)),
      verdict(new ElidedLabel({}, "title")), work(new ElidedLabel), spread(new ElidedLabel({}, "note")),
      keeper(new QPushButton(tr("Keep the change"))), pause(new QTimer(this)) {
    setAccessibleName(tr("What if"));
    verdict->setObjectName("whatIfVerdict");
    work->setObjectName("whatIfWork");
    spread->setObjectName("whatIfSpread");
    keeper->setToolTip(tr("Write these numbers into the program, as one step that Undo takes back"));
    auto *closer = new QPushButton(tr("Close"));
    closer->setToolTip(tr("Go back to the program as it is written"));
    setRole(closer, "quiet");

    auto *headline = new QHBoxLayout;
    headline->setSpacing(14);
    headline->addWidget(work);
    headline->addWidget(verdict);
    headline->addStretch();
    auto *changes = new QVBoxLayout;
    changes->setSpacing(0);
    changes->addLayout(headline);
    changes->addWidget(spread);
    auto *row = new QHBoxLayout;
    row->setSpacing(6);
    row->addWidget(plainLabel(tr("What if"), "title"));
    for (QSpinBox *field : {partitions, cores}) {
        row->addSpacing(6);
        row->addWidget(plainLabel(field->accessibleName(), "description"));
        row->addWidget(field);
        connect(field, &QSpinBox::valueChanged, pause, qOverload<>(&QTimer::start));
    }
    row->addSpacing(10);
    row->addLayout(changes, 1);
    for (QPushButton *button : {keeper, closer}) {
        button->setFocusPolicy(Qt::TabFocus);
        row->addWidget(button);
    }
    body()->setContentsMargins(15, 5, 6, 5);
    body()->addLayout(row);
    hide();

    // Holding an arrow down should not start a run for each number.
    pause->setSingleShot(true);
    pause->setInterval(200);
    connect(pause, &QTimer::timeout, this, &WhatIfBar::rerun);
    connect(keeper, &QPushButton::clicked, this, &WhatIfBar::keep);
    connect(closer, &QPushButton::clicked, this, [this] { setOpen(false); });
    connect(&document, &Document::runStarted, this, [this] {
        original = kept = tried = shown = {};
        differences.reset();
        setOpen(false);
    });
    connect(&document, &Document::runReplaced, this, &WhatIfBar::compare);
    connect(&document, &Document::runFinished, this, [this] {
        // A rerun that was cancelled leaves the numbers of the one before.
        if (std::exchange(tried, shown) != shown) {
            fill(shown);
        }
        showChanges();
    });
    connect(&document, &Document::rerunStarted, this, &WhatIfBar::showChanges);
    connect(&document, &Document::staleChanged, this, &WhatIfBar::showChanges);
    connect(&playback, &Playback::moved, this, &WhatIfBar::showChanges);
}

WhatIfBar::Counts WhatIfBar::chosen() const {
    return {partitions->value(), cores->value()};
}

void WhatIfBar::setOpen(bool isOpen) {
    if (isOpen && isHidden() && document.canRerun()) {
        if (tried == original) {
            const trace::Trace &run = *document.originalTrace();
            original = kept = tried = shown = {leadingPartitionCount(run), std::max(1, run.cores)};
        }
        playback.pause(); // The question is about this step.
        fill(tried);
        setVisible(true);
        showChanges();
        partitions->setFocus();
        partitions->selectAll();
    } else if (!isOpen && !isHidden()) {
        hide();
        fill(kept);
        if (document.canRerun()) {
            rerun();
        }
    }
    emit openChanged(!isHidden());
}

/// While it has the focus, Escape closes it rather than whatever it is in.
bool WhatIfBar::event(QEvent *event) {
    if (event->type() == QEvent::ShortcutOverride &&
        static_cast<QKeyEvent *>(event)->key() == Qt::Key_Escape) {
        event->accept();
        return true;
    }
    return Card::event(event);
}

void WhatIfBar::keyPressEvent(QKeyEvent *event) {
    if (event->key() == Qt::Key_Escape) {
        setOpen(false);
    } else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        parentWidget()->setFocus(); // which gives the arrow keys back to the replay
    } else {
        Card::keyPressEvent(event);
    }
}

void WhatIfBar::fill(Counts counts) {
    partitions->setValue(counts.partitions);
    cores->setValue(counts.cores);
    pause->stop();
}

std::vector<TextEdit> WhatIfBar::edits() const {
    const trace::Trace &run = *document.originalTrace();
    std::vector<TextEdit> all;
    if (tried.partitions != original.partitions) {
        all = setPartitions(run, document.language(), tried.partitions);
    }
    if (tried.cores != original.cores) {
        std::ranges::move(setCores(run.source.text(), document.language(), tried.cores),
                          std::back_inserter(all));
    }
    return all;
}

void WhatIfBar::rerun() {
    if (std::exchange(tried, chosen()) == tried) {
        return;
    }
    document.rerun([this](RunRequest &request) { request.conf["spark.master"] = localMaster(tried.cores); },
                   edits());
}

void WhatIfBar::keep() {
    std::string text = document.originalTrace()->source.text();
    const bool isAsRun = document.text() == text;
    applyEdits(text, edits());
    document.apply(tr("Change partitions and cores"),
                   isAsRun ? edits() : std::vector{editBetween(document.text(), text)});
    if (tried.cores != kept.cores) {
        document.setMaster(localMaster(tried.cores));
    }
    document.adoptRerun();
    kept = tried;
    setOpen(false);
}

void WhatIfBar::compare() {
    differences.reset();
    if (document.runTrace() == document.originalTrace()) {
        tried = original;
        fill(original);
    }
    shown = tried;
    if (shown != original) {
        differences = trace::differencesBetween(*document.originalTrace(), *document.runTrace());
    }
}

void WhatIfBar::showChanges() {
    if (isHidden()) {
        return;
    }
    const bool isKnown = differences && !document.isRunning();
    keeper->setEnabled(isKnown && tried != kept && !document.isRunStale());
    QStringList figures;
    QStringList shuffles;
    if (isKnown) {
        std::ranges::transform(differences->work, std::back_inserter(figures),
                               [](const auto &each) { return words(each); });
        const auto current = differences->spread.find(trace::shuffleAt(playback.instant()));
        if (differences->agreement.differs()) {
            shuffles << words(differences->agreement.reason);
        } else if (current != differences->spread.end()) {
            shuffles << words(current->second);
        }
        if (document.runTrace()->cores != tried.cores) {
            shuffles.prepend(tr("The program works out its own master, so its cores stay"));
        }
    } else {
        figures << (document.isRunning() ? tr("Running again…")
                                         : tr("Change a number to see the same step in a new run."));
        shuffles << tr("Your program stays as it is unless you keep the change.");
    }
    work->setText(figures.join("  ·  "));
    spread->setText(shuffles.isEmpty() ? tr("No record crosses a shuffle.") : shuffles.join(". "));
    verdict->setText(isKnown ? words(differences->verdict) : QString());
    setRole(verdict, isKnown && differences->agreement.differs() ? "headline" : "title");
}

} // namespace stagelight

#include "ui/window/CoresButton.h"

#include "engine/pipeline/Master.h"
#include "ui/document/Document.h"
#include "ui/theme/PlainText.h"

#include <QActionGroup>
#include <QMenu>
#include <QThread>
#include <QTimer>

namespace stagelight {

CoresButton::CoresButton(Document &document, QWidget *parent)
    : QPushButton(parent), document(document), choices(new QActionGroup(this)) {
    setObjectName("cores");
    setMenu(new QMenu(this));
    for (const int count : {1, 2, 3, 4, 6, 8, 12, 16}) {
        QAction *choice = menu()->addAction(count == 1 ? tr("1 core") : tr("%1 cores").arg(count), this,
                                            [this, count] { choose(count); });
        choice->setData(count);
        choice->setCheckable(true);
        choices->addAction(choice);
    }
    // Finding the master parses the whole program, which is too much for every keystroke.
    auto *pause = new QTimer(this);
    pause->setSingleShot(true);
    pause->setInterval(250);
    connect(pause, &QTimer::timeout, this, &CoresButton::refresh);
    connect(&document, &Document::staleChanged, pause, qOverload<>(&QTimer::start));
    refresh();
}

void CoresButton::choose(int count) {
    if (programMaster(document.text(), document.language())) {
        document.apply(tr("Change cores"), setProgramMaster(document.text(), count, document.language()));
    } else {
        document.setMaster(QString("local[%1]").arg(count).toStdString());
    }
    refresh();
}

void CoresButton::refresh() {
    // There is no telling what a program that does not parse sets.
    const bool parses = document.parses();
    setEnabled(parses);
    choices->setEnabled(parses);
    if (!parses && !text().isEmpty()) {
        return;
    }
    const std::optional<ProgramMaster> own = programMaster(document.text(), document.language());
    const std::optional<int> cores =
        own ? own->cores : localCores(document.master()).value_or(QThread::idealThreadCount());
    setText(tr("Cores  %1").arg(cores ? QString::number(*cores) : tr("all")));
    setToolTip(
        plainToolTip(own ? tr("How many tasks run at once. The program asks for %1.").arg(own->url.c_str())
                         : tr("How many tasks run at once.")));
    for (QAction *choice : menu()->actions()) {
        choice->setChecked(choice->data().toInt() == cores);
    }
}

} // namespace stagelight

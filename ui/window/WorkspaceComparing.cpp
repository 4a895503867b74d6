// The Workspace's side of the Compare page.

#include "ui/build/BuildPage.h"
#include "ui/build/Inspector.h"
#include "ui/build/RivalButtons.h"
#include "ui/compare/ComparePage.h"
#include "ui/document/Document.h"
#include "ui/window/SevenWays.h"
#include "ui/window/Workspace.h"

#include <QBoxLayout>
#include <QStackedWidget>

namespace stagelight {

void Workspace::addComparePage() {
    comparing = new ComparePage(*program);
    pages->addWidget(comparing);
    connect(comparing, &ComparePage::sevenRequested, this, &Workspace::compareSevenWays);
    connect(comparing, &ComparePage::changed, this, &Workspace::showState);
    connect(pages, &QStackedWidget::currentChanged, this, &Workspace::showState);

    auto *rivals = new RivalButtons(building->model());
    building->inspector().body()->addWidget(rivals);
    connect(rivals, &RivalButtons::chosen, this, [this](const pipeline::Rivalry &rivalry) {
        comparing->compareRivals(rivalry);
        showPage(Page::Compare);
    });
}

void Workspace::compareSevenWays() {
    comparing->compareFiles(SevenWays::paths(), SevenWays::title());
    showPage(Page::Compare);
}

bool Workspace::isComparing() const {
    return page() == Page::Compare && comparing->comparison().count() > 0;
}

bool Workspace::isRunning() const {
    return isComparing() ? comparing->comparison().isBusy() : program->isRunning();
}

void Workspace::cancelRun() {
    isComparing() ? comparing->comparison().cancel() : program->cancelRun();
}

} // namespace stagelight

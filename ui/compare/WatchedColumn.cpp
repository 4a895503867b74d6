#include "ui/compare/WatchedColumn.h"

#include "ui/document/Document.h"
#include "ui/theme/Appearance.h"
#include "ui/theme/ElidedLabel.h"
#include "ui/watch/Playback.h"
#include "ui/watch/WatchPage.h"

#include <QBoxLayout>
#include <QPushButton>

namespace stagelight {

WatchedColumn::WatchedColumn(const Comparison::Column &column, const QString &name, QWidget *parent)
    : QWidget(parent),
      document(std::make_unique<Document>(column.trace->source.text(), *column.request.language,
                                          QString::fromStdString(column.request.path))) {
    RunRequest request = column.request;
    request.judgesResults = false;
    document->adopt(std::move(request), column.trace);
    watching = new WatchPage(*document);

    auto *back = new QPushButton(tr("‹  Back to the comparison"));
    back->setObjectName("back");
    back->setShortcut(QKeySequence::Back);
    back->setToolTip(back->shortcut().toString(QKeySequence::NativeText));
    back->setFocusPolicy(Qt::TabFocus);
    setRole(back, "link");
    connect(back, &QPushButton::clicked, this, &WatchedColumn::closed);
    auto *row = new QHBoxLayout;
    row->setContentsMargins(pageMargin, 6, pageMargin, 0);
    row->setSpacing(14);
    row->addWidget(back);
    row->addWidget(new ElidedLabel(name, "title"), 1);

    auto *lines = new QVBoxLayout(this);
    lines->setContentsMargins(0, 0, 0, 0);
    lines->setSpacing(0);
    lines->addLayout(row);
    lines->addWidget(watching, 1);
    setFocusProxy(watching);
}

WatchedColumn::~WatchedColumn() {
    delete watching; // it refers to the document, which would otherwise go first
}

void WatchedColumn::seek(int stage, int step) {
    const std::vector<trace::Moment> &moments = watching->playback().recording()->replay.moments();
    const auto found = std::ranges::find_if(
        moments, [&](const trace::Moment &moment) { return moment.stage == stage && moment.step >= step; });
    if (found != moments.end()) {
        watching->playback().seek({.moment = static_cast<int>(found - moments.begin())});
    }
}

} // namespace stagelight

#include "ui/theme/Splitter.h"

#include "ui/theme/Theme.h"

namespace stagelight {

QSplitter *makeSplitter(Qt::Orientation direction, std::initializer_list<std::pair<QWidget *, int>> parts) {
    auto *splitter = new QSplitter(direction);
    splitter->setHandleWidth(cardGap);
    splitter->setChildrenCollapsible(false);
    QList<int> sizes;
    for (const auto &[widget, share] : parts) {
        splitter->addWidget(widget);
        sizes << share * 100;
    }
    splitter->setSizes(sizes);
    return splitter;
}

} // namespace stagelight

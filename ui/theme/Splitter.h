#pragma once

#include <QSplitter>

namespace stagelight {

/// Cards with a draggable gap between them. Each comes with its share of the length.
QSplitter *makeSplitter(Qt::Orientation direction, std::initializer_list<std::pair<QWidget *, int>> parts);

} // namespace stagelight

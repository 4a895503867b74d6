#pragma once

#include "ui/graph/Picture.h"

#include <QString>

namespace stagelight {

/// Writes the picture as SVG, PDF or PNG, as the name asks, whole or not at all. Text stays text in SVG and
/// PDF. Throws DiskError.
void writePicture(const Picture &picture, const QString &title, const QString &path);

} // namespace stagelight

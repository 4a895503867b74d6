#pragma once

#include "ui/graph/Picture.h"

#include <QImage>
#include <QString>

#include <array>
#include <memory>
#include <string>

class QApplication;

namespace stagelight {

/// Twice the size on screen, which is sharp on a slide.
constexpr qreal usualPictureScale = 2;

/// On white, with `scale` pixels for each of the picture's, or as many as 64 megapixels allow.
QImage pictureImage(const Picture &picture, qreal scale = usualPictureScale);

/// The bytes of a file with that ending: "png", "svg" or "pdf". Text stays text in SVG and PDF, which need no
/// scale.
QByteArray pictureBytes(const Picture &picture, const QString &title, const QString &ending,
                        qreal scale = usualPictureScale);

/// Lets a process without a window draw pictures, for as long as this lives. It needs no display, and does
/// nothing where there is an application already.
class HeadlessApplication {
public:
    HeadlessApplication();
    ~HeadlessApplication();

private:
    int argumentCount = 1;
    std::string program = "stagelight";
    std::array<char *, 2> arguments{program.data(), nullptr};
    std::unique_ptr<QApplication> application;
};

} // namespace stagelight

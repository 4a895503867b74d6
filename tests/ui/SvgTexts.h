#pragma once

#include <QStringList>
#include <QXmlStreamReader>

#include <gtest/gtest.h>

namespace stagelight {

/// The text elements of an SVG file, which must be well formed.
inline QStringList svgTexts(const std::string &svg) {
    QXmlStreamReader reader(QByteArray::fromStdString(svg));
    QStringList texts;
    while (!reader.atEnd()) {
        if (reader.readNext() == QXmlStreamReader::StartElement && reader.name() == u"text") {
            texts << reader.readElementText();
        }
    }
    EXPECT_FALSE(reader.hasError()) << reader.errorString().toStdString();
    return texts;
}

} // namespace stagelight

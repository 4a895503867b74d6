#pragma once

#include "engine/syntax/SourceLanguage.h"

#include <QString>

#include <vector>

namespace stagelight {

/// A program that comes with Stagelight. The first line of its opening comment is its title, and the rest is
/// its blurb.
struct Sample {
    QString path;
    QString title;
    QString blurb;
    std::string text;
    SourceLanguage language = SourceLanguage::Python;
};

/// `samples`, beside the running executable.
QString samplesFolder();
bool isSamplePath(const QString &path);

/// Those that the folder's order.txt lists, and then any others by name.
std::vector<Sample> findSamples();

} // namespace stagelight

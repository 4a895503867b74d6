#pragma once

#include "engine/syntax/SourceLanguage.h"
#include "ui/document/SamplesFolder.h"

#include <QString>

#include <vector>

namespace stagelight {

/// A program that comes with Stagelight. Its title and blurb are its lesson's, or else the first line of its
/// opening comment and the rest.
struct Sample {
    QString path;
    QString title;
    QString blurb;
    std::string text;
    SourceLanguage language = SourceLanguage::Python;
};

bool isSamplePath(const QString &path);

enum class Shelf : std::uint8_t { Samples, Lessons, Exercises };

QString shelfFolder(Shelf shelf);

/// Those that the shelf's order.txt lists, and then any others by name.
std::vector<Sample> findSamples(Shelf shelf = Shelf::Samples);

} // namespace stagelight

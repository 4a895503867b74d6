#pragma once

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
};

/// `samples`, beside the running executable.
QString samplesFolder();
bool isSamplePath(const QString &path);

/// The shortest programs first, as they are the ones to start with.
std::vector<Sample> findSamples(const QString &folder = samplesFolder());

} // namespace stagelight

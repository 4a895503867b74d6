#include "ui/window/Samples.h"

#include "ui/document/DiskFiles.h"

#include <QCoreApplication>
#include <QDir>

namespace stagelight {
namespace {

Sample readSample(const QFileInfo &file) {
    Sample sample{.path = file.absoluteFilePath(), .text = readProgramFile(file.filePath())};
    QStringList comment;
    for (const QString &line : QString::fromStdString(sample.text).split(u'\n')) {
        if (!line.startsWith(u'#')) {
            break;
        }
        comment << line.mid(1).trimmed();
    }
    sample.title = comment.isEmpty() ? file.baseName() : comment.takeFirst();
    sample.blurb = comment.join(u' ');
    return sample;
}

} // namespace

QString samplesFolder() {
    return QCoreApplication::applicationDirPath() + "/samples";
}

bool isSamplePath(const QString &path) {
    return !path.isEmpty() && QFileInfo(path).dir() == QDir(samplesFolder());
}

std::vector<Sample> findSamples(const QString &folder) {
    std::vector<Sample> samples;
    for (const QFileInfo &file :
         QDir(folder).entryInfoList({"*.py"}, QDir::Files | QDir::Readable, QDir::Size | QDir::Reversed)) {
        samples.push_back(readSample(file));
    }
    return samples;
}

} // namespace stagelight

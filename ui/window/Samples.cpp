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

std::vector<Sample> findSamples() {
    const QDir folder(samplesFolder());
    QFile order(folder.filePath("order.txt"));
    const QStringList present = folder.entryList({"*.py"}, QDir::Files | QDir::Readable);
    QStringList names = order.open(QIODevice::ReadOnly | QIODevice::Text)
                            ? QString(order.readAll()).split(u'\n')
                            : QStringList();
    names.removeIf([&](const QString &name) { return !present.contains(name); });
    names << present;
    names.removeDuplicates();

    std::vector<Sample> samples;
    for (const QString &name : std::as_const(names)) {
        samples.push_back(readSample(QFileInfo(folder, name)));
    }
    return samples;
}

} // namespace stagelight

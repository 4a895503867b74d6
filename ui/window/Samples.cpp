#include "ui/window/Samples.h"

#include "engine/teaching/Lesson.h"
#include "ui/document/DiskFiles.h"
#include "ui/document/Languages.h"

#include <QCoreApplication>
#include <QDir>

namespace stagelight {
namespace {

Sample readSample(const QFileInfo &file) {
    Sample sample{.path = file.absoluteFilePath(),
                  .text = readProgramFile(file.filePath()),
                  .language = languageOf(file.fileName().toStdString())};
    if (const auto lesson = teaching::readLesson({{}, sample.text}, sample.language)) {
        sample.title = QString::fromStdString(lesson->title);
        sample.blurb = QString::fromStdString(lesson->summary);
        return sample;
    }
    const QString &marker = traitsOf(sample.language).commentStart;
    QStringList comment;
    for (const QString &line : QString::fromStdString(sample.text).split(u'\n')) {
        if (!line.startsWith(marker)) {
            break;
        }
        comment << line.mid(marker.size()).trimmed();
    }
    sample.title = comment.isEmpty() ? file.baseName() : comment.takeFirst();
    sample.blurb = comment.join(u' ');
    return sample;
}

} // namespace

bool isSamplePath(const QString &path) {
    const QString samples = QDir(samplesFolder()).canonicalPath();
    const QFileInfo file(path);
    const QString folder = file.exists() ? file.canonicalPath() : file.dir().canonicalPath();
    return !path.isEmpty() && !samples.isEmpty() && (folder + u'/').startsWith(samples + u'/');
}

QString shelfFolder(Shelf shelf) {
    return samplesFolder() + (shelf == Shelf::Lessons     ? "/lessons"
                              : shelf == Shelf::Exercises ? "/exercises"
                                                          : "");
}

std::vector<Sample> findSamples(Shelf shelf) {
    const QDir folder(shelfFolder(shelf));
    QFile order(folder.filePath("order.txt"));
    const QStringList present = folder.entryList({"*.py", "*.scala"}, QDir::Files | QDir::Readable);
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

#include "ui/document/DiskFiles.h"

#include <QCoreApplication>
#include <QDir>
#include <QSaveFile>

namespace stagelight {
namespace {

constexpr qint64 largestProgramMegabytes = 1;

struct FileMessages {
    Q_DECLARE_TR_FUNCTIONS(FileMessages)
};

} // namespace

std::string readProgramFile(const QString &path) {
    const QString name = QDir::toNativeSeparators(path);
    if (QFileInfo::exists(path) && !QFileInfo(path).isFile()) {
        throw DiskError(FileMessages::tr("“%1” is not a file.").arg(name));
    }
    constexpr qint64 limit = largestProgramMegabytes << 20;
    QFile file(path);
    const QByteArray bytes = file.open(QIODevice::ReadOnly) ? file.read(limit + 1) : QByteArray();
    if (file.error() != QFile::NoError) {
        throw DiskError(FileMessages::tr("“%1” could not be read: %2.").arg(name, file.errorString()));
    }
    if (bytes.size() > limit) {
        throw DiskError(
            FileMessages::tr("“%1” is larger than %2 MB, the most that Stagelight edits. To use it "
                             "as data, drop it on a pipeline.")
                .arg(name, QString::number(largestProgramMegabytes)));
    }
    return bytes.toStdString();
}

void writeWholeFile(const QString &path, QByteArrayView bytes) {
    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes.data(), bytes.size()) != bytes.size() ||
        !file.commit()) {
        throw DiskError(FileMessages::tr("“%1” could not be written: %2.")
                            .arg(QDir::toNativeSeparators(path), file.errorString()));
    }
}

} // namespace stagelight

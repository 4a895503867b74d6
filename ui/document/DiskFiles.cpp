#include "ui/document/DiskFiles.h"

#include <QCoreApplication>
#include <QDir>
#include <QSaveFile>

namespace stagelight {
namespace {

/// Most of a notebook is its stored outputs, which are left out of the program.
constexpr qint64 largestNotebookMegabytes = 32;

struct FileMessages {
    Q_DECLARE_TR_FUNCTIONS(FileMessages)
};

void checkFileSize(const QString &path, qint64 size, qint64 mostMegabytes) {
    if (size > mostMegabytes << 20) {
        throw DiskError(
            FileMessages::tr("“%1” is larger than %2 MB, the most that Stagelight edits. To use it "
                             "as data, drop it on a pipeline.")
                .arg(QDir::toNativeSeparators(path), QString::number(mostMegabytes)));
    }
}

QByteArray programBytes(const QString &path) {
    const QString name = QDir::toNativeSeparators(path);
    if (QFileInfo::exists(path) && !QFileInfo(path).isFile()) {
        throw DiskError(FileMessages::tr("“%1” is not a file.").arg(name));
    }
    const qint64 megabytes =
        hasExtension(path.toStdString(), ".ipynb") ? largestNotebookMegabytes : largestProgramMegabytes;
    QFile file(path);
    const QByteArray bytes = file.open(QIODevice::ReadOnly) ? file.read((megabytes << 20) + 1) : QByteArray();
    if (file.error() != QFile::NoError) {
        throw DiskError(FileMessages::tr("“%1” could not be read: %2.").arg(name, file.errorString()));
    }
    checkFileSize(path, bytes.size(), megabytes);
    return bytes;
}

} // namespace

std::string readProgramFile(const QString &path) {
    return programBytes(path).toStdString();
}

ProgramText readProgram(const QString &path) {
    ProgramText program = openProgramText(path.toStdString(), readProgramFile(path));
    if (program.error) {
        const LineColumn place = SourceFile({}, program.text).locate(program.error->span.begin);
        throw DiskError(FileMessages::tr("“%1”, line %2, column %3: %4\n\n%5")
                            .arg(QFileInfo(path).fileName(), QString::number(place.line),
                                 QString::number(place.column),
                                 QString::fromStdString(program.error->headline()),
                                 QString::fromStdString(program.error->hint)));
    }
    checkFileSize(path, std::ssize(program.text), largestProgramMegabytes);
    // Either alone may be a slip in a real program.
    if (const QByteArrayView bytes(program.text); bytes.contains('\0') && !bytes.isValidUtf8()) {
        throw DiskError(
            FileMessages::tr("“%1” is not a program: it holds binary data, or text that is not UTF-8.")
                .arg(QDir::toNativeSeparators(path)));
    }
    return program;
}

void writeWholeFile(const QString &path, QByteArrayView bytes) {
    QSaveFile file(path);
    // Qt 6.4 commits even if its own last flush fails, which on a full disk would leave an empty file.
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes.data(), bytes.size()) != bytes.size() ||
        !file.flush() || !file.commit()) {
        throw DiskError(FileMessages::tr("“%1” could not be written: %2.")
                            .arg(QDir::toNativeSeparators(path), file.errorString()));
    }
}

} // namespace stagelight

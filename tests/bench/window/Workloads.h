#pragma once

#include <QTemporaryDir>

namespace stagelight::bench {

/// The programs and inputs that the window is timed on, written to a temporary folder. Each function returns
/// the path of a file to open.
class Workloads {
public:
    /// Keystrokes go after this, which each program to be typed in has once.
    static constexpr auto typingPlace = "(word, 1";

    QString path(const QString &name) const { return folder.filePath(name); }

    /// A word count with a sort, then a query, so that every view has something to show.
    QString classroomProgram() const;
    QString programWith200Partitions() const;
    QString programOn200Megabytes() const;
    QString programOf2000Lines() const;
    /// That many different calls, so that none folds into another. A tenth of them shuffle.
    QString programOfCalls(int count) const;
    QString programOf100000Rows() const;
    QString logOf100000Tasks() const;

private:
    QString write(const QString &name, const QByteArray &bytes, int times = 1) const;
    QString wordCount(const QString &name, int partitions) const;

    QTemporaryDir folder;
};

/// Runs `stagelight` to its end. Throws if it fails.
void runStagelight(const QStringList &arguments);

} // namespace stagelight::bench

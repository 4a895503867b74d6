#pragma once

#include "engine/syntax/Notebook.h"

#include <QByteArray>
#include <QString>

#include <stdexcept>

namespace stagelight {

constexpr qint64 largestProgramMegabytes = 1;

/// Its message is a sentence for the user, and names the file.
struct DiskError : std::runtime_error {
    explicit DiskError(const QString &message) : std::runtime_error(message.toStdString()) {}
};

/// A program's bytes. Throws DiskError, also for a file too large to be a program.
std::string readProgramFile(const QString &path);

/// The same, but a notebook gives the program in it. The error for a broken one says where it breaks.
ProgramText readProgram(const QString &path);

/// Replaces the file with all of the bytes, or leaves it as it was and throws DiskError.
void writeWholeFile(const QString &path, QByteArrayView bytes);

} // namespace stagelight

#pragma once

#include <QString>

#include <functional>

/// The lessons and exercises that come with Stagelight, and a student's way through them.
namespace stagelight {

class Workspace;

/// The file to open for something in the gallery. For an exercise, that is the student's own copy in the data
/// folder, which is made the first time. Throws DiskError.
QString pathToPlay(const QString &shippedPath);
bool isExerciseCopy(const QString &path);

/// Whether the student has reached that lesson's end, or solved all of that exercise.
bool isCompleted(const QString &shippedPath);

/// If the open program is part of the course: notes its completion, leads on from its last page, and saves a
/// copy of an exercise as it is edited. `play` gets the next shipped path, or an empty one after the last.
void followCourse(Workspace &workspace, const std::function<void(const QString &)> &play);

/// Saves the open program if it is the student's copy of an exercise, and nothing else has changed its file.
void saveExercise(Workspace &workspace);

} // namespace stagelight

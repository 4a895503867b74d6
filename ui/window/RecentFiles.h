#pragma once

#include <QStringList>

/// The programs last opened or saved, kept in the user's settings.
namespace stagelight {

/// The newest first, without those that are no longer there.
QStringList recentFiles();
void addRecentFile(const QString &path);
void clearRecentFiles();

} // namespace stagelight

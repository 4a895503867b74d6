#include "ui/window/RecentFiles.h"

#include <QFileInfo>
#include <QSettings>

namespace stagelight {
namespace {

constexpr auto recentSetting = "recentFiles";
constexpr qsizetype mostRecentFiles = 9;

} // namespace

QStringList recentFiles() {
    QStringList paths = QSettings().value(recentSetting).toStringList();
    paths.removeIf([](const QString &path) { return !QFileInfo::exists(path); });
    return paths;
}

void addRecentFile(const QString &path) {
    // A missing file keeps its place: it may be on a drive that is unplugged today.
    QSettings settings;
    QStringList paths = settings.value(recentSetting).toStringList();
    paths.removeAll(path);
    paths.prepend(path);
    settings.setValue(recentSetting, paths.mid(0, mostRecentFiles));
}

void clearRecentFiles() {
    QSettings().remove(recentSetting);
}

} // namespace stagelight

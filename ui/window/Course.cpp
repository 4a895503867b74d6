#include "ui/window/Course.h"

#include "engine/host/Paths.h"
#include "ui/document/DiskFiles.h"
#include "ui/document/Document.h"
#include "ui/lessons/LessonPage.h"
#include "ui/window/Samples.h"
#include "ui/window/Workspace.h"

#include <QCoreApplication>
#include <QDir>
#include <QSettings>
#include <QTimer>

namespace stagelight {
namespace {

struct CourseWords {
    Q_DECLARE_TR_FUNCTIONS(CourseWords)
};

QDir workFolder() {
    return {QString::fromStdString(textOfPath(userDataFolder() / "exercises"))};
}

QString completionSetting(const QString &path) {
    return "completed/" + QFileInfo(path).fileName();
}

} // namespace

QString pathToPlay(const QString &shippedPath) {
    const QFileInfo shipped(shippedPath);
    if (shipped.dir() != QDir(shelfFolder(Shelf::Exercises))) {
        return shippedPath;
    }
    const QString copy = workFolder().filePath(shipped.fileName());
    if (!QFileInfo::exists(copy)) {
        workFolder().mkpath(".");
        writeWholeFile(copy, QByteArrayView(readProgramFile(shippedPath)));
    }
    return copy;
}

bool isExerciseCopy(const QString &path) {
    return !path.isEmpty() && QFileInfo(path).dir() == workFolder();
}

bool isCompleted(const QString &shippedPath) {
    return QSettings().value(completionSetting(shippedPath)).toBool();
}

void saveExercise(Workspace &workspace) {
    Document &document = workspace.document();
    if (document.isModified() && isExerciseCopy(document.path()) &&
        document.fileState() == Document::FileState::Same) {
        try {
            document.save(document.path());
        } catch (const DiskError &) {
            return; // it stays marked as edited, and closing it offers to save and tells why that fails
        }
    }
}

void followCourse(Workspace &workspace, const std::function<void(const QString &)> &play) {
    const QString path = workspace.document().path();
    if (!isSamplePath(path) && !isExerciseCopy(path)) {
        return;
    }
    std::vector<Sample> course = findSamples(Shelf::Lessons);
    const auto lessons = std::ssize(course);
    std::ranges::move(findSamples(Shelf::Exercises), std::back_inserter(course));
    const auto here = std::ranges::find_if(course, [&](const Sample &each) {
        return QFileInfo(each.path).fileName() == QFileInfo(path).fileName();
    });
    if (here == course.end()) {
        return;
    }
    const auto next = here + 1;
    LessonPage &page = workspace.lessonPage();
    page.setSequel(next == course.end()               ? CourseWords::tr("To the gallery")
                   : next - course.begin() < lessons  ? CourseWords::tr("Next lesson")
                   : next - course.begin() == lessons ? CourseWords::tr("On to the exercises")
                                                      : CourseWords::tr("Next exercise"));
    QObject::connect(&page, &LessonPage::sequelRequested, &workspace,
                     [play, sequel = next == course.end() ? QString() : next->path] { play(sequel); });
    QObject::connect(&page, &LessonPage::completed, &workspace,
                     [path] { QSettings().setValue(completionSetting(path), true); });

    auto *pause = new QTimer(&workspace);
    pause->setSingleShot(true);
    pause->setInterval(std::chrono::seconds(1));
    QObject::connect(&workspace.document(), &Document::textChanged, pause, qOverload<>(&QTimer::start));
    QObject::connect(pause, &QTimer::timeout, &workspace, [&workspace] { saveExercise(workspace); });
}

} // namespace stagelight

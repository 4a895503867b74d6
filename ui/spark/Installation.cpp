#include "ui/spark/Installation.h"

#include <QCoreApplication>
#include <QDir>
#include <QSettings>
#include <QStandardPaths>

namespace stagelight {
namespace {

constexpr auto sparkSubmitKey = "spark/submit";

/// Named in full, because the command line has no application object to name them.
QSettings sparkSettings() {
    return QSettings(QSettings::defaultFormat(), QSettings::UserScope, "Stagelight", "Stagelight");
}

} // namespace

QString findSparkSubmit() {
    if (const QFileInfo chosen(sparkSettings().value(sparkSubmitKey).toString());
        chosen.isFile() && chosen.isExecutable()) {
        return chosen.absoluteFilePath();
    }
    const QString home = qEnvironmentVariable("SPARK_HOME");
    const QString inHome = home.isEmpty()
                               ? QString()
                               : QStandardPaths::findExecutable("spark-submit", {QDir(home).filePath("bin")});
    return inHome.isEmpty() ? QStandardPaths::findExecutable("spark-submit") : inHome;
}

void chooseSparkSubmit(const QString &path) {
    sparkSettings().setValue(sparkSubmitKey, path);
}

QString sparkClassBeside(const QString &sparkSubmit) {
    const QFileInfo file(sparkSubmit);
    const QString found =
        QStandardPaths::findExecutable("spark-class", {file.absolutePath(), file.canonicalPath()});
    return found.isEmpty() ? file.dir().filePath("spark-class") : found;
}

QString howToGetSpark() {
    return QCoreApplication::translate("Installation",
                                       "Install Apache Spark, with Java 17 or 21, in one of these ways:\n\n"
                                       "conda install -c conda-forge pyspark openjdk=21\n"
                                       "pip install pyspark\n"
                                       "a download from spark.apache.org\n\n"
                                       "Then put spark-submit on your PATH, or set SPARK_HOME.");
}

} // namespace stagelight

#pragma once

#include <QDir>
#include <QTemporaryDir>
#include <QTest>

#include <gtest/gtest.h>

#include <ostream>

QT_BEGIN_NAMESPACE
inline void PrintTo(const QString &text, std::ostream *out) { // NOLINT(readability-identifier-naming)
    *out << '"' << text.toStdString() << '"';
}
QT_END_NAMESPACE

namespace stagelight {

/// A folder for one test's files.
class ScratchDir {
public:
    QString path(const QString &name = ".") const { return QDir::cleanPath(folder.filePath(name)); }

    /// Makes any folders on the way, and returns the file's path.
    QString write(const QString &name, std::string_view bytes) const {
        QDir().mkpath(QFileInfo(path(name)).path());
        QFile file(path(name));
        EXPECT_TRUE(file.open(QIODevice::WriteOnly));
        file.write(QByteArrayView(bytes).toByteArray());
        return path(name);
    }

    std::string read(const QString &name) const {
        QFile file(path(name));
        EXPECT_TRUE(file.open(QIODevice::ReadOnly)) << name.toStdString();
        return file.readAll().toStdString();
    }

    QStringList names() const {
        return QDir(path()).entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot);
    }

private:
    QTemporaryDir folder;
};

/// Runs the event loop until the condition holds. The limit only ends a test that would hang.
template <class Condition>
[[nodiscard]] bool becomesTrue(Condition condition) {
    return QTest::qWaitFor(condition, 120'000);
}

} // namespace stagelight

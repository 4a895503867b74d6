// STAGELIGHT_RANDOM_CLICKS="SEED COUNT STEPS" tries COUNT seeds from SEED on, and prints every gesture.

#include "tests/ui/window/RandomUser.h"
#include "ui/document/SamplesFolder.h"
#include "ui/theme/Appearance.h"

#include <QSettings>

namespace stagelight {
namespace {

/// While it lives, every folder that the window or a program would use by itself is in a scratch folder, and
/// the only spark-submit to be found is the mock.
class ScratchHome {
public:
    ScratchHome() {
        for (const char *name : {"work", "other", "temp", "data"}) {
            QDir().mkpath(folder.path(name));
        }
        std::filesystem::copy(samplesFolder().toStdString(), folder.path("samples").toStdString(),
                              std::filesystem::copy_options::recursive);
        QFile::setPermissions(folder.write("bin/spark-submit", "#!/bin/sh\nexec '" STAGELIGHT_SOURCE_DIR
                                                               "/tests/ui/spark/mock-spark-submit' \"$@\"\n"),
                              QFile::ReadOwner | QFile::ExeOwner);
        set("PATH", folder.path("bin") + u':' + qEnvironmentVariable("PATH"));
        set("SPARK_HOME", folder.path());
        set("HOME", folder.path("work"));
        set("TMPDIR", folder.path("temp"));
        set("XDG_DATA_HOME", folder.path("data"));
        set("XDG_CONFIG_HOME", folder.path("data"));
        set("STAGELIGHT_SAMPLES", folder.path("samples"));
        addPrograms();
    }
    ~ScratchHome() {
        for (const auto &[name, value] : before) {
            value.isNull() ? qunsetenv(name) : qputenv(name, value);
        }
        Appearance::instance().choose(Appearance::Choice::Light);
        QSettings().clear();
    }

    const ScratchDir folder;

private:
    void set(const char *name, const QString &value) {
        before.emplace_back(name, qgetenv(name));
        qputenv(name, value.toUtf8());
    }

    void addPrograms() const {
        folder.write("work/words.txt", "the cat\n\nthe hat \n");
        folder.write("work/pets.csv", "name,kind,age\nRex,dog,3\nTom,cat,\nFido,dog,9\n");
        folder.write("work/spin.py", "def spin(n):\n    while n:\n        pass\n"
                                     "sc.parallelize([0, 1], 2).map(spin).collect()\n");
        folder.write("work/jobs.scala", "val r = sc.parallelize(1 to 4, 2)\n"
                                        "while (true) { println(r.distinct().count()); Thread.sleep(50) }\n");
        folder.write("work/ask.py",
                     "word = input('Word? ')\nr = sc.textFile('words.txt').cache()\n"
                     "r.filter(lambda s: word in s).saveAsTextFile('out')\nprint(r.count())\n");
        folder.write("work/fail.py", "r = sc.parallelize([(2, 1), (0, 1)], 2).sortByKey()\n"
                                     "r.count()\nr.map(lambda p: 1 // p[0]).collect()\n");
        folder.write("work/pets.py",
                     "df = spark.read.csv('pets.csv', header=True, inferSchema=True)\n"
                     "df.filter(df.age > 1).groupBy('kind').count().orderBy('kind').show()\n");
        folder.write("work/book.ipynb", R"json({"nbformat": 4, "metadata": {}, "cells": [
            {"cell_type": "code", "source": ["sc.textFile('absent.txt').count()"]}]})json");
        QFile::copy(STAGELIGHT_SOURCE_DIR "/tests/engine/eventlog/logs/join", folder.path("work/log"));
    }

    std::vector<std::pair<const char *, QByteArray>> before;
};

TEST(RandomClicks, FindNoCrash) {
    const QString setting = qEnvironmentVariable("STAGELIGHT_RANDOM_CLICKS");
    const QStringList numbers = (setting.isEmpty() ? "1 3 150" : setting).split(u' ');
    ASSERT_EQ(numbers.size(), 3);
    for (quint32 seed = numbers[0].toUInt(); seed < numbers[0].toUInt() + numbers[1].toUInt(); ++seed) {
        std::cerr << "seed " << seed << '\n';
        const ScratchHome home;
        RandomUser user(seed, home.folder, !setting.isEmpty());
        user.work(numbers[2].toInt());
        EXPECT_TRUE(QDir(home.folder.path("data/stagelight/downloads")).isEmpty());
        EXPECT_TRUE(QDir(home.folder.path("data/stagelight/unsaved")).isEmpty());
    }
}

} // namespace
} // namespace stagelight

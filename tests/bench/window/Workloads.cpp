#include "tests/bench/window/Workloads.h"

#include "ui/document/RunProcess.h"

#include <QRandomGenerator>

#include <cmath>
#include <stdexcept>

namespace stagelight::bench {
namespace {

const QString programStart = R"(from pyspark.sql import SparkSession

spark = SparkSession.builder.master("local[2]").getOrCreate()
sc = spark.sparkContext
)";

/// Lines of eight words, of which the low numbers are the common ones.
QByteArray linesOfWords(int lines, int vocabulary) {
    QRandomGenerator chance(1);
    QByteArray text;
    for (int word = 1; word <= 8 * lines; ++word) {
        text +=
            "word" + QByteArray::number(static_cast<int>(vocabulary * std::pow(chance.generateDouble(), 3)));
        text += word % 8 == 0 ? '\n' : ' ';
    }
    return text;
}

} // namespace

QString Workloads::write(const QString &name, const QByteArray &bytes, int times) const {
    QFile file(path(name));
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes.repeated(times)) < 0 || !file.flush()) {
        throw std::runtime_error(file.errorString().toStdString());
    }
    return file.fileName();
}

QString Workloads::wordCount(const QString &name, int partitions) const {
    const QString body = R"(spark.conf.set("spark.sql.shuffle.partitions", %2)
counts = (sc.textFile("%1.txt", %2)
    .flatMap(lambda line: line.split())
    .map(lambda word: (word, 1))
    .reduceByKey(lambda a, b: a + b))
ranked = counts.map(lambda pair: (pair[1], pair[0])).sortByKey(False)
print(ranked.collect()[:5])
words = spark.createDataFrame(counts, "word string, times long")
words.where("times > 1").groupBy("times").count().orderBy("times").show()
)";
    return write(name + ".py", (programStart + body.arg(name).arg(partitions)).toUtf8());
}

QString Workloads::classroomProgram() const {
    write("classroom.txt", linesOfWords(40, 60));
    return wordCount("classroom", 4);
}

QString Workloads::programWith200Partitions() const {
    write("partitions.txt", linesOfWords(20'000, 5'000));
    return wordCount("partitions", 200);
}

QString Workloads::programOn200Megabytes() const {
    const QByteArray text = linesOfWords(100'000, 50'000);
    write("large.txt", text, static_cast<int>(200'000'000 / text.size()) + 1);
    return wordCount("large", 4);
}

QString Workloads::programOf2000Lines() const {
    const QString exercise = R"(
# Exercise %1
def is_long_%1(word):
    return len(word) > %1 % 5

counts_%1 = (words.filter(is_long_%1)
    .map(lambda each: (each, %1))
    .reduceByKey(lambda a, b: a + b))
print(counts_%1.take(3))

)";
    write("long.txt", linesOfWords(40, 60));
    QString text = programStart + "words = sc.textFile(\"long.txt\").flatMap(lambda line: line.split())\n" +
                   "pairs = words.map(lambda word: (word, 1))\n";
    for (int number = 1; number <= 200; ++number) {
        text += exercise.arg(number);
    }
    return write("long.py", text.toUtf8());
}

QString Workloads::programOfCalls(int count) const {
    QString text = programStart + "pairs = sc.parallelize([(n % 5, n) for n in range(20)], 2)\n";
    for (int call = 2; call < count; ++call) {
        text += call % 50 == 5    ? "earlier = pairs = pairs.filter(lambda pair: pair[1] >= 0)\n"
                : call % 50 == 25 ? "pairs = pairs.union(earlier)\n"
                : call % 10 == 0  ? "pairs = pairs.reduceByKey(max, 2)\n"
                                  : "pairs = pairs.map(lambda pair: (pair[0], pair[1] + 1))\n";
    }
    return write(QString("calls%1.py").arg(count), (text + "print(pairs.count())\n").toUtf8());
}

QString Workloads::programOf100000Rows() const {
    const QString body = "rows = sc.range(100000).map(lambda n: (f\"key{n}\", n * 7919 % 1000)).collect()\n";
    return write("rows.py", (programStart + body).toUtf8());
}

QString Workloads::logOf100000Tasks() const {
    const QString body = R"(for job in range(5):
    sc.range(20000, numSlices=10000).map(lambda n: (n, 1)).reduceByKey(max).count()
)";
    const QDir logs(path("logs"));
    logs.mkpath(".");
    runStagelight({"run", "--conf", "spark.eventLog.enabled=true", "--conf",
                   "spark.eventLog.dir=" + logs.path(), write("logged.py", (programStart + body).toUtf8())});
    return logs.entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot).at(0).filePath();
}

void runStagelight(const QStringList &arguments) {
    QProcess process;
    process.start(RunProcess::childExecutable(), arguments);
    if (!process.waitForFinished(-1) || process.exitStatus() != QProcess::NormalExit ||
        process.exitCode() != 0) {
        throw std::runtime_error(process.readAllStandardError().toStdString());
    }
}

} // namespace stagelight::bench

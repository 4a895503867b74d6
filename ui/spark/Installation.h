#pragma once

#include <QString>

/// The user's own Apache Spark, which nothing but Run on Spark and Check against Spark needs.
namespace stagelight {

/// The one that the user chose, else that of SPARK_HOME, else the first on PATH. Empty if there is none.
QString findSparkSubmit();
/// Remembers the choice. An empty path forgets it.
void chooseSparkSubmit(const QString &path);

/// The launcher that runs Spark's Scala compiler.
QString sparkClassBeside(const QString &sparkSubmit);

/// A few lines for someone who has no Spark.
QString howToGetSpark();

} // namespace stagelight

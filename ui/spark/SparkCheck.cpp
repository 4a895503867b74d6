#include "ui/spark/SparkCheck.h"

#include "ui/compare/ComparePage.h"
#include "ui/compare/Comparison.h"
#include "ui/spark/SparkBar.h"

namespace stagelight {

bool checkAgainstSpark(SparkBar &spark, ComparePage &page) {
    std::optional<RunRequest> request = spark.requestForCheck();
    if (!request) {
        return false;
    }
    ComparedProgram ours = page.ownProgram();
    ours.title = SparkBar::tr("Stagelight");
    ComparedProgram sparks = ours;
    sparks.title = SparkBar::tr("Apache Spark");
    sparks.request = std::move(*request);
    page.compare({std::move(ours), std::move(sparks)}, SparkBar::tr("Check against Spark"));
    return true;
}

} // namespace stagelight

#include "engine/operations/Sources.h"

#include "engine/rdd/TextFiles.h"

#include <algorithm>

namespace stagelight::operations {
namespace {

constexpr std::string_view pickledCollectionSite = "readRDDFromFile at PythonRDD.scala:299";

template <class Source>
RddPtr readFiles(Operation &op, const std::string &path, int minPartitions, std::string_view className,
                 int pickling) {
    op.traced().detail = path;
    Files &files = Runtime::current().settings.host.files;
    const RddPtr source = op.add(std::make_shared<Source>(files, path, minPartitions), Role::Read, className);
    source->pickling = pickling;
    RddPtr records = op.alias(source, "MapPartitionsRDD");
    records->spark.name = path;
    return records;
}

} // namespace

RddPtr parallelize(Operation &op, std::span<const Value> items, int slices) {
    const std::int64_t run =
        op.isPython() ? std::clamp<std::int64_t>(std::ssize(items) / slices, 1, 1024) : 1;
    RddPtr rdd = std::make_shared<CollectionRdd>(items, slices, run);
    rdd->pickling = static_cast<int>(run);
    return op.add(std::move(rdd), Role::Read, "ParallelCollectionRDD", pickledCollectionSite);
}

RddPtr range(Operation &op, NumberRange numbers, int slices, bool isGenerated) {
    const RddPtr slots =
        op.add(std::make_shared<CollectionRdd>(std::span<const Value>(), slices, 1), std::nullopt,
               isGenerated ? "ParallelCollectionRDD" : "", pickledCollectionSite);
    RddPtr rdd =
        op.pipe(slots, pipes::range(numbers, slices),
                {.role = Role::Read, .jvmClass = isGenerated ? "MapPartitionsRDD" : "ParallelCollectionRDD"});
    rdd->sourceSize = numbers.size;
    return rdd;
}

RddPtr empty(Operation &op) {
    return op.add(std::make_shared<CollectionRdd>(std::span<const Value>(), 0, 1), Role::Read, "EmptyRDD");
}

RddPtr textFile(Operation &op, const std::string &path, int minPartitions) {
    RddPtr lines = readFiles<TextFileRdd>(op, path, minPartitions, "HadoopRDD", Rdd::textLines);
    lines->parent().spark.name = path;
    return lines;
}

RddPtr wholeTextFiles(Operation &op, const std::string &path, int minPartitions) {
    return readFiles<WholeTextFilesRdd>(op, path, minPartitions, "WholeTextFileRDD", Rdd::pairedBatches);
}

} // namespace stagelight::operations

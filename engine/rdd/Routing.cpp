#include "engine/rdd/Routing.h"

#include "engine/rdd/SparkRandom.h"
#include "engine/value/Type.h"

namespace stagelight::pipes {

Pipe routeByKey(int partitions, trace::Route::Method method) {
    const bool byFunction = method == trace::Route::Method::Function || method == trace::Route::Method::Range;
    return eachBatch([partitions, method, byFunction](Work &work, Batch &batch) {
        work.splitPairs(batch);
        Column &keys = batch.records.fields[0];
        Column computed = byFunction ? work.callOnEach(work.captured(), keys, batch) : Column();
        const std::vector<Value> &subjects = (byFunction ? computed : keys).flatten();
        const Language &language = work.runtime.language;
        batch.destinations.reserve(batch.size());
        work.eachRow(batch, [&](std::size_t row) {
            const Value &subject = subjects[row];
            if (byFunction && !subject.isInteger()) {
                fail("TypeError",
                     "a partition function must return an integer, not " + language.typeOf(subject).name());
            }
            const std::int64_t hash = byFunction ? subject.asInteger() : language.partitionHash(subject);
            batch.destinations.push_back(nonNegativeRemainder(hash, partitions));
            if (row < batch.origins.size()) {
                work.task.noteRoute(batch.origins[row], method, keys.row(row), hash);
            }
        });
    });
}

Pipe routeRoundRobin(int partitions, int run) {
    return eachBatch([partitions, run, dealt = std::int64_t{0}](Work &work, Batch &batch) mutable {
        const std::int64_t first = XorShiftRandom(work.partition).nextInt(partitions) + 1;
        while (batch.destinations.size() < batch.size()) {
            batch.destinations.push_back(static_cast<int>((first + dealt++ / run) % partitions));
        }
    });
}

} // namespace stagelight::pipes

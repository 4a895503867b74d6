#include "engine/rdd/Collections.h"

#include "engine/value/Serialization.h"

namespace stagelight {

std::int64_t sliceStart(std::int64_t count, int index, int slices) {
    return count / slices * index + count % slices * index / slices;
}

CollectionRdd::CollectionRdd(std::span<const Value> items, int sliceCount, std::int64_t run) : Rdd({}) {
    const std::int64_t size = sourceSize = std::ssize(items);
    const std::int64_t runs = (size + run - 1) / run;
    std::int64_t next = 0;
    for (int slice = 0; slice < sliceCount; ++slice) {
        Writer writer;
        for (; next < std::min(size, sliceStart(runs, slice + 1, sliceCount) * run); ++next) {
            writer.writeRecord(items[next]);
        }
        slices.push_back(writer.take());
    }
}

StreamPtr CollectionRdd::compute(Work work) const {
    const std::string &bytes = slices[work.partition];
    return makeStream([&task = work.task, reader = Reader(bytes),
                       size = bytes.size()](Batch &batch, std::size_t limit) mutable {
        if (reader.atEnd()) {
            return false;
        }
        reader.readRecords(batch.records, limit);
        task.noteProgress(1 - static_cast<double>(reader.bytesLeft()) / static_cast<double>(size));
        return true;
    });
}

Pipe pipes::range(NumberRange numbers, int slices) {
    return [numbers, slices](const Work &work, const StreamPtr &) {
        const std::int64_t first = sliceStart(numbers.size, work.partition, slices);
        const std::int64_t end = sliceStart(numbers.size, work.partition + 1, slices);
        return makeStream(
            [&task = work.task, numbers, first, end, next = first](Batch &batch, std::size_t limit) mutable {
                if (next == end) {
                    return false;
                }
                batch.records.values.reserve(limit);
                for (const std::int64_t stop = next + std::min<std::int64_t>(end - next, limit); next < stop;
                     ++next) {
                    batch.records.values.push_back(numbers.make(numbers.start + next * numbers.step));
                }
                task.noteProgress(static_cast<double>(next - first) / static_cast<double>(end - first));
                return true;
            });
    };
}

} // namespace stagelight

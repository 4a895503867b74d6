#include "engine/api/results/RecordTap.h"

#include "engine/operations/Ties.h"

namespace stagelight {

RecordTap::RecordTap(int partitions, TableBudget budget, bool digests, Look look)
    : parts(partitions), budget(budget), digests(digests), look(std::move(look)) {}

RecordTap::Part &RecordTap::begin(int partition) {
    // What earlier partitions have kept so far is sure to come first.
    TableBudget left = budget;
    for (int earlier = 0; earlier < partition && left.rows > 0; ++earlier) {
        left.rows -= parts[earlier].keptRows;
        left.bytes -= parts[earlier].keptBytes;
    }
    Part &part = parts[partition];
    part.rows.emplace(left, digests);
    part.ranks.clear();
    return part;
}

void RecordTap::see(Part &part, const Batch &batch) const {
    std::size_t row = 0;
    for (; row < batch.size() && part.rows->wantsRecords(); ++row) {
        part.rows->add(look ? look(batch.records.row(row)) : batch.records.row(row));
    }
    part.rows->table.rowCount += static_cast<std::int64_t>(batch.size() - row);
    if (row > 0) {
        part.keptRows = std::ssize(part.rows->table.rows);
        part.keptBytes = part.rows->bytes();
    }
}

Pipe RecordTap::before(Pipe pipe) {
    return [this, pipe = std::move(pipe)](const Work &work, StreamPtr input) {
        return pipe(work, makeStream([this, &part = begin(work.partition),
                                      input = std::move(input)](Batch &batch, std::size_t limit) {
                        const bool hasMore = input->next(batch, limit);
                        see(part, batch);
                        return hasMore;
                    }));
    };
}

Pipe RecordTap::draining(std::int64_t most) {
    return pipes::whole([this, most](Work &work, Stream &input) {
        Part &part = begin(work.partition);
        TieWitness &witness = work.runtime.state<TieWitness>();
        witness.isWanted = true;
        Batch batch;
        for (std::size_t pulls = 0; !part.isCutShort && work.pull(input, batch, work.task.batchSize(pulls));
             ++pulls) {
            const bool wasWanted = part.rows->wantsRecords();
            see(part, batch);
            part.ranks.resize(part.rows->table.rows.size(), witness.rank);
            part.isCutShort = (drained += static_cast<std::int64_t>(batch.size())) > most ||
                              (!wasWanted && batch.size() > 0);
            batch.clear();
        }
        return Batch();
    });
}

bool RecordTap::moveInto(trace::Result &result) {
    Tabulator all(budget, digests);
    bool isComplete = true;
    result.ranks.clear();
    for (Part &part : parts) {
        if (!part.rows || !isComplete) {
            continue;
        }
        // A sort never lets equal keys part company.
        const std::int64_t first = result.ranks.empty() ? 0 : result.ranks.back() + 1;
        for (const std::int64_t rank : part.ranks) {
            result.ranks.push_back(first + rank);
        }
        all.append(std::move(*part.rows));
        isComplete = !part.isCutShort;
    }
    all.moveInto(result);
    result.ranks.resize(result.sortedBy ? std::min(result.ranks.size(), result.table.rows.size()) : 0);
    return isComplete;
}

} // namespace stagelight

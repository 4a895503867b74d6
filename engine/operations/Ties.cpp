#include "engine/operations/Ties.h"

namespace stagelight {

Pipe sortingPipe(std::function<Batch(Work &, Stream &)> sort) {
    return watchedForTies(pipes::whole(std::move(sort)));
}

Pipe watchedForTies(Pipe sort) {
    return [sort = std::move(sort)](const Work &work, StreamPtr input) {
        TieWitness &witness = work.runtime.state<TieWitness>();
        return makeStream([&witness, sorted = sort(work, std::move(input))](Batch &batch, std::size_t limit) {
            const bool hasMore = sorted->next(batch, witness.isWanted ? 1 : limit);
            if (hasMore && witness.given < witness.startsRank.size()) {
                witness.rank += witness.startsRank[witness.given++] ? 1 : 0;
            }
            return hasMore;
        });
    };
}

void noteTies(Work &work, std::span<const std::uint32_t> order,
              const std::function<bool(std::uint32_t, std::uint32_t)> &differ) {
    TieWitness &witness = work.runtime.state<TieWitness>();
    if (!witness.isWanted) {
        return;
    }
    witness.given = 0;
    witness.startsRank.assign(order.size(), true);
    for (std::size_t place = 1; place < order.size(); ++place) {
        witness.startsRank[place] = differ(order[place - 1], order[place]);
    }
}

} // namespace stagelight

#include "engine/rdd/Keyed.h"

#include "engine/rdd/KeyedGroups.h"

#include <atomic>

namespace stagelight::pipes {
namespace {

/// Has `fill` make a table from the whole partition, and hands out its pairs from where they lie.
template <class Fill>
Pipe byKey(Fill fill) {
    using Table = std::invoke_result_t<Fill, Work &, Stream &>;
    return [fill = std::move(fill)](Work work, StreamPtr input) {
        return makeStream([&fill, work = std::move(work), input = std::move(input),
                           table = std::optional<Table>()](Batch &batch, std::size_t limit) mutable {
            if (const StreamPtr unread = std::move(input)) {
                table = work.attempt([&] { return fill(work, *unread); });
            }
            batch = table ? table->take(limit) : Batch();
            return batch.size() > 0;
        });
    };
}

Pipe grouping(std::size_t taggedSides, const Type *flavour) {
    return byKey([taggedSides, flavour](Work &work, Stream &input) {
        KeyedGroups groups(taggedSides, flavour);
        work.drain(input, [&](Batch &batch) { groups.add(work, batch); });
        groups.arrange();
        return groups;
    });
}

/// Merges batches of pairs into totals, with the captured functions.
class PairMerger {
public:
    PairMerger(Work &work, KeyedTotals &totals) : work(work), totals(totals) {}

    void add(Batch &batch) {
        const std::size_t known = totals.size();
        const std::span<const std::uint64_t> places = totals.locate(work, batch);
        const std::vector<Value> &values = batch.records.fields[1].flatten();
        const std::size_t firsts = separate(places, values.data(), known);
        std::size_t merges = places.size() - firsts;
        work.runtime.at = work.rdd.span;
        const Value &create = work.captured(0);
        for (std::size_t first = 0; first < firsts; ++first) {
            const Value &value = values[firstRows[first]];
            try {
                totals.total(known + first) = create.isBound() ? callWith(create, value) : value;
            } catch (ProgramError &error) {
                merges = firstRows[first] - first;
                work.putOff(error, batch, firstRows[first]);
                break;
            }
        }
        std::size_t done = 0;
        try {
            work.runtime.at = work.rdd.span;
            work.captured(1).object().foldEach(std::span(into).first(merges), std::span(from).first(merges),
                                               done);
        } catch (ProgramError &error) {
            work.putOff(error, batch, from[done] - values.data());
        }
    }

private:
    /// Sorts rows into those that bring a new key and the rest, without a branch. Returns how many are new.
    std::size_t separate(std::span<const std::uint64_t> places, const Value *values, std::size_t known) {
        firstRows.resize(places.size());
        into.resize(places.size());
        from.resize(places.size());
        std::size_t firsts = 0;
        for (std::uint32_t row = 0; row < places.size(); ++row) {
            firstRows[firsts] = row;
            into[row - firsts] = &totals.total(places[row]);
            from[row - firsts] = values + row;
            firsts += places[row] == known + firsts ? 1 : 0;
        }
        return firsts;
    }

    Work &work;
    KeyedTotals &totals;
    std::vector<std::uint32_t> firstRows;
    std::vector<Value *> into;
    std::vector<const Value *> from;
};

/// Gives a keyed record for each item of what `expand(left group, right group)` makes.
template <class Expand>
Pipe expandGroups(Expand expand) {
    return flatten(
        [expand](Work &, Batch &batch) {
            const Column &groups = batch.records.fields[1];
            Column expanded;
            expanded.values.reserve(batch.size());
            for (std::size_t row = 0; row < batch.size(); ++row) {
                expanded.values.push_back(expand(groups.fields[0].values[row], groups.fields[1].values[row]));
            }
            return expanded;
        },
        true);
}

/// A lazy product, since one popular key can match millions of pairs.
Value matches(const JoinShape &shape, const Value &left, const Value &right) {
    const std::size_t lefts = std::max<std::size_t>(itemsOf(left).size(), shape.keepsUnmatchedRight);
    const std::size_t rights = std::max<std::size_t>(itemsOf(right).size(), shape.keepsUnmatchedLeft);
    return makeIterator(
        [shape, left, right, rights, count = lefts * rights, made = std::size_t{0}](Value &item) mutable {
            const auto side = [&](const Value &group, std::size_t index, bool isOptional) {
                const Value found = index < itemsOf(group).size() ? itemsOf(group)[index] : Value();
                return isOptional ? shape.optional(found) : found;
            };
            if (made == count) {
                return false;
            }
            item = makeTuple(side(left, made / rights, shape.keepsUnmatchedRight),
                             side(right, made % rights, shape.keepsUnmatchedLeft));
            ++made;
            return true;
        });
}

} // namespace

Pipe combineByKey() {
    // Partitions tend to be alike, so each table starts at the size that the latest one reached.
    return byKey([latestSize = std::make_shared<std::atomic<std::size_t>>()](Work &work, Stream &input) {
        KeyedTotals totals;
        totals.expect(*latestSize);
        PairMerger merger(work, totals);
        work.drain(input, [&](Batch &batch) { merger.add(batch); });
        *latestSize = totals.size();
        return totals;
    });
}

Pipe groupByKey(const Type *flavour) {
    return grouping(0, flavour);
}

Pipe tagValues(int side, ItemReader item) {
    return eachBatch([side, item](Work &work, Batch &batch) {
        work.splitPairs(batch, item);
        Column &values = batch.records.fields[1];
        Column tags{.values = std::vector(values.size(), Value::integer(side))};
        values = Column::pairs(std::move(tags), std::move(values));
    });
}

Pipe cogroup(int sides, const Type *flavour) {
    return grouping(sides, flavour);
}

Pipe join(JoinShape shape) {
    return expandGroups(
        [shape](const Value &left, const Value &right) { return matches(shape, left, right); });
}

Pipe leftOnly() {
    return expandGroups(
        [](const Value &left, const Value &right) { return itemsOf(right).empty() ? left : makeList(); });
}

Pipe commonKeys() {
    return eachBatch([](Work &, Batch &batch) {
        const std::vector<Column> &sides = batch.records.fields[1].fields;
        std::vector<std::uint32_t> common;
        for (std::uint32_t row = 0; row < batch.size(); ++row) {
            if (!itemsOf(sides[0].values[row]).empty() && !itemsOf(sides[1].values[row]).empty()) {
                common.push_back(row);
            }
        }
        batch = batch.extract(common);
        batch.records = Column(std::move(batch.records.fields[0]));
    });
}

} // namespace stagelight::pipes

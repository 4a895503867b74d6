#include "engine/rdd/Keyed.h"

#include <atomic>

namespace stagelight::pipes {
namespace {

/// The keys of a partition so far, each with a value that the caller builds up.
class KeyedTotals {
public:
    void expect(std::size_t keys) { table.reserveMore(keys); }
    std::size_t size() const { return table.size(); }
    /// Unbound for a key that is new. Good until the next call of locate().
    Value &total(std::size_t position) { return table.at(position).value; }
    /// The position of each record's key; new keys take the next ones. The batch is left as pairs, and cut
    /// short at a record without a usable key.
    std::span<const std::uint64_t> locate(Work &work, Batch &batch) {
        work.splitPairs(batch);
        const std::vector<Value> &keys = batch.records.fields[0].flatten();
        table.reserveMore(keys.size());
        places.resize(keys.size());
        work.eachRow(batch, [hashes = places.data(), key = keys.data()](std::size_t row) {
            hashes[row] = keyHash(key[row]);
        });
        std::size_t done = 0;
        try {
            table.locateAll(keys, std::span(places).first(keys.size()), true, done);
        } catch (ProgramError &error) {
            work.putOff(error, batch, done);
        }
        for (std::size_t row = 0; row < batch.origins.size(); ++row) {
            noteOrigins(places[row], batch.origins[row]);
        }
        return std::span(places).first(batch.size());
    }

    /// Moves out the next pairs, up to `limit`.
    Batch take(std::size_t limit) {
        const std::size_t count = std::min(limit, table.positions() - given);
        Batch batch{.records = Column::pairs({std::vector<Value>(count)}, {std::vector<Value>(count)})};
        for (std::size_t row = 0; row < count; ++row) {
            batch.records.fields[0].values[row] = std::move(table.at(given + row).key);
            batch.records.fields[1].values[row] = std::move(table.at(given + row).value);
        }
        for (std::size_t position = given; position < std::min(given + count, origins.size()); ++position) {
            batch.origins.push_back(std::move(origins[position]));
        }
        given += count;
        return batch;
    }

private:
    void noteOrigins(std::size_t position, const Origins &more) {
        if (position < origins.size() || isWorthKeeping(more, position, origins.size())) {
            origins.resize(std::max(origins.size(), position + 1));
            origins[position].insert(origins[position].end(), more.begin(), more.end());
        }
    }

    KeyTable table;
    std::vector<std::uint64_t> places; ///< Each key's hash, and then its position.
    std::vector<Origins> origins;
    std::size_t given = 0;
};

/// Fills a table from the whole partition, and hands out its pairs from where they lie.
Pipe byKey(std::function<void(Work &, Stream &, KeyedTotals &)> fill) {
    return [fill = std::move(fill)](Work work, StreamPtr input) {
        return makeStream([&fill, work = std::move(work), input = std::move(input),
                           totals = KeyedTotals()](Batch &batch, std::size_t limit) mutable {
            if (const StreamPtr unread = std::move(input)) {
                work.attempt([&] { fill(work, *unread, totals); });
            }
            batch = totals.take(limit);
            return batch.size() > 0;
        });
    };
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
    return byKey([latestSize = std::make_shared<std::atomic<std::size_t>>()](Work &work, Stream &input,
                                                                             KeyedTotals &totals) {
        totals.expect(*latestSize);
        PairMerger merger(work, totals);
        work.drain(input, [&](Batch &batch) { merger.add(batch); });
        *latestSize = totals.size();
    });
}

Pipe groupByKey(const Type *flavour) {
    return byKey([flavour](Work &work, Stream &input, KeyedTotals &groups) {
        work.drain(input, [&](Batch &batch) {
            const std::span<const std::uint64_t> places = groups.locate(work, batch);
            std::vector<Value> &values = batch.records.fields[1].flatten();
            for (std::size_t row = 0; row < places.size(); ++row) {
                Value &group = groups.total(places[row]);
                if (!group.isBound()) {
                    group = makeList({}, flavour);
                }
                group.as<List>().items.push_back(std::move(values[row]));
            }
        });
    });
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
    return whole([sides, flavour](Work &work, Stream &input) {
        // A key's position is its row in a column of groups for each side.
        KeyedTotals rows;
        Column groups{.fields = std::vector<Column>(sides)};
        work.drain(input, [&](Batch &batch) {
            const std::span<const std::uint64_t> found = rows.locate(work, batch);
            Batch tagged{.records = std::move(batch.records.fields[1])};
            work.splitPairs(tagged);
            std::vector<Value> &values = tagged.records.fields[1].flatten();
            for (std::size_t row = 0; row < found.size(); ++row) {
                if (found[row] == groups.size()) {
                    for (Column &side : groups.fields) {
                        side.values.push_back(makeList({}, flavour));
                    }
                }
                Column &side = groups.fields[tagged.records.fields[0].values[row].asInteger() - 1];
                side.values[found[row]].as<List>().items.push_back(std::move(values[row]));
            }
        });
        Batch result = rows.take(rows.size());
        result.records.fields[1] = std::move(groups);
        return result;
    });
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

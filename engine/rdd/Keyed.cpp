#include "engine/rdd/Keyed.h"

#include <atomic>

namespace stagelight::pipes {
namespace {

/// The keys of a partition so far, each with a value that the caller builds up.
class KeyedTotals {
public:
    explicit KeyedTotals(std::size_t expectedKeys = 0) { table.reserveMore(expectedKeys); }
    std::size_t size() const { return table.size(); }
    /// The total of each record's key, Unbound for a key that is new. The batch is left as pairs, and cut
    /// short at a record without a usable key. The pointers are good until the next call.
    std::span<Value *const> locate(Work &work, Batch &batch) {
        work.splitPairs(batch);
        const std::vector<Value> &keys = batch.records.fields[0].flatten();
        table.reserveMore(keys.size());
        places.resize(keys.size());
        totals.resize(keys.size());
        work.eachRow(batch, [&](std::size_t row) { places[row] = keyHash(keys[row]); });
        std::size_t done = 0;
        try {
            table.locateAll(keys, std::span(places).first(keys.size()), true, done);
        } catch (ProgramError &error) {
            work.putOff(error, batch, done);
        }
        for (std::size_t row = 0; row < done; ++row) {
            totals[row] = &table.at(places[row]).value;
        }
        for (std::size_t row = 0; row < batch.origins.size(); ++row) {
            noteOrigins(places[row], batch.origins[row]);
        }
        return std::span(totals).first(batch.size());
    }

    Batch finish() {
        Column keys;
        Column values;
        keys.values.reserve(table.size());
        values.values.reserve(table.size());
        for (std::size_t position = 0; position < table.positions(); ++position) {
            keys.values.push_back(std::move(table.at(position).key));
            values.values.push_back(std::move(table.at(position).value));
        }
        result.records = Column::pairs(std::move(keys), std::move(values));
        return std::move(result);
    }

private:
    void noteOrigins(std::size_t position, const Origins &more) {
        if (position < result.origins.size()) {
            result.origins[position].insert(result.origins[position].end(), more.begin(), more.end());
        } else {
            result.setOrigins(position, more);
        }
    }

    KeyTable table;
    std::vector<std::uint64_t> places; ///< Each key's hash, and then its position.
    std::vector<Value *> totals;
    Batch result;
};

void mergeBatch(Work &work, Batch &batch, std::span<Value *const> totals, std::vector<Value *> &into,
                std::vector<const Value *> &from) {
    const Value &create = work.captured(0);
    const std::vector<Value> &values = batch.records.fields[1].flatten();
    into.resize(totals.size());
    from.resize(totals.size());
    std::size_t merges = 0;
    work.eachRow(batch, [&](std::size_t row) {
        if (totals[row]->isBound()) {
            into[merges] = totals[row];
            from[merges++] = &values[row];
        } else {
            *totals[row] = create.isBound() ? callWith(create, values[row]) : values[row];
        }
    });
    std::size_t done = 0;
    try {
        work.runtime.at = work.rdd.span;
        work.captured(1).object().foldEach(std::span(into).first(merges), std::span(from).first(merges),
                                           done);
    } catch (ProgramError &error) {
        work.putOff(error, batch, from[done] - values.data());
    }
}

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
    return whole([latestSize = std::make_shared<std::atomic<std::size_t>>()](Work &work, Stream &input) {
        KeyedTotals totals(*latestSize);
        std::vector<Value *> into;
        std::vector<const Value *> from;
        work.drain(input,
                   [&](Batch &batch) { mergeBatch(work, batch, totals.locate(work, batch), into, from); });
        *latestSize = totals.size();
        return totals.finish();
    });
}

Pipe groupByKey(const Type *flavour) {
    return whole([flavour](Work &work, Stream &input) {
        KeyedTotals groups;
        work.drain(input, [&](Batch &batch) {
            const std::span<Value *const> found = groups.locate(work, batch);
            std::vector<Value> &values = batch.records.fields[1].flatten();
            for (std::size_t row = 0; row < found.size(); ++row) {
                if (!found[row]->isBound()) {
                    *found[row] = makeList({}, flavour);
                }
                found[row]->as<List>().items.push_back(std::move(values[row]));
            }
        });
        return groups.finish();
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
        // A key's total is its row in a column of groups for each side.
        KeyedTotals rows;
        Column groups{.fields = std::vector<Column>(sides)};
        work.drain(input, [&](Batch &batch) {
            const std::span<Value *const> found = rows.locate(work, batch);
            Batch tagged{.records = std::move(batch.records.fields[1])};
            work.splitPairs(tagged);
            std::vector<Value> &values = tagged.records.fields[1].flatten();
            for (std::size_t row = 0; row < found.size(); ++row) {
                if (!found[row]->isBound()) {
                    *found[row] = Value::integer(static_cast<std::int64_t>(groups.size()));
                    for (Column &side : groups.fields) {
                        side.values.push_back(makeList({}, flavour));
                    }
                }
                Column &side = groups.fields[tagged.records.fields[0].values[row].asInteger() - 1];
                side.values[found[row]->asInteger()].as<List>().items.push_back(std::move(values[row]));
            }
        });
        Batch result = rows.finish();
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

#include "engine/sql/execution/JoinRdd.h"

#include "engine/sql/execution/Groups.h"
#include "engine/sql/execution/RowOrder.h"
#include "engine/sql/plan/PlanTrees.h"
#include "engine/value/Serialization.h"

#include <algorithm>
#include <numeric>

namespace stagelight::sql {
namespace {

using Search = JoinMethod::Search;

bool hasNullKey(Operands keys, std::size_t row) {
    return std::ranges::any_of(keys, [&](const Operand &key) { return key[row].isNone(); });
}

/// The held side, arranged so that the rows that may match a key are next to each other.
class HeldSide {
public:
    struct Run {
        std::uint32_t begin = 0;
        std::uint32_t end = 0;
    };

    HeldSide(Work &work, Stream &input, const JoinMethod &method)
        : all(work, input, method.held.keys, method.held.width), search(method.search),
          keys(operandsOf(all.keys)), order(method.held.keys), groups(method.held.keys) {
        for (std::size_t row = 0; row < size() && method.isNullAware; ++row) {
            hasNull |= hasNullKey(keys, row);
        }
        if (search == Search::Hash) {
            arrangeByKey();
        }
    }

    std::uint32_t size() const { return static_cast<std::uint32_t>(all.rows.size()); }

    void findRuns(Operands wanted, std::span<Run> runs) {
        const std::span<const std::uint32_t> numbers =
            search == Search::Hash ? groups.find(wanted, runs.size()) : std::span<const std::uint32_t>();
        for (std::size_t row = 0; row < runs.size(); ++row) {
            if (search == Search::Loop) {
                runs[row] = {0, size()};
            } else if (hasNullKey(wanted, row)) {
                runs[row] = {current.end, current.end};
            } else if (search == Search::Merge) {
                runs[row] = advanceTo(wanted, row);
            } else {
                runs[row] = numbers[row] == Groups::unknown
                                ? Run()
                                : Run{starts[numbers[row]], starts[numbers[row] + 1]};
            }
        }
    }

    KeyedRows all;
    bool hasNull = false;

private:
    /// Spark's hash table gives a key's rows from the last to the first.
    void arrangeByKey() {
        const std::span<const std::uint32_t> numbers = groups.add(keys, size());
        starts.assign(groups.size() + 1, 0);
        for (const std::uint32_t number : numbers) {
            ++starts[number];
        }
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
        std::vector<std::uint32_t> places(size());
        for (std::uint32_t row = 0; row < size(); ++row) {
            places[--starts[numbers[row]]] = row;
        }
        all.rows = all.rows.extract(places);
    }

    Run advanceTo(Operands wanted, std::size_t row) {
        if (current.begin < current.end && order.compare(keys, current.begin, wanted, row) == 0) {
            return current;
        }
        while (current.end < size() && order.compare(keys, current.end, wanted, row) < 0) {
            ++current.end;
        }
        current.begin = current.end;
        while (current.end < size() && order.compare(keys, current.end, wanted, row) == 0) {
            ++current.end;
        }
        return current;
    }

    Search search;
    std::vector<Operand> keys;
    RowOrder order;
    Groups groups;
    std::vector<std::uint32_t> starts;
    Run current;
};

/// Rows of the two sides by position, where either may be missingRow.
struct RowPairs {
    std::vector<std::uint32_t> streamed;
    std::vector<std::uint32_t> held;

    std::size_t size() const { return streamed.size(); }
    void add(std::uint32_t streamedRow, std::uint32_t heldRow) {
        streamed.push_back(streamedRow);
        held.push_back(heldRow);
    }
};

class JoinStream final : public Stream {
public:
    JoinStream(Work own, const JoinMethod &method, StreamPtr input, std::function<StreamPtr()> openHeld)
        : work(std::move(own)), method(method), input(std::move(input)), openHeld(std::move(openHeld)),
          keys(work, method.streamed.keys, method.streamed.width),
          condition(work, method.conditions, method.streamed.width + method.held.width) {}

    bool next(Batch &batch, std::size_t limit) override {
        work.raisePutOff();
        if (row == runs.size() && !advance(limit)) {
            return false;
        }
        const RowPairs candidates = plan(limit);
        if (isInnerJoin(method.type) && method.conditions.empty()) {
            batch = assemble(candidates, true);
            return true;
        }
        const std::vector<bool> passes = test(candidates);
        RowPairs kept;
        Column found;
        for (std::size_t index = 0; index < passes.size(); ++index) {
            settle(candidates.streamed[index], candidates.held[index], passes[index], kept, found.values);
        }
        batch = assemble(kept, !onlyTestsRight(method.type));
        if (method.type == JoinType::Existence) {
            batch.records.values.clear();
            batch.records.fields.push_back(std::move(found));
        }
        return true;
    }

private:
    /// As in Spark, the held side is not read unless a row needs it. After the last batch comes one row that
    /// stands for the end.
    bool advance(std::size_t limit) {
        if (isAtEnd) {
            return false;
        }
        isAtEnd = !work.pull(*input, streamed, limit);
        if (isAtEnd && method.type != JoinType::Full) {
            return false;
        }
        const Operands wanted = keys.evaluate(work, streamed);
        runs.assign(isAtEnd ? 1 : streamed.size(), {});
        row = 0;
        if (!held && !runs.empty()) {
            held.emplace(work, *openHeld(), method);
            wasMatched.resize(method.type == JoinType::Full ? held->size() : 0);
        }
        if (isAtEnd) {
            runs.front() = {held->size(), held->size()};
        } else if (held) {
            held->findRuns(wanted, runs);
        }
        // NOT IN is unknown, which drops the row, where either side has a null.
        for (std::size_t index = 0; method.isNullAware && index < runs.size() && held->size() > 0; ++index) {
            runs[index] = held->hasNull || hasNullKey(wanted, index) ? HeldSide::Run{0, 1} : runs[index];
        }
        return true;
    }

    /// What comes next, in order: held rows that have been passed, a streamed row's candidates, and that row
    /// alone to close it.
    RowPairs plan(std::size_t limit) {
        RowPairs pairs;
        pairs.streamed.reserve(limit);
        pairs.held.reserve(limit);
        while (row < runs.size() && pairs.size() < limit) {
            HeldSide::Run &run = runs[row];
            if (method.type == JoinType::Full && passed < run.begin && !isInRun) {
                pairs.add(missingRow, passed++);
            } else if (run.begin < run.end) {
                pairs.add(row, run.begin++);
                isInRun = true;
                run.end = onlyTestsRight(method.type) && method.conditions.empty() ? run.begin : run.end;
            } else {
                if (!isInnerJoin(method.type) && !isAtEnd) {
                    pairs.add(row, missingRow);
                }
                ++row;
                isInRun = false;
            }
        }
        return pairs;
    }

    /// Stops short at a pair for which the condition fails to run.
    std::vector<bool> test(const RowPairs &pairs) {
        std::vector<bool> passes(pairs.size(), true);
        if (method.conditions.empty()) {
            return passes;
        }
        RowPairs whole;
        std::vector<std::size_t> places;
        for (std::size_t index = 0; index < pairs.size(); ++index) {
            if (pairs.streamed[index] != missingRow && pairs.held[index] != missingRow) {
                whole.add(pairs.streamed[index], pairs.held[index]);
                places.push_back(index);
            }
        }
        Batch rows = assemble(whole, true);
        const Operand verdicts = condition.evaluate(work, rows).front();
        for (std::size_t index = 0; index < rows.size(); ++index) {
            passes[places[index]] = verdicts[index].asBool();
        }
        passes.resize(rows.size() < places.size() ? places[rows.size()] : passes.size());
        return passes;
    }

    void settle(std::uint32_t streamedRow, std::uint32_t heldRow, bool passes, RowPairs &kept,
                std::vector<Value> &found) {
        bool keeps = false;
        if (streamedRow == missingRow) {
            keeps = !wasMatched[heldRow];
        } else if (heldRow == missingRow) {
            keeps = method.type == JoinType::Existence || hasMatch == (method.type == JoinType::Semi);
            found.push_back(Value::boolean(std::exchange(hasMatch, false)));
        } else if (passes) {
            hasMatch = true;
            keeps = !onlyTestsRight(method.type);
            if (method.type == JoinType::Full) {
                wasMatched[heldRow] = true;
            }
        }
        if (keeps) {
            kept.add(streamedRow, heldRow);
        }
    }

    Batch assemble(const RowPairs &pairs, bool withHeld) const {
        Batch rows;
        if (pairs.size() == 0) {
            return rows;
        }
        for (const bool isHeld : {method.holdsLeft, !method.holdsLeft}) {
            if (!isHeld || withHeld) {
                appendFields(rows.records, isHeld ? held->all.rows.records : streamed.records,
                             isHeld ? pairs.held : pairs.streamed);
            }
        }
        padRows(rows.records, pairs.size());
        for (std::size_t index = 0; index < pairs.size() && (!streamed.origins.empty() || isAtEnd); ++index) {
            Origins origins = streamed.originsOf(pairs.streamed[index]);
            std::ranges::copy(held->all.rows.originsOf(pairs.held[index]), std::back_inserter(origins));
            rows.setOrigins(index, std::move(origins));
        }
        return rows;
    }

    Work work;
    const JoinMethod &method;
    StreamPtr input;
    std::function<StreamPtr()> openHeld;
    Evaluators keys;
    Evaluators condition;
    std::optional<HeldSide> held;
    std::vector<bool> wasMatched;
    std::uint32_t passed = 0; ///< How many held rows no later streamed row can match.

    Batch streamed;
    std::vector<HeldSide::Run> runs; ///< What is left of each streamed row's candidates.
    std::uint32_t row = 0;
    bool isInRun = false;
    bool hasMatch = false;
    bool isAtEnd = false;
};

} // namespace

JoinRdd::JoinRdd(JoinMethod method, RddPtr streamed, RddPtr held)
    : Rdd({{std::move(streamed)}, {std::move(held)}}), method(std::move(method)) {}

JoinRdd::JoinRdd(JoinMethod method, RddPtr streamed, std::shared_ptr<const std::string> broadcast)
    : Rdd({{std::move(streamed)}}), method(std::move(method)), broadcast(std::move(broadcast)) {}

std::int64_t JoinRdd::countPartitions() {
    if (broadcast || method.search != Search::Loop) {
        return parent().partitionCount();
    }
    crossedPartitions = dependencies[1].parent->partitionCount();
    return std::int64_t{parent().partitionCount()} * crossedPartitions;
}

std::vector<int> JoinRdd::parentPartitions(int partition, std::size_t dependency) const {
    return {crossedPartitions == 0 ? partition
            : dependency == 0      ? partition / crossedPartitions
                                   : partition % crossedPartitions};
}

StreamPtr JoinRdd::compute(Work work) const {
    const auto open = [this, &task = work.task, partition = work.partition](std::size_t side) {
        return task.read(*dependencies[side].parent, parentPartitions(partition, side).front());
    };
    const auto openHeld = [this, open] {
        if (!broadcast) {
            return open(1);
        }
        return makeStream([reader = Reader(*broadcast)](Batch &batch, std::size_t limit) mutable {
            reader.readRecords(batch.records, limit);
            return batch.size() > 0;
        });
    };
    return std::make_unique<JoinStream>(std::move(work), method, open(0), openHeld);
}

} // namespace stagelight::sql

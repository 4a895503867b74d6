#include "engine/api/results/Results.h"

#include "engine/api/SparkObjects.h"
#include "engine/api/results/RecordTap.h"
#include "engine/operations/Actions.h"
#include "engine/trace/Csv.h"
#include "engine/value/Dict.h"

#include <algorithm>
#include <cmath>

namespace stagelight {
namespace {

/// An unseen job gives up after this many records, since `show` may be of something endless.
constexpr std::int64_t mostRecordsJudged = 20'000'000;
constexpr std::int64_t mostRunnersUpOfTop = 50'000;

/// The call whose order the records still have, if it sorted across partitions.
std::optional<Span> sortBehind(const Rdd &last) {
    const Rdd *rdd = &last;
    const auto isNarrow = [&] { return rdd->dependencies.size() == 1 && !rdd->dependencies.front().shuffle; };
    while (rdd->role != Role::Sort && isNarrow()) {
        rdd = &rdd->parent();
    }
    const Rdd &sort = *rdd;
    if (sort.role != Role::Sort ||
        (sort.opName != "sortBy" && sort.opName != "sortByKey" && sort.opName != "Sort")) {
        return std::nullopt;
    }
    while (isNarrow()) {
        rdd = &rdd->parent();
    }
    const Shuffle *shuffle = rdd->dependencies.empty() ? nullptr : rdd->dependencies.front().shuffle.get();
    const bool isRanged = shuffle && shuffle->description.partitioning == trace::Shuffle::Partitioning::Range;
    return sort.opName != "Sort" || isRanged || sort.settledPartitionCount() == 1 ? std::optional(sort.span)
                                                                                  : std::nullopt;
}

Results::Source sourceOf(const RddPtr &rdd) {
    return {.sortedBy = sortBehind(*rdd), .whole = [rdd](Backstage &backstage) {
                backstage.borrow(*rdd);
                return rdd;
            }};
}

/// Fills the result with all of the source, unseen. False if it failed, or was too long.
bool tabulateUnseen(const Operation &action, const Results::Source &source, TableBudget budget,
                    trace::Result &result) {
    try {
        Backstage backstage(action.session);
        const RddPtr rdd = source.whole(backstage);
        // Past a cut, or for ranks alone, rows that are not kept are of no use.
        RecordTap tap(rdd->partitionCount(), budget, !source.cut, source.look);
        Operation(*backstage.session, action.name, trace::Operator::Kind::Action, {rdd})
            .run(rdd, tap.draining(mostRecordsJudged));
        return tap.moveInto(result);
    } catch (const ProgramError &) {
        return false; // The program itself never reached the record that fails.
    }
}

/// `all` is sorted as the result is, and starts with rows that have the same ranks.
void takeTies(trace::Result &result, trace::Result all, bool isAllKept, bool isCut) {
    const std::size_t given = result.table.rows.size();
    if (all.table.rows.size() < given || std::cmp_less(given, result.table.rowCount)) {
        all.ranks.resize(std::min(given, all.ranks.size()));
        result.ranks = std::move(all.ranks);
        result.hasMoreRunnersUp = isCut;
        return;
    }
    std::size_t first = 0;
    std::size_t end = given == 0 ? 0 : all.table.rows.size();
    if (result.sortedBy && given > 0) {
        const auto tied = std::ranges::equal_range(all.ranks, all.ranks[given - 1]);
        first = tied.begin() - all.ranks.begin();
        end = tied.end() - all.ranks.begin();
        result.ranks.assign(all.ranks.begin(), all.ranks.begin() + static_cast<std::ptrdiff_t>(given));
    }
    // The unseen job may have broken the last tie another way, so the rows given are picked out by value.
    const auto digestOf = [](const trace::Row &row) {
        trace::RowDigest digest;
        digest.add(row);
        return digest.sum;
    };
    std::map<std::uint64_t, std::size_t> taken;
    for (std::size_t row = first; row < given && end > given; ++row) {
        ++taken[digestOf(result.table.rows[row])];
    }
    for (std::size_t row = first; row < end && end > given; ++row) {
        if (const auto found = taken.find(digestOf(all.table.rows[row]));
            found != taken.end() && found->second > 0) {
            --found->second;
        } else {
            result.runnersUp.push_back(std::move(all.table.rows[row]));
        }
    }
    result.hasMoreRunnersUp = isCut && given > 0 && end == all.table.rows.size() && !isAllKept;
}

/// The records of a value that an action computed, and their names if they have none of their own.
std::vector<Value> recordsIn(const std::string &action, const Value &result,
                             std::vector<std::string> &columns) {
    std::vector<Value> records;
    if (const auto *statistics = result.tryAs<StatisticsObject>()) {
        const operations::Moments &moments = statistics->moments;
        columns = {"count", "mean", "stdev", "max", "min"};
        return {makeTuple(Value::real(moments.count), Value::real(moments.mean),
                          Value::real(std::sqrt(moments.variance(false))), Value::real(moments.most),
                          Value::real(moments.least))};
    }
    if (action == "histogram" && result.is(Kind::Tuple) && std::ranges::all_of(itemsOf(result), isSequence)) {
        const std::span<const Value> edges = itemsOf(itemsOf(result)[0]);
        columns = {"from", "to", "count"};
        for (const Value &count : itemsOf(itemsOf(result)[1])) {
            records.push_back(makeTuple(edges[records.size()], edges[records.size() + 1], count));
        }
        return records;
    }
    if (result.is(Kind::Dict) && !Runtime::current().language.typeOf(result).name().ends_with("Set")) {
        for (const KeyTable::Entry &entry : result.as<Dict>().table()) {
            records.push_back(makeTuple(entry.key, entry.value));
        }
        return records;
    }
    return {result};
}

} // namespace

void Results::make(const Operation &action, const std::function<void(trace::Result &, TableBudget)> &fill) {
    constexpr int fullRunsOfCall = 3;
    constexpr std::int64_t bytesOfOne = std::int64_t{96} << 20;
    constexpr std::int64_t bytesForAny = 512; // A count or a sum is always kept.
    const trace::Microseconds start = recorder.now();
    latestAction = action.id;
    std::int64_t &left = ++runsOfCall[action.span] > fullRunsOfCall ? bytesLeftForRepeats : bytesLeft;
    trace::Result result{.op = action.id};
    constexpr TableBudget whole{trace::mostCsvRows, std::int64_t{512} << 20};
    const TableBudget usual{judges ? rowsKeptToJudge : rowsKept, std::clamp(left, bytesForAny, bytesOfOne)};
    fill(result, wholeAction == std::to_string(action.id) ? whole : usual);
    for (const std::vector<trace::Row> *rows : {&result.table.rows, &result.runnersUp}) {
        for (const trace::Row &row : *rows) {
            left -= static_cast<std::int64_t>(sizeof(trace::Row) + row.size() * sizeof(trace::Cell));
            std::ranges::for_each(row, [&](const trace::Cell &cell) { left -= std::ssize(cell.text); });
        }
    }
    result.spent = judges ? recorder.now() - start : 0;
    recorder.emit(std::move(result));
}

void Results::tabulate(trace::Result &result, std::span<const Value> records, TableBudget budget) const {
    Tabulator rows(budget, judges);
    rows.table.columns = std::move(result.table.columns);
    for (std::size_t index = 0; index < records.size() && rows.wantsRecords(); ++index) {
        rows.add(records[index]);
    }
    rows.table.rowCount = std::ssize(records);
    rows.moveInto(result);
}

void Results::add(const Operation &action, std::span<const Value> records, const Source &source) {
    make(action, [&](trace::Result &result, TableBudget budget) {
        result.sortedBy = source.sortedBy;
        result.isGlimpse = source.isGlimpse;
        result.table.columns = source.columns;
        tabulate(result, records, budget);
        const bool isCut = source.cut && (source.isGlimpse || std::ssize(records) >= *source.cut);
        if (!judges || !source.whole || !(source.isGlimpse || source.sortedBy || isCut)) {
            return;
        }
        Source wanted = source;
        wanted.cut = source.isGlimpse ? source.cut : std::optional(std::ssize(records));
        trace::Result all{.op = action.id, .sortedBy = source.sortedBy};
        const bool isComplete = tabulateUnseen(action, wanted, budget, all);
        const bool isAllKept = isComplete && std::ssize(all.table.rows) == all.table.rowCount;
        if (source.isGlimpse && !source.cut) {
            result = isComplete ? std::move(all) : std::move(result);
            return;
        }
        if (source.isGlimpse && (isAllKept || std::ssize(all.table.rows) >= *source.cut)) {
            const auto first = all.table.rows.begin();
            result.table.rows.assign(first, first + std::min(*source.cut, std::ssize(all.table.rows)));
            result.table.rowCount = std::ssize(result.table.rows);
            result.isGlimpse = false;
        }
        takeTies(result, std::move(all), isAllKept, isCut);
    });
}

void Results::addFirstInOrder(const Operation &action, std::span<const Value> records, const Order &order) {
    make(action, [&](trace::Result &result, TableBudget budget) {
        result.sortedBy = action.span;
        tabulate(result, records, budget);
        // The keys are worked out again on the driver, where an effect would show.
        if (std::vector<const Object *> seen; !judges || !isPure(order.key, seen)) {
            return;
        }
        Backstage backstage(action.session);
        backstage.borrow(*action.input());
        Operation again(*backstage.session, action.name, trace::Operator::Kind::Action, {action.input()});
        const std::int64_t wanted = std::ssize(records) + mostRunnersUpOfTop;
        std::vector<Value> best;
        trace::Result all;
        try {
            best = operations::firstInOrder(again, action.input(), order, wanted);
            Value earlier;
            for (const Value &record : best) {
                Value key = order.keyOf(record);
                const bool differs =
                    earlier.isBound() && (order.descending ? order.less(action.dialect, key, earlier)
                                                           : order.less(action.dialect, earlier, key));
                if (differs && all.ranks.size() >= records.size()) {
                    break;
                }
                all.ranks.push_back((all.ranks.empty() ? 0 : all.ranks.back()) + (differs ? 1 : 0));
                earlier = std::move(key);
            }
        } catch (const ProgramError &) {
            return; // Keys that the program never compared may not be comparable.
        }
        tabulate(all, std::span(best).first(all.ranks.size()), budget);
        const bool isAllKept =
            std::ssize(all.table.rows) == all.table.rowCount && all.table.rowCount < wanted;
        all.ranks.resize(all.table.rows.size());
        takeTies(result, std::move(all), isAllKept, true);
    });
}

void Results::addUnseen(const Operation &action) {
    if (judges) {
        action.input()->partitionCount();
        Source source = sourceOf(action.input());
        source.isGlimpse = true;
        add(action, {}, source);
    }
}

void Results::returned(const Operation &action, const Value &result) {
    if (action.id == latestAction || action.purpose == trace::Job::Purpose::Subquery) {
        return;
    }
    const std::string &name = action.name;
    const bool isFirst = name == "first";
    const bool isTaken = isFirst || name == "take";
    Source source;
    const bool isList = result.is(Kind::List) && !isFirst;
    // An action that gives nothing may not have looked at its input at all.
    if (action.input() &&
        (isFirst || (isList && !itemsOf(result).empty() && (isTaken || name.starts_with("collect"))))) {
        source = sourceOf(action.input());
    }
    const std::vector<Value> computed = isList    ? std::vector<Value>()
                                        : isFirst ? std::vector{result}
                                                  : recordsIn(name, result, source.columns);
    const std::span<const Value> records = isList ? itemsOf(result) : std::span(computed);
    source.cut = isTaken ? std::optional(std::ssize(records)) : std::nullopt;
    add(action, records, source);
}

void Results::consume(Operation &action, const RddPtr &rdd, Pipe pipe, std::vector<Value> captured) {
    if (judges) {
        // Tabulating inside the job would add to its time.
        action.run(rdd, std::move(pipe), std::move(captured));
        Source source = sourceOf(rdd);
        source.look = lookOfNext;
        source.isGlimpse = true;
        add(action, {}, source);
        return;
    }
    make(action, [&](trace::Result &result, TableBudget budget) {
        RecordTap tap(rdd->partitionCount(), budget, false, lookOfNext);
        action.run(rdd, tap.before(std::move(pipe)), std::move(captured));
        result.sortedBy = sortBehind(*rdd);
        tap.moveInto(result);
    });
}

} // namespace stagelight

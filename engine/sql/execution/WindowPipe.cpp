#include "engine/sql/execution/WindowPipe.h"

#include "engine/sql/execution/RowOrder.h"
#include "engine/sql/execution/RowPipes.h"
#include "engine/sql/plan/ExprTrees.h"
#include "engine/sql/types/Decimal.h"

#include <algorithm>
#include <limits>
#include <ranges>

namespace stagelight::sql {
namespace {

std::vector<Operand> shifted(Operands operands, std::size_t rows) {
    std::vector<Operand> later;
    for (const Operand &operand : operands) {
        later.push_back({operand.values + rows});
    }
    return later;
}

/// Works out one window function over one window partition.
class WindowRun {
public:
    WindowRun(Work &work, const Expr &window, Operands orderKeys, Operands arguments)
        : work(work), window(window), call(*window.children.front()), orderKeys(orderKeys),
          arguments(arguments),
          site(siteFor(call, work.rdd.captured.empty() ? nullptr : &work.captured(), work.partition)) {}

    /// For each row in turn.
    Value valueAt(const WindowPlace &place) {
        if (call.function->window) {
            return call.function->window(place, arguments);
        }
        const Aggregation &how = *call.function->aggregation;
        const std::int64_t start = edge(place, window.frame->start, false);
        const std::int64_t end = std::max(start, edge(place, window.frame->end, true));
        if (state.empty() || start != folded.first) {
            state.assign(state.empty() ? how.stateOf(call).size() : state.size(), Value::none());
            if (how.start) {
                how.start(state.data());
            }
            folded = {start, start};
            latest = {};
        }
        if (end > folded.second || !latest.isBound()) {
            work.runtime.step();
            targets.assign(end - folded.second, state.data());
            how.update(site, targets, 0, shifted(arguments, std::exchange(folded.second, end)));
            latest = how.finish(site, state.data());
        }
        return latest;
    }

private:
    /// The first row of the frame, or the one past its last.
    std::int64_t edge(const WindowPlace &place, std::int64_t bound, bool isEnd) const {
        if (bound == WindowFrame::unboundedPreceding || bound == WindowFrame::unboundedFollowing) {
            return bound < 0 ? 0 : place.size;
        }
        if (window.frame->byRows) {
            return std::clamp<std::int64_t>(
                place.row + std::clamp(bound, -place.size - 1, place.size) + (isEnd ? 1 : 0), 0, place.size);
        }
        if (bound == 0 || orderKeys[0][place.row].isNone()) {
            return isEnd ? place.endOfPeers : place.firstPeer;
        }
        const double wanted = along(place.row) + static_cast<double>(bound);
        const auto rows = std::views::iota(0, static_cast<int>(place.size));
        return std::ranges::partition_point(
                   rows, [&](int row) { return isEnd ? along(row) <= wanted : along(row) < wanted; }) -
               rows.begin();
    }

    /// A number that rises from row to row as the window's one ordering value changes.
    double along(std::int64_t row) const {
        const Expr &order = *window.children.back();
        const Value &key = orderKeys[0][row];
        if (key.isNone()) {
            return (order.nullsFirst ? -1 : 1) * std::numeric_limits<double>::infinity();
        }
        return (order.ascending ? 1 : -1) *
               (key.isReal() ? key.asReal() : decimal::toDouble(key, order.type.scale));
    }

    Work &work;
    const Expr &window;
    const Expr &call;
    Operands orderKeys;
    Operands arguments;
    Site site;
    std::vector<Value> state;
    std::pair<std::int64_t, std::int64_t> folded; ///< The rows that are in the state.
    std::vector<Value *> targets;
    Value latest;
};

void appendWindow(WindowRun run, const RowOrder &peers, Operands orderKeys, std::size_t size,
                  std::vector<Value> &results) {
    for (WindowPlace place{.size = static_cast<std::int64_t>(size), .peerGroup = -1}; place.row < place.size;
         ++place.row) {
        if (place.row == place.endOfPeers) {
            place.firstPeer = place.row;
            place.endOfPeers = static_cast<std::int64_t>(peers.endOfRun(orderKeys, place.row, size));
            ++place.peerGroup;
        }
        results.push_back(run.valueAt(place));
    }
}

} // namespace

Pipe rowPipes::window(Exprs windows, std::size_t width) {
    const Exprs &parts = windows.front()->children;
    const RowOrder partitions({parts.begin() + 1, parts.begin() + 1 + windows.front()->id});
    const RowOrder peers({parts.begin() + 1 + windows.front()->id, parts.end()});
    Exprs inputs = joinedLists(partitions.orders, peers.orders);
    for (const ExprPtr &each : windows) {
        inputs = joinedLists(std::move(inputs), each->children.front()->children);
    }
    return pipes::whole(
        [windows = std::move(windows), partitions, peers, inputs, width](Work &work, Stream &input) {
            KeyedRows all(work, input, inputs, width);
            const std::size_t rows = all.rows.size();
            const std::vector<Operand> columns = operandsOf(all.keys);
            all.rows.records.values.clear();
            all.rows.records.fields.resize(width + windows.size());
            for (std::size_t first = 0, end = 0; first < rows; first = end) {
                end = partitions.endOfRun(columns, first, rows);
                const std::vector<Operand> own = shifted(columns, first);
                const Operands orderKeys = Operands(own).subspan(partitions.orders.size());
                Operands arguments = orderKeys.subspan(peers.orders.size());
                for (std::size_t index = 0; index < windows.size(); ++index) {
                    const std::size_t count = windows[index]->children.front()->children.size();
                    appendWindow(WindowRun(work, *windows[index], orderKeys, arguments.first(count)), peers,
                                 orderKeys, end - first, all.rows.records.fields[width + index].values);
                    arguments = arguments.subspan(count);
                }
            }
            return std::move(all.rows);
        });
}

Pipe rowPipes::windowTop(const ExprPtr &ranking, std::int64_t rank, std::size_t width) {
    // Spark sees that a tie has ended only once it has passed on the row after it.
    const bool keepsNext = !isCall(*ranking->children.front(), "row_number");
    return chain(window({ranking}, width),
                 pipes::eachBatch([rank, keepsNext, wasWithin = false](Work &, Batch &batch) mutable {
                     std::vector<std::uint32_t> kept;
                     for (std::uint32_t row = 0; row < batch.size(); ++row) {
                         const bool isWithin = batch.records.fields.back().values[row].asInteger() <= rank;
                         if ((std::exchange(wasWithin, isWithin) && keepsNext) || isWithin) {
                             kept.push_back(row);
                         }
                     }
                     batch.records.fields.pop_back();
                     padRows(batch.records, kept.empty() ? 0 : kept.back() + 1);
                     batch = batch.extract(kept);
                 }));
}

} // namespace stagelight::sql

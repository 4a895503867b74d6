#include "engine/sql/execution/WindowPipe.h"

#include "engine/sql/execution/RowOrder.h"
#include "engine/sql/execution/RowPipes.h"
#include "engine/sql/execution/SlidingAggregate.h"
#include "engine/sql/plan/ExprTrees.h"
#include "engine/sql/types/Decimal.h"

#include <algorithm>
#include <limits>
#include <ranges>

namespace stagelight::sql {
namespace {

/// Works out one window function, over one window partition after another.
class WindowRun {
public:
    WindowRun(const Work &work, const Expr &window, Operands orderKeys, Operands arguments)
        : window(window), function(*window.children.front()->function), orderKeys(orderKeys),
          arguments(arguments) {
        if (const ExprPtr &call = window.children.front(); function.aggregation) {
            aggregate.emplace(call, siteFor(*call, capturesOf(work), work.partition));
        }
    }

    /// For each row in turn.
    Value valueAt(const WindowPlace &place) {
        if (!aggregate) {
            return function.window(place, arguments);
        }
        if (place.row == 0) {
            aggregate->restart();
        }
        const std::int64_t start = edge(place, window.frame->start, false);
        return aggregate->over(arguments, start, std::max(start, edge(place, window.frame->end, true)));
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
        const long double wanted = along(place.row) + static_cast<long double>(bound);
        const auto rows = std::views::iota(0, static_cast<int>(place.size));
        return std::ranges::partition_point(
                   rows, [&](int row) { return isEnd ? along(row) <= wanted : along(row) < wanted; }) -
               rows.begin();
    }

    /// A number that rises from row to row as the window's one ordering value changes.
    long double along(std::int64_t row) const {
        const Expr &order = *window.children.back();
        const Value &key = orderKeys[0][row];
        if (key.isNone()) {
            return (order.nullsFirst ? -1 : 1) * std::numeric_limits<double>::infinity();
        }
        return (order.ascending ? 1 : -1) * (key.isReal() ? key.asReal()
                                             : order.type.scale == 0 && key.isInteger()
                                                 ? static_cast<long double>(key.asInteger())
                                                 : decimal::toDouble(key, order.type.scale));
    }

    const Expr &window;
    const Function &function;
    Operands orderKeys;
    Operands arguments;
    std::optional<SlidingAggregate> aggregate;
};

/// What the windows of one step share.
struct WindowLayout {
    Exprs windows;
    RowOrder partitions;
    RowOrder peers;
    Exprs inputs; ///< The keys of both orders, then each window's arguments.
    std::size_t width = 0;
};

/// Holds rows only until their window partition has ended.
class WindowMaker {
public:
    WindowMaker(const Work &own, StreamPtr input, const WindowLayout &layout)
        : work(own), input(std::move(input)), layout(layout), evaluators(work, layout.inputs, layout.width),
          current(layout.inputs.size()),
          orderKeys(Operands(current).subspan(layout.partitions.orders.size(), layout.peers.orders.size())) {
        const Operand *arguments = orderKeys.data() + orderKeys.size();
        for (const ExprPtr &window : layout.windows) {
            const std::size_t count = window->children.front()->children.size();
            runs.emplace_back(work, *window, orderKeys, Operands(arguments, count));
            arguments += count;
        }
    }

    bool make(Batch &made, std::size_t limit) {
        if (!input) {
            return false;
        }
        Batch batch;
        if (!work.pull(*input, batch, limit)) {
            input.reset();
        } else if (batch.size() > 0) {
            open.add(work, evaluators, batch);
        }
        if (const std::size_t ended = input ? startOfLastPartition() : open.rows.size(); ended > 0) {
            KeyedRows rest;
            rest.rows = open.rows.extract(ended, open.rows.size() - ended);
            rest.keys = open.keys.extract(ended, rest.rows.size());
            open.rows.truncate(ended);
            work.attempt([&] { addResults(); });
            made = std::exchange(open, std::move(rest)).rows;
        }
        return true;
    }

private:
    std::size_t startOfLastPartition() const {
        const std::vector<Operand> keys = operandsOf(open.keys);
        const auto rows = std::views::iota(0U, static_cast<std::uint32_t>(open.rows.size()));
        const auto isEarlier = [&](std::uint32_t row) {
            return layout.partitions.compare(keys, row, keys, rows.back()) != 0;
        };
        return std::ranges::partition_point(rows, isEarlier) - rows.begin();
    }

    void addResults() {
        const std::size_t rows = open.rows.size();
        const std::vector<Operand> columns = operandsOf(open.keys);
        std::vector<Column> results(runs.size(), {.values = std::vector<Value>(rows)});
        for (std::size_t first = 0, end = 0; first < rows; first = end) {
            end = layout.partitions.endOfRun(columns, first, rows);
            std::ranges::transform(columns, current.begin(),
                                   [&](const Operand &column) { return Operand{column.values + first}; });
            for (WindowPlace place{.size = static_cast<std::int64_t>(end - first), .peerGroup = -1};
                 place.row < place.size; ++place.row) {
                if (place.row == place.endOfPeers) {
                    place.firstPeer = place.row;
                    place.endOfPeers =
                        static_cast<std::int64_t>(layout.peers.endOfRun(orderKeys, place.row, end - first));
                    ++place.peerGroup;
                }
                for (std::size_t index = 0; index < runs.size(); ++index) {
                    results[index].values[first + place.row] = runs[index].valueAt(place);
                }
            }
        }
        open.rows.records.values.clear();
        std::ranges::move(results, std::back_inserter(open.rows.records.fields));
    }

    Work work;
    StreamPtr input; ///< Null once it has ended.
    const WindowLayout &layout;
    Evaluators evaluators;
    KeyedRows open;
    std::vector<Operand> current; ///< The inputs, from the first row of the partition in hand.
    Operands orderKeys;
    std::vector<WindowRun> runs;
};

} // namespace

Pipe rowPipes::window(Exprs windows, std::size_t width) {
    const Exprs parts = windows.front()->children;
    const auto firstOrder = parts.begin() + 1 + windows.front()->id;
    Exprs inputs(parts.begin() + 1, parts.end());
    for (const ExprPtr &each : windows) {
        inputs = joinedLists(std::move(inputs), each->children.front()->children);
    }
    return [layout = WindowLayout{std::move(windows), RowOrder({parts.begin() + 1, firstOrder}),
                                  RowOrder({firstOrder, parts.end()}), std::move(inputs),
                                  width}](const Work &work, StreamPtr input) {
        return inPieces(std::bind_front(&WindowMaker::make,
                                        std::make_shared<WindowMaker>(work, std::move(input), layout)));
    };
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

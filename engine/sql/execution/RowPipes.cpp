#include "engine/sql/execution/RowPipes.h"

#include "engine/rdd/Routing.h"
#include "engine/rdd/SparkRandom.h"
#include "engine/sql/execution/RowOrder.h"
#include "engine/sql/types/Hashing.h"
#include "engine/value/Sorting.h"

#include <algorithm>
#include <ranges>

namespace stagelight::sql::rowPipes {
namespace {

/// What `multiply` makes of each batch.
StreamPtr multiplied(Work work, StreamPtr input, std::function<Batch(Work &, Batch &)> multiply) {
    return inPieces([work = std::move(work), input = std::shared_ptr<Stream>(std::move(input)),
                     multiply = std::move(multiply),
                     growth = std::size_t{1}](Batch &made, std::size_t limit) mutable {
        Batch source;
        if (!work.pull(*input, source, std::max<std::size_t>(1, limit / growth))) {
            return false;
        }
        const std::size_t pulled = source.size();
        made = pulled == 0 ? Batch() : multiply(work, source);
        // With a margin, so that what is made usually fits the next batch whole.
        growth = 1 + made.size() * 5 / std::max<std::size_t>(1, pulled * 4);
        return true;
    });
}

void inheritOrigins(Batch &made, const Batch &source, std::span<const std::uint32_t> sources) {
    for (std::size_t row = 0; row < sources.size() && sources[row] < source.origins.size(); ++row) {
        made.setOrigins(row, source.origins[sources[row]]);
    }
}

void appendElements(Operands arrays, std::size_t row, std::vector<Value> &items) {
    if (const Value &array = arrays.front()[row]; !array.isNone()) {
        items.insert(items.end(), itemsOf(array).begin(), itemsOf(array).end());
    }
}

/// A generator, and how the items of its arrays are had from the last of the columns evaluated.
struct RowGenerator {
    RowGenerator(Exprs items, bool isOuter)
        : call(items.back()), isOuter(isOuter), kept(items.size() - 1), evaluated(std::move(items)) {
        const Expr *array = call->function->kernel.run ? nullptr : call->children.front().get();
        if (array && array->is(Expr::Call) && array->function->appendItems) {
            append = array->function->appendItems;
            evaluated.pop_back();
            evaluated.insert(evaluated.end(), array->children.begin(), array->children.end());
        }
    }

    ExprPtr call;
    bool isOuter;
    std::size_t kept; ///< How many columns each new row repeats.
    Exprs evaluated;
    decltype(Function::appendItems) append = appendElements;
};

Batch generateRows(Work &work, Batch &source, Column evaluated, const RowGenerator &maker) {
    constexpr std::size_t usualGrowth = 12;
    const Expr &generator = *maker.call;
    Batch rows{.records = std::move(evaluated)};
    const std::vector<Operand> operands = operandsOf(rows.records);
    const bool needsSources = maker.kept > 0 || !source.origins.empty();
    std::vector<std::uint32_t> sources;
    Column items;
    items.values.reserve(rows.size() * usualGrowth);
    std::size_t total = 0;
    work.eachRow(rows, [&](std::size_t row) {
        maker.append(Operands(operands).subspan(maker.kept), row, items.values);
        if (items.values.size() == total && maker.isOuter) {
            items.values.push_back(Value::none());
        }
        total = items.values.size();
        if (needsSources) {
            sources.resize(total, static_cast<std::uint32_t>(row));
        }
    });
    items.values.resize(total);
    Column &columns = rows.records;
    columns.fields.resize(maker.kept);
    Batch made;
    appendFields(made.records, columns, sources);
    inheritOrigins(made, source, sources);
    if (generator.name.starts_with("explode") && generator.type.fields().size() == 1) {
        made.records.fields.push_back(std::move(items));
        return made;
    }
    for (std::size_t field = 0; field < generator.type.fields().size(); ++field) {
        std::ranges::transform(
            items.values, std::back_inserter(made.records.fields.emplace_back().values),
            [&](const Value &item) { return item.isNone() ? item : itemsOf(item)[field]; });
    }
    return made;
}

/// For the rows that the trace keeps. Their destinations are still their hashes.
void noteRoutes(Work &work, const Batch &batch, trace::Route::Method method, const Exprs &keys,
                Operands values) {
    for (std::size_t row = 0; row < batch.origins.size(); ++row) {
        std::vector<Value> shown;
        shown.reserve(keys.size());
        for (std::size_t key = 0; key < keys.size(); ++key) {
            shown.push_back(shownValue(values[key][row], keys[key]->type));
        }
        work.task.noteRoute(batch.origins[row], method, shown.size() == 1 ? shown.front() : Tuple::of(shown),
                            batch.destinations[row]);
    }
}

} // namespace

Pipe chain(Pipe first, Pipe second) {
    return [first = std::move(first), second = std::move(second)](const Work &work, StreamPtr input) {
        return second(work, first(work, std::move(input)));
    };
}

Pipe project(Exprs items, std::size_t width) {
    return evaluating(std::move(items), width, [](Work &work, Batch &batch, Evaluators &values) {
        batch.records = values.replacements(work, batch);
    });
}

Pipe filter(ExprPtr condition, std::size_t width) {
    return evaluating({std::move(condition)}, width, [](Work &work, Batch &batch, Evaluators &tests) {
        const Operand verdicts = tests.evaluate(work, batch).front();
        std::vector<std::uint32_t> kept(batch.size());
        std::size_t count = 0;
        for (std::uint32_t row = 0; row < kept.size(); ++row) {
            kept[count] = row;
            count += verdicts[row].asBool() ? 1 : 0;
        }
        if (count < kept.size()) {
            batch = batch.extract(std::span(kept).first(count));
        }
    });
}

Pipe expand(Exprs items, std::size_t columns, std::size_t width) {
    return [items = std::move(items), columns, width](const Work &work, StreamPtr input) {
        return multiplied(
            work, std::move(input),
            [columns, values = std::make_shared<Evaluators>(work, items, width)](Work &own, Batch &source) {
                const Operands operands = values->evaluate(own, source);
                Batch made{.records = {.fields = std::vector<Column>(columns)}};
                std::vector<std::uint32_t> sources;
                for (std::uint32_t row = 0; row < source.size(); ++row) {
                    for (std::size_t item = 0; item < operands.size(); ++item) {
                        made.records.fields[item % columns].values.push_back(operands[item][row]);
                    }
                    sources.resize(made.size(), row);
                }
                inheritOrigins(made, source, sources);
                return made;
            });
    };
}

Pipe generate(Exprs items, bool isOuter, std::size_t width) {
    return [maker = RowGenerator(std::move(items), isOuter), width](const Work &work, StreamPtr input) {
        return multiplied(work, std::move(input),
                          [&maker, values = std::make_shared<Evaluators>(work, maker.evaluated, width)](
                              Work &own, Batch &source) {
                              return generateRows(own, source, values->replacements(own, source), maker);
                          });
    };
}

Pipe skip(std::int64_t count) {
    return pipes::eachBatch([left = static_cast<std::size_t>(count)](Work &, Batch &batch) mutable {
        const std::size_t dropped = std::min(left, batch.size());
        left -= dropped;
        batch = batch.extract(dropped, batch.size() - dropped);
    });
}

Pipe sample(const Plan &sample) {
    return pipes::sample([seed = sample.count, low = sample.low, high = sample.high,
                          replaces = sample.withReplacement](Work &work) -> pipes::Sampler {
        if (!replaces) {
            const auto own = static_cast<std::int64_t>(static_cast<std::uint64_t>(seed) + work.partition);
            return [low, high, random = XorShiftRandom(own)](const Value &) mutable {
                const double draw = random.nextDouble();
                return draw >= low && draw < high ? 1 : 0;
            };
        }
        JavaRandom seeds(seed);
        for (int earlier = 0; earlier < work.partition; ++earlier) {
            seeds.nextLong();
        }
        return [high, draws = PoissonDraws(high - low, seeds.nextLong())](const Value &) mutable {
            return high > 0 ? draws.next() : 0;
        };
    });
}

Pipe routeByHash(const Exprs &keys, int partitions, std::size_t width) {
    return evaluating(keys, width, [keys, partitions](Work &work, Batch &batch, Evaluators &evaluators) {
        const Operands values = evaluators.evaluate(work, batch);
        batch.destinations.assign(batch.size(), firstHashSeed);
        for (std::size_t key = 0; key < keys.size(); ++key) {
            for (std::size_t row = 0; row < batch.destinations.size(); ++row) {
                batch.destinations[row] =
                    hashValue(values[key][row], keys[key]->type, batch.destinations[row]);
            }
        }
        noteRoutes(work, batch, trace::Route::Method::Murmur3, keys, values);
        for (int &destination : batch.destinations) {
            destination = nonNegativeRemainder(destination, partitions);
        }
    });
}

Pipe routeByRange(const Exprs &orders, std::size_t width) {
    return evaluating(orders, width,
                      [order = RowOrder(orders), bounds = Column()](Work &work, Batch &batch,
                                                                    Evaluators &evaluators) mutable {
                          if (!bounds.isTuples()) {
                              bounds.values = work.captured(work.rdd.captured.size() - 1).as<List>().items();
                              splitRows(bounds, order.orders.size());
                          }
                          const std::vector<Operand> limits = operandsOf(bounds);
                          const Operands keys = evaluators.evaluate(work, batch);
                          for (std::size_t row = 0; row < batch.size(); ++row) {
                              const auto places = std::views::iota(0, static_cast<int>(bounds.size()));
                              const auto place = std::ranges::partition_point(places, [&](int bound) {
                                  return order.compare(limits, bound, keys, row) < 0;
                              });
                              batch.destinations.push_back(static_cast<int>(place - places.begin()));
                          }
                          noteRoutes(work, batch, trace::Route::Method::Range, order.orders, keys);
                      });
}

Pipe routeInTurn(int partitions, Schema schema) {
    const auto sortByHash = [type = DataType::structOf(std::move(schema))](Work &work, Stream &input) {
        Batch all = work.gather(input);
        std::vector<std::uint64_t> ranks(all.size());
        for (std::size_t row = 0; row < all.size() && !type.fields().empty(); ++row) {
            ranks[row] = rankOf(Value::integer(hashStoredRow(all.records.row(row), type)));
        }
        return all.extract(sortedOrder(ranks, nullptr));
    };
    return chain(pipes::whole(sortByHash), pipes::routeRoundRobin(partitions, 1));
}

} // namespace stagelight::sql::rowPipes

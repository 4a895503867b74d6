#include "engine/api/Previews.h"

#include "engine/operations/Actions.h"
#include "engine/sql/types/Cast.h"
#include "engine/value/Text.h"

#include <algorithm>

namespace stagelight {
namespace {

constexpr std::size_t shownRecords = 12;

trace::Table emptyTable(const sql::Schema &schema) {
    trace::Table table;
    for (const sql::Field &column : schema) {
        table.columns.push_back(column.name);
        table.types.push_back(column.type.simpleString());
    }
    return table;
}

std::vector<trace::Cell> previewCells(const sql::Schema &schema, const Value &row) {
    constexpr std::size_t longestCell = 200;
    std::vector<trace::Cell> cells(schema.size());
    for (std::size_t i = 0; i < cells.size(); ++i) {
        if (const Value &value = itemsOf(row)[i]; !value.isNone()) {
            cells[i] = {.kind =
                            schema[i].type.isNumeric() ? trace::Cell::Kind::Number : trace::Cell::Kind::Text,
                        .text = elide(sql::toText(value, schema[i].type), longestCell)};
        }
    }
    return cells;
}

} // namespace

trace::Failure failureOf(const ProgramError &error) {
    return {.diagnostic = error.diagnostic,
            .op = error.op,
            .task = error.task,
            .partition = error.partition,
            .record = error.record};
}

bool Previews::isFirstAtItsPlace(int op) {
    return places.insert(recorder.operators[op].span).second;
}

void Previews::addRdd(int op, std::shared_ptr<Session> session, RddPtr rdd) {
    if (isFirstAtItsPlace(op)) {
        frozen[rdd.get()];
        pending.push_back({{.op = op}, std::move(session), std::move(rdd)});
    }
}

void Previews::addResult(int op, const Session &session, const Value &result) {
    const Span place = recorder.operators[op].span;
    if (!placesOfResults.insert(place).second) {
        return;
    }
    // A query's action has operators of its own, such as its limit, whose records are not its result.
    if (!places.insert(place).second) {
        std::erase_if(pending,
                      [&](const Pending &each) { return recorder.operators[each.preview.op].span == place; });
    }
    const bool isNothing = result.isNone() || result.is(Kind::Unit);
    const std::span<const Value> items =
        result.is(Kind::List) ? itemsOf(result) : std::span(&result, isNothing ? 0 : 1);
    trace::Preview preview{.op = op, .count = std::ssize(items)};
    for (const Value &item : items.first(std::min(shownRecords, items.size()))) {
        preview.records.push_back(session.scheduler.text.record(item, recorder.hasSwappedPairs(op)));
    }
    pending.push_back({std::move(preview)});
}

void Previews::freeze(Rdd &chain) {
    for (Rdd *part = &chain; part; part = part->fusedParent()) {
        if (const auto known = frozen.find(part); known != frozen.end() && known->second.empty()) {
            ship(*part);
            known->second = part->shipped;
        }
    }
}

void Previews::addQuery(std::shared_ptr<Session> session, std::string name, sql::Schema schema,
                        std::function<RddPtr(const std::string &name)> plan) {
    queries.insert(
        {Runtime::current().at, {std::move(session), std::move(name), std::move(schema), std::move(plan)}});
}

void Previews::planQueries() {
    // What running queries left at these calls shows the rows as the optimizer arranged them.
    std::erase_if(pending, [&](const Pending &each) {
        return queries.contains(recorder.operators[each.preview.op].span);
    });
    for (const auto &[span, query] : queries) {
        places.insert(span);
    }
    for (const auto &[span, query] : queries) {
        Runtime::current().at = span;
        Runtime::current().renewStepBudget();
        query.session->isStopped = false;
        try {
            const RddPtr rdd = query.plan(query.name);
            frozen[rdd.get()];
            pending.push_back(
                {{.op = rdd->op, .table = emptyTable(query.schema)}, query.session, rdd, query.schema});
        } catch (ProgramError &error) {
            Runtime::current().locate(error);
            Runtime::current().at = span;
            const Operation op(*query.session, query.name, trace::Operator::Kind::Transformation, {});
            pending.push_back(
                {{.op = op.id, .failure = failureOf(error), .table = emptyTable(query.schema)}});
        } catch (const Stopped &stopped) {
            passOverIfSlow(stopped, span);
        }
    }
}

void Previews::passOverIfSlow(const Stopped &stopped, Span span) {
    if (stopped.reason != Stopped::Reason::OutOfSteps) {
        throw Stopped{stopped.reason};
    }
    recorder.notice("slow preview", span,
                    "This takes too long to preview. Run the program to see its records.");
}

bool Previews::isSampled() const {
    const auto hasReadPart = [](const auto &query) {
        return !query.second.session->scheduler.cappedSources.empty();
    };
    return std::ranges::any_of(queries, hasReadPart) || std::ranges::any_of(pending, [](const Pending &each) {
               return each.session && !each.session->scheduler.cappedSources.empty();
           });
}

void Previews::compute(Pending &each) {
    // Each task sends its count and its first records.
    const auto summarise = [](Work &, const operations::EachBatch &batches) {
        std::vector<Value> first{Value::integer(0)};
        batches([&](Batch &batch) {
            for (std::size_t row = 0; row < batch.size() && first.size() <= shownRecords; ++row) {
                first.push_back(batch.records.row(row));
            }
            first[0] = Value::integer(first[0].asInteger() + static_cast<std::int64_t>(batch.size()));
        });
        return makeList(std::move(first));
    };
    Runtime::current().renewStepBudget();
    Runtime::current().at = each.rdd->span;
    try {
        Operation op = Operation::resume(*each.session, each.preview.op);
        const RddPtr records = op.alias(each.rdd, "");
        if (const std::string &sent = frozen.at(each.rdd.get()); !sent.empty()) {
            each.rdd->shipped = sent;
        }
        for (const Value &part : op.runFlat(records, operations::summary(summarise))) {
            each.preview.count += itemsOf(part)[0].asInteger();
            for (const Value &record : itemsOf(part).subspan(1)) {
                if (std::optional<trace::Table> &table = each.preview.table) {
                    table->rowCount = each.preview.count;
                    if (table->rows.size() < shownRecords) {
                        table->rows.push_back(previewCells(each.schema, record));
                    }
                } else if (each.preview.records.size() < shownRecords) {
                    each.preview.records.push_back(each.session->scheduler.text.record(
                        record, recorder.hasSwappedPairs(each.preview.op)));
                }
            }
        }
    } catch (ProgramError &error) {
        Runtime::current().locate(error);
        each.preview.failure = failureOf(error);
        each.preview.failure->task = -1;
    }
}

void Previews::finish(const std::optional<trace::Failure> &failure) {
    const int last = static_cast<int>(recorder.operators.size()) - 1;
    planQueries();
    std::vector<bool> isCapped(recorder.operators.size());
    std::vector<bool> isSkipped(recorder.operators.size());
    const auto spread = [&](std::vector<bool> &marks) {
        for (std::size_t op = 0; op < marks.size(); ++op) {
            for (const trace::Operator::Input &input : recorder.operators[op].inputs) {
                marks[op] = marks[op] || marks[input.op];
            }
        }
    };
    for (Pending &each : pending) {
        if (!each.rdd || isSkipped[each.preview.op]) {
            continue;
        }
        try {
            compute(each);
        } catch (const Stopped &stopped) {
            passOverIfSlow(stopped, each.rdd->span);
            // What comes after a step that takes too long would take as long.
            isSkipped[each.preview.op] = true;
            spread(isSkipped);
        }
        for (const int source : each.session->scheduler.cappedSources) {
            isCapped[source] = true;
        }
    }
    spread(isCapped);
    for (Pending &each : pending) {
        each.preview.sampled = isCapped[each.preview.op];
        if (!isSkipped[each.preview.op]) {
            recorder.emit(std::move(each.preview));
        }
    }
    // The call that was running when the program failed has given nothing.
    if (failure && failure->op >= 0 && isFirstAtItsPlace(last)) {
        recorder.emit(trace::Preview{.op = last, .failure = failure});
    }
}

} // namespace stagelight

#include "engine/sql/execution/RowBatches.h"

#include "engine/sql/types/Cast.h"

#include <algorithm>

namespace stagelight::sql {

Evaluators::Evaluators(const Work &work, const Exprs &bound, std::size_t width) : bound(bound), width(width) {

    for (const ExprPtr &expr : bound) {
        evaluators.emplace_back(*expr, capturesOf(work), work.partition);
    }
}

void Evaluators::evaluateAll(const Column &rows, Evaluator::Selection selection) {
    operands.clear();
    for (Evaluator &evaluator : evaluators) {
        operands.push_back(evaluator.evaluate(rows, selection));
    }
}

Operands Evaluators::evaluate(Work &work, Batch &batch) {
    splitRows(batch.records, width);
    try {
        evaluateAll(batch.records, nullptr);
    } catch (ProgramError &error) {
        // Only functions without effects get several rows at once, so they can be tried again one by one.
        if (batch.size() == 1) {
            work.putOff(error, batch, 0);
        }
        work.eachRow(batch, [&](std::size_t row) {
            const std::vector only{static_cast<std::uint32_t>(row)};
            evaluateAll(batch.records, &only);
        });
        evaluateAll(batch.records, nullptr);
    }
    return operands;
}

Column Evaluators::copies(Work &work, Batch &batch) {
    evaluate(work, batch);
    Column columns;
    for (std::size_t index = 0; index < evaluators.size(); ++index) {
        columns.fields.push_back({.values = evaluators[index].release(operands[index], batch.size())});
    }
    padRows(columns, batch.size());
    return columns;
}

Column Evaluators::replacements(Work &work, Batch &batch) {
    evaluate(work, batch);
    const std::size_t rows = batch.size();
    Column columns{.fields = std::vector<Column>(bound.size())};
    std::vector<std::size_t> heirs(width, SIZE_MAX);
    for (std::size_t index = 0; index < bound.size(); ++index) {
        if (bound[index]->is(Expr::Column) && heirs[bound[index]->id] == SIZE_MAX) {
            heirs[bound[index]->id] = index;
        } else {
            columns.fields[index].values = evaluators[index].release(operands[index], rows);
        }
    }
    for (std::size_t field = 0; field < width; ++field) {
        if (heirs[field] != SIZE_MAX) {
            columns.fields[heirs[field]] = std::move(batch.records.fields[field]);
        }
    }
    padRows(columns, rows);
    return columns;
}

Pipe evaluating(Exprs bound, std::size_t width, std::function<void(Work &, Batch &, Evaluators &)> change) {
    return [bound = std::move(bound), width, change = std::move(change)](const Work &work, StreamPtr input) {
        const auto evaluators = std::make_shared<Evaluators>(work, bound, width);
        return pipes::eachBatch([change, evaluators](Work &own, Batch &batch) {
            change(own, batch, *evaluators);
        })(work, std::move(input));
    };
}

StreamPtr inPieces(std::function<bool(Batch &, std::size_t)> make) {
    return makeStream([make = std::move(make), made = Batch(),
                       given = std::size_t{0}](Batch &batch, std::size_t limit) mutable {
        if (given == made.size()) {
            made.clear();
            given = 0;
            if (!make(made, limit)) {
                return false;
            }
        }
        if (given == 0 && made.size() <= limit) {
            batch = std::exchange(made, {});
        } else {
            const std::size_t count = std::min(limit, made.size() - given);
            batch = made.extract(std::exchange(given, given + count), count);
        }
        return true;
    });
}

std::vector<Operand> operandsOf(const Column &columns) {
    std::vector<Operand> operands;
    operands.reserve(columns.fields.size());
    for (const Column &field : columns.fields) {
        operands.push_back({field.values.data()});
    }
    return operands;
}

void appendFields(Column &target, const Column &source, std::span<const std::uint32_t> rows) {
    const Value null = Value::none();
    for (const Column &field : source.fields) {
        std::vector<Value> &copies = target.fields.emplace_back().values;
        copies.resize(rows.size());
        for (std::size_t place = 0; place < rows.size(); ++place) {
            copies[place] = rows[place] == missingRow ? null : field.values[rows[place]];
        }
    }
}

void padRows(Column &rows, std::size_t count) {
    if (!rows.isTuples()) {
        rows.values.assign(count, Value::none());
    }
}

Value shownValue(const Value &value, const DataType &type) {
    if (value.isNone() || type.isIntegral() || type.is(DataType::Boolean) || type.is(DataType::Double) ||
        type.is(DataType::String)) {
        return value;
    }
    return Value::string(toText(value, type));
}

namespace {

/// A decimal or a float as it prints. As a string, the trace would put it in quotes.
class ShownNumber final : public Object {
public:
    explicit ShownNumber(std::string digits) : digits(std::move(digits)) {}
    std::optional<std::string> repr() const override { return digits; }

private:
    std::string digits;
};

Value shownField(const Value &value, const DataType &type) {
    const bool isNumber = !value.isNone() && (type.is(DataType::Decimal) || type.is(DataType::Float));
    return isNumber ? Value(make<ShownNumber>(toText(value, type))) : shownValue(value, type);
}

} // namespace

std::function<Value(const Value &)> rowLook(const Schema &schema) {
    return [schema](const Value &row) {
        std::vector<Value> shown;
        for (const Field &field : schema) {
            shown.push_back(shownField(itemsOf(row)[shown.size()], field.type));
        }
        return shown.size() == 1 ? shown.front() : Tuple::of(shown);
    };
}

} // namespace stagelight::sql

#include "engine/sql/functions/Evaluator.h"

#include "engine/eval/Runtime.h"
#include "engine/sql/plan/ExprTrees.h"
#include "engine/sql/plan/Expressions.h"
#include "engine/sql/types/Cast.h"

#include <numeric>
#include <stdexcept>

namespace stagelight::sql {
namespace {

/// Variables are numbered apart from columns.
std::int64_t positionKey(const Expr &expr) {
    return expr.is(Expr::Variable) ? -1 - expr.id : expr.id;
}

bool isInput(const Expr &expr) {
    return expr.is(Expr::Column) || expr.is(Expr::Variable);
}

/// Gives an error that `work` raises the expression's place in the program.
template <class Action>
void runAt(const Expr &expr, Action work) {
    try {
        work();
    } catch (ProgramError &error) {
        error.diagnostic.span = error.diagnostic.span == Span{} ? expr.span : error.diagnostic.span;
        throw;
    }
}

} // namespace

Exprs Binder::bind(const Exprs &exprs, const Exprs &input) {
    positions.clear();
    for (std::size_t position = 0; position < input.size(); ++position) {
        positions.try_emplace(input[position]->id, position);
    }
    return mapped(exprs, [&](const ExprPtr &expr) { return bind(expr); });
}

ExprPtr Binder::bind(const ExprPtr &expr) {
    if (expr->is(Expr::Alias)) {
        return bind(expr->children.front());
    }
    if (expr->function && expr->function->expand) {
        return bindDefinition(*expr);
    }
    if (expr->is(Expr::Lambda)) {
        return bindLambda(*expr);
    }
    Expr bound = *expr;
    bound.children = mapped(expr->children, [&](const ExprPtr &child) { return bind(child); });
    if (isInput(bound)) {
        const auto position = positions.find(positionKey(bound));
        if (position == positions.end()) {
            throw std::logic_error("the column " + bound.name + " is not in its operator's input");
        }
        bound.kind = Expr::Column;
        bound.id = position->second;
    } else if (bound.value.isObject()) {
        bound.id = std::ssize(captured);
        captured.push_back(std::exchange(bound.value, {}));
    }
    return share(std::move(bound));
}

ExprPtr Binder::bindDefinition(const Expr &call) {
    Expr bound = call;
    bound.children.clear();
    std::map<std::int64_t, std::int64_t> inner;
    const ExprPtr definition = call.function->expand(mapped(call.children, [&](const ExprPtr &argument) {
        if (argument->is(Expr::Literal)) {
            return argument;
        }
        ExprPtr column = newColumn({argument->name, argument->type, argument->nullable});
        inner.try_emplace(column->id, inner.size());
        bound.children.push_back(argument);
        return column;
    }));
    std::vector<int> uses(inner.size());
    bool repeatsWork = false;
    for (const ExprPtr &used : collected({definition}, isInput)) {
        const std::int64_t position = inner.at(used->id);
        repeatsWork |= ++uses[position] > 1 && !isInput(*bound.children[position]);
    }
    if (!repeatsWork) {
        return bind(call.function->expand(call.children));
    }
    bound.children = mapped(bound.children, [&](const ExprPtr &argument) { return bind(argument); });
    std::swap(positions, inner);
    bound.children.push_back(bind(definition));
    positions = std::move(inner);
    return share(std::move(bound));
}

ExprPtr Binder::bindLambda(const Expr &lambda) {
    std::map<std::int64_t, std::int64_t> inner;
    for (const ExprPtr &parameter : std::span(lambda.children).subspan(1)) {
        inner.try_emplace(positionKey(*parameter), inner.size());
    }
    Expr bound = lambda;
    bound.id = std::ssize(inner);
    bound.children.resize(1);
    for (const ExprPtr &used : collected(bound.children, isInput)) {
        if (positions.contains(positionKey(*used)) &&
            inner.try_emplace(positionKey(*used), inner.size()).second) {
            bound.children.push_back(bind(used));
        }
    }
    std::swap(positions, inner);
    bound.children[0] = bind(bound.children[0]);
    positions = std::move(inner);
    return share(std::move(bound));
}

Site siteFor(const Expr &bound, const Value *captured, int partition) {
    Site site(bound, partition);
    if (bound.is(Expr::Literal) || bound.user) {
        site.captured = bound.value.isBound() ? bound.value : captured[bound.id];
    }
    return site;
}

Evaluator::Evaluator(const Expr &expr, const Value *captured, int partition)
    : expr(expr), site(siteFor(expr, captured, partition)) {
    for (const ExprPtr &child : expr.children) {
        children.emplace_back(*child, captured, partition);
    }
}

Operand Evaluator::evaluate(const Column &rows, Selection selection) {
    const std::size_t count = selection ? selection->size() : rows.size();
    if (expr.is(Expr::Literal)) {
        return {&site.captured, 0};
    }
    if (expr.is(Expr::Lambda)) {
        arguments.clear();
        for (Evaluator &outside : std::span(children).subspan(1)) {
            arguments.push_back(outside.evaluate(rows, selection));
        }
        results.assign(1, Value::boolean(true));
        return {results.data(), 0};
    }
    if (expr.is(Expr::Column) && !selection) {
        return {rows.fields[expr.id].values.data()};
    }
    if (expr.is(Expr::SortOrder) ||
        (expr.function && expr.function->isGenerator && !expr.function->kernel.run)) {
        return children.front().evaluate(rows, selection);
    }
    results.clear();
    results.reserve(count);
    if (expr.is(Expr::Column)) {
        for (const std::uint32_t row : *selection) {
            results.push_back(rows.fields[expr.id].values[row]);
        }
    } else if (expr.function && expr.function->expand) {
        evaluateDefinition(rows, selection, count);
    } else if (expr.is(Expr::Case) ||
               (expr.function && expr.function->evaluation != Function::Evaluation::Plain)) {
        evaluateLazily(rows, selection, count);
    } else if (count > 0) {
        evaluateArguments(rows, selection);
        if (expr.function && expr.function->lambdaParameters) {
            site.apply = [this](std::size_t argument, std::size_t row, Column parameters) {
                return children[argument].applyLambda(row, std::move(parameters));
            };
        }
        runAt(expr, [&] {
            if (expr.is(Expr::Cast)) {
                castEach(count);
            } else if (expr.is(Expr::UserCall)) {
                callUser(count);
            } else {
                expr.function->kernel.run(site, arguments, count, results);
            }
        });
    }
    return {results.data()};
}

std::vector<Value> Evaluator::release(Operand latest, std::size_t count) {
    if (latest.values == results.data()) {
        return std::move(results);
    }
    return latest.stride == 0 ? std::vector(count, latest[0])
                              : std::vector(latest.values, latest.values + count);
}

void Evaluator::evaluateArguments(const Column &rows, Selection selection) {
    arguments.clear();
    for (Evaluator &child : children) {
        arguments.push_back(child.evaluate(rows, selection));
    }
}

void Evaluator::evaluateDefinition(const Column &rows, Selection selection, std::size_t count) {
    Column input;
    for (Evaluator &child : std::span(children).first(children.size() - 1)) {
        input.fields.push_back({.values = child.release(child.evaluate(rows, selection), count)});
    }
    results = children.back().release(children.back().evaluate(input), count);
}

void Evaluator::callUser(std::size_t count) {
    Column input;
    for (std::size_t index = 0; index < children.size(); ++index) {
        input.fields.push_back({.values = children[index].release(arguments[index], count)});
    }
    if (children.empty()) {
        input.values.assign(count, makeTuple());
    }
    Column output;
    Runtime::current().at = expr.span;
    site.captured.object().callOnEach(input, output);
    results = std::move(output.flatten());
}

std::vector<Value> Evaluator::applyLambda(std::size_t row, Column parameters) {
    const std::size_t count = parameters.size();
    if (count == 0) {
        return {};
    }
    parameters.fields.resize(expr.id);
    for (const Operand &outside : arguments) {
        parameters.fields.push_back({.values = std::vector(count, outside[row])});
    }
    Evaluator &body = children.front();
    return body.release(body.evaluate(parameters), count);
}

void Evaluator::castEach(std::size_t count) {
    const DataType &from = site.type(0);
    const bool widens = from.isIntegral() && expr.type.isIntegral() && from.kind <= expr.type.kind;
    const auto convert = expr.isTry ? tryCastValue : castValue;
    for (std::size_t row = 0; row < count; ++row) {
        const Value &value = arguments[0][row];
        if (widens) {
            results.push_back(value);
        } else if (from.isIntegral() && expr.type.is(DataType::Double) && !value.isNone()) {
            results.push_back(Value::real(value.asNumber()));
        } else {
            results.push_back(convert(value, from, expr.type));
        }
    }
}

void Evaluator::OpenRows::add(const OpenRows &from, std::size_t index) {
    rows.push_back(from.rows[index]);
    places.push_back(from.places[index]);
}

void Evaluator::evaluateLazily(const Column &rows, Selection selection, std::size_t count) {
    using Evaluation = Function::Evaluation;
    const bool isLogic = expr.function && expr.function->evaluation != Evaluation::Coalesce;
    results.assign(count,
                   isLogic ? Value::boolean(expr.function->evaluation == Evaluation::And) : Value::none());
    open.places.resize(count);
    std::iota(open.places.begin(), open.places.end(), 0);
    open.rows = selection ? *selection : open.places;
    for (std::size_t child = 0; child < children.size() && !open.rows.empty(); ++child) {
        if (expr.is(Expr::Case) && child + 1 < children.size()) {
            settleBranch(child++, rows);
        } else {
            settleOperand(child, rows);
        }
    }
}

void Evaluator::settleBranch(std::size_t child, const Column &rows) {
    const Operand tests =
        children[child].evaluate(rows, open.rows.size() == rows.size() ? nullptr : &open.rows);
    OpenRows taken;
    OpenRows left;
    for (std::size_t index = 0; index < open.rows.size(); ++index) {
        (tests[index].asBool() ? taken : left).add(open, index);
    }
    const Operand values = children[child + 1].evaluate(rows, &taken.rows);
    for (std::size_t index = 0; index < taken.rows.size(); ++index) {
        results[taken.places[index]] = values[index];
    }
    open = std::move(left);
}

void Evaluator::settleOperand(std::size_t child, const Column &rows) {
    using Evaluation = Function::Evaluation;
    const Evaluation how = expr.function ? expr.function->evaluation : Evaluation::Coalesce;
    const Operand values =
        children[child].evaluate(rows, open.rows.size() == rows.size() ? nullptr : &open.rows);
    std::size_t left = 0;
    for (std::size_t index = 0; index < open.rows.size(); ++index) {
        const Value &value = values[index];
        const bool decides =
            !value.isNone() && (how == Evaluation::Coalesce || value.asBool() == (how == Evaluation::Or));
        if (decides || value.isNone()) {
            results[open.places[index]] = value;
        }
        open.rows[left] = open.rows[index];
        open.places[left] = open.places[index];
        left += decides ? 0 : 1;
    }
    open.rows.resize(left);
    open.places.resize(left);
}

ExprPtr resultOfNoRows(const ExprPtr &aggregate) {
    const Aggregation &how = *aggregate->function->aggregation;
    std::vector state(how.stateOf(*aggregate).size(), Value::none());
    if (how.start) {
        how.start(state.data());
    }
    return literal(how.finish(Site(*aggregate, 0), state.data()), aggregate->type);
}

void splitRows(Column &rows, std::size_t width) {
    if (width > 0 && !rows.isTuples()) {
        rows.fields.resize(width);
        for (std::size_t field = 0; field < width; ++field) {
            rows.fields[field].values.reserve(rows.values.size());
            for (const Value &row : rows.values) {
                rows.fields[field].values.push_back(itemsOf(row)[field]);
            }
        }
        rows.values.clear();
    }
    for (Column &field : rows.fields) {
        field.flatten();
    }
}

std::vector<Value> evaluateRows(const Exprs &bound, const Binder &binder, std::vector<Value> rows,
                                std::size_t width) {
    Column input{.values = std::move(rows)};
    splitRows(input, width);
    Column results;
    for (const ExprPtr &expr : bound) {
        Evaluator evaluator(*expr, binder.captured.data(), 0);
        results.fields.push_back({.values = evaluator.release(evaluator.evaluate(input), input.size())});
    }
    results.values.assign(bound.empty() ? input.size() : 0, makeTuple());
    return std::move(results.flatten());
}

Value evaluateConstant(const ExprPtr &expr) {
    Binder binder;
    const Exprs bound = binder.bind({expr}, {});
    return itemsOf(evaluateRows(bound, binder, {Value::none()}, 0).front()).front();
}

} // namespace stagelight::sql

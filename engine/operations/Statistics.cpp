#include "engine/operations/Statistics.h"

#include "engine/library/python/Integers.h"
#include "engine/library/python/Python.h"
#include "engine/library/scala/Library.h"
#include "engine/operations/Actions.h"
#include "engine/value/Type.h"

#include <algorithm>
#include <cmath>

namespace stagelight::operations {
namespace {

using Arithmetic = ast::BinaryOperator;

double numberIn(const Work &work, const Value &record) {
    if (record.isNumber()) {
        return record.asNumber();
    }
    if (py::isBigInt(record)) {
        return py::toDouble(record);
    }
    if (const std::optional<double> number = scalalib::bigNumberAsDouble(record)) {
        return *number;
    }
    fail("TypeError", work.rdd.opName + " needs numbers, not " + work.runtime.language.typeOf(record).name(),
         "Put a map before it that picks out a number, or turns text into one.");
}

/// PySpark's histograms reckon with the records themselves, so integers past 2^53 stay exact.
Value inPython(const Value &left, Arithmetic op, const Value &right) {
    return python().binary(op).scalar(left, right);
}

double distanceInPython(const Value &from, const Value &to) {
    return py::toDouble(inPython(to, Arithmetic::Subtract, from));
}

/// A record as a histogram compares it. Scala's are all doubles.
Value measured(const Work &work, Value record, bool isPython) {
    return isPython ? std::move(record) : Value::real(numberIn(work, record));
}

/// Each partition's numbers added to a fresh State, as `describe` gives it.
template <class State, class Add, class Describe>
std::vector<Value> foldNumbers(Operation &op, const RddPtr &input, Add add, Describe describe) {
    std::atomic<bool> areDoubles = true;
    const auto ofPartition = [&](Work &work, const EachBatch &each) {
        State state{};
        each([&](Batch &batch) {
            const std::vector<Value> &records = batch.records.flatten();
            if (!records.front().is(Kind::Float)) {
                areDoubles = false;
            }
            work.eachRow(batch,
                         [&](std::size_t row) { std::invoke(add, state, numberIn(work, records[row])); });
        });
        return describe(state);
    };
    std::vector<Value> parts = op.runFlat(input, summary(ofPartition));
    // Scala maps other numbers to doubles first. Ids matter, since a later sort takes its seed from one.
    op.session.nextRddId += op.isPython() || areDoubles ? 0 : 1;
    return parts;
}

bool isMissing(const Value &record) {
    return record.isNone() || (record.isReal() && std::isnan(record.asReal()));
}

/// The least and the greatest record.
std::pair<Value, Value> extremes(Operation &op, const RddPtr &input) {
    const auto widen = [](std::pair<Value, Value> &range, const Value &record) {
        const Language &language = Runtime::current().language;
        if (!range.first.isBound() || language.less(record, range.first)) {
            range.first = record;
        }
        if (!range.second.isBound() || language.less(range.second, record)) {
            range.second = record;
        }
    };
    const auto ofPartition = [widen, isPython = op.isPython()](Work &work, const EachBatch &each) {
        std::pair<Value, Value> range;
        each([&](Batch &batch) {
            work.eachRow(batch, [&](std::size_t row) {
                if (const Value record = measured(work, batch.records.row(row), isPython);
                    !isMissing(record)) {
                    numberIn(work, record);
                    widen(range, record);
                }
            });
        });
        return range.first.isBound() ? makeTuple(range.first, range.second) : Value();
    };
    std::pair<Value, Value> range;
    for (const Value &part : op.runFlat(input, summary(ofPartition))) {
        widen(range, itemsOf(part)[0]);
        widen(range, itemsOf(part)[1]);
    }
    return range;
}

double distanceBetween(const Work &work, const Value &from, const Value &to, bool isPython) {
    return isPython ? distanceInPython(from, to) : numberIn(work, to) - numberIn(work, from);
}

/// Which bucket a record within the edges falls in. The last edge belongs to the last bucket.
/// `evenWidth` is the distance from the first edge to the last, if they are evenly spaced.
std::size_t bucketOf(const Work &work, std::span<const Value> edges, const Value &record,
                     std::optional<double> evenWidth, bool isPython) {
    const auto buckets = static_cast<double>(edges.size() - 1);
    double place = 0;
    if (evenWidth) {
        const double offset = distanceBetween(work, edges.front(), record, isPython);
        place = isPython ? offset / (*evenWidth / buckets) : offset / *evenWidth * buckets;
    } else {
        const auto isAtOrBelow = [&](const Value &edge) { return !work.runtime.language.less(record, edge); };
        place = static_cast<double>(std::ranges::partition_point(edges, isAtOrBelow) - edges.begin() - 1);
    }
    // Edges with no width, or an infinite one, give NaN.
    return place > 0 ? static_cast<std::size_t>(std::min(place, buckets - 1)) : 0;
}

/// PySpark keeps a whole step where the width divides evenly.
Value stepInPython(const Value &least, const Value &most, const Value &buckets) {
    const Value width = inPython(most, Arithmetic::Subtract, least);
    const Value whole = py::integerFromDouble(inPython(width, Arithmetic::Divide, buckets).asReal());
    const bool isExact = py::compareNumbers(inPython(whole, Arithmetic::Multiply, buckets), width) == 0;
    return isExact ? whole : Value::real(py::toDouble(width) / buckets.asNumber());
}

} // namespace

void Moments::add(double number) {
    const double distance = number - mean;
    mean += distance / ++count;
    squares += distance * (number - mean);
    least = std::min(least, number);
    most = std::max(most, number);
}

void Moments::merge(const Moments &other) {
    if (count == 0 || other.count == 0) {
        *this = count == 0 ? other : *this;
        return;
    }
    const double distance = other.mean - mean;
    const double total = count + other.count;
    if (other.count * 10 < count) {
        mean += distance * other.count / total;
    } else if (count * 10 < other.count) {
        mean = other.mean - distance * count / total;
    } else {
        mean = (mean * count + other.mean * other.count) / total;
    }
    squares += other.squares + distance * distance * count * other.count / total;
    count = total;
    least = std::min(least, other.least);
    most = std::max(most, other.most);
}

double Moments::variance(bool ofSample) const {
    const double freedom = count - (ofSample ? 1 : 0);
    return freedom > 0 ? squares / freedom : std::numeric_limits<double>::quiet_NaN();
}

Moments moments(Operation &op, const RddPtr &input) {
    const auto describe = [](const Moments &part) {
        return makeTuple(Value::real(part.count), Value::real(part.mean), Value::real(part.squares),
                         Value::real(part.least), Value::real(part.most));
    };
    Moments all;
    for (const Value &part : foldNumbers<Moments>(op, input, &Moments::add, describe)) {
        const auto at = [&](std::size_t index) { return itemsOf(part)[index].asReal(); };
        all.merge({at(0), at(1), at(2), at(3), at(4)});
    }
    op.session.nextRddId += op.isPython() ? 0 : 1; // Scala gathers them in an RDD of its own.
    return all;
}

double sumAsDoubles(Operation &op, const RddPtr &input) {
    const auto add = [](double &total, double number) { total += number; };
    double total = 0;
    for (const Value &part : foldNumbers<double>(op, input, add, Value::real)) {
        total += part.asReal();
    }
    return total;
}

Value sum(Operation &op, const RddPtr &input, const Value &zero, const Value &sumAll, const Value &add) {
    const auto ofPartition = [](const Work &work, StreamPtr records) {
        return makeWholeStream([work, records = std::move(records)]() mutable {
            const auto origins = std::make_shared<Origins>();
            Value total = work.attempt(
                [&] { return callWith(work.captured(), iterateStream(work, std::move(records), origins)); });
            return pipes::single(std::move(total), std::move(*origins));
        });
    };
    Value total = zero;
    for (const Value &part : op.runFlat(input, ofPartition, {sumAll})) {
        total = callWith(add, total, part);
    }
    return total;
}

Histogram histogram(Operation &op, const RddPtr &input, std::int64_t buckets) {
    const auto [least, most] = extremes(op, input);
    const double width = !least.isBound() ? std::numeric_limits<double>::quiet_NaN()
                         : op.isPython()  ? distanceInPython(least, most)
                                          : most.asReal() - least.asReal();
    if (!std::isfinite(width)) {
        fail(op.isPython() ? "ValueError" : "UnsupportedOperationException",
             "can not generate buckets from an empty RDD, or with an infinite value");
    }
    checkAllocation(static_cast<double>(buckets) * sizeof(Value));
    if (width == 0 || buckets == 1) {
        return histogram(op, input, {least, most}, true);
    }
    const Value step = op.isPython() ? stepInPython(least, most, Value::integer(buckets)) : Value();
    std::vector<Value> edges;
    edges.reserve(static_cast<std::size_t>(buckets) + 1);
    for (std::int64_t index = 0; index < buckets; ++index) {
        edges.push_back(op.isPython() ? inPython(inPython(Value::integer(index), Arithmetic::Multiply, step),
                                                 Arithmetic::Add, least)
                                      : Value::real(least.asReal() + static_cast<double>(index) * width /
                                                                         static_cast<double>(buckets)));
    }
    edges.push_back(most);
    return histogram(op, input, std::move(edges), true);
}

bool areEvenInPython(std::span<const Value> edges) {
    if (!std::ranges::all_of(edges, py::isNumeric)) {
        return false;
    }
    std::vector<double> widths;
    for (std::size_t index = 1; index < edges.size(); ++index) {
        widths.push_back(distanceInPython(edges[index - 1], edges[index]));
    }
    return std::ranges::max(widths) - std::ranges::min(widths) < 1e-10;
}

Histogram histogram(Operation &op, const RddPtr &input, std::vector<Value> edges, bool areEven) {
    const auto ofPartition = [areEven, isPython = op.isPython()](Work &work, const EachBatch &each) {
        const std::span<const Value> own = itemsOf(work.captured());
        const Language &language = work.runtime.language;
        const std::optional<double> evenWidth =
            areEven ? std::optional(distanceBetween(work, own.front(), own.back(), isPython)) : std::nullopt;
        std::vector<Value> counts(own.size() - 1, Value::integer(0));
        each([&](Batch &batch) {
            work.eachRow(batch, [&](std::size_t row) {
                const Value record = measured(work, batch.records.row(row), isPython);
                if (!isMissing(record) && !language.less(own.back(), record) &&
                    !language.less(record, own.front())) {
                    Value &count = counts[bucketOf(work, own, record, evenWidth, isPython)];
                    count = Value::integer(count.asInteger() + 1);
                }
            });
        });
        return makeList(std::move(counts));
    };
    std::vector<Value> counts(edges.size() - 1, Value::integer(0));
    for (const Value &part : op.runFlat(input, summary(ofPartition), {makeList(edges)})) {
        for (std::size_t bucket = 0; bucket < counts.size(); ++bucket) {
            counts[bucket] = Value::integer(counts[bucket].asInteger() + itemsOf(part)[bucket].asInteger());
        }
    }
    return {std::move(edges), std::move(counts)};
}

} // namespace stagelight::operations

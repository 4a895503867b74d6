#pragma once

#include "engine/operations/Operation.h"

#include <limits>

/// The actions on RDDs of numbers, with Spark's own arithmetic, so that results match to the last digit.
namespace stagelight::operations {

struct Moments {
    double count = 0;
    double mean = 0;
    double squares = 0; ///< The sum of squared distances from the mean.
    double least = std::numeric_limits<double>::infinity();
    double most = -std::numeric_limits<double>::infinity();

    void add(double number);
    void merge(const Moments &other);
    double variance(bool ofSample) const;
};

Moments moments(Operation &op, const RddPtr &input);
double sumAsDoubles(Operation &op, const RddPtr &input);
/// `sumAll` adds up an iterator, and `add` two such sums.
Value sum(Operation &op, const RddPtr &input, const Value &zero, const Value &sumAll, const Value &add);

struct Histogram {
    std::vector<Value> edges;
    std::vector<Value> counts;
};
Histogram histogram(Operation &op, const RddPtr &input, std::int64_t buckets);
Histogram histogram(Operation &op, const RddPtr &input, std::vector<Value> edges, bool areEven);
/// Whether PySpark takes these edges, two or more, as evenly spaced.
bool areEvenInPython(std::span<const Value> edges);

} // namespace stagelight::operations

#pragma once

#include "engine/api/plotting/Data.h"

/// What the files that define the types of NumPy and pandas take from one another.
namespace stagelight::plotting {

// Arithmetic.cpp
/// Operators that work value by value.
void addOperators(Type &type);
Vector rounded(const Vector &vector, std::int64_t digits);

// VectorMethods.cpp
/// What arrays, indexes and Series share.
const Type &vectorBaseType();
/// Each value through a function, a dict or a Series.
Vector mapped(const Vector &vector, const Value &function);
Vector filled(const Vector &vector, const Value &filler);
/// `describe`, for numbers.
Value describeNumbers(const Vector &vector);

// FrameCreation.cpp
Value constructSeries(Given &given);
Value constructFrame(Given &given);
Value frameFromRecords(Given &given);
Value frameFromDict(Given &given);

// FrameFiles.cpp
Value readCsv(Given &given);
Value writeCsv(Given &given);

// GroupBy.cpp
Value groupRows(Given &given);
Value pivotRows(Given &given);

// FramePlots.cpp
/// `plot` and `hist`.
void addPlotMethods(Type &type);

} // namespace stagelight::plotting

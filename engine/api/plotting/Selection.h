#pragma once

#include "engine/api/plotting/Data.h"

/// Subscripts, `loc` and `iloc`, and the other methods that choose or order rows.
namespace stagelight::plotting {

/// The positions that a subscript names.
struct Chosen {
    Picks picks;
    bool isOne = false; ///< It is a single position, and so gives a value and not a collection.
};

/// A position, a slice, a list of positions or a mask.
Chosen chooseByPosition(const Value &key, std::size_t count);
/// A label, a slice of labels, a list of labels or a mask.
Chosen chooseByLabel(const Value &key, const Vector &labels);
bool isMask(const Value &key);
/// Whether it is a slice whose bounds are not labels.
bool isPositionSlice(const Value &key);
/// Those rows of a Series or a DataFrame.
Value pickRows(const Value &seriesOrFrame, const Picks &picks);
/// A row of a DataFrame, as a Series.
Value rowSeries(const Sheet &sheet, std::size_t at);
/// The result, or with `inplace=True` None, the result having replaced the contents of `self`.
Value resultOrInPlace(Given &given, const Value &result);

/// Gives a Series or a DataFrame the methods that they share.
void addRowMethods(Type &type);

} // namespace stagelight::plotting

#pragma once

#include "engine/library/python/Objects.h"

/// Subscripts and slices, and what several built-ins need of lists, dicts, ranges and bytes.
namespace stagelight::py {

Primitive subscriptPrimitive();
Value getItem(const Value &object, const Value &index);
void setItem(const Value &object, const Value &index, Value value);
void deleteItem(const Value &object, const Value &index);
/// As getItem for a tuple or list, past any `__getitem__`.
Value sequenceItem(const Value &sequence, const Value &index);
/// Counts a negative index from the end. `kind` names the sequence in errors.
std::size_t positionIn(const Value &index, std::size_t size, std::string_view kind);

Value makeSlice(Value start, Value stop, Value step);
/// The positions that an index picks from this many items, if it is a slice.
std::optional<RangeBounds> slicePositions(const Value &index, std::int64_t size);
/// Where a slice's start or stop falls among this many items, for a forward step.
std::int64_t clampBound(const Value &bound, std::int64_t size, std::int64_t otherwise);
/// How many steps from `start` stay short of `stop`.
std::int64_t stepsBetween(std::int64_t start, std::int64_t stop, std::int64_t step);

void extendList(List &list, const Value &iterable);
/// `key` may be None or Unbound.
void sortItems(std::vector<Value> &items, const Value &key, bool descending);

/// From a dict, or from pairs.
void updateDict(Dict &dict, const Value &source);
/// From argument `index` if it was passed, then from the keywords.
void updateDict(Dict &dict, const Call &call, std::size_t index);
Value copyDict(const Dict &dict);
/// As getItem for a dict, past any `__getitem__`.
Value dictItem(const Value &dict, const Value &key);
/// (key, value) tuples.
std::vector<Value> pairsOf(const Dict &dict);

Value makeBytes(std::string bytes);

} // namespace stagelight::py

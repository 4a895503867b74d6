#pragma once

#include "engine/api/plotting/Routine.h"
#include "engine/api/plotting/Vector.h"

/// The objects of NumPy and pandas. An array has one dimension, and an index one level.
namespace stagelight::plotting {

const Type &arrayType();
const Type &indexType();
const Type &seriesType();
const Type &pandasFrameType();

/// An array, an Index or a Series, as its type says.
class VectorObject final : public Object {
public:
    VectorObject(const Type &type, Vector data, Vector index = {})
        : data(std::move(data)), index(std::move(index)), ownType(type) {}

    bool isSeries() const { return &ownType == &seriesType(); }
    /// Another of its kind, with its index.
    Value with(Vector other) const { return make<VectorObject>(ownType, std::move(other), index); }
    Value pick(const Picks &picks) const;

    const Type *type() const override { return &ownType; }
    Value attribute(const Value &name) override;
    bool setAttribute(const Value &name, const Value &value) override;
    std::optional<std::uint64_t> keyHash() const override { return std::nullopt; }
    std::optional<std::int64_t> length() const override { return data.size(); }
    Ref<Iterator> iterate() override;
    bool isPure(std::vector<const Object *> & /*seen*/) const override { return false; }
    void serialize(Writer &out) const override;

    Vector data;
    Vector index;       ///< Of a Series.
    Value frameOfIndex; ///< The DataFrame or Series whose index this is, which a new name goes to.

private:
    const Type &ownType;
};

/// The contents of a DataFrame.
struct Sheet {
    /// From rows of values. Short ones end in missing values.
    static Sheet ofRows(const std::vector<std::vector<Value>> &rows, const std::vector<Value> &names);

    std::size_t rowCount() const { return index.size(); }
    Vector names() const;
    /// Null if there is none.
    const Vector *find(const Value &name) const;
    /// Raises a KeyError if there is none.
    const Vector &column(const Value &name) const;
    Sheet pickRows(const Picks &picks) const;
    Sheet select(const std::vector<Value> &wanted) const;
    std::vector<Value> row(std::size_t at) const;
    /// Replaces the column of that name, or adds it at the end.
    void put(Vector given);

    std::vector<Vector> columns;
    Vector index;
    Value columnsName = Value::none(); ///< What the columns are, after a pivot.
};

class SheetObject final : public Object {
public:
    explicit SheetObject(Sheet sheet) : sheet(std::move(sheet)) {}

    const Type *type() const override { return &pandasFrameType(); }
    bool setAttribute(const Value &name, const Value &value) override;
    std::optional<std::uint64_t> keyHash() const override { return std::nullopt; }
    std::optional<std::int64_t> length() const override { return sheet.rowCount(); }
    Ref<Iterator> iterate() override;
    bool isPure(std::vector<const Object *> & /*seen*/) const override { return false; }
    void serialize(Writer &out) const override;

    Sheet sheet;
};

inline Value makeArray(Vector data) {
    data.name = Value::none();
    return make<VectorObject>(arrayType(), std::move(data));
}
inline Value makeIndex(Vector data) {
    return make<VectorObject>(indexType(), std::move(data));
}
inline Value makeSeries(Vector data, Vector index) {
    return make<VectorObject>(seriesType(), std::move(data), std::move(index));
}
inline Value makeFrame(Sheet sheet) {
    return make<SheetObject>(std::move(sheet));
}
inline VectorObject &ownVector(const Given &given) {
    return given.self.as<VectorObject>();
}
inline Sheet &ownSheet(const Given &given) {
    return given.self.as<SheetObject>().sheet;
}

/// Whether it holds several values, as a list or an array does and a string does not.
bool isMany(const Value &value);
/// From any iterable.
Vector toVector(const Value &items);
/// Null unless it is a Series.
const VectorObject *asSeries(const Value &value);
/// A Series as a DataFrame of one column, or a DataFrame's own contents.
Sheet toSheet(const Value &seriesOrFrame);
/// The index of either.
Vector &indexOf(const Value &seriesOrFrame);
/// One value for each label: a Series' by its own labels, a list's in order, or the same value throughout.
Vector fitted(const Value &value, const Vector &index);
Value makeDict(const std::vector<Value> &keys, const std::vector<Value> &values);
/// Raises ValueError, as `if` over many values does.
Value refuseTruth(Given &given);

} // namespace stagelight::plotting

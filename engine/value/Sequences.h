#pragma once

#include "engine/value/Value.h"

namespace stagelight {

/// A fixed run of values in one allocation. With a shape it is a named tuple, a case class or a Row.
class Tuple final : public Object {
public:
    /// Its items are Unbound until the caller fills them.
    static Ref<Tuple> create(std::size_t size, const Type *shape = nullptr);
    static Value of(std::span<const Value> items, const Type *shape = nullptr);
    ~Tuple() override;
    static void operator delete(void *memory) { ::operator delete(memory); }
    static void *operator new(std::size_t size) = delete;

    std::span<Value> items() { return {reinterpret_cast<Value *>(this + 1), size}; }
    std::span<const Value> items() const { return {reinterpret_cast<const Value *>(this + 1), size}; }
    const Type *shape() const { return ownShape; }

    const Type *type() const override { return shape(); }
    Value attribute(const Value &name) override;
    Ref<Iterator> iterate() override;
    std::optional<std::int64_t> length() const override { return size; }

private:
    Tuple(std::size_t size, const Type *shape);

    std::uint32_t size;
    const Type *ownShape; ///< Retained.
};

/// A growable run of values. With a flavour, an immortal type, it is another sequence with the same layout:
/// a group of values after a shuffle, or one of Scala's collections.
class List : public Object {
public:
    explicit List(std::vector<Value> items = {}, const Type *flavour = nullptr)
        : Object(Kind::List), own(std::move(items)), flavour(flavour) {}

    const Type *type() const override { return flavour; }
    Ref<Iterator> iterate() override;
    std::optional<std::int64_t> length() const override { return std::ssize(view()); }

    STAGELIGHT_INLINE std::span<const Value> view() const { return borrows ? borrowedItems() : own; }
    /// To change. Borrowed items are copied first.
    STAGELIGHT_INLINE std::vector<Value> &items() {
        if (borrows) {
            copyBorrowedItems();
        }
        return own;
    }
    bool isBorrowing() const { return borrows; }

protected:
    /// For a subclass whose items lie in a store that other lists share.
    struct Borrowing {};
    List(Borrowing /*tag*/, const Type *flavour) : Object(Kind::List), borrows(true), flavour(flavour) {}

private:
    virtual std::span<const Value> borrowedItems() const { return {}; }
    STAGELIGHT_OUT_OF_LINE void copyBorrowedItems();

    bool borrows = false;
    std::vector<Value> own;

public:
    const Type *const flavour;
};

inline Value makeList(std::vector<Value> items = {}, const Type *flavour = nullptr) {
    return make<List>(std::move(items), flavour);
}

template <std::convertible_to<Value>... Values>
Value makeTuple(Values &&...values) {
    Ref<Tuple> tuple = Tuple::create(sizeof...(Values));
    [[maybe_unused]] Value *item = tuple->items().data();
    ((*item++ = Value(std::forward<Values>(values))), ...);
    return tuple;
}

inline bool isSequence(const Value &value) {
    return value.is(Kind::Tuple) || value.is(Kind::List);
}

/// One without a shape.
STAGELIGHT_INLINE inline bool isPlainTuple(const Value &value) {
    return value.is(Kind::Tuple) && !value.as<Tuple>().shape();
}

/// The items of a tuple or list. A list's are only good until it changes.
STAGELIGHT_INLINE inline std::span<const Value> itemsOf(const Value &sequence) {
    if (sequence.is(Kind::Tuple)) {
        return sequence.as<Tuple>().items();
    }
    return sequence.as<List>().view();
}

} // namespace stagelight

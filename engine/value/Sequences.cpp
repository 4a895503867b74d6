#include "engine/value/Sequences.h"

#include "engine/value/Type.h"

#include <algorithm>
#include <memory>

namespace stagelight {
namespace {

/// Looks the items up afresh at each step, since a loop may change its list.
Ref<Iterator> iterateItems(const Object &sequence) {
    return makeIterator([owner = Value(sequence), index = std::size_t{0}](Value &item) mutable {
        const std::span<const Value> items = itemsOf(owner);
        if (index >= items.size()) {
            return false;
        }
        item = items[index++];
        return true;
    });
}

} // namespace

Tuple::Tuple(std::size_t size, const Type *shape)
    : Object(Kind::Tuple), size(static_cast<std::uint32_t>(size)), ownShape(shape) {
    std::ranges::uninitialized_default_construct(items());
    if (shape) {
        shape->retain();
    }
}

Tuple::~Tuple() {
    std::ranges::destroy(items());
    if (ownShape) {
        ownShape->release();
    }
}

Ref<Tuple> Tuple::create(std::size_t size, const Type *shape) {
    return Ref<Tuple>(*::new (::operator new(sizeof(Tuple) + size * sizeof(Value))) Tuple(size, shape));
}

Value Tuple::of(std::span<const Value> items, const Type *shape) {
    Ref<Tuple> tuple = create(items.size(), shape);
    std::ranges::copy(items, tuple->items().begin());
    return tuple;
}

Value Tuple::attribute(const Value &name) {
    const int index = ownShape ? ownShape->fieldIndex(name) : -1;
    return index < 0 ? Value() : items()[index];
}

Ref<Iterator> Tuple::iterate() {
    return iterateItems(*this);
}

Ref<Iterator> List::iterate() {
    return iterateItems(*this);
}

void List::copyBorrowedItems() {
    const std::span<const Value> borrowed = borrowedItems();
    own.assign(borrowed.begin(), borrowed.end());
    borrows = false;
}

} // namespace stagelight

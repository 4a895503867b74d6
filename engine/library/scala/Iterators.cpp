// Iterators, and the lazy lists that remember what one gave.

#include "engine/library/scala/Collections.h"
#include "engine/value/Serialization.h"

namespace stagelight::scalalib {
namespace {

/// Looks one item ahead, to answer hasNext.
class ScalaIterator final : public Iterator {
public:
    explicit ScalaIterator(Ref<Iterator> source) : source(std::move(source)) {}

    const Value &peek() {
        if (Value item; !ahead.isBound() && next(item)) {
            ahead = std::move(item);
        }
        return ahead;
    }
    bool next(Value &item) override {
        if (ahead.isBound()) {
            item = std::exchange(ahead, {});
            return true;
        }
        const NestingGuard guard;
        return source->next(item);
    }

private:
    Ref<Iterator> source;
    Value ahead;
};

class LazyList final : public Object {
public:
    explicit LazyList(Ref<Iterator> source) : source(std::move(source)) {}

    const Type *type() const override { return &collectionType(Flavour::LazyList); }
    Ref<Iterator> iterate() override {
        return makeIterator([list = Ref<LazyList>(*this), index = std::size_t{0}](Value &item) mutable {
            if (index == list->known.size() && !list->extend()) {
                return false;
            }
            item = list->known[index++];
            return true;
        });
    }
    bool equals(const Value &other) const override {
        return isCollectionOfType(other, "Seq") && stagelight::equals(asList(Value(*this)), asList(other));
    }
    std::optional<std::string> repr() const override {
        std::vector<Value> shown = known;
        if (source) {
            shown.push_back(Value::string("<not computed>"));
        }
        return textOf(joined(makeList(std::move(shown)), "LazyList(", ", ", ")"));
    }
    bool isPure(std::vector<const Object *> & /*seen*/) const override { return !source; }
    void serialize(Writer & /*out*/) const override {
        unsupported("sending a LazyList to or from a task", "Turn it into a List first.");
    }

private:
    bool extend() {
        const NestingGuard guard;
        checkAllocation(static_cast<double>(known.size()) * sizeof(Value));
        if (Value item; source && Ref<Iterator>(source)->next(item)) {
            known.push_back(std::move(item));
            return true;
        }
        source = {};
        return false;
    }

    Ref<Iterator> source; ///< Null once it is used up.
    std::vector<Value> known;
};

const Value &aheadOf(const Call &call) {
    auto *iterator = exactly<ScalaIterator>(call[0]);
    if (!iterator) {
        unsupported("looking ahead in this kind of iterator");
    }
    return iterator->peek();
}

bool hasNextItem(const Call &call) {
    return exactly<ScalaIterator>(call[0]) ? aheadOf(call).isBound()
                                           : scala().test(scalaMember(call[0], "hasNext"));
}

Value nextItem(Call &call) {
    Value item;
    if (!iterateScala(call[0])->next(item)) {
        throwNoSuchElement("next on empty iterator",
                           "An iterator can be read only once. To read it again, keep it with toList.");
    }
    return item;
}

} // namespace

Value makeLazyList(Ref<Iterator> source) {
    return make<LazyList>(std::move(source));
}

const Type &iteratorMethods() {
    static const Type &type = libraryType(
        "<iterator>",
        {
            method("hasNext", "", [](Call &call) { return Value::boolean(aheadOf(call).isBound()); }),
            method("next", "", nextItem),
            method("isEmpty", "", [](Call &call) { return Value::boolean(!hasNextItem(call)); }),
            method("nonEmpty", "", [](Call &call) { return Value::boolean(hasNextItem(call)); }),
            method("nextOption", "",
                   [](Call &call) { return makeOption(hasNextItem(call) ? nextItem(call) : Value()); }),
            method("buffered", "", [](Call &call) { return makeScalaIterator(iterateScala(call[0])); }),
            method("head", "", [](Call &call) { return hasNextItem(call) ? aheadOf(call) : nextItem(call); }),
            method("headOption", "", [](Call &call) { return makeOption(aheadOf(call)); }),
            method("duplicate", "",
                   [](Call &call) {
                       const Value shared = makeLazyList(iterateScala(call[0]));
                       return makeTuple(makeScalaIterator(iterateScala(shared)),
                                        makeScalaIterator(iterateScala(shared)));
                   }),
        },
        "withPartial withPadding");
    return type;
}

} // namespace stagelight::scalalib

namespace stagelight {

Value makeScalaIterator(Ref<Iterator> source) {
    if (exactly<scalalib::ScalaIterator>(source)) {
        return source;
    }
    return make<scalalib::ScalaIterator>(std::move(source));
}

} // namespace stagelight

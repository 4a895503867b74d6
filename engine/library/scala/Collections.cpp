#include "engine/library/scala/Collections.h"

#include "engine/eval/scala/ScalaClass.h"
#include "engine/library/scala/Strings.h"

#include <fmt/core.h>

#include <algorithm>

namespace stagelight::scalalib {
namespace {

using Layout = CollectionType::Layout;
using Order = CollectionType::Order;

/// In the order of Flavour.
constexpr auto collectionTraits = std::to_array<CollectionType::Traits>({
    {Flavour::List, "List", Layout::Sequence, Flavour::List},
    {Flavour::Vector, "Vector", Layout::Sequence, Flavour::Vector},
    {Flavour::ArraySeq, "ArraySeq", Layout::Sequence, Flavour::ArraySeq},
    {Flavour::Array, "Array", Layout::Sequence, Flavour::Array},
    {Flavour::ArrayBuffer, "ArrayBuffer", Layout::Sequence, Flavour::ArrayBuffer, true},
    {Flavour::ListBuffer, "ListBuffer", Layout::Sequence, Flavour::ListBuffer, true},
    {Flavour::Queue, "Queue", Layout::Sequence, Flavour::Queue, true},
    {Flavour::Stack, "Stack", Layout::Sequence, Flavour::Stack, true},
    {Flavour::PriorityQueue, "PriorityQueue", Layout::Other, Flavour::ArrayBuffer, true},
    {Flavour::CompactBuffer, "CompactBuffer", Layout::Sequence, Flavour::List},
    {Flavour::View, "SeqView", Layout::Sequence, Flavour::View},
    {Flavour::MapValues, "Iterable", Layout::Sequence, Flavour::List},
    {Flavour::Set, "Set", Layout::Set, Flavour::Set, false, Order::GivenThenTrie},
    {Flavour::HashSet, "HashSet", Layout::Set, Flavour::HashSet, false, Order::Trie},
    {Flavour::KeySet, "Set", Layout::Set, Flavour::Set},
    {Flavour::MutableKeySet, "Set", Layout::Set, Flavour::Set},
    {Flavour::TreeSet, "TreeSet", Layout::Set, Flavour::TreeSet, false, Order::Sorted},
    {Flavour::MutableSet, "HashSet", Layout::Set, Flavour::MutableSet, true, Order::Buckets},
    {Flavour::SmallMutableSet, "HashSet", Layout::Set, Flavour::MutableSet, true, Order::FewBuckets},
    {Flavour::LinkedHashSet, "LinkedHashSet", Layout::Set, Flavour::LinkedHashSet, true},
    {Flavour::MutableTreeSet, "TreeSet", Layout::Set, Flavour::MutableTreeSet, true, Order::Sorted},
    {Flavour::Map, "Map", Layout::Map, Flavour::Map, false, Order::GivenThenTrie},
    {Flavour::HashMap, "HashMap", Layout::Map, Flavour::HashMap, false, Order::Trie},
    {Flavour::OrderedMap, "Map", Layout::Map, Flavour::OrderedMap},
    {Flavour::ListMap, "ListMap", Layout::Map, Flavour::ListMap},
    {Flavour::TreeMap, "TreeMap", Layout::Map, Flavour::TreeMap, false, Order::Sorted},
    {Flavour::MapView, "MapView", Layout::Map, Flavour::MapView},
    {Flavour::MutableMap, "HashMap", Layout::Map, Flavour::MutableMap, true, Order::Buckets},
    {Flavour::SmallMutableMap, "HashMap", Layout::Map, Flavour::MutableMap, true, Order::FewBuckets},
    {Flavour::LinkedHashMap, "LinkedHashMap", Layout::Map, Flavour::LinkedHashMap, true},
    {Flavour::MutableTreeMap, "TreeMap", Layout::Map, Flavour::MutableTreeMap, true, Order::Sorted},
    {Flavour::Range, "Range", Layout::Other, Flavour::Vector},
    {Flavour::Iterator, "Iterator", Layout::Other, Flavour::Iterator},
    {Flavour::LazyList, "LazyList", Layout::Other, Flavour::LazyList},
    {Flavour::String, "String", Layout::Other, Flavour::String},
});

/// Up to this size, immutable sets and maps keep the order in which they were given.
constexpr std::size_t largestSmallTable = 4;

std::vector<Ref<const Type>> methodTablesOf(const CollectionType::Traits &traits) {
    std::vector<Ref<const Type>> tables;
    const auto add = [&](bool applies, const Type &(*table)()) {
        if (applies) {
            tables.emplace_back(table());
        }
    };
    add(traits.flavour == Flavour::String, stringMethods);
    add(traits.flavour == Flavour::Range, rangeMethods);
    add(traits.flavour == Flavour::Iterator, iteratorMethods);
    add(traits.flavour == Flavour::Queue, queueMethods);
    add(traits.flavour == Flavour::Stack, stackMethods);
    add(traits.flavour == Flavour::PriorityQueue, priorityQueueMethods);
    add(traits.layout == Layout::Set && traits.isMutable, mutableSetMethods);
    add(traits.layout == Layout::Map && traits.isMutable, mutableMapMethods);
    add(traits.layout == Layout::Set, setMethods);
    add(traits.layout == Layout::Map, mapMethods);
    add(true, transformations);
    add(true, reductions);
    add(traits.layout == Layout::Sequence || traits.layout == Layout::Other, sequenceMethods);
    add(traits.layout == Layout::Sequence && (traits.isMutable || traits.flavour == Flavour::Array),
        updateMethods);
    add(traits.layout == Layout::Sequence && traits.isMutable, bufferMethods);
    return tables;
}

Ref<Iterator> iterateTable(const Dict &dict, bool givesPairs) {
    std::vector<Value> items;
    items.reserve(dict.table().size());
    for (const KeyTable::Entry *entry : orderedEntries(dict)) {
        items.push_back(givesPairs ? makeTuple(entry->key, entry->value) : entry->key);
    }
    return make<List>(std::move(items))->iterate();
}

/// For a class of the program that extends Iterator or Iterable.
Ref<Iterator> iterateInstance(const Value &instance) {
    if (!hasMember(instance, Value::string("hasNext"))) {
        return iterateScala(scalaMember(instance, "iterator"));
    }
    return makeIterator([instance](Value &item) {
        const bool hasNext = scala().test(scalaMember(instance, "hasNext"));
        item = hasNext ? scalaMember(instance, "next") : Value();
        return hasNext;
    });
}

bool isOption(const Value &value) {
    return value.is(Kind::Tuple) &&
           (value.as<Tuple>().shape() == &someType() || value.isIdentical(scalaNone()));
}

} // namespace

const CollectionType &collectionType(Flavour flavour) {
    static const auto types = [] {
        std::array<const CollectionType *, collectionTraits.size()> made{};
        for (const CollectionType::Traits &traits : collectionTraits) {
            Ref<CollectionType> type = make<CollectionType>(traits, methodTablesOf(traits));
            type->comparison =
                traits.flavour == Flavour::Array ? Type::Comparison::ByIdentity : Type::Comparison::ByItems;
            made.at(static_cast<std::size_t>(traits.flavour)) = type.get();
            forever(std::move(type));
        }
        return made;
    }();
    return *types[static_cast<std::size_t>(flavour)];
}

const CollectionType *collectionTypeOf(const Value &value) {
    return exactly<CollectionType>(Value(scala().typeOf(value)));
}

bool isOfFlavour(const Value &value, Flavour flavour) {
    return &scala().typeOf(value) == &collectionType(flavour);
}

bool isCollectionOfType(const Value &value, std::string_view simpleName) {
    const CollectionType *type = collectionTypeOf(value);
    if (!type) {
        return false;
    }
    const CollectionType::Traits &traits = type->traits;
    const bool isIterable = traits.flavour != Flavour::Array && traits.flavour != Flavour::String &&
                            traits.flavour != Flavour::Iterator;
    if (simpleName == "Seq" || simpleName == "IndexedSeq") {
        return isIterable && traits.layout != Layout::Set && traits.layout != Layout::Map &&
               (simpleName == "Seq" || traits.derived != Flavour::List);
    }
    if (simpleName == "Iterable" || simpleName == "Traversable" || simpleName == "IterableOnce" ||
        simpleName == "TraversableOnce") {
        return isIterable || (simpleName.ends_with("Once") && traits.flavour == Flavour::Iterator);
    }
    return simpleName == traits.name || (simpleName == "Map" && traits.layout == Layout::Map) ||
           (simpleName == "Set" && traits.layout == Layout::Set) ||
           (simpleName == "Buffer" && traits.layout == Layout::Sequence && traits.isMutable) ||
           (simpleName == "WrappedArray" && traits.flavour == Flavour::ArraySeq) ||
           (simpleName == "CharSequence" && traits.flavour == Flavour::String);
}

std::string_view printedName(const Value &collection) {
    const CollectionType::Traits &traits = collectionTypeOf(collection)->traits;
    if (traits.flavour == Flavour::CompactBuffer) {
        return "Seq";
    }
    if (traits.layout == Layout::Map && traits.order != Order::Sorted &&
        collection.as<Dict>().fallback.isBound()) {
        return "Map";
    }
    if (traits.order == Order::GivenThenTrie && collection.as<Dict>().table().size() > largestSmallTable) {
        return traits.layout == Layout::Map ? "HashMap" : "HashSet";
    }
    return traits.name;
}

Ref<Iterator> iterateScala(const Value &collection) {
    if (collection.isString()) {
        return iterateUnits(collection);
    }
    if (collection.is(Kind::Dict)) {
        return iterateTable(collection.as<Dict>(),
                            collectionTypeOf(collection)->traits.layout == Layout::Map);
    }
    if (exactly<Instance>(collection) && hasScalaItems(collection)) {
        return iterateInstance(collection);
    }
    // An Option is a tuple of at most one item, and so is what Spark's own operators give for one.
    const bool mayHaveItems =
        collection.is(Kind::Tuple)
            ? isOption(collection) || (!collection.object().type() && itemsOf(collection).size() < 2)
            : collection.isObject();
    if (Ref<Iterator> items = mayHaveItems ? collection.object().iterate() : Ref<Iterator>()) {
        return items;
    }
    if (collection.isNone()) {
        throwJava("NullPointerException", "a collection is null");
    }
    failToCompile(
        fmt::format("type mismatch: found {}, required a collection", scala().typeOf(collection).name()),
        "flatMap needs a function that gives a collection or an Option. For one result per item, use map.");
}

std::vector<Value> allItems(const Value &collection) {
    return collection.is(Kind::Tuple) ? scala().collect(iterateScala(collection))
                                      : scala().collect(collection);
}

Value asList(const Value &collection) {
    return collection.is(Kind::List) ? collection : makeList(allItems(collection));
}

Value build(Flavour flavour, std::vector<Value> items) {
    const CollectionType &type = collectionType(flavour);
    if (type.traits.layout == Layout::Sequence) {
        return makeList(std::move(items), &type);
    }
    if (flavour == Flavour::Iterator || flavour == Flavour::LazyList) {
        Ref<Iterator> source = make<List>(std::move(items))->iterate();
        return flavour == Flavour::Iterator ? makeScalaIterator(std::move(source))
                                            : makeLazyList(std::move(source));
    }
    if (flavour == Flavour::String) {
        return stringOfUnits(items);
    }
    Ref<Dict> dict = make<Dict>(&type);
    for (const Value &item : items) {
        if (type.traits.layout == Layout::Set) {
            dict->table()[item] = Value::unit();
        } else {
            dict->table()[pairOf(item)[0]] = pairOf(item)[1];
        }
    }
    return dict;
}

Value like(const Value &source, std::vector<Value> items) {
    const CollectionType *type = collectionTypeOf(source);
    if (!type) {
        return build(scala().typeOf(source).isSubtypeOf(iteratorMethods()) ? Flavour::Iterator
                                                                           : Flavour::List,
                     std::move(items));
    }
    const CollectionType::Traits &traits = type->traits;
    Flavour flavour = traits.derived;
    const auto isPair = [](const Value &item) {
        return item.is(Kind::Tuple) && !item.as<Tuple>().shape() && itemsOf(item).size() == 2;
    };
    if (flavour == Flavour::String &&
        !std::ranges::all_of(items, [](const Value &item) { return item.is(Kind::Char); })) {
        flavour = Flavour::ArraySeq;
    } else if (traits.layout == Layout::Map && !std::ranges::all_of(items, isPair)) {
        flavour = traits.isMutable              ? Flavour::ArrayBuffer
                  : flavour == Flavour::MapView ? Flavour::View
                                                : Flavour::List;
    } else if (traits.order == Order::GivenThenTrie && source.as<Dict>().table().size() > largestSmallTable) {
        flavour = traits.layout == Layout::Map ? Flavour::HashMap : Flavour::HashSet;
    }
    return build(flavour, std::move(items));
}

Value like(const Value &source, Ref<Iterator> items) {
    if (source.is(Kind::Other) && isOfFlavour(source, Flavour::LazyList)) {
        return makeLazyList(std::move(items));
    }
    if (source.is(Kind::Other) && scala().typeOf(source).isSubtypeOf(iteratorMethods())) {
        return makeScalaIterator(std::move(items));
    }
    return like(source, scala().collect(items));
}

} // namespace stagelight::scalalib

namespace stagelight {

Value makeScalaArray(std::vector<Value> items) {
    return scalalib::build(scalalib::Flavour::Array, std::move(items));
}

Value makeScalaList(std::vector<Value> items) {
    return scalalib::build(scalalib::Flavour::List, std::move(items));
}

Value makeArraySeq(std::vector<Value> items) {
    return scalalib::build(scalalib::Flavour::ArraySeq, std::move(items));
}

const Type &compactBufferType() {
    return scalalib::collectionType(scalalib::Flavour::CompactBuffer);
}

bool isScalaArray(const Value &value) {
    return scalalib::isOfFlavour(value, scalalib::Flavour::Array);
}

bool hasScalaItems(const Value &value) {
    return scalalib::isOption(value) || scala().typeOf(value).isSubtypeOf(scalalib::reductions());
}

Value makeScalaMap(KeyTable entries) {
    Ref<Dict> map = make<Dict>(&scalalib::collectionType(scalalib::Flavour::OrderedMap));
    map->table() = std::move(entries);
    return map;
}

} // namespace stagelight

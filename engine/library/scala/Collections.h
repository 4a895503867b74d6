#pragma once

#include "engine/library/scala/Library.h"
#include "engine/value/Dict.h"

/// Scala's collections. Their methods are written once, over iterators, and like() gives each result its
/// kind.
namespace stagelight::scalalib {

enum class Flavour : std::uint8_t {
    // Held as a List:
    List,
    Vector,
    ArraySeq,
    Array,
    ArrayBuffer,
    ListBuffer,
    Queue,
    Stack,
    PriorityQueue,
    CompactBuffer,
    View,
    MapValues,
    // As a Dict:
    Set,
    HashSet,
    KeySet,
    MutableKeySet, ///< The keys of a mutable map.
    TreeSet,
    MutableSet,
    SmallMutableSet,
    LinkedHashSet,
    MutableTreeSet,
    Map,
    HashMap,
    OrderedMap,
    ListMap,
    TreeMap,
    MapView,
    MutableMap,
    SmallMutableMap,
    LinkedHashMap,
    MutableTreeMap,
    // Each in its own way:
    Range,
    Iterator,
    LazyList,
    String,
};

class CollectionType final : public Type {
public:
    enum class Layout : std::uint8_t { Sequence, Set, Map, Other };
    /// The order in which a set or map gives its entries.
    enum class Order : std::uint8_t { Given, Trie, GivenThenTrie, Buckets, FewBuckets, Sorted };
    struct Traits {
        Flavour flavour{};
        std::string_view name;
        Layout layout{};
        Flavour derived{}; ///< What `map` and `filter` give.
        bool isMutable = false;
        Order order = Order::Given;
    };

    CollectionType(const Traits &traits, std::vector<Ref<const Type>> ancestors)
        : Type(std::string(traits.name), std::move(ancestors)), traits(traits) {}

    const Traits &traits;
};

const CollectionType &collectionType(Flavour flavour);
/// Null unless the value is one of the library's collections.
const CollectionType *collectionTypeOf(const Value &value);
bool isOfFlavour(const Value &value, Flavour flavour);
/// Whether it is a Seq, a Map, an Iterable or whatever else the name says.
bool isCollectionOfType(const Value &value, std::string_view simpleName);
/// The name that toString starts with.
std::string_view printedName(const Value &collection);

Ref<Iterator> iterateScala(const Value &collection);
std::vector<Value> allItems(const Value &collection);
/// The collection itself if it is held as a List, otherwise a List of its items.
Value asList(const Value &collection);
/// Stops early when `visit` returns false, and says whether it got through.
template <class Visit>
bool whileEach(const Value &collection, const Visit &visit) {
    const Ref<Iterator> source = iterateScala(collection);
    for (Value item; source->next(item);) {
        if (!visit(item)) {
            return false;
        }
    }
    return true;
}

Value build(Flavour flavour, std::vector<Value> items);
/// A collection of the kind that transforming `source` gives.
Value like(const Value &source, std::vector<Value> items);
/// The same, but lazy if the source is.
Value like(const Value &source, Ref<Iterator> items);

// HashOrder.cpp
/// The entries of a set or map, in the order in which Scala gives them. Good until it changes.
std::vector<const KeyTable::Entry *> orderedEntries(const Dict &dict);

// Zipped.cpp
/// Two collections side by side, whose methods take functions of two parameters.
Value makeZipped(const Value &left, const Value &right);

// Iterators.cpp, Ranges.cpp
Value makeLazyList(Ref<Iterator> source);
/// From `start` towards `end`, in the widest of their types.
Value makeRange(const Value &start, const Value &end, const Value &step, bool isInclusive);

/// The method tables, each the ancestor of the collections that have its methods.
const Type &transformations();
void addConversions(Type &type);
const Type &reductions();
const Type &sequenceMethods();
const Type &updateMethods();
const Type &bufferMethods();
const Type &queueMethods();
const Type &stackMethods();
const Type &priorityQueueMethods();
const Type &setMethods();
const Type &mapMethods();
const Type &mutableSetMethods();
const Type &mutableMapMethods();
const Type &iteratorMethods();
const Type &rangeMethods();
const Type &stringMethods();

/// Raises the JVM's exception unless the index is one of the sequence's.
std::size_t checkedIndex(const Value &sequence, std::int64_t index, std::size_t size);
Value joined(const Value &collection, std::string_view start, std::string_view separator,
             std::string_view end);

// Factories.cpp
/// Adds the companions that scala.collection.immutable, scala.collection.mutable or every program has.
enum class Companions : std::uint8_t { Immutable, Mutable, Predefined };
void addCompanions(Module &package, Companions which);

} // namespace stagelight::scalalib

// The companions of collections: List(1, 2), Array.fill(3)(0), case Seq(a, b).

#include "engine/eval/scala/Conversions.h"
#include "engine/library/scala/Collections.h"

#include <algorithm>

namespace stagelight::scalalib {
namespace {

/// Stands for a companion in its natives: it has the companion's name, and what it makes as its ancestor.
Flavour flavourOf(const Call &call) {
    return static_cast<const CollectionType &>(*call.native.owner->ancestors().front()).traits.flavour;
}

Value created(Flavour flavour, std::vector<Value> items, const Value &ordering = {}) {
    if (flavour == Flavour::PriorityQueue) {
        const Value queue =
            makeInstance(collectionType(flavour), {{"<heap>", makeList()}, {"ord", ordering}});
        return scalaCall(queue, "++=", makeList(std::move(items)));
    }
    // Scala sizes a mutable table for what it starts with.
    if (!items.empty() && items.size() <= 5 &&
        (flavour == Flavour::MutableMap || flavour == Flavour::MutableSet)) {
        flavour = flavour == Flavour::MutableMap ? Flavour::SmallMutableMap : Flavour::SmallMutableSet;
    }
    Value made = build(flavour, std::move(items));
    if (collectionType(flavour).traits.order == CollectionType::Order::Sorted) {
        made.as<Dict>().fallback = ordering;
    }
    return made;
}

/// Without a declared type, numbers of different types all become the widest.
std::vector<Value> harmonized(std::span<const Value> items, const Value &types) {
    std::vector<Value> result(items.begin(), items.end());
    const auto rank = [](const Value &item) { return numericRank(item.kind()); };
    if (!types.isBound() && !items.empty() && rank(std::ranges::min(items, {}, rank)) > 0) {
        const Value widest = std::ranges::max(items, {}, rank);
        std::ranges::transform(items, result.begin(),
                               [&](const Value &item) { return widenedLike(widest, item); });
    }
    return result;
}

/// Nested collections of the given sizes, whose innermost items `makeItem` makes from their indexes.
Value tabulated(Flavour flavour, std::span<const Value> sizes,
                const std::function<Value(std::span<const Value>)> &makeItem,
                std::vector<Value> indexes = {}) {
    if (indexes.size() == sizes.size()) {
        Runtime::current().step();
        return makeItem(indexes);
    }
    double bytes = sizeof(Value);
    for (const Value &size : sizes) {
        bytes *= static_cast<double>(convertDeclared(size, Kind::Int32).asInteger());
    }
    checkAllocation(bytes);
    std::vector<Value> items(std::max<std::int64_t>(sizes[indexes.size()].asInteger(), 0));
    indexes.emplace_back();
    for (std::size_t index = 0; index < items.size(); ++index) {
        indexes.back() = intOf(static_cast<std::int64_t>(index));
        items[index] =
            indexes.size() == sizes.size() ? makeItem(indexes) : tabulated(flavour, sizes, makeItem, indexes);
    }
    return build(flavour, std::move(items));
}

/// The first three arguments that were given.
std::vector<Value> sizesOf(const Call &call) {
    std::vector<Value> sizes;
    while (sizes.size() < 3 && call.has(sizes.size())) {
        sizes.push_back(call[sizes.size()]);
    }
    return sizes;
}

/// An array of what the JVM puts in a new one.
Value blankArray(Call &call) {
    const TypeArgument *type = typeArgument(call.valueOr(3, {}));
    const std::string_view name = type ? type->written.simpleName() : "";
    const std::optional<Kind> kind = numericKind(name);
    Value blank = kind                ? castNumber(intOf(0), *kind)
                  : name == "Boolean" ? Value::boolean(false)
                                      : Value::none();
    return tabulated(Flavour::Array, sizesOf(call), [&](std::span<const Value>) { return blank; });
}

/// An endless iterator or lazy list, or the start of one as any other collection.
Value generated(const Call &call, Ref<Iterator> items) {
    return like(build(flavourOf(call), {}), std::move(items));
}

Value iterated(Call &call) {
    return generated(call, makeIterator([current = call[0], left = call.has(1) ? call.integer(1) : INT64_MAX,
                                         step = functionAt(call, 2), started = false](Value &item) mutable {
                         if (left-- <= 0) {
                             return false;
                         }
                         item = current = std::exchange(started, true) ? callWith(step, current) : current;
                         return true;
                     }));
}

Value fromCollection(Call &call) {
    if (call[0].isInteger()) {
        return generated(call,
                         iterateScala(makeRange(call[0], intOf(INT32_MAX), call.valueOr(1, intOf(1)), true)));
    }
    return created(flavourOf(call), allItems(call[0]));
}

void addFactory(Module &package, std::string_view name, Flavour flavour) {
    const Type &owner = libraryType(std::string(name), {}, {}, {&collectionType(flavour)});
    Module &companion = libraryModule(std::string(name));
    const auto add = [&](Table table) {
        for (NativeSpec spec : table) {
            spec.role = NativeSpec::Role::Static;
            companion.add(spec.name, Value(Native::create(spec, &owner)));
        }
    };
    const CollectionType::Traits &traits = collectionType(flavour).traits;
    add({
        method(
            "apply", "*elems, types?",
            [](Call &call) { return created(flavourOf(call), harmonized(call.rest, call.valueOr(0, {}))); }),
        method("empty", "ord?", [](Call &call) { return created(flavourOf(call), {}, call.valueOr(0, {})); }),
        method("from", "source, step?", fromCollection),
        method("fill", "n1, n2?, n3?; =>elem",
               [](Call &call) {
                   return tabulated(flavourOf(call), sizesOf(call),
                                    [&](std::span<const Value>) { return force(call[3]); });
               }),
        method("tabulate", "n1, n2?, n3?; f",
               [](Call &call) {
                   return tabulated(flavourOf(call), sizesOf(call),
                                    [function = functionAt(call, 3)](std::span<const Value> indexes) {
                                        return callValue(function, {indexes});
                                    });
               }),
        method("range", "start, end, step?",
               [](Call &call) {
                   return generated(
                       call, iterateScala(makeRange(call[0], call[1], call.valueOr(2, intOf(1)), false)));
               }),
        method("iterate", "start, len?; f", iterated),
        method("concat", "*xss",
               [](Call &call) {
                   return scalaMember(build(flavourOf(call), {call.rest.begin(), call.rest.end()}),
                                      "flatten");
               }),
        method("unapplySeq", "x",
               [](Call &call) {
                   return makeOption(isCollectionOfType(call[0], call.native.owner->name()) ? call[0]
                                                                                            : Value());
               }),
    });
    if (traits.order == CollectionType::Order::Sorted || flavour == Flavour::PriorityQueue) {
        add({method("apply", "*elems; ord?", [](Call &call) {
            return created(flavourOf(call), {call.rest.begin(), call.rest.end()}, call.valueOr(0, {}));
        })});
    }
    if (flavour == Flavour::Array) {
        add({method("ofDim", "n1, n2?, n3?, *, types?", blankArray),
             method("<new>", "n1, n2?, n3?, *, types?", blankArray)});
    } else if (flavour == Flavour::Iterator || flavour == Flavour::LazyList) {
        add({method("single", "a", [](Call &call) { return build(flavourOf(call), {call[0]}); }),
             method("continually", "=>elem", [](Call &call) {
                 return generated(call, makeIterator([source = call[0]](Value &item) {
                                      Runtime::current().step();
                                      return (item = force(source)).isBound();
                                  }));
             })});
    } else {
        // What `new` may be given is a size to start with, or an ordering.
        add({method("<new>", "initialSize?; ord?",
                    [](Call &call) { return created(flavourOf(call), {}, call.valueOr(1, {})); })});
    }
    package.add(name, Value(companion));
}

Value splitOffEnd(const Value &sequence, std::string_view type, bool isFirst) {
    if (!isCollectionOfType(sequence, type) || scala().test(scalaMember(sequence, "isEmpty"))) {
        return scalaNone();
    }
    return makeSome(makeTuple(scalaMember(sequence, isFirst ? "head" : "init"),
                              scalaMember(sequence, isFirst ? "tail" : "last")));
}

void addExtractors(Module &package) {
    package.add("::", Value(libraryModule("::", {method("unapply", "x", [](Call &call) {
                                              return splitOffEnd(call[0], "List", true);
                                          })})));
    package.add("+:", Value(libraryModule("+:", {method("unapply", "x", [](Call &call) {
                                              return splitOffEnd(call[0], "Seq", true);
                                          })})));
    package.add(":+", Value(libraryModule(":+", {method("unapply", "x", [](Call &call) {
                                              return splitOffEnd(call[0], "Seq", false);
                                          })})));
}

} // namespace

void addCompanions(Module &package, Companions which) {
    using Named = std::pair<std::string_view, Flavour>;
    const auto add = [&](std::initializer_list<Named> companions) {
        for (const auto &[name, flavour] : companions) {
            addFactory(package, name, flavour);
        }
    };
    if (which == Companions::Mutable) {
        add({{"ArrayBuffer", Flavour::ArrayBuffer},
             {"Buffer", Flavour::ArrayBuffer},
             {"Seq", Flavour::ArrayBuffer},
             {"Iterable", Flavour::ArrayBuffer},
             {"ListBuffer", Flavour::ListBuffer},
             {"Queue", Flavour::Queue},
             {"Stack", Flavour::Stack},
             {"PriorityQueue", Flavour::PriorityQueue},
             {"Set", Flavour::MutableSet},
             {"HashSet", Flavour::MutableSet},
             {"LinkedHashSet", Flavour::LinkedHashSet},
             {"TreeSet", Flavour::MutableTreeSet},
             {"SortedSet", Flavour::MutableTreeSet},
             {"Map", Flavour::MutableMap},
             {"HashMap", Flavour::MutableMap},
             {"LinkedHashMap", Flavour::LinkedHashMap},
             {"TreeMap", Flavour::MutableTreeMap},
             {"SortedMap", Flavour::MutableTreeMap}});
        return;
    }
    add({{"List", Flavour::List},
         {"Seq", Flavour::List},
         {"Iterable", Flavour::List},
         {"Vector", Flavour::Vector},
         {"IndexedSeq", Flavour::Vector},
         {"Set", Flavour::Set},
         {"Map", Flavour::Map},
         {"LazyList", Flavour::LazyList},
         {"Stream", Flavour::LazyList}});
    package.add("Nil", makeScalaList({}));
    package.add("Range",
                Value(libraryModule("Range", {
                                                 method("apply", "start, end, step?",
                                                        [](Call &call) {
                                                            return makeRange(call[0], call[1],
                                                                             call.valueOr(2, intOf(1)),
                                                                             false);
                                                        }),
                                                 method("inclusive", "start, end, step?",
                                                        [](Call &call) {
                                                            return makeRange(call[0], call[1],
                                                                             call.valueOr(2, intOf(1)), true);
                                                        }),
                                             })));
    if (which == Companions::Predefined) {
        add({{"Array", Flavour::Array}, {"Iterator", Flavour::Iterator}});
        addExtractors(package);
    } else {
        add({{"ArraySeq", Flavour::ArraySeq},
             {"HashSet", Flavour::HashSet},
             {"HashMap", Flavour::HashMap},
             {"ListMap", Flavour::ListMap},
             {"TreeSet", Flavour::TreeSet},
             {"SortedSet", Flavour::TreeSet},
             {"TreeMap", Flavour::TreeMap},
             {"SortedMap", Flavour::TreeMap}});
    }
}

} // namespace stagelight::scalalib

// toList, toMap and the other ways from one kind of collection to another.

#include "engine/library/scala/Collections.h"

namespace stagelight::scalalib {
namespace {

Value convertTo(const Value &source, Flavour flavour) {
    return isOfFlavour(source, flavour) ? source : build(flavour, allItems(source));
}

/// An immutable collection of that type is already what `toSeq`, `toSet` or `toMap` asks for.
bool isImmutable(const Value &source, std::string_view type) {
    return isCollectionOfType(source, type) && !collectionTypeOf(source)->traits.isMutable &&
           !collectionTypeOf(source)->name().ends_with("View") &&
           !isOfFlavour(source, Flavour::CompactBuffer) && !isOfFlavour(source, Flavour::MapValues) &&
           !isOfFlavour(source, Flavour::MutableKeySet);
}

Value toIndexed(const Value &source, Flavour otherwise) {
    if (isImmutable(source, otherwise == Flavour::List ? "Seq" : "IndexedSeq") || source.isString()) {
        return source;
    }
    return convertTo(source, isScalaArray(source) ? Flavour::ArraySeq : otherwise);
}

} // namespace

void addConversions(Type &type) {
    addMethods(
        type,
        {
            method("toList", "", [](Call &call) { return convertTo(call[0], Flavour::List); }),
            // What Spark gives as a Java collection, such as an accumulator's, is already one of Scala's
            // here.
            method("asScala", "",
                   [](Call &call) {
                       return call[0].is(Kind::List) ? build(Flavour::ArrayBuffer, allItems(call[0]))
                                                     : call[0];
                   }),
            method("toVector", "", [](Call &call) { return convertTo(call[0], Flavour::Vector); }),
            method("toArray", "", [](Call &call) { return makeScalaArray(allItems(call[0])); }),
            method("toBuffer", "", [](Call &call) { return build(Flavour::ArrayBuffer, allItems(call[0])); }),
            method("toSeq", "", [](Call &call) { return toIndexed(call[0], Flavour::List); }),
            method("toIndexedSeq", "", [](Call &call) { return toIndexed(call[0], Flavour::Vector); }),
            method("toSet", "",
                   [](Call &call) {
                       return isImmutable(call[0], "Set") ? call[0] : convertTo(call[0], Flavour::Set);
                   }),
            method("toMap", "",
                   [](Call &call) {
                       return isImmutable(call[0], "Map") ? call[0] : convertTo(call[0], Flavour::Map);
                   }),
            method("to", "factory", [](Call &call) { return scalaCall(call[1], "from", call[0]); }),
            method("toIterable", "",
                   [](Call &call) {
                       return isCollectionOfType(call[0], "Iterable") ? call[0]
                                                                      : toIndexed(call[0], Flavour::List);
                   }),
            method("toStream", "", [](Call &call) { return makeLazyList(iterateScala(call[0])); }),
            method("iterator", "", [](Call &call) { return makeScalaIterator(iterateScala(call[0])); }),
            method("view", "",
                   [](Call &call) {
                       return isOfFlavour(call[0], Flavour::LazyList)
                                  ? call[0]
                                  : convertTo(call[0], isCollectionOfType(call[0], "Map") ? Flavour::MapView
                                                                                          : Flavour::View);
                   }),
        });
    addAliases(type.members, {{"toIterator", "iterator"}});
}

} // namespace stagelight::scalalib

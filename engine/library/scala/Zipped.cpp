#include "engine/library/scala/Collections.h"

namespace stagelight::scalalib {
namespace {

/// Asks the collection of pairs the same, with a function that takes a pair.
Value askPairs(Call &call) {
    const Value pairs = fieldOf(call[0], "<pairs>");
    return call.has(1) ? scalaCall(pairs, call.native.spec.name, scalaMember(functionAt(call, 1), "tupled"))
                       : scalaMember(pairs, call.native.spec.name);
}

} // namespace

Value makeZipped(const Value &left, const Value &right) {
    static const Type &type = libraryType("LazyZip2",
                                          {
                                              method("map", "f", askPairs),
                                              method("flatMap", "f", askPairs),
                                              method("foreach", "f", askPairs),
                                              method("exists", "p", askPairs),
                                              method("forall", "p", askPairs),
                                              method("toList", "", askPairs),
                                              method("toArray", "", askPairs),
                                              method("toMap", "", askPairs),
                                              method("size", "", askPairs),
                                          },
                                          "filter lazyZip toSeq toVector toSet isEmpty");
    return makeInstance(type, {{"<pairs>", scalaCall(left, "zip", right)}});
}

} // namespace stagelight::scalalib

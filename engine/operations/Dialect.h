#pragma once

#include "engine/rdd/Pipes.h"

namespace stagelight {

/// The points at which Spark's operations depend on the language that calls them.
struct Dialect {
    /// PySpark has its own implementation of most operations, over a few of the JVM's.
    bool isPython = false;
    const Type *groupType = nullptr; ///< The flavour of one key's values.
    const Type *arrayType = nullptr; ///< The flavour of what collect and glom give.
    ItemReader item = nullptr;
    Value (*smallInteger)(int) = nullptr;
    Value (*wrapIterator)(Ref<Iterator>) = nullptr;
    Value (*optional)(const Value &) = nullptr; ///< See pipes::JoinShape.
    /// Compares by an ordering of the program's.
    bool (*lessBy)(const Value &ordering, const Value &, const Value &) = nullptr;
};

} // namespace stagelight

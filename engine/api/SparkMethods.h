#pragma once

#include "engine/api/SparkCall.h"

/// The tables of Spark's methods. Each row serves Python and Scala alike.
namespace stagelight {

struct SparkMethod {
    /// For `scala`: the same parameters as in Python.
    static constexpr const char *same = "=";
    /// For `python`: an attribute, read without parentheses.
    static constexpr const char *attribute = ".";

    std::string_view name;
    /// Its parameters in each language, as in NativeSpec; null where the language lacks it.
    const char *python = nullptr;
    const char *scala = nullptr;
    std::string_view description;
    std::string_view example; ///< In Python, unless only Scala has the method.
    Value (*invoke)(SparkCall &) = nullptr;

    const char *parametersIn(bool isPython) const;
};

using MethodTable = std::vector<SparkMethod>;

/// All of an RDD's, from the four below.
const MethodTable &rddMethods();
MethodTable narrowMethods();
MethodTable wideMethods();
MethodTable actionMethods();
MethodTable rddPropertyMethods();

const MethodTable &contextMethods();
const MethodTable &confMethods();
const MethodTable &builderMethods();
const MethodTable &sessionMethods();
const MethodTable &broadcastMethods();
const MethodTable &accumulatorMethods();
const MethodTable &statisticsMethods();

/// `stop`, which contexts and sessions share.
Value stopContext(SparkCall &c);

} // namespace stagelight

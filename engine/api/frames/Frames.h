#pragma once

#include "engine/api/SparkMethods.h"

namespace stagelight {
class Globals;
}

/// What the rest of the API sees of DataFrames, Datasets and SQL.
namespace stagelight::frames {

/// Gives a language's binding its DataFrame types, and its sessions and RDDs the methods that lead to them.
void defineTypes(Binding &binding);
/// Adds what pyspark.sql and its like have, or org.apache.spark.sql. `module` finds or makes one by its name.
void addModules(const Binding &binding, const std::function<Module &(std::string_view)> &module);
/// Sets what a shell or notebook has ready: `sqlContext`, `display`, and in Scala the functions and `$`.
void predefine(const Binding &binding, Globals &globals);

/// All of a DataFrame's.
const MethodTable &frameMethods();
const MethodTable &groupedDataMethods();
const MethodTable &readerMethods();
const MethodTable &writerMethods();
const MethodTable &frameSessionMethods();
const MethodTable &functionMethods();

} // namespace stagelight::frames

#pragma once

#include "engine/api/frames/FrameObjects.h"
#include "engine/api/frames/Show.h"

/// The tables of this folder, and the few things that they share.
namespace stagelight::frames {

/// Together, a DataFrame's.
MethodTable transformationMethods();
MethodTable combiningMethods();
MethodTable frameActionMethods();
MethodTable framePropertyMethods();
MethodTable typedMethods();
MethodTable groupingMethods();
MethodTable missingValueShortcuts();
MethodTable summaryMethods();
SparkMethod crosstabMethod();

const MethodTable &keyedMethods();
const MethodTable &statisticMethods();
const MethodTable &missingValueMethods();
const MethodTable &columnMethods();
const MethodTable &windowMethods();
const MethodTable &userFunctionMethods();
const MethodTable &registryMethods();
const MethodTable &catalogMethods();
/// toDF and toDS, on RDDs and on Scala's collections.
const MethodTable &rddConversions();
const MethodTable &implicitMethods();
const MethodTable &encoderMethods();
const MethodTable &encoderProperties();
const MethodTable &notebookMethods();

/// `spark.read` and `df.write`
Value newReader(SparkCall &c);
Value newWriter(SparkCall &c);
Value createDataFrame(SparkCall &c);
Value createDataset(SparkCall &c);
/// `udf(f)`
Value makeUserFunction(SparkCall &c);
/// Finds the result types that Scala's udfs in this unresolved plan still lack.
void typeUserFunctions(const sql::Context &context, const PlanPtr &plan);

/// The DataFrame's records as an RDD of the program's objects.
RddPtr objectsOf(const Frame &frame);
void printTable(const Frame &frame, const ShowStyle &style, const std::string &action);
void createView(const Frame &frame, const std::string &name, bool replaces);
/// Rows that the driver has worked out.
Frame localFrame(const ContextPtr &context, sql::Schema schema, std::vector<Value> rows);
/// Every column, with those that `change` gives something for replaced by that, under their own names.
PlanPtr withChangedColumns(const Frame &frame, const std::function<ExprPtr(const ExprPtr &column)> &change);
/// The columns that an argument names, or all if it was left out.
Exprs chosenColumns(const Frame &frame, const Value &names);

} // namespace stagelight::frames

#include "engine/api/frames/Frames.h"

#include "engine/api/Driver.h"
#include "engine/api/Program.h"
#include "engine/api/frames/DataTypes.h"
#include "engine/api/frames/Exceptions.h"
#include "engine/api/frames/FrameMethods.h"
#include "engine/api/frames/JavaSql.h"
#include "engine/api/frames/PythonDecimal.h"
#include "engine/api/frames/Rows.h"
#include "engine/eval/Unavailable.h"
#include "engine/sql/functions/Catalogue.h"

#include <algorithm>

namespace stagelight::frames {
namespace {

constexpr NativeSpec::Role onType = NativeSpec::Role::Static;

Type *defineStatics(Binding &binding, std::string name, const MethodTable &table) {
    Type *type = binding.define(std::move(name), {});
    binding.addTable(*type, table, onType);
    return type;
}

void listWhatIsLacking(const FrameTypes &types) {
    types.frame->lacking =
        wordsOf("toArrow to_koalas pandas_api plot mapInPandas mapInArrow checkpoint localCheckpoint "

                "dropDuplicatesWithinWatermark executionInfo exists explode groupingSets inputFiles "
                "isLocal isStreaming javaRDD lateralJoin "
                "mergeInto metadataColumn observe queryExecution repartitionById sameSemantics scalar "
                "semanticHash sqlContext sql_ctx to toJavaRDD "
                "transpose withMetadata withWatermark writeStream writeTo asTable encoder display _jdf");
    types.grouped->lacking = wordsOf("apply applyInPandas applyInArrow applyInPandasWithState cogroup as "
                                     "transformWithState transformWithStateInPandas");
    types.keyed->lacking = wordsOf("cogroup cogroupSorted flatMapSortedGroups flatMapGroupsWithState "
                                   "mapGroupsWithState keyAs transformWithState");
    types.statistics->lacking = wordsOf("bloomFilter countMinSketch");
    types.column->lacking = wordsOf("outer transform explain expr");
    types.reader->lacking = types.writer->lacking =
        wordsOf("parquet orc jdbc xml table saveAsTable insertInto bucketBy sortBy clusterBy");
    types.catalog->lacking =
        wordsOf("listDatabases listFunctions listCatalogs currentDatabase currentCatalog "
                "setCurrentDatabase setCurrentCatalog "
                "databaseExists functionExists getTable getDatabase getFunction createTable "
                "createExternalTable refreshTable refreshByPath recoverPartitions");
    types.registry->lacking = wordsOf("registerJavaFunction registerJavaUDAF");
    types.userFunction->lacking = wordsOf("asNondeterministic asNonNullable deterministic");
    types.encoders->lacking =
        wordsOf("kryo bean javaSerialization tuple row DATE TIMESTAMP DECIMAL FLOAT SHORT BYTE BINARY");
    types.sqlContext->lacking = wordsOf("setConf getConf tables tableNames registerDataFrameAsTable "
                                        "registerFunction dropTempTable readStream streams sparkSession");
}

void defineSqlContext(Binding &binding, FrameTypes &types) {
    types.sqlContext = binding.define("SQLContext", frameSessionMethods());
    binding.addTable(*types.sqlContext, catalogMethods());
    types.sqlContext->constructor = Value(Native::create(
        {"SQLContext", "sparkContext, sparkSession?", "", "", [](Call &call) -> Value {
             return make<ContextObject>(*frames::types().sqlContext,
                                        call.object<ContextObject>(0, "a SparkContext").session());
         }}));
    if (!binding.dialect.isPython) {
        Module &implicits = Module::define("spark.implicits");
        implicits.add("$", *types.functions->find(Value::string("col")));
        implicits.isComplete = true;
        types.sqlContext->members[Value::string("implicits")] =
            binding.sessionType->members[Value::string("implicits")] = Value(implicits);
    }
}

void addMembers(Module &module, const Type &statics) {
    for (const KeyTable::Entry &member : statics.members) {
        module.add(member.key.asString(), member.value);
    }
}

void addTypes(Module &module, std::initializer_list<const Type *> all) {
    for (const Type *type : all) {
        module.add(type->name(), Value(*type));
    }
}

/// So that using one after importing everything is not called a mistake.
void addLackingFunctions(Module &functions) {
    std::vector<std::string_view> names = wordsOf(sql::lackingFunctions().substr(1));
    std::ranges::copy(
        wordsOf(
            "pandas_udf udaf udtf bitwise_not shiftLeft shiftRight toDegrees toRadians approxCountDistinct"),
        std::back_inserter(names));
    for (const std::string_view name : names) {
        if (!functions.members.find(Value::string(name))) {
            functions.add(name, make<Unavailable>(functions.name + "." + std::string(name)));
        }
    }
}

} // namespace

const MethodTable &frameMethods() {
    static const MethodTable table = [] {
        MethodTable all = statisticMethods();
        for (SparkMethod &method : all) {
            method.scala = nullptr;
        }
        for (const MethodTable &part :
             {transformationMethods(), combiningMethods(), groupingMethods(), missingValueShortcuts(),
              summaryMethods(), typedMethods(), frameActionMethods(), framePropertyMethods()}) {
            all.insert(all.end(), part.begin(), part.end());
        }
        return all;
    }();
    return table;
}

void defineTypes(Binding &binding) {
    const bool isPython = binding.dialect.isPython;
    const auto owned = std::make_shared<FrameTypes>();
    binding.frames = owned;
    FrameTypes &types = *owned;
    types.frame = binding.define(isPython ? "DataFrame" : "Dataset", frameMethods());
    types.grouped =
        binding.define(isPython ? "GroupedData" : "RelationalGroupedDataset", groupedDataMethods());
    types.keyed = binding.define("KeyValueGroupedDataset", keyedMethods());
    types.missingValues = binding.define("DataFrameNaFunctions", missingValueMethods());
    types.statistics = binding.define("DataFrameStatFunctions", statisticMethods());
    types.column = binding.define("Column", columnMethods());
    types.window = binding.define("WindowSpec", windowMethods());
    types.windowStart = defineStatics(binding, "Window", windowMethods());
    for (const auto &[name, bound] :
         {std::pair("unboundedPreceding", INT64_MIN), {"unboundedFollowing", INT64_MAX}, {"currentRow", 0}}) {
        types.windowStart->members[forever(Value::string(name))] = Value::integer(bound);
    }
    types.windowStart->constructor = Value(
        Native::create({"Window", "", "", "", [](Call &) { return Value(*frames::types().windowStart); }}));
    types.row = &defineRowType(isPython);
    types.reader = binding.define("DataFrameReader", readerMethods());
    types.writer = binding.define("DataFrameWriter", writerMethods());
    types.catalog = binding.define("Catalog", catalogMethods());
    types.registry = binding.define("UDFRegistration", registryMethods());
    types.userFunction = binding.define("UserDefinedFunction", userFunctionMethods());
    types.functions = defineStatics(binding, "functions", functionMethods());
    types.implicits = defineStatics(binding, "implicits", implicitMethods());
    types.notebook = defineStatics(binding, "notebook", notebookMethods());
    types.encoders = defineStatics(binding, "Encoders", encoderMethods());
    types.encoder = binding.define("Encoder", encoderProperties());
    defineDataTypes(binding, types);
    defineSqlContext(binding, types);
    binding.addTable(*binding.sessionType, frameSessionMethods());
    binding.addTable(*binding.rddType, rddConversions());
    listWhatIsLacking(types);
}

void addModules(const Binding &binding, const std::function<Module &(std::string_view)> &module) {
    const FrameTypes &types = *binding.frames;
    const bool isPython = binding.dialect.isPython;
    Module &root = module(isPython ? "pyspark.sql" : "org.apache.spark.sql");
    addTypes(root, {types.frame, types.column, types.row, types.grouped, types.sqlContext, types.reader,
                    types.writer});
    Module &functions = module(isPython ? "pyspark.sql.functions" : "org.apache.spark.sql.functions");
    addMembers(functions, *types.functions);
    addLackingFunctions(functions);
    Module &dataTypes = module(isPython ? "pyspark.sql.types" : "org.apache.spark.sql.types");
    addDataTypes(binding, dataTypes);
    addTypes(module(isPython ? "pyspark.sql.window" : "org.apache.spark.sql.expressions"),
             {types.windowStart, types.window});
    if (isPython) {
        addTypes(root, {types.windowStart, types.window});
        addTypes(dataTypes, {types.row});
        addTypes(module("decimal"), {&pythonDecimalType()});
        addTypes(module("pyspark"), {types.row, types.sqlContext});
        addTypes(module("pyspark.sql.context"), {types.sqlContext});
        addTypes(module("pyspark.sql.dataframe"), {types.frame});
        addTypes(module("pyspark.sql.column"), {types.column});
        addPySparkExceptions(module("pyspark.errors"));
        addPySparkExceptions(module("pyspark.sql.utils"));
        for (const std::string_view name :
             wordsOf("BinaryType TimestampNTZType VarcharType CharType VariantType")) {
            dataTypes.add(name, make<Unavailable>(std::string(name)));
        }
        return;
    }
    addTypes(root, {types.encoders, types.encoder});
    addTypes(module("org.apache.spark.sql.expressions"), {&defineType("Aggregator")});
    root.add("DataFrame", Value(*types.frame));
    Module &modes = Module::define("SaveMode");
    for (const std::string_view mode : wordsOf("Overwrite Append Ignore ErrorIfExists")) {
        modes.add(mode, Value::string(mode));
    }
    root.add("SaveMode", Value(modes));
    addMembers(module("<implicits>"), *types.implicits);
    addJavaSql(module("java.sql"));
}

void predefine(const Binding &binding, Globals &globals) {
    const FrameTypes &types = *binding.frames;
    setGlobal(globals, "sqlContext", make<ContextObject>(*types.sqlContext));
    for (const KeyTable::Entry &member : types.notebook->members) {
        setGlobal(globals, member.key.asString(), member.value);
    }
    if (binding.dialect.isPython) {
        return;
    }
    for (const KeyTable::Entry &function : types.functions->members) {
        setGlobal(globals, function.key.asString(), function.value);
    }
    setGlobal(globals, "$", *types.functions->find(Value::string("col")));
}

} // namespace stagelight::frames

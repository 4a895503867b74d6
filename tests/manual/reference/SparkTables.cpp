#include "tests/manual/reference/SparkTables.h"

#include "engine/api/frames/FrameObjects.h"
#include "engine/sql/functions/Catalogue.h"
#include "tests/manual/reference/Markdown.h"

#include <fmt/format.h>

#include <map>
#include <set>

namespace stagelight::reference {
namespace {

constexpr const char *frameSetting = R"(from pyspark.sql import Window
from pyspark.sql.functions import *

df = spark.createDataFrame(
    [("Moss", 31, 1.8, "Leeds", "north", 2024, 5, 2), ("Fern", 17, 1.6, "York", "south", 2025, 3, 4)],
    "name string, age int, height double, city string, shop string, year int, qty int, price int")
df.createOrReplaceTempView("people")
orders, shops = df.select("shop", "qty"), df.select("shop", "city")
monday, tuesday = df.limit(1), df.offset(1)
)";

constexpr const char *pipeSetting = R"(val words = TypedPipe.from(List("to", "be", "or", "to"))
val pairs = TypedPipe.from(List(("a", 1), ("a", 3), ("b", 2)))
)";

struct Spellings {
    const NativeSpec *python = nullptr;
    const NativeSpec *scala = nullptr;
};

std::string callText(std::string_view name, const NativeSpec &spec, bool isPython) {
    std::string parameters(spec.parameters);
    boost::erase_all(parameters, ", *, types?");
    boost::erase_all(parameters, "*, types?");
    boost::replace_all(parameters, "; ", ")(");
    const bool isBare = isPython ? spec.role == NativeSpec::Role::Property : parameters.empty();
    return codeSpan(isBare ? std::string(name)
                           : boost::replace_all_copy(fmt::format("{}({})", name, parameters), "()(", "("));
}

std::string signatureOf(std::string_view name, const Spellings &both, bool marksLanguage) {
    if (!both.python || !both.scala) {
        const char *mark = !marksLanguage ? "" : both.python ? " Python" : " Scala";
        return callText(name, both.python ? *both.python : *both.scala, both.python) + mark;
    }
    const std::string inPython = callText(name, *both.python, true);
    return both.python->parameters == both.scala->parameters
               ? inPython
               : inPython + "<br>Scala: " + callText(name, *both.scala, false);
}

/// `inPython` is null for what only Scala has.
MethodGroup methodGroup(std::string title, const Type *inPython, const Type *inScala) {
    std::map<std::string, Spellings> byName;
    std::set<std::string> lacking;
    const auto gather = [&](const Type *type, const NativeSpec *Spellings::*side) {
        for (const KeyTable::Entry &member : type->members) {
            const auto *native = member.value.tryAs<Native>();
            if (native && !native->spec.description.empty()) {
                byName[std::string(member.key.asString())].*side = &native->spec;
            }
        }
        lacking.insert(type->lacking.begin(), type->lacking.end());
    };
    if (inPython) {
        gather(inPython, &Spellings::python);
    }
    gather(inScala, &Spellings::scala);

    MethodGroup group{.title = std::move(title)};
    for (const auto &[name, both] : byName) {
        const NativeSpec &spec = both.python ? *both.python : *both.scala;
        group.rows.push_back({signatureOf(name, both, inPython), std::string(spec.description),
                              std::string(both.python || !inPython ? spec.example : "")});
    }
    std::ranges::copy_if(lacking, std::back_inserter(group.lacking),
                         [&](const std::string &name) { return !byName.contains(name) && name[0] != '_'; });
    return group;
}

MethodGroup inBoth(std::string title, Type *Binding::*type) {
    return methodGroup(std::move(title), pythonBinding().*type, scalaBinding().*type);
}

MethodGroup inBoth(std::string title, Type *FrameTypes::*type) {
    return methodGroup(std::move(title), (*pythonBinding().frames).*type, (*scalaBinding().frames).*type);
}

/// Those of `functions` that SQL itself does not have.
MethodGroup columnFunctions() {
    MethodGroup group = inBoth("Functions beyond SQL's", &FrameTypes::functions);
    for (const sql::FunctionInfo &function : sql::builtInFunctions()) {
        std::erase_if(group.rows, [&](const MethodRow &row) {
            return row.signature.starts_with(fmt::format("`{}(", function.name));
        });
    }
    return group;
}

Chapter rddChapter() {
    return {.title = "RDDs",
            .groups = {inBoth("RDD", &Binding::rddType), inBoth("SparkContext", &Binding::contextType),
                       inBoth("SparkConf", &Binding::confType), inBoth("Broadcast", &Binding::broadcastType),
                       inBoth("Accumulator", &Binding::accumulatorType),
                       inBoth("StatCounter", &Binding::statisticsType)}};
}

Chapter frameChapter() {
    return {.title = "DataFrames",
            .setting = frameSetting,
            .groups = {
                inBoth("SparkSession", &Binding::sessionType),
                inBoth("SparkSession.builder", &Binding::builderType),
                inBoth("DataFrame and Dataset", &FrameTypes::frame), inBoth("Column", &FrameTypes::column),
                columnFunctions(), inBoth("GroupedData", &FrameTypes::grouped),
                inBoth("KeyValueGroupedDataset", &FrameTypes::keyed), inBoth("Window", &FrameTypes::window),
                inBoth("df.na", &FrameTypes::missingValues), inBoth("df.stat", &FrameTypes::statistics),
                inBoth("spark.read", &FrameTypes::reader), inBoth("df.write", &FrameTypes::writer),
                inBoth("spark.catalog", &FrameTypes::catalog), inBoth("spark.udf", &FrameTypes::registry)}};
}

Chapter scaldingChapter() {
    const Binding &binding = scalaBinding();
    Chapter chapter{.title = "Scalding",
                    .language = SourceLanguage::Scala,
                    .setting = pipeSetting,
                    .groups = {methodGroup("TypedPipe", nullptr, binding.pipeType),
                               methodGroup("Grouped", nullptr, binding.groupedType),
                               methodGroup("ValuePipe", nullptr, binding.valuePipeType)}};
    // The three share one list.
    chapter.groups[0].lacking = chapter.groups[1].lacking = {};
    return chapter;
}

} // namespace

std::vector<Chapter> sparkChapters() {
    return {rddChapter(), frameChapter(), scaldingChapter()};
}

} // namespace stagelight::reference

// The methods of a SparkContext.

#include "engine/api/Driver.h"
#include "engine/api/SharedVariables.h"
#include "engine/api/SparkMethods.h"
#include "engine/api/fetching/SparkFiles.h"
#include "engine/eval/Attributes.h"
#include "engine/library/python/Python.h"
#include "engine/library/scala/Scala.h"
#include "engine/operations/Layouts.h"
#include "engine/operations/Sources.h"

namespace stagelight {
namespace {

std::optional<NumberRange> asNumberRange(const SparkCall &c, const Value &collection) {
    if (c.isPython()) {
        const std::optional<RangeBounds> range = rangeOf(collection);
        return range && range->size > 0 ? std::optional(NumberRange{range->start, range->step, range->size})
                                        : std::nullopt;
    }
    const std::optional<ScalaRange> range = scalaRangeOf(collection);
    if (!range || range->kind == Kind::Char) {
        return std::nullopt;
    }
    const auto makeInt = [](std::int64_t number) { return Value::int32(static_cast<std::int32_t>(number)); };
    return NumberRange{range->start, range->step, range->size,
                       range->kind == Kind::Int32 ? +makeInt : Value::integer};
}

Value callParallelize(SparkCall &c) {
    const int slices = c.partitions("numSlices", c.session()->parallelism);
    if (const std::optional<NumberRange> numbers = asNumberRange(c, c.call[1])) {
        return c.made(operations::range(c.source(), *numbers, slices, c.isPython()));
    }
    const std::vector<Value> items = Runtime::current().language.collect(c.call[1]);
    return c.made(operations::parallelize(c.source(), items, slices));
}

Value callRange(SparkCall &c) {
    const std::int64_t start = c.has("end") ? c.integer("start") : 0;
    const std::int64_t end = c.integer(c.has("end") ? "end" : "start");
    const std::int64_t step = c.integer("step", 1);
    const Value range =
        callWith(python().builtin("range"), Value::integer(start), Value::integer(end), Value::integer(step));
    const int slices = c.partitions("numSlices", c.session()->parallelism);
    return c.made(operations::range(c.source(), {start, step, rangeOf(range)->size}, slices, true));
}

template <auto Read>
Value readFiles(SparkCall &c) {
    if (!c.flag("use_unicode", true)) {
        unsupported("use_unicode=False", "Read text, and call encode() on each record if you need bytes.");
    }
    const std::string path = c.isPython() && !c.call[1].isString() && c.call[1].is(Kind::Other)
                                 ? python().toText(c.call[1])
                                 : std::string(c.call.text(1));
    const std::int64_t asked = c.integer("minPartitions");
    return c.made(Read(c.source(), path,
                       asked > 0 ? checkedPartitionCount(asked) : c.session()->defaultMinPartitions()));
}

Value callUnionOfAll(SparkCall &c) {
    std::vector<Value> given =
        c.call[1].tryAs<RddObject>() && !c.isPython() ? std::vector{c.call[1]} : c.items("rdds");
    given.insert(given.end(), c.call.rest.begin(), c.call.rest.end());
    std::vector<RddPtr> inputs;
    for (const Value &each : given) {
        if (!each.tryAs<RddObject>()) {
            c.call.wrongType(1, "a list of RDDs");
        }
        inputs.push_back(each.as<RddObject>().rdd);
    }
    if (inputs.empty()) {
        fail("IndexError", "list index out of range", "union needs at least one RDD.");
    }
    const RddPtr united = operations::unite(c.transformation(inputs), inputs);
    if (c.isPython()) {
        united->partitioner.reset(); // PySpark forgets it here, though the partitions are as if it had not.
    }
    return c.made(united);
}

Value callAccumulator(SparkCall &c) {
    const Value start = c.raw("value");
    if (c.has("accum_param")) {
        const std::array arguments{c.raw("accum_param"), start};
        return Accumulator::create(
            {.zero = callMethod(python(), Value::string("zero"), {arguments}), .parameter = arguments[0]},
            start, {});
    }
    if (!start.isNumber()) {
        fail("TypeError",
             "No default accumulator param for type " + python().toText(Value(python().typeOf(start))),
             "Pass an AccumulatorParam that says how to add such values.");
    }
    return Accumulator::create({.zero = start.isReal() ? Value::real(0) : Value::integer(0)}, start, {});
}

template <Accumulator::Style Style>
Value callScalaAccumulator(SparkCall &c) {
    const Value zero = Style == Accumulator::Style::Collection
                           ? makeList()
                           : makeTuple(Style == Accumulator::Style::Long ? Value::integer(0) : Value::real(0),
                                       Value::integer(0));
    return Accumulator::create({Style, zero}, deepCopy(zero), c.raw("name"));
}

/// For calls that only steer Spark's logging or its web page.
Value ignoreCall(SparkCall &c) {
    return c.nothing();
}

Value readConf(SparkCall &c) {
    return make<ConfObject>(*c.binding.confType, c.session()->conf);
}

} // namespace

const MethodTable &contextMethods() {
    constexpr const char *same = SparkMethod::same;
    constexpr const char *attribute = SparkMethod::attribute;
    static const MethodTable table{
        {"parallelize", "c, numSlices?", "seq, numSlices?",
         "Makes an RDD from a collection in the program, cut into partitions.",
         "sc.parallelize(['to be', 'or not'], 2)", callParallelize},
        {"makeRDD", nullptr, "seq, numSlices?", "The same as parallelize.", "", callParallelize},
        {"range", "start, end?, step?, numSlices?", "start, end, step?, numSlices?",
         "Makes an RDD of whole numbers, up to but not with the end.", "sc.range(1, 11)", callRange},
        {"emptyRDD", "", same, "Makes an RDD with no partitions.", "sc.emptyRDD()",
         [](SparkCall &c) { return c.made(operations::empty(c.source())); }},
        {"textFile", "name, minPartitions?, use_unicode?", "path, minPartitions?",
         "Reads a file, a folder or a pattern, one record per line, cut into partitions by bytes.",
         "sc.textFile('words.txt')", readFiles<operations::textFile>},
        {"wholeTextFiles", "path, minPartitions?, use_unicode?", "path, minPartitions?",
         "Reads each file of a folder as one (path, contents) pair.", "sc.wholeTextFiles('notes')",
         readFiles<operations::wholeTextFiles>},
        {"union", "rdds", "rdds, *rest", "Puts several RDDs' partitions side by side.",
         "sc.union([sc.range(2), sc.range(3)])", callUnionOfAll},
        {"broadcast", "value", same, "Sends a value to the tasks once, for them to read.",
         "sc.broadcast({'a': 1})", [](SparkCall &c) { return Broadcast::create(c.call[1]); }},
        {"addFile", "path, recursive?", same,
         "Hands a file or a URL to every task; SparkFiles.get gives its path.", "sc.addFile('words.txt')",
         addSparkFile},
        {"accumulator", "value, accum_param?", nullptr,
         "Makes a total that tasks add to and the driver reads.", "sc.accumulator(0)", callAccumulator},
        {"longAccumulator", nullptr, "name?",
         "Makes a whole-number total that tasks add to and the driver reads.", "",
         callScalaAccumulator<Accumulator::Style::Long>},
        {"doubleAccumulator", nullptr, "name?",
         "Makes a decimal total that tasks add to and the driver reads.", "",
         callScalaAccumulator<Accumulator::Style::Double>},
        {"collectionAccumulator", nullptr, "name?", "Makes a list that tasks add to and the driver reads.",
         "", callScalaAccumulator<Accumulator::Style::Collection>},
        {"defaultParallelism", attribute, same, "How many partitions parallelize makes unless told.",
         "sc.defaultParallelism",
         [](SparkCall &c) { return c.dialect.smallInteger(c.session()->parallelism); }},
        {"defaultMinPartitions", attribute, same, "The fewest partitions textFile makes unless told.",
         "sc.defaultMinPartitions",
         [](SparkCall &c) { return c.dialect.smallInteger(c.session()->defaultMinPartitions()); }},
        {"appName", attribute, same, "The application's name.", "sc.appName",
         [](SparkCall &c) { return Value::string(c.session()->setting("spark.app.name")); }},
        {"master", attribute, same, "Where it runs, such as local[4].", "sc.master",
         [](SparkCall &c) { return Value::string(c.session()->setting("spark.master")); }},
        {"applicationId", attribute, same, "The id of this run.", "sc.applicationId",
         [](SparkCall &c) { return Value::string(c.session()->setting("spark.app.id")); }},
        {"version", attribute, same, "The version of Spark whose behaviour this follows.", "sc.version",
         [](SparkCall &) { return Value::string(sparkVersion); }},
        {"pythonVer", attribute, nullptr, "The version of Python whose behaviour this follows.",
         "sc.pythonVer", [](SparkCall &) { return Value::string("3.12"); }},
        {"uiWebUrl", attribute, same, "Nothing, since Watch takes the place of Spark's web page.",
         "sc.uiWebUrl", [](SparkCall &c) { return c.dialect.optional({}); }},
        {"isLocal", nullptr, "", "Whether it runs on this computer alone.", "",
         [](SparkCall &) { return Value::boolean(true); }},
        {"isStopped", nullptr, "", "Whether stop has been called.", "",
         [](SparkCall &c) { return Value::boolean(c.session()->isStopped); }},
        {"getConf", "", same, "A copy of its settings.", "sc.getConf()", readConf},
        {"_conf", attribute, nullptr, "A copy of its settings.", "sc._conf", readConf},
        {"setLogLevel", "logLevel", same, "Quiets Spark's log. Stagelight has none.",
         "sc.setLogLevel('ERROR')", ignoreCall},
        {"setJobDescription", "value", same, "Labels jobs on Spark's web page.",
         "sc.setJobDescription('count')", ignoreCall},
        {"setJobGroup", "groupId, description, interruptOnCancel?", same, "Labels jobs on Spark's web page.",
         "sc.setJobGroup('g', 'count')", ignoreCall},
        {"setCheckpointDir", "dirName", same,
         "Allows checkpoints. Stagelight keeps them with its caches, not in the folder.",
         "sc.setCheckpointDir('checkpoints')",
         [](SparkCall &c) {
             c.session()->checkpointFolder =
                 "file:" + Runtime::current().settings.host.files.absolute(c.text("dirName"));
             return c.nothing();
         }},
        {"stop", "", same, "Ends this SparkContext.", "sc.stop()", stopContext},
        {"__enter__", "", nullptr, "Starts a with block.", "", [](SparkCall &c) { return c.call[0]; }},
        {"__exit__", "*error", nullptr, "Ends this SparkContext at the end of a with block.", "",
         stopContext},
    };
    return table;
}

Value stopContext(SparkCall &c) {
    c.session()->isStopped = true;
    return c.nothing();
}

} // namespace stagelight

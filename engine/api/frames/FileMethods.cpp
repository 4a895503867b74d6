// `spark.read` and `df.write`.

#include "engine/api/frames/DataTypes.h"
#include "engine/api/frames/FrameMethods.h"
#include "engine/api/frames/FrameResults.h"
#include "engine/api/frames/Inference.h"
#include "engine/sql/io/Tables.h"
#include "engine/sql/plan/Plans.h"

#include <fmt/format.h>

#include <algorithm>

namespace stagelight::frames {
namespace {

/// A reader, whose frame has no plan, or a writer. Each call changes it and gives it back.
class FileObject final : public DriverObject {
public:
    FileObject(const Type &type, Frame frame) : DriverObject(type), frame(std::move(frame)) {}

    const Frame frame;
    sql::FileRequest request;
};

sql::FileRequest &requestOf(const SparkCall &c) {
    return c.self<FileObject>().request;
}

void setOption(SparkCall &c, const Value &key, const Value &value) {
    if (!value.isNone()) {
        requestOf(c).options.set(toName(key), toOptionText(value));
    }
}

Value setOptions(SparkCall &c) {
    for (const Keyword &option : c.call.keywords) {
        setOption(c, option.name, option.value);
    }
    if (c.has("map")) {
        for (const auto &[key, value] : toEntries(c.raw("map"))) {
            setOption(c, key, value);
        }
    }
    return c.call[0];
}

void setMode(SparkCall &c, const Value &value) {
    const std::string mode = sql::foldName(toName(value));
    if (const auto known = wordsOf("overwrite append ignore error errorifexists default");
        std::ranges::find(known, mode) == known.end()) {
        fail("IllegalArgumentException",
             fmt::format("[INVALID_SAVE_MODE] The specified save mode \"{}\" is invalid.", mode),
             "Write overwrite, append, ignore or error.");
    }
    requestOf(c).mode = mode;
}

/// What `csv(...)`, `load(...)` and their like say besides the path.
void takeArguments(SparkCall &c) {
    const std::string_view method = c.call.native.spec.name;
    sql::FileRequest &request = requestOf(c);
    request.format = c.has("format")                        ? c.text("format")
                     : method == "load" || method == "save" ? request.format
                     : method == "textFile"                 ? "text"
                                                            : std::string(method);
    if (c.has("schema")) {
        request.schema = toSchema(c.raw("schema"));
    }
    if (c.has("mode")) {
        setMode(c, c.raw("mode"));
    }
    if (c.has("partitionBy")) {
        request.partitionBy = toNames(std::array{c.raw("partitionBy")});
    }
    for (const std::string_view name : {"sep", "wholetext", "compression"}) {
        if (c.has(name)) {
            setOption(c, Value::string(name), c.raw(name));
        }
    }
    setOptions(c);
}

PlanPtr linesOf(const SparkCall &c, const Frame &start, const Value &source) {
    const sql::Field line{"value", sql::DataType::String};
    const auto *records = source.tryAs<RddObject>();
    const auto *table = source.tryAs<FrameObject>();
    const bool isOfStrings = table && !c.isPython() && table->frame.plan->output.size() == 1 &&
                             table->frame.plan->output[0]->type == line.type;
    if ((!records && !isOfStrings) ||
        (c.call.native.spec.name != "csv" && c.call.native.spec.name != "json")) {
        wrongArgument("NOT_STR_OR_LIST_OF_RDD", "a path or, for csv and json, an RDD or a Dataset of strings",
                      source);
    }
    return table ? table->frame.plan
                 : start.with(sql::rddRelation({line}, records->rdd, makeEncoder(Encoder::of(line)))).plan;
}

Value readFiles(SparkCall &c) {
    takeArguments(c);
    const std::vector<Value> given = c.has("path") ? std::vector{c.raw("path")} : spread(c.call.rest);
    const Frame start{c.self<FileObject>().frame.context};
    followSettings(*start.context);
    if (!given.empty() && given.front().tryAs<SparkObject>()) {
        return made(c, start.with(sql::readLinesAsTable(*start.context, requestOf(c),
                                                        linesOf(c, start, given.front()))));
    }
    Frame frame = start.with(sql::readTable(*start.context, requestOf(c), toNames(given)));
    if (c.call.native.spec.name == "textFile") {
        frame = frame.with(sql::project(frame.plan, {frame.plan->output.front()}));
        frame.element = encoderOfType({"String"});
    }
    return made(c, std::move(frame));
}

Value writeFiles(SparkCall &c) {
    takeArguments(c);
    const std::optional<std::string> folder =
        c.has("path") ? c.text("path") : requestOf(c).options.find("path");
    if (!folder || folder->empty()) {
        fail("IllegalArgumentException", "Expected exactly one path to be specified.");
    }
    const Frame &frame = c.self<FileObject>().frame;
    const WrittenRows kept(frame, requestOf(c).partitionBy);
    sql::writeTable(*frame.context, frame.plan, requestOf(c), *folder, std::string(c.call.native.spec.name));
    preview(c, frame);
    return c.nothing();
}

MethodTable withFileSettings(MethodTable rows) {
    rows.insert(rows.end(), {
                                {"format", "source", same, "Chooses text, csv or json.", "",
                                 [](SparkCall &c) {
                                     requestOf(c).format = c.text("source");
                                     return c.call[0];
                                 }},
                                {"option", "key, value", same, "Sets one option, such as header or sep.",
                                 "spark.read.option('header', True)",
                                 [](SparkCall &c) {
                                     setOption(c, c.call[1], c.call[2]);
                                     return c.call[0];
                                 }},
                                {"options", "**options", "map", "Sets several options.", "", setOptions},
                            });
    return rows;
}

} // namespace

Value newReader(SparkCall &c) {
    return make<FileObject>(*types().reader, Frame{contextOf(c)});
}

Value newWriter(SparkCall &c) {
    return make<FileObject>(*types().writer, frameOf(c));
}

const MethodTable &readerMethods() {
    static const MethodTable table = withFileSettings({
        {"csv", "path, schema?, sep?, **options", "*paths",
         "Reads CSV files. One job reads the first line, and with inferSchema another reads them all.",
         "spark.read.csv('data/people.csv', header=True, inferSchema=True)", readFiles},
        {"json", "path, schema?, **options", "*paths",
         "Reads files with a JSON object on each line. Without a schema, a job reads them all first.",
         "spark.read.json('data/people.json')", readFiles},
        {"text", "path, wholetext?, **options", "*paths", "Reads lines, into a column called value.",
         "spark.read.text('data/humpty.txt')", readFiles},
        {"textFile", nullptr, "*paths", "Reads lines, as a Dataset of strings.", "", readFiles},
        {"load", "path?, format?, schema?, **options", "*paths", "Reads files in the chosen format.",
         "spark.read.format('csv').load('data/people.csv')", readFiles},
        {"schema", "schema", same, "Declares the columns, which saves reading the files to find them.",
         "spark.read.schema('name string, age int')",
         [](SparkCall &c) {
             requestOf(c).schema = toSchema(c.call[1]);
             return c.call[0];
         }},
    });
    return table;
}

const MethodTable &writerMethods() {
    static const MethodTable table = withFileSettings({
        {"csv", "path, mode?, compression?, sep?, **options", "path",
         "Writes a folder with a CSV file for each partition.", "df.write.csv('out', header=True)",
         writeFiles},
        {"json", "path, mode?, compression?, **options", "path",
         "Writes a folder with a JSON file for each partition.", "df.write.json('out')", writeFiles},
        {"text", "path, compression?, **options", "path",
         "Writes one column of strings, with a file for each partition.",
         "df.select('name').write.text('out')", writeFiles},
        {"save", "path?, format?, mode?, partitionBy?, **options", "path?",
         "Writes a folder in the chosen format.", "df.write.format('csv').save('out')", writeFiles},
        {"mode", "saveMode", same,
         "Says what to do if the folder exists: overwrite, append, ignore or error.",
         "df.write.mode('overwrite')",
         [](SparkCall &c) {
             setMode(c, c.call[1]);
             return c.call[0];
         }},
        {"partitionBy", "*cols", same, "Writes an inner folder for each value of these columns.",
         "df.write.partitionBy('year')",
         [](SparkCall &c) {
             requestOf(c).partitionBy = toNames(c.call.rest);
             return c.call[0];
         }},
    });
    return table;
}

} // namespace stagelight::frames

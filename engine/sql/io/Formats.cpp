#include "engine/sql/io/Formats.h"

#include "engine/operations/Actions.h"
#include "engine/sql/Query.h"
#include "engine/sql/analysis/Analyser.h"
#include "engine/sql/plan/Plans.h"
#include "engine/sql/types/Cast.h"
#include "engine/value/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace stagelight::sql {
namespace {

bool asksForLatin1(Options &options) {
    const std::string given = options.text("encoding", options.text("charset", "UTF-8"));
    const std::string name = foldName(given);
    if (name.starts_with("utf-16") || name == "utf-32") {
        unsupported("files in " + given, "Save the file as UTF-8.");
    }
    if (name != "utf-8" && name != "us-ascii" && name != "iso-8859-1") {
        fail("IllegalArgumentException",
             fmt::format("[INVALID_PARAMETER_VALUE.CHARSET] Spark does not take the charset {}.", given),
             "Write UTF-8 or ISO-8859-1. The second reads most Latin-1 and Windows-1252 files.");
    }
    return name == "iso-8859-1";
}

std::optional<DatePattern> patternOption(Options &options, std::string_view name) {
    const std::optional<std::string> pattern = options.find(name);
    return pattern ? std::optional(DatePattern(*pattern)) : std::nullopt;
}

} // namespace

std::string checkedFormat(std::string_view name) {
    std::string format = foldName(name == "com.databricks.spark.csv" ? "csv" : name);
    if (format == "text" || format == "csv" || format == "json") {
        return format;
    }
    unsupported(fmt::format("the {} format", name), "Stagelight reads and writes text, csv and json.");
}

RecordOptions::RecordOptions(Options &options)
    : isMultiLine(options.flag("multiLine")), isLatin1(asksForLatin1(options)),
      corruptColumn(options.text("columnNameOfCorruptRecord", "_corrupt_record")),
      dateFormat(patternOption(options, "dateFormat")),
      timestampFormat(patternOption(options, "timestampFormat")) {
    const std::string name = options.text("mode", "");
    mode = sameName(name, "DROPMALFORMED") ? Mode::DropMalformed
           : sameName(name, "FAILFAST")    ? Mode::FailFast
                                           : mode;
    options.allowOnly("timeZone", "UTC");
    options.allowOnly("locale", "en-US");
    options.allowOnly("samplingRatio", "1.0");
}

Value RecordOptions::parseTime(std::string_view text, const DataType &type) const {
    const bool isDate = type.is(DataType::Date);
    // Spark takes a time of day alone to be today's.
    if (const std::size_t colon = text.substr(0, 3).find(':');
        !isDate && !timestampFormat && colon != std::string_view::npos) {
        const auto today = std::chrono::floor<std::chrono::days>(Runtime::current().settings.host.now());
        return parseTime(fmt::format("{} {}", formatDate(today.time_since_epoch().count()), text), type);
    }
    const std::optional<DatePattern> &pattern = isDate ? dateFormat : timestampFormat;
    const std::optional<std::int64_t> time = pattern  ? pattern->parse(text)
                                             : isDate ? parseDate(text)
                                                      : parseTimestamp(text);
    return !time ? Value() : Value::integer(pattern && isDate ? floorDivide(*time, microsPerDay) : *time);
}

std::string RecordOptions::spell(const Value &value, const DataType &type) const {
    if (type.is(DataType::Timestamp)) {
        static const DatePattern usual("yyyy-MM-dd'T'HH:mm:ss.SSS'Z'");
        return (timestampFormat ? *timestampFormat : usual).format(value.asInteger());
    }
    return type.is(DataType::Date) && dateFormat ? dateFormat->format(value.asInteger() * microsPerDay)
                                                 : toText(value, type);
}

int RecordOptions::corruptColumnIn(const Schema &schema) const {
    const auto found = std::ranges::find(schema, corruptColumn, &Field::name);
    if (found != schema.end() && !found->type.is(DataType::String)) {
        fail("AnalysisException", "The field for corrupt records must be string type and nullable.");
    }
    return found == schema.end() ? -1 : static_cast<int>(found - schema.begin());
}

bool RecordOptions::keepsMalformed(const Value &record, std::string_view path, Value *whole) const {
    if (mode == Mode::FailFast) {
        failOnMalformed(path, record.asString());
    }
    if (whole) {
        *whole = record;
    }
    return mode == Mode::Permissive;
}

DataType allNullable(DataType type) {
    if (type.isNested()) {
        Schema parts = type.fields();
        for (Field &part : parts) {
            part.type = allNullable(part.type);
            part.nullable |= !type.is(DataType::Map) || &part != &parts.front();
        }
        type.parts = std::make_shared<const Schema>(std::move(parts));
    }
    return type;
}

void failOnMalformed(std::string_view path, std::string_view record) {
    fail("SparkException",
         fmt::format("[FAILED_READ_FILE.NO_HINT] Encountered error while reading {}. "
                     "[MALFORMED_RECORD_IN_PARSING] This record does not fit the schema: {}",
                     path, elide(std::string(record), 200)),
         "Mend the record or the schema. Without mode FAILFAST, what does not fit becomes null.");
}

std::vector<int> allColumnsOf(const Schema &schema) {
    std::vector<int> positions(schema.size());
    std::iota(positions.begin(), positions.end(), 0);
    return positions;
}

RowBuilder::RowBuilder(Batch &batch, std::size_t width, std::size_t expectedRows) : records(batch.records) {
    records.fields.resize(width);
    for (Column &field : records.fields) {
        field.values.reserve(expectedRows);
    }
}

PlanPtr Reading::records(std::shared_ptr<const FileFormat> reader) const {
    return lines ? lines
                 : analyse(context,
                           fileRelation({{"value", DataType::String}}, std::move(reader), files, path));
}

std::vector<Schema> Reading::survey(const PlanPtr &records,
                                    const std::function<std::unique_ptr<Survey>()> &start) const {
    const RddPtr rdd = Query(context, records).toRdd("lines", {});
    // Types hold no Value, so each task leaves its own in its place here.
    std::vector<Schema> found(rdd->partitionCount());
    const auto summarise = [&](Work &work, const operations::EachBatch &batches) {
        const std::unique_ptr<Survey> survey = start();
        batches([&](Batch &batch) {
            work.eachRow(batch, [&](std::size_t row) { survey->add(batch.records.fields[0].values[row]); });
        });
        found[work.partition] = survey->found;
        return Value::string(DataType::structOf(survey->found).simpleString());
    };
    Operation(*context.session, "inferSchema", trace::Operator::Kind::Action, {rdd})
        .run(rdd, operations::summary(summarise));
    return found;
}

} // namespace stagelight::sql

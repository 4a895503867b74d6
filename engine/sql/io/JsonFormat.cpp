// Reads and writes JSON: an object or an array of objects on each line, or in each whole file.

#include "engine/sql/io/JsonValues.h"
#include "engine/sql/io/TextFormat.h"
#include "engine/value/Text.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace stagelight::sql {
namespace {

/// The objects of one record, or nothing if it is malformed.
std::optional<Json> jsonObjectsOf(const JsonOptions &options, std::string_view record) {
    if (record.find_first_not_of(" \t\r\n") == std::string_view::npos) {
        return Json::array();
    }
    Json json = options.parse(record);
    if (json.is_object()) {
        Json objects = Json::array();
        objects.push_back(std::move(json));
        return objects;
    }
    if (json.is_discarded() && options.isMultiLine) {
        // Spark reads a file's first value, and passes over any that follow it.
        json = options.parse(record.substr(0, record.find('\n')));
        if (json.is_object()) {
            unsupported("multiLine for a file with a JSON object on each line",
                        "Leave the multiLine option out.");
        }
    }
    return json.is_array() && std::ranges::all_of(json, &Json::is_object) ? std::optional(std::move(json))
                                                                          : std::nullopt;
}

class JsonFormat final : public FileFormat {
public:
    JsonFormat(JsonOptions options, Schema schema)
        : options(std::move(options)), schema(std::move(schema)),
          corrupt(this->options.corruptColumnIn(this->schema)) {}

    std::string name() const override { return "json"; }
    bool isSplittable() const override { return !options.isMultiLine; }

    StreamPtr read(const Work &work, const FilePiece &piece, std::span<const int> wanted) const override {
        return parse(work, TextFormat(options.isMultiLine, options.isLatin1).strings(work, piece),
                     piece.file.path, wanted);
    }

    StreamPtr parse(const Work &work, StreamPtr strings, std::string_view path,
                    std::span<const int> wanted) const {
        // One record may hold more rows than are asked for.
        return makeStream([this, work = work, path, wanted, records = std::move(strings), ready = Batch(),
                           given = std::size_t{0}](Batch &batch, std::size_t limit) mutable {
            if (given == ready.size()) {
                Batch texts;
                if (!work.pull(*records, texts, limit)) {
                    return false;
                }
                ready.clear();
                given = 0;
                RowBuilder rows(ready, wanted.size());
                work.eachRow(
                    texts, [&](std::size_t row) { addRows(rows, texts.records.values[row], wanted, path); });
            }
            const std::size_t count = std::min(limit, ready.size() - given);
            batch = ready.extract(std::exchange(given, given + count), count);
            return true;
        });
    }

private:
    void addRows(RowBuilder &rows, const Value &record, std::span<const int> wanted,
                 std::string_view path) const {
        std::optional<Json> objects = jsonObjectsOf(options, record.asString());
        const bool isParsed = objects.has_value();
        std::vector<Value> row(wanted.size());
        for (const Json &object : std::move(objects).value_or(Json::array({Json::object()}))) {
            bool isSound = isParsed;
            std::ranges::transform(wanted, row.begin(), [&](int column) {
                const auto part = object.find(schema[column].name);
                return part == object.end() ? Value::none()
                                            : options.convert(*part, schema[column].type, isSound);
            });
            if (!isSound && options.mode == RecordOptions::Mode::FailFast) {
                failOnMalformed(path, record.asString());
            }
            if (const auto place = std::ranges::find(wanted, corrupt); !isSound && place != wanted.end()) {
                row[place - wanted.begin()] = record;
            }
            if (isSound || options.mode == RecordOptions::Mode::Permissive) {
                rows.add(row);
            }
        }
    }

    const JsonOptions options;
    const Schema schema;
    const int corrupt;
};

class JsonSurvey final : public Reading::Survey {
public:
    JsonSurvey(const JsonOptions &options, std::string_view path) : options(options), path(path) {}

    void add(const Value &record) override {
        if (const std::optional<Json> objects = jsonObjectsOf(options, record.asString())) {
            merge(options.typeOf(*objects).element().type);
        } else if (options.mode == RecordOptions::Mode::FailFast) {
            failOnMalformed(path, record.asString());
        } else if (options.mode == RecordOptions::Mode::Permissive) {
            merge(DataType::structOf({{options.corruptColumn, DataType::String}}));
        }
    }

private:
    void merge(const DataType &type) {
        found = commonJsonType(DataType::structOf(std::move(found)), type).fields();
    }

    const JsonOptions &options;
    std::string_view path;
};

Schema findJsonSchema(const Reading &reading, const JsonOptions &options) {
    DataType all = DataType::structOf({});
    const PlanPtr records =
        reading.records(std::make_shared<TextFormat>(options.isMultiLine, options.isLatin1));
    for (const Schema &part :
         reading.survey(records, [&] { return std::make_unique<JsonSurvey>(options, reading.path); })) {
        all = commonJsonType(all, DataType::structOf(part));
    }
    all = settledJsonType(all);
    Schema schema = all.isNested() ? all.fields() : Schema();
    if (options.corruptColumnIn(schema) >= 0) {
        noticeHere(fmt::format("{} is not all JSON objects. Spark puts the rest in the column {}.{}",
                               reading.path, options.corruptColumn,
                               options.isMultiLine ? ""
                                                   : " If an object takes several lines, add "
                                                     ".option(\"multiLine\", \"true\")."));
    }
    return schema;
}

} // namespace

std::shared_ptr<const FileFormat> openJson(const Reading &reading, std::optional<Schema> &schema) {
    const JsonOptions options(reading.options);
    if (options.isMultiLine && options.isLatin1) {
        unsupported("multiLine JSON in ISO-8859-1", "Save the file as UTF-8.");
    }
    if (!schema) {
        schema = findJsonSchema(reading, options);
    }
    return std::make_shared<JsonFormat>(options, *schema);
}

Pipe parseJsonLines(const Reading &reading, std::optional<Schema> &schema) {
    const auto format = std::static_pointer_cast<const JsonFormat>(openJson(reading, schema));
    return [format, path = reading.path, all = allColumnsOf(*schema)](const Work &work, StreamPtr lines) {
        return format->parse(work, std::move(lines), path, all);
    };
}

LineWriter jsonWriter(const Schema &schema, Options &given) {
    return {.append = [schema, options = JsonOptions(given)](std::string &line, std::span<const Value> row) {
        options.appendObject(line, row, schema);
    }};
}

} // namespace stagelight::sql

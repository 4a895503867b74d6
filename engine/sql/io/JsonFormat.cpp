// Reads and writes JSON: an object or an array of objects on each line, or in each whole file.

#include "engine/sql/execution/RowBatches.h"
#include "engine/sql/io/JsonValues.h"
#include "engine/sql/io/TextFormat.h"
#include "engine/value/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

namespace stagelight::sql {
namespace {

/// Hands on each object of one record, unless it is malformed.
template <class Visit>
bool visitJsonObjects(const JsonOptions &options, std::string_view record, Visit visit) {
    if (isBlankJson(record)) {
        return true;
    }
    std::optional<Json> json = parseJson(record, options.dialect);
    if (!json && options.isMultiLine) {
        // Spark reads a file's first value, and passes over any that follow it.
        json = parseJson(record.substr(0, record.find('\n')), options.dialect);
        if (json && json->is_object()) {
            unsupported("multiLine for a file with a JSON object on each line",
                        "Leave the multiLine option out.");
        }
    }
    if (json && json->is_object()) {
        visit(*json);
        return true;
    }
    simdjson::dom::array items;
    if (!json || json->get(items) != simdjson::SUCCESS ||
        !std::all_of(items.begin(), items.end(), std::mem_fn(&Json::is_object))) {
        return false;
    }
    std::for_each(items.begin(), items.end(), visit);
    return true;
}

/// Makes rows of the wanted columns from records, in one task.
class JsonRowMaker {
public:
    JsonRowMaker(const JsonOptions &options, const Schema &schema, std::span<const int> wanted,
                 std::string_view path)
        : options(options), schema(schema), wanted(wanted), path(path),
          corrupt(std::ranges::find(wanted, options.corruptColumnIn(schema)) - wanted.begin()),
          row(wanted.size()) {
        for (std::size_t place = 0; place < wanted.size(); ++place) {
            places[schema[wanted[place]].name] = place;
        }
    }

    void add(RowBuilder &rows, const Value &record) {
        const bool isParsed = visitJsonObjects(options, record.asString(), [&](Json object) {
            std::ranges::fill(row, Value::none());
            bool isSound = true;
            for (const auto [name, part] : simdjson::dom::object(object)) {
                if (const auto place = places.find(name); place != places.end()) {
                    row[place->second] = options.convert(part, schema[wanted[place->second]].type, isSound);
                }
            }
            finish(rows, record, isSound);
        });
        if (!isParsed) {
            std::ranges::fill(row, Value::none());
            finish(rows, record, false);
        }
    }

private:
    void finish(RowBuilder &rows, const Value &record, bool isSound) {
        if (isSound || options.keepsMalformed(record, path, corrupt < row.size() ? &row[corrupt] : nullptr)) {
            rows.add(row);
        }
    }

    const JsonOptions &options;
    const Schema &schema;
    std::span<const int> wanted;
    std::string_view path;
    std::size_t corrupt;
    std::unordered_map<std::string_view, std::size_t> places;
    std::vector<Value> row;
};

class JsonFormat final : public FileFormat {
public:
    JsonFormat(JsonOptions options, Schema schema) : options(std::move(options)), schema(std::move(schema)) {}

    std::string name() const override { return "json"; }
    bool isSplittable() const override { return !options.isMultiLine; }

    StreamPtr read(const Work &work, const FilePiece &piece, std::span<const int> wanted) const override {
        return parse(work, TextFormat(options.isMultiLine, options.isLatin1).strings(work, piece),
                     piece.file.path, wanted);
    }

    StreamPtr parse(const Work &work, StreamPtr strings, std::string_view path,
                    std::span<const int> wanted) const {
        // One record may hold more rows than are asked for.
        return inPieces(
            [work = work, records = std::shared_ptr<Stream>(std::move(strings)), width = wanted.size(),
             maker = JsonRowMaker(options, schema, wanted, path)](Batch &made, std::size_t limit) mutable {
                Batch texts;
                const bool hasMore = work.pull(*records, texts, limit);
                RowBuilder rows(made, width, texts.size());
                work.eachRow(texts, [&](std::size_t row) { maker.add(rows, texts.records.values[row]); });
                return hasMore;
            });
    }

private:
    const JsonOptions options;
    const Schema schema;
};

class JsonSurvey final : public Reading::Survey {
public:
    JsonSurvey(const JsonOptions &options, std::string_view path) : options(options), path(path) {}

    void add(const Value &record) override {
        const auto addObject = [&](Json object) {
            if (!options.isOfType(object, known)) {
                merge(options.typeOf(object));
            }
        };
        if (visitJsonObjects(options, record.asString(), addObject)) {
            return;
        }
        if (options.mode == RecordOptions::Mode::FailFast) {
            failOnMalformed(path, record.asString());
        } else if (options.mode == RecordOptions::Mode::Permissive) {
            merge(DataType::structOf({{options.corruptColumn, DataType::String}}));
        }
    }

private:
    void merge(const DataType &type) {
        known = commonJsonType(known, type);
        found = known.fields();
    }

    const JsonOptions &options;
    std::string_view path;
    DataType known = DataType::structOf({});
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
    options.corruptColumnIn(*schema);
    requireTextKeys(DataType::structOf(*schema));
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

// Reads and writes CSV.

#include "engine/rdd/LineReader.h"
#include "engine/rdd/TextFiles.h"
#include "engine/sql/Query.h"
#include "engine/sql/io/CsvOptions.h"
#include "engine/sql/io/TextFormat.h"
#include "engine/value/Text.h"

#include <fmt/format.h>

#include <algorithm>

namespace stagelight::sql {
namespace {

/// The records of a piece of a file as strings, without blank lines and comments.
class CsvRecordStream final : public Stream {
public:
    CsvRecordStream(const Work &work, const FilePiece &piece, const CsvOptions &options, bool skipsHeader)
        : lines(readLines(work, piece.file, piece.start, piece.end, options.isLatin1)), options(options),
          splitter(options.dialect), awaitsHeader(skipsHeader && options.hasHeader && piece.start == 0) {}

    bool next(Batch &batch, std::size_t limit) override {
        const bool hasMore = lines->next(batch, limit);
        std::vector<Value> &records = batch.records.values;
        std::size_t kept = 0;
        for (Value &line : records) {
            if (completesRecord(line) && !std::exchange(awaitsHeader, false)) {
                if (Value &place = records[kept++]; &place != &line) {
                    place = std::move(line);
                }
            }
        }
        records.resize(kept);
        if (!hasMore && !open.empty() && !awaitsHeader) {
            records.push_back(Value::string(std::exchange(open, {})));
        }
        return hasMore || !records.empty();
    }

private:
    /// Leaves the whole record in `line` if so.
    bool completesRecord(Value &line) {
        const std::string_view text = line.asString();
        const auto isBlank = [](char byte) { return static_cast<unsigned char>(byte) <= ' '; };
        if (open.empty() && ((options.isMultiLine ? text.empty() : std::ranges::all_of(text, isBlank)) ||
                             (options.comment != 0 && text.front() == options.comment))) {
            return false;
        }
        if (options.isMultiLine && splitter.endsInQuotes(text, !open.empty())) {
            checkAllocation(static_cast<double>(open.size()));
            open.append(text) += '\n';
            return false;
        }
        if (!open.empty()) {
            line = Value::string(std::exchange(open, {}).append(text));
        }
        return true;
    }

    StreamPtr lines;
    const CsvOptions &options;
    CsvSplitter splitter;
    bool awaitsHeader;
    std::string open; ///< The lines so far of a record that goes on.
};

/// Whole records, for finding the columns.
class CsvRecordFormat : public FileFormat {
public:
    explicit CsvRecordFormat(CsvOptions options) : options(std::move(options)) {}

    std::string name() const override { return "text"; }
    bool isSplittable() const override { return !options.isMultiLine; }
    StreamPtr read(const Work &work, const FilePiece &piece, std::span<const int> /*wanted*/) const override {
        return asRowsOfOne(std::make_unique<CsvRecordStream>(work, piece, options, false));
    }

protected:
    const CsvOptions options;
};

class CsvRowStream final : public Stream {
public:
    CsvRowStream(const Work &work, StreamPtr records, std::string path, const CsvOptions &options,
                 const Schema &schema, std::span<const int> wanted)
        : work(work), path(std::move(path)), records(std::move(records)), options(options), schema(schema),
          wanted(wanted), splitter(options.dialect), corrupt(options.corruptColumnIn(schema)),
          row(wanted.size()) {
        const auto dataColumns = wanted.size() - std::ranges::count(wanted, corrupt);
        width = schema.size() - (corrupt < 0 ? 0 : 1);
        // Spark looks only at the cells that a query needs, and so notices a wrong count only if it needs
        // all.
        checksWidth = dataColumns == width;
    }

    bool next(Batch &batch, std::size_t limit) override {
        Batch lines;
        const bool hasMore = work.pull(*records, lines, limit);
        RowBuilder rows(batch, row.size(), lines.size());
        work.eachRow(lines, [&](std::size_t index) {
            if (fillRow(lines.records.values[index])) {
                rows.add(row);
            }
        });
        return hasMore;
    }

private:
    /// False if the record is dropped.
    bool fillRow(const Value &record) {
        if (wanted.empty()) {
            return true;
        }
        const std::vector<CsvCell> &cells =
            splitter.split(record.asString(), wanted.back() + (checksWidth ? 2 : 1));
        bool isSound = !checksWidth || cells.size() == width;
        if (!isSound) {
            notice(
                [&] {
                    return fmt::format("{} than its {} columns, so Spark {}",
                                       cells.size() > width ? "more cells" : "fewer cells", width,
                                       cells.size() > width ? "drops the rest" : "fills it with nulls");
                },
                record);
        }
        for (std::size_t index = 0; index < wanted.size(); ++index) {
            const int column = wanted[index];
            const std::size_t cell = column - (corrupt >= 0 && column > corrupt ? 1 : 0);
            row[index] = column != corrupt && cell < cells.size()
                             ? options.convert(cells[cell], schema[column].type)
                             : Value::none();
            if (!row[index].isBound()) {
                notice(
                    [&] {
                        return fmt::format("a cell for {} that is no {}, so Spark reads it as null",
                                           schema[column].name, schema[column].type.sqlName());
                    },
                    record);
                row[index] = Value::none();
                isSound = false;
            }
        }
        if (isSound) {
            return true;
        }
        const auto place = std::ranges::find(wanted, corrupt);
        return options.keepsMalformed(record, path,
                                      place == wanted.end() ? nullptr : &row[place - wanted.begin()]);
    }

    /// Only where the program has not said what to do with such records.
    template <class Describe>
    void notice(Describe describe, const Value &record) {
        if (options.mode == RecordOptions::Mode::Permissive && corrupt < 0 &&
            !std::exchange(hasNoticed, true)) {
            work.task.notice("cells of " + path, work.rdd.span,
                             fmt::format("A line of {} has {}: {}", path, describe(),
                                         elide(std::string(record.asString()), 80)));
        }
    }

    Work work;
    std::string path;
    StreamPtr records;
    const CsvOptions &options;
    const Schema &schema;
    std::span<const int> wanted;
    CsvSplitter splitter;
    int corrupt;
    std::vector<Value> row;
    std::size_t width = 0;
    bool checksWidth = false;
    bool hasNoticed = false;
};

class CsvFormat final : public CsvRecordFormat {
public:
    CsvFormat(CsvOptions options, Schema schema)
        : CsvRecordFormat(std::move(options)), schema(std::move(schema)) {}

    std::string name() const override { return "csv"; }
    StreamPtr read(const Work &work, const FilePiece &piece, std::span<const int> wanted) const override {
        return std::make_unique<CsvRowStream>(work,
                                              std::make_unique<CsvRecordStream>(work, piece, options, true),
                                              piece.file.path, options, schema, wanted);
    }

private:
    const Schema schema;
};

class CsvSurvey final : public Reading::Survey {
public:
    CsvSurvey(const CsvOptions &options, std::string_view header, const Schema &columns)
        : options(options), header(header), splitter(options.dialect) {
        for (const Field &column : columns) {
            found.push_back({column.name});
        }
        firstTexts.resize(found.size());
    }

    void add(const Value &record) override {
        if (options.hasHeader && record.asString() == header) {
            return;
        }
        const std::vector<CsvCell> &cells = splitter.split(record.asString(), found.size());
        for (std::size_t column = 0; column < cells.size(); ++column) {
            DataType type = options.widen(found[column].type, cells[column]);
            if (type.is(DataType::String) && !found[column].type.is(DataType::String)) {
                noticeText(found[column], cells[column].text);
                firstTexts[column] = found[column].type.is(DataType::Null) ? cells[column].text : "";
            } else if (options.hasHeader && !firstTexts[column].empty()) {
                // Text above a number, such as a unit or n/a, has the same effect as text below one.
                const std::string first = std::exchange(firstTexts[column], {});
                if (const DataType next = options.widen({}, cells[column]);
                    next.isNumeric() && !isLikeNumber(first)) {
                    noticeText({found[column].name, next}, first);
                }
            }
            found[column].type = std::move(type);
        }
    }

private:
    /// As in 1,234.5 and 2,5.
    static bool isLikeNumber(std::string_view cell) {
        return cell.find(',') != std::string_view::npos && cell.find_first_of("0123456789") <= 1 &&
               cell.find_first_not_of("0123456789,.-") == std::string_view::npos;
    }

    /// Says why a column that looks like numbers or dates is read as strings.
    static void noticeText(const Field &soFar, std::string_view cell) {
        const auto isDateMark = [](char byte) { return byte == '/' || byte == '.' || byte == '-'; };
        const bool isLikeDate = cell.size() <= 10 && std::ranges::count_if(cell, isDateMark) == 2 &&
                                cell.find_first_not_of("0123456789/.-") == std::string_view::npos;
        if (isLikeDate || isLikeNumber(cell) || !soFar.type.is(DataType::Null)) {
            noticeHere(fmt::format(
                "Spark reads the column {} as strings, because of the cell '{}'. {}", soFar.name,
                elide(std::string(cell), 40),
                isLikeDate ? "If it holds dates, set the option dateFormat, such as dd/MM/yyyy."
                : isLikeNumber(cell)
                    ? "If that is a number, take out or replace its commas with regexp_replace, and cast it."
                    : "If that stands for a missing value, set the option nullValue to it."));
        }
    }

    const CsvOptions &options;
    std::string_view header;
    CsvSplitter splitter;
    std::vector<std::string> firstTexts; ///< Of columns that began with text, until their next cell.
};

Schema csvColumns(const CsvOptions &options, std::string_view first) {
    CsvSplitter splitter(options.dialect);
    const std::vector<CsvCell> &cells = splitter.split(first);
    constexpr std::size_t mostColumns = 20480;
    if (cells.size() > mostColumns) {
        fail("SparkException", fmt::format("The first line has {} columns; Spark reads at most {}.",
                                           cells.size(), mostColumns));
    }
    std::map<std::string, int> uses;
    for (const CsvCell &cell : cells) {
        ++uses[foldName(cell.text)];
    }
    Schema schema;
    for (const CsvCell &cell : cells) {
        const bool isNamed = options.hasHeader && !cell.text.empty() && !options.isNull(cell);
        const bool isNumbered = !isNamed || uses[foldName(cell.text)] > 1;
        schema.push_back(
            {std::string(isNamed ? cell.text : "_c") + (isNumbered ? std::to_string(schema.size()) : ""),
             DataType::String});
    }
    return schema;
}

void noticeOddNames(const Schema &schema, const CsvOptions &options) {
    const auto isPadded = [](const Field &field) {
        return field.name.starts_with(' ') || field.name.ends_with(' ');
    };
    if (const auto padded = std::ranges::find_if(schema, isPadded); padded != schema.end()) {
        noticeHere(fmt::format("The column '{}' has a space in its name. The options ignoreLeadingWhiteSpace "
                               "and ignoreTrailingWhiteSpace drop it.",
                               padded->name));
    } else if (options.hasHeader && schema.size() > 1 && schema[1].name == "_c1") {
        noticeHere(
            "The first line names few of the columns. Spark takes it for the header, even if it is a title.");
    }
}

/// Empty if there is none.
std::string firstRecord(const Reading &reading, const PlanPtr &records) {
    const std::vector<Value> rows = take(reading.context, records, 1, "csv").rows;
    return rows.empty() ? "" : std::string(itemsOf(rows.front())[0].asString());
}

Schema findCsvSchema(const Reading &reading, const PlanPtr &records, const std::string &first,
                     const CsvOptions &options, bool infersTypes) {
    if (first.empty()) {
        return {};
    }
    Schema schema = csvColumns(options, first);
    noticeOddNames(schema, options);
    if (!infersTypes) {
        return schema;
    }
    const std::vector<Schema> parts =
        reading.survey(records, [&] { return std::make_unique<CsvSurvey>(options, first, schema); });
    for (std::size_t column = 0; column < schema.size(); ++column) {
        DataType type;
        for (const Schema &part : parts) {
            type = commonCellType(type, part[column].type);
        }
        schema[column].type = type.is(DataType::Null) ? DataType::String : type;
    }
    return schema;
}

void noticeSeparator(const FileEntry &file, const CsvOptions &options) {
    LineReader reader(file, 0);
    std::optional<std::string_view> line = reader.next();
    while (line && (line->empty() || line->front() == options.comment)) {
        line = reader.next();
    }
    const auto cellsWith = [&](std::string_view separator) {
        return CsvSplitter({.separator = std::string(separator)}).split(line.value_or("")).size();
    };
    static constexpr std::array<std::array<std::string_view, 3>, 4> separators{
        {{";", "semicolons", ";"}, {"\t", "tabs", "\\t"}, {"|", "bars", "|"}, {",", "commas", ","}}};
    const auto &[separator, name, written] =
        *std::ranges::max_element(separators, {}, [&](const auto &each) { return cellsWith(each[0]); });
    if (cellsWith(options.dialect.separator) == 1 && cellsWith(separator) > 1) {
        noticeHere(fmt::format("Spark reads {} as one column, because it is separated by {}. "
                               "Add .option(\"sep\", \"{}\").",
                               file.path, name, written));
    }
}

void requireFlatColumns(const Schema &schema) {
    for (const Field &field : schema) {
        if (field.type.isNested()) {
            fail("AnalysisException",
                 fmt::format(
                     "[UNSUPPORTED_DATA_TYPE_FOR_DATASOURCE] The CSV datasource doesn't support the column "
                     "`{}` of the type \"{}\".",
                     field.name, field.type.sqlName()),
                 "Use json, or keep the column as a string.");
        }
    }
}

} // namespace

std::shared_ptr<const FileFormat> openCsv(const Reading &reading, std::optional<Schema> &schema) {
    const CsvOptions options(reading.options, false);
    const bool infersTypes = reading.options.flag("inferSchema");
    if (!reading.files.empty()) {
        noticeSeparator(reading.files.front(), options);
    }
    if (!schema) {
        const PlanPtr records = reading.records(std::make_shared<CsvRecordFormat>(options));
        schema = findCsvSchema(reading, records, firstRecord(reading, records), options, infersTypes);
    }
    requireFlatColumns(*schema);
    options.corruptColumnIn(*schema);
    return std::make_shared<CsvFormat>(options, *schema);
}

/// Without files, there is no first line: Spark drops every line that equals the header.
Pipe parseCsvLines(const Reading &reading, std::optional<Schema> &schema) {
    const CsvOptions options(reading.options, false);
    const bool infersTypes = reading.options.flag("inferSchema");
    if (options.comment != 0) {
        unsupported("the option comment for CSV from an RDD or a Dataset", "Filter those lines out first.");
    }
    const std::string first = schema && !options.hasHeader ? "" : firstRecord(reading, reading.lines);
    if (!schema) {
        schema = findCsvSchema(reading, reading.lines, first, options, infersTypes);
    }
    requireFlatColumns(*schema);
    const Pipe withoutHeader =
        pipes::eachBatch([header = options.hasHeader ? first : ""](Work &, Batch &batch) {
            std::vector<std::uint32_t> kept;
            for (std::uint32_t row = 0; row < batch.size(); ++row) {
                if (batch.records.values[row].asString() != header) {
                    kept.push_back(row);
                }
            }
            batch = batch.extract(kept);
        });
    return [options, withoutHeader, columns = *schema, path = reading.path,
            all = allColumnsOf(*schema)](const Work &work, StreamPtr lines) -> StreamPtr {
        return std::make_unique<CsvRowStream>(work, withoutHeader(work, std::move(lines)), path, options,
                                              columns, all);
    };
}

LineWriter csvWriter(const Schema &schema, Options &given) {
    requireFlatColumns(schema);
    const CsvOptions options(given, true);
    const bool quotesAll = given.flag("quoteAll");
    LineWriter writer{.append = [schema, options, quotesAll](std::string &line, std::span<const Value> row) {
        for (std::size_t column = 0; column < schema.size(); ++column) {
            line += column == 0 ? "" : options.dialect.separator;
            const std::string text =
                row[column].isNone() ? options.nullValue : options.spell(row[column], schema[column].type);
            if (text.empty() && !quotesAll) {
                line += row[column].isNone() ? "" : options.emptyValue;
            } else {
                appendCsvCell(line, text, options.dialect, quotesAll);
            }
        }
    }};
    for (std::size_t column = 0; options.hasHeader && column < schema.size(); ++column) {
        appendCsvCell(writer.header, schema[column].name, options.dialect, quotesAll);
        writer.header += column + 1 < schema.size() ? options.dialect.separator : "";
    }
    return writer;
}

} // namespace stagelight::sql

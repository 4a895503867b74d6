// read_csv and to_csv, on top of Python's csv module.

#include "engine/api/fetching/WebModules.h"
#include "engine/api/plotting/Methods.h"
#include "engine/api/plotting/Printing.h"
#include "engine/library/NumberText.h"
#include "engine/library/python/Codecs.h"
#include "engine/library/python/Containers.h"
#include "engine/library/python/Errors.h"
#include "engine/library/python/Printing.h"
#include "engine/library/python/Streams.h"
#include "engine/library/python/Strings.h"

#include <algorithm>

namespace stagelight::plotting {
namespace {

/// `csv.reader` or `csv.writer`.
Value csvTool(std::string_view name, const Value &stream, Given &given) {
    const std::string separator = given.text("sep delimiter", ",");
    if (separator.size() != 1) {
        given.refuse("sep", "It must be a single character.");
    }
    const std::array options{Keyword{Value::string("delimiter"), Value::string(separator)},
                             Keyword{Value::string("lineterminator"), Value::string("\n")}};
    return callValue(py::attributeOf(pythonModule("csv"), name), {{&stream, 1}, options});
}

std::string textToParse(const Value &source, const std::string &encoding) {
    if (py::findSpecial(source, "read")) {
        const Value all = py::invoke("read", {source});
        return all.isString() ? py::str(all) : py::decode(*bytesOf(all), encoding, "strict");
    }
    const std::string path = py::pathOf(source);
    if (std::ranges::any_of(py::wordsOf(".gz .zip .bz2 .xz .zst"),
                            [&](auto ending) { return path.ends_with(ending); })) {
        unsupported("a compressed file in read_csv()", "Read it with spark.read.csv, then toPandas().");
    }
    return isWebUrl(path)
               ? py::decode(web::fetchAsUrllib(path).bytes(), encoding, "strict")
               : textToParse(callWith(python().builtin("open"), source, Value::string("rb")), encoding);
}

/// Whole numbers if all are, else numbers, else truth values, else text.
Vector parsedColumn(Vector texts) {
    for (Value &text : texts.values) {
        if (text.isString() &&
            (text.asString().empty() ||
             py::isAmong(text.asString(), "NA N/A n/a NaN nan -NaN -nan null NULL None #N/A #NA <NA>"))) {
            text = notANumber();
        }
    }
    const Vector present{texts.present()};
    const auto allAre = [&](auto test) {
        return std::ranges::all_of(present.values, [&](const Value &text) { return test(text.asString()); });
    };
    Vector parsed = texts.with(texts.values);
    if (allAre([](std::string_view text) { return py::isAmong(text, "True TRUE true False FALSE false"); })) {
        for (Value &value : texts.values) {
            value = value.isString() ? Value::boolean(value.asString().starts_with('T') ||
                                                      value.asString().starts_with('t'))
                                     : value;
        }
        return texts.with(texts.values);
    }
    // Python reads 1_000 as a number, and pandas does not.
    if (allAre([](std::string_view text) { return text.find('_') == std::string_view::npos; }) &&
        (present.size() < texts.size() ||
         py::raises("ValueError", [&] { parsed = texts.as(Dtype::Int64); }))) {
        py::raises("ValueError", [&] { parsed = texts.as(Dtype::Float64); });
    }
    return parsed;
}

std::vector<Value> namesFromHeader(std::vector<Value> fields) {
    std::map<std::string, int> uses;
    for (std::size_t at = 0; at < fields.size(); ++at) {
        const std::string name =
            fields[at].asString().empty() ? fmt::format("Unnamed: {}", at) : py::str(fields[at]);
        const int earlier = uses[name]++;
        fields[at] = Value::string(earlier > 0 ? fmt::format("{}.{}", name, earlier) : name);
    }
    return fields;
}

} // namespace

Value readCsv(Given &given) {
    const std::string text =
        textToParse(given.required("filepath_or_buffer"), given.text("encoding", "utf-8-sig"));
    std::vector<std::vector<Value>> rows;
    const Value lines = callWith(Value(py::stringIoType()), Value::string(text), Value::string(""));
    py::forEach(csvTool("reader", lines, given), [&](const Value &row) {
        if (itemsOf(row).size() > 1 ||
            (!itemsOf(row).empty() && !py::stripSpace(itemsOf(row)[0].asString()).empty())) {
            rows.push_back(py::collect(row));
        }
    });
    if (rows.empty()) {
        fail("ValueError", "No columns to parse from file");
    }
    const bool hasHeader =
        given.choice("header", "infer 0") == "0" || (!given.raw("header").isNone() && !given.has("names"));
    const std::vector<Value> names = given.has("names") ? py::collect(given["names"])
                                     : hasHeader        ? namesFromHeader(rows[0])
                                                        : Vector::counting(rows[0].size()).values;
    rows.erase(rows.begin(), rows.begin() + hasHeader);
    rows.resize(std::clamp<std::int64_t>(given.integer("nrows", INT64_MAX), 0, std::ssize(rows)));
    if (const auto wide =
            std::ranges::find_if(rows, [&](const auto &row) { return row.size() > names.size(); });
        wide != rows.end()) {
        unsupported(
            fmt::format("a row of {} fields under {} column names, in read_csv()", wide->size(),
                        names.size()),
            fmt::format("It is row {}. Check the separator and the quotes.", wide - rows.begin() + 1));
    }
    Sheet sheet = Sheet::ofRows(rows, names);
    std::ranges::transform(sheet.columns, sheet.columns.begin(), parsedColumn);
    const Value index = given["index_col"];
    Value frame = makeFrame(sheet);
    if (!index.isBound() || index.is(Kind::Bool)) {
        return frame;
    }
    const Value name = index.isInteger() ? py::getItem(makeList(names), index) : index;
    Value indexed = py::invoke("set_index", {frame, name});
    indexOf(indexed).name = py::str(name).starts_with("Unnamed: ") ? Value::none() : name;
    return indexed;
}

Value writeCsv(Given &given) {
    Sheet sheet = ownSheet(given);
    if (given.flag("index", true)) {
        sheet.columns.insert(sheet.columns.begin(), sheet.index);
    }
    const Value buffer = callWith(Value(py::stringIoType()));
    const Value writer = csvTool("writer", buffer, given);
    if (given.choice("header", "True False") == "True") {
        std::vector<Value> names(sheet.columns.size());
        std::ranges::transform(sheet.columns, names.begin(), &Vector::name);
        py::invoke("writerow", {writer, makeList(std::move(names))});
    }
    for (Vector &column : sheet.columns) {
        const std::vector<std::string> times =
            column.dtype == Dtype::Timestamp ? formatValues(column, {}, false) : std::vector<std::string>();
        for (std::size_t at = 0; at < column.size(); ++at) {
            Value &value = column.values[at];
            value = isMissing(value) ? Value::none()
                    : column.dtype == Dtype::Float32
                        ? Value::real(parseDouble(fmt::format("{}", static_cast<float>(value.asReal())))
                                          .value_or(value.asReal()))
                    : times.empty() ? value
                                    : Value::string(times[at]);
        }
    }
    for (std::size_t at = 0; at < sheet.rowCount(); ++at) {
        py::invoke("writerow", {writer, makeList(sheet.row(at))});
    }
    Value text = py::invoke("getvalue", {buffer});
    if (!given.has("path_or_buf")) {
        return text;
    }
    const std::string bytes = py::encode(text.asString(), given.text("encoding", "utf-8"), "strict");
    given.finish();
    py::writeFile(py::pathOf(given["path_or_buf"]), bytes);
    return {};
}

} // namespace stagelight::plotting

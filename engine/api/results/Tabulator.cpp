#include "engine/api/results/Tabulator.h"

#include "engine/api/Binding.h"
#include "engine/api/frames/Rows.h"
#include "engine/eval/Runtime.h"
#include "engine/trace/Cells.h"
#include "engine/value/Dict.h"

#include <fmt/format.h>

#include <algorithm>

namespace stagelight {
namespace {

/// A list that is a whole record is spread over columns, like a tuple, up to this length.
constexpr std::size_t longestSpreadList = 64;
/// A list may hold itself.
constexpr int deepestItem = 24;

const std::string &typeNameOf(const Value &value) {
    return Runtime::current().language.typeOf(value).name();
}

/// Scala's Some(x) counts as x, and its None as null.
Value withoutOption(Value value) {
    while (value.is(Kind::Tuple) && value.object().type() && itemsOf(value).size() <= 1) {
        const std::string &name = value.object().type()->name();
        if (name != "Some" && name != "None") {
            break;
        }
        value = itemsOf(value).empty() ? Value::none() : Value(itemsOf(value)[0]);
    }
    return value;
}

bool isSetValue(const Value &value) {
    if (!value.is(Kind::Dict) && !value.is(Kind::Other)) {
        return false;
    }
    const std::string &name = typeNameOf(value);
    return name == "set" || name == "frozenset" || (value.is(Kind::Dict) && name.ends_with("Set"));
}

bool holdsItems(const Value &value) {
    return isSequence(value) || value.is(Kind::Dict) || isSetValue(value);
}

trace::Cell scalarCell(const Value &value) {
    if (value.isString()) {
        return trace::cellOfText(std::string(value.asString()));
    }
    switch (value.kind()) {
    case Kind::None:
    case Kind::Unit: return {};
    case Kind::Bool: return trace::cellOfText(value.asBool() ? "true" : "false");
    case Kind::Int:
    case Kind::Int32:
        return {.kind = trace::Cell::Kind::Number,
                .number = value.asNumber(),
                .text = std::to_string(value.asInteger())};
    case Kind::Float:
        return {.kind = trace::Cell::Kind::Number,
                .number = value.asReal(),
                .text = fmt::format("{}", value.asReal())};
    case Kind::Float32: return trace::parsedCell(fmt::format("{}", static_cast<float>(value.asReal())));
    default: break;
    }
    const std::string &type = typeNameOf(value);
    try {
        std::string text = Runtime::current().language.toText(value);
        const bool isNumeric = type == "int" || type.ends_with("Decimal") || type.starts_with("BigInt");
        return isNumeric ? trace::parsedCell(text) : trace::cellOfText(std::move(text));
    } catch (const ProgramError &) {
        return trace::cellOfText("<" + type + ">"); // The program never asked to print it.
    }
}

/// The same in every language. Items whose order Spark does not promise are put in order.
/// `count` is told how many items there are.
std::string itemText(const Value &given, std::vector<const Object *> &around, double *count = nullptr) {
    const Value value = withoutOption(given);
    if (!holdsItems(value)) {
        const trace::Cell cell = scalarCell(value);
        return cell.kind == trace::Cell::Kind::Missing ? "null"
               : cell.kind == trace::Cell::Kind::Number || value.is(Kind::Bool)
                   ? cell.text
                   : fmt::format("{:?}", cell.text);
    }
    if (std::ssize(around) >= deepestItem || std::ranges::count(around, &value.object()) > 0) {
        return "…";
    }
    around.push_back(&value.object());
    std::vector<std::string> items;
    const bool isMap = value.is(Kind::Dict) && !isSetValue(value);
    if (isMap) {
        for (const KeyTable::Entry &entry : value.as<Dict>().table()) {
            items.push_back(itemText(entry.key, around) + ": " + itemText(entry.value, around));
        }
    } else {
        for (const Value &item : Runtime::current().language.collect(value)) {
            items.push_back(itemText(item, around));
        }
    }
    around.pop_back();
    if (count) {
        *count = static_cast<double>(items.size());
    }
    if (!isSequence(value) || value.object().type() == Binding::current().dialect.groupType) {
        std::ranges::sort(items, {}, [](const std::string &item) {
            return std::pair(item.size(), std::string_view(item));
        });
    }
    return fmt::format("{}{}{}", isMap ? '{' : '[', fmt::join(items, ", "), isMap ? '}' : ']');
}

trace::Cell collectionCell(const Value &value) {
    trace::Cell cell{.kind = trace::Cell::Kind::Text, .isCollection = true};
    std::vector<const Object *> around;
    cell.text = itemText(value, around, &cell.number);
    return cell;
}

/// `names` is null unless they are wanted.
void spreadValue(const Value &given, trace::Row &row, std::vector<std::string> *names,
                 const std::string &name, int depth) {
    const Value value = withoutOption(given);
    const auto spreadItem = [&](const Value &item, const std::string &itemName) {
        spreadValue(item, row, names, itemName, depth + 1);
    };
    if (value.is(Kind::Tuple) && depth < deepestItem && !itemsOf(value).empty()) {
        std::vector<std::string> fields = names ? frames::fieldNamesOf(value) : std::vector<std::string>();
        for (std::size_t index = 0; index < itemsOf(value).size(); ++index) {
            spreadItem(itemsOf(value)[index], index < fields.size() ? fields[index] : std::string());
        }
    } else if (depth == 0 && value.is(Kind::List) && itemsOf(value).size() <= longestSpreadList) {
        for (const Value &item : std::vector(value.as<List>().items())) {
            spreadItem(item, {});
        }
    } else if (depth == 0 && value.is(Kind::Dict) && !isSetValue(value) &&
               value.as<Dict>().table().size() <= longestSpreadList) {
        // A dict with several keys that are all text is a record with named fields.
        const KeyTable &entries = value.as<Dict>().table();
        const bool hasFields =
            entries.size() > 1 &&
            std::ranges::all_of(entries, [](const KeyTable::Entry &entry) { return entry.key.isString(); });
        for (const KeyTable::Entry &entry : entries) {
            if (!hasFields) {
                spreadItem(entry.key, {});
            }
            spreadItem(entry.value, hasFields ? std::string(entry.key.asString()) : std::string());
        }
    } else {
        row.push_back(holdsItems(value) ? collectionCell(value) : scalarCell(value));
        if (names) {
            names->push_back(name);
        }
    }
}

} // namespace

void Tabulator::add(const Value &record) {
    ++table.rowCount;
    if (!wantsRecords()) {
        return;
    }
    trace::Row row;
    row.reserve(table.columns.size());
    std::vector<std::string> names;
    spreadValue(record, row, table.rowCount == 1 ? &names : nullptr, {}, 0);
    if (names.size() >= table.columns.size() && !names.empty()) {
        table.columns = std::move(names);
    }
    if (digests) {
        digest.add(row);
    }
    keep(std::move(row));
}

void Tabulator::keep(trace::Row row) {
    if (isFull()) {
        return;
    }
    for (const trace::Cell &cell : row) {
        textBytes += std::ssize(cell.text);
    }
    table.columns.resize(std::max(table.columns.size(), row.size()));
    table.rows.push_back(std::move(row));
}

void Tabulator::append(Tabulator later) {
    if (table.rowCount == 0) {
        table.columns = later.table.columns;
    }
    if (std::ssize(table.rows) == table.rowCount) {
        for (trace::Row &row : later.table.rows) {
            keep(std::move(row));
        }
    }
    table.rowCount += later.table.rowCount;
    digest.sum += later.digest.sum;
    digest.hasFractions |= later.digest.hasFractions;
}

std::int64_t Tabulator::bytes() const {
    return textBytes +
           static_cast<std::int64_t>(table.rows.size() *
                                     (sizeof(trace::Row) + table.columns.size() * sizeof(trace::Cell)));
}

void Tabulator::moveInto(trace::Result &result) {
    for (trace::Row &row : table.rows) {
        row.resize(table.columns.size());
    }
    result.table = std::move(table);
    result.digest = digest.sum;
    result.hasFractions = digest.hasFractions;
}

} // namespace stagelight

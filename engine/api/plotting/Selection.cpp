#include "engine/api/plotting/Selection.h"

#include "engine/api/plotting/Printing.h"
#include "engine/library/python/Containers.h"
#include "engine/library/python/Errors.h"
#include "engine/library/python/Holder.h"

#include <algorithm>

namespace stagelight::plotting {
namespace {

Picks truePicks(const Vector &mask, std::size_t count) {
    if (mask.size() != count) {
        fail("IndexError",
             fmt::format("Boolean index has wrong length: {} instead of {}", mask.size(), count));
    }
    Picks picks = allPicks(count);
    std::erase_if(picks, [&](std::uint32_t at) { return !py::truth(mask.values[at]); });
    return picks;
}

Picks findLabel(const Value &label, const Vector &labels) {
    Picks found = labels.find(label);
    if (found.empty()) {
        py::failOnKey(label,
                      label.isInteger() ? "This looks for a label. For a position, use .iloc[...]." : "");
    }
    return found;
}

/// Both ends belong to a slice of labels.
Picks betweenLabels(const Value &slice, const Vector &labels) {
    const auto place = [&](std::string_view end, bool isLast) {
        const Value label = py::attributeOf(slice, end);
        const Picks found = labels.find(label);
        if (!label.isNone() && found.empty() &&
            (!labels.hasSameValues(Vector::counting(labels.size())) || py::toIndex(label) < 0)) {
            unsupported("a slice that starts or ends at a label that is not there",
                        "Use iloc, or a condition.");
        }
        return found.empty() ? (label.isNone() || !isLast ? label : Value::none())
                             : Value::integer(isLast ? found.back() + 1 : found.front());
    };
    if (!py::attributeOf(slice, "step").isNone()) {
        unsupported("a slice of labels with a step", "Use iloc.");
    }
    return chooseByPosition(py::makeSlice(place("start", false), place("stop", true), Value::none()),
                            labels.size())
        .picks;
}

const Type &locatorType();

/// `loc` or `iloc`: what it belongs to, and whether it goes by position.
class Locator final : public py::Holder<Locator, 2> {
public:
    const Type *type() const override { return &locatorType(); }
    Chosen choose(const Value &key, const Vector &labels) const {
        return held[1].asBool() ? chooseByPosition(key, labels.size()) : chooseByLabel(key, labels);
    }
};

Value locate(Given &given) {
    const auto &locator = given.self.as<Locator>();
    const Value &owner = locator.held[0];
    const Value key = given.required("key");
    if (const VectorObject *series = asSeries(owner)) {
        const Chosen rows = locator.choose(key, series->index);
        return rows.isOne ? series->data.values[rows.picks[0]] : series->pick(rows.picks);
    }
    const Sheet &whole = owner.as<SheetObject>().sheet;
    const bool hasColumns = key.is(Kind::Tuple) && itemsOf(key).size() == 2;
    const Chosen rows = locator.choose(hasColumns ? itemsOf(key)[0] : key, whole.index);
    const Chosen columns =
        hasColumns ? locator.choose(itemsOf(key)[1], whole.names()) : Chosen{allPicks(whole.columns.size())};
    Sheet part{.index = whole.index.pick(rows.picks), .columnsName = whole.columnsName};
    for (const std::uint32_t at : columns.picks) {
        part.columns.push_back(whole.columns[at].pick(rows.picks));
    }
    if (columns.isOne) {
        return rows.isOne ? part.columns[0].values[0] : makeSeries(part.columns[0], part.index);
    }
    return rows.isOne ? rowSeries(part, 0) : makeFrame(std::move(part));
}

const Type &locatorType() {
    static const Type &type =
        routineType("pandas.Indexer", {{"__getitem__", "key", locate},
                                       {"__setitem__", "key value", [](Given &) -> Value {
                                            unsupported("assigning through loc or iloc",
                                                        "Assign a whole column, as in df['a'] = ...");
                                        }}});
    return type;
}

Value takeEnd(Given &given) {
    const std::int64_t count = given.integer("n", 5);
    const Value none = Value::none();
    const Value slice = given.function == "head" || count == 0
                            ? py::makeSlice(none, Value::integer(count), none)
                            : py::makeSlice(Value::integer(-std::max(count, -INT64_MAX)), none, none);
    return pickRows(given.self, chooseByPosition(slice, indexOf(given.self).size()).picks);
}

/// The columns that an argument names, or a Series' own values.
std::vector<const Vector *> sortKeys(Given &given, const Sheet &sheet, std::string_view argument) {
    if (asSeries(given.self)) {
        return {sheet.columns.data()};
    }
    std::vector<const Vector *> keys;
    for (const Value &name : oneOrMany(given.required(argument))) {
        keys.push_back(!sheet.find(name) && equals(name, sheet.index.name) ? &sheet.index
                                                                           : &sheet.column(name));
    }
    if (keys.empty()) {
        given.refuse(argument, "Name at least one column.");
    }
    return keys;
}

Value sortRows(Given &given) {
    const Sheet sheet = toSheet(given.self);
    const auto keys =
        given.function == "sort_index" ? std::vector{&sheet.index} : sortKeys(given, sheet, "by");
    const Vector flags = fitted(given.has("ascending") ? given["ascending"] : Value::boolean(true),
                                Vector::counting(keys.size()));
    std::vector<bool> ascending;
    std::ranges::transform(flags.values, std::back_inserter(ascending), py::truth);
    given.choice("kind", "quicksort mergesort stable");
    const Value sorted = pickRows(given.self, sortedPicks(keys, ascending));
    if (given.flag("ignore_index")) {
        indexOf(sorted) = Vector::counting(sheet.rowCount());
    }
    return resultOrInPlace(given, sorted);
}

Value takeExtremes(Given &given) {
    const Sheet sheet = toSheet(given.self);
    const auto keys = sortKeys(given, sheet, "columns");
    Picks picks = sortedPicks(keys, std::vector(keys.size(), given.function == "nsmallest"));
    picks.resize(std::clamp<std::int64_t>(given.integer("n", 5), 0, std::ssize(picks)));
    return pickRows(given.self, picks);
}

Value dropMissing(Given &given) {
    const Sheet whole = toSheet(given.self);
    const Sheet tested = given.has("subset") ? whole.select(oneOrMany(given["subset"])) : whole;
    Picks picks = allPicks(whole.rowCount());
    std::erase_if(picks, [&](std::uint32_t at) { return std::ranges::any_of(tested.row(at), isMissing); });
    return resultOrInPlace(given, pickRows(given.self, picks));
}

Value resetIndex(Given &given) {
    Sheet sheet = toSheet(given.self);
    Vector labels = std::exchange(sheet.index, Vector::counting(sheet.rowCount()));
    if (given.flag("drop")) {
        return resultOrInPlace(given, asSeries(given.self) ? makeSeries(sheet.columns[0], sheet.index)
                                                           : makeFrame(sheet));
    }
    if (asSeries(given.self)) {
        Value &name = sheet.columns[0].name;
        name = given.has("name") ? given["name"] : name.isNone() ? Value::integer(0) : name;
    }
    if (labels.name.isNone()) {
        labels.name = Value::string(sheet.find(Value::string("index")) ? "level_0" : "index");
    }
    if (sheet.find(labels.name)) {
        fail("ValueError", fmt::format("cannot insert {}, already exists", plainText(labels.name)));
    }
    labels.isRange = false;
    sheet.columns.insert(sheet.columns.begin(), std::move(labels));
    return asSeries(given.self) ? makeFrame(sheet) : resultOrInPlace(given, makeFrame(sheet));
}

Value wholeText(Given &given) {
    PrintOptions options = PrintOptions::unlimited();
    options.showsIndex = given.flag("index", true);
    options.floatFormat = given.has("float_format") ? given["float_format"] : options.floatFormat;
    const VectorObject *series = asSeries(given.self);
    return Value::string(series ? seriesText(*series, options, false) : frameText(ownSheet(given), options));
}

Value ownIndex(Given &given) {
    Value index = makeIndex(indexOf(given.self));
    index.as<VectorObject>().frameOfIndex = given.self;
    return index;
}

} // namespace

bool isMask(const Value &key) {
    return (key.is(Kind::List) || key.tryAs<VectorObject>()) && toVector(key).dtype == Dtype::Bool;
}

bool isPositionSlice(const Value &key) {
    return py::isInstance(key, py::sliceType()) && !py::attributeOf(key, "start").isString() &&
           !py::attributeOf(key, "stop").isString();
}

Chosen chooseByPosition(const Value &key, std::size_t count) {
    Chosen chosen;
    if (const std::optional<RangeBounds> slice = py::slicePositions(key, static_cast<std::int64_t>(count))) {
        for (std::int64_t at = 0; at < slice->size; ++at) {
            chosen.picks.push_back(static_cast<std::uint32_t>(slice->start + (at * slice->step)));
        }
    } else if (isMask(key)) {
        chosen.picks = truePicks(toVector(key), count);
    } else {
        chosen.isOne = !isMany(key);
        for (const Value &position : oneOrMany(key)) {
            chosen.picks.push_back(static_cast<std::uint32_t>(py::positionIn(position, count, "positional")));
        }
    }
    return chosen;
}

Chosen chooseByLabel(const Value &key, const Vector &labels) {
    if (py::isInstance(key, py::sliceType())) {
        return {betweenLabels(key, labels)};
    }
    if (isMask(key)) {
        const Vector mask = fitted(key, labels);
        if (mask.dtype != Dtype::Bool) {
            fail("IndexError", "Unalignable boolean Series provided as indexer");
        }
        return {truePicks(mask, labels.size())};
    }
    if (key.is(Kind::Tuple) || !isMany(key)) {
        Picks found = findLabel(key, labels);
        return {found, found.size() == 1};
    }
    Chosen chosen;
    py::forEach(key, [&](const Value &label) {
        std::ranges::copy(findLabel(label, labels), std::back_inserter(chosen.picks));
        Runtime::current().step();
    });
    return chosen;
}

Value pickRows(const Value &seriesOrFrame, const Picks &picks) {
    const VectorObject *series = asSeries(seriesOrFrame);
    return series ? series->pick(picks) : makeFrame(seriesOrFrame.as<SheetObject>().sheet.pickRows(picks));
}

Value rowSeries(const Sheet &sheet, std::size_t at) {
    const auto all = [&](auto test) { return std::ranges::all_of(sheet.columns, test); };
    Vector row{sheet.row(at), Dtype::Other, sheet.index.values[at]};
    if (!sheet.columns.empty() &&
        all([&](const Vector &each) { return each.dtype == sheet.columns[0].dtype; })) {
        row.dtype = sheet.columns[0].dtype;
    } else if (all([](const Vector &each) { return each.isWhole() || each.isReal(); })) {
        row = row.with(row.values);
    }
    return makeSeries(std::move(row), sheet.names());
}

Value resultOrInPlace(Given &given, const Value &result) {
    if (!given.flag("inplace")) {
        return result;
    }
    if (const VectorObject *series = asSeries(result)) {
        ownVector(given).data = series->data;
        ownVector(given).index = series->index;
    } else {
        ownSheet(given) = result.as<SheetObject>().sheet;
    }
    return {};
}

void addRowMethods(Type &type) {
    addRoutines(type,
                {
                    {"index", Routine::attribute, ownIndex},
                    {"loc at", Routine::attribute,
                     [](Given &given) { return Locator::of({given.self, Value::boolean(false)}); }},
                    {"iloc iat", Routine::attribute,
                     [](Given &given) { return Locator::of({given.self, Value::boolean(true)}); }},
                    {"head tail", "n", takeEnd},
                    {"sort_values sort_index", "by", sortRows},
                    {"nlargest nsmallest", "n columns", takeExtremes},
                    {"dropna", "", dropMissing},
                    {"reset_index", "", resetIndex},
                    {"copy", "",
                     [](Given &given) { return pickRows(given.self, allPicks(indexOf(given.self).size())); }},
                    {"to_string", "", wholeText},
                    {"__bool__", "", refuseTruth},
                });
}

} // namespace stagelight::plotting

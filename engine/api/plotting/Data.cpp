#include "engine/api/plotting/Data.h"

#include "engine/api/SparkObjects.h"
#include "engine/eval/Spelling.h"
#include "engine/library/python/Errors.h"
#include "engine/library/python/Printing.h"

#include <algorithm>

namespace stagelight::plotting {
namespace {

void checkLength(std::size_t given, std::size_t wanted) {
    if (given != wanted) {
        fail("ValueError",
             fmt::format("Length of values ({}) does not match length of index ({})", given, wanted));
    }
}

Vector labelsFor(const Value &labels, std::size_t count) {
    Vector given = toVector(labels);
    if (given.size() != count) {
        fail("ValueError",
             fmt::format("Length mismatch: Expected axis has {} elements, new values have {} elements", count,
                         given.size()));
    }
    return given;
}

} // namespace

Value VectorObject::pick(const Picks &picks) const {
    return make<VectorObject>(ownType, data.pick(picks), isSeries() ? index.pick(picks) : Vector());
}

Value VectorObject::attribute(const Value &name) {
    // A row's fields may be read as attributes.
    const Picks found =
        isSeries() && index.dtype == Dtype::Text && !ownType.find(name) ? index.find(name) : Picks();
    return found.size() == 1 ? data.values[found[0]] : Value();
}

bool VectorObject::setAttribute(const Value &name, const Value &value) {
    if (name.asString() == "name" && &ownType != &arrayType() && value.isBound()) {
        data.name = value;
        if (frameOfIndex.isBound()) {
            indexOf(frameOfIndex).name = value;
        }
    } else if (name.asString() == "index" && isSeries() && value.isBound()) {
        index = labelsFor(value, data.size());
    } else {
        unsupported(fmt::format("setting {}.{}", ownType.name(), name.asString()));
    }
    return true;
}

Ref<Iterator> VectorObject::iterate() {
    return py::iterate(makeList(data.values));
}

void VectorObject::serialize(Writer &out) const {
    out.begin([](Reader &in) -> Value {
        const Value type = in.read();
        Vector values = Vector::read(in);
        return make<VectorObject>(type.as<Type>(), std::move(values), Vector::read(in));
    });
    out.write(Value(ownType));
    data.write(out);
    index.write(out);
}

Sheet Sheet::ofRows(const std::vector<std::vector<Value>> &rows, const std::vector<Value> &names) {
    Sheet sheet{.index = Vector::counting(rows.size())};
    for (std::size_t at = 0; at < names.size(); ++at) {
        std::vector<Value> values;
        values.reserve(rows.size());
        for (const std::vector<Value> &row : rows) {
            values.push_back(at < row.size() ? row[at] : Value::none());
        }
        sheet.columns.push_back(Vector::of(std::move(values), names[at]));
    }
    return sheet;
}

Vector Sheet::names() const {
    std::vector<Value> all(columns.size());
    std::ranges::transform(columns, all.begin(), &Vector::name);
    Vector labels = Vector::of(std::move(all), columnsName);
    labels.isRange = labels.hasSameValues(Vector::counting(columns.size()));
    return labels;
}

const Vector *Sheet::find(const Value &name) const {
    const auto isNamed = [&](const Vector &each) { return equals(each.name, name); };
    if (std::ranges::count_if(columns, isNamed) > 1) {
        unsupported(fmt::format("choosing between two columns called {}", py::repr(name)),
                    "Rename one of them.");
    }
    const auto found = std::ranges::find_if(columns, isNamed);
    return found == columns.end() ? nullptr : &*found;
}

const Vector &Sheet::column(const Value &name) const {
    const Vector *found = find(name);
    if (!found) {
        std::vector<std::string> known(columns.size());
        std::ranges::transform(columns, known.begin(), [](const Vector &each) { return py::str(each.name); });
        const std::string close = didYouMean(py::str(name), known);
        py::failOnKey(name, close.empty() ? fmt::format("The columns are {}.", py::reprList(names().values))
                                          : close);
    }
    return *found;
}

Sheet Sheet::pickRows(const Picks &picks) const {
    Sheet picked{.index = index.pick(picks), .columnsName = columnsName};
    for (const Vector &each : columns) {
        picked.columns.push_back(each.pick(picks));
    }
    return picked;
}

Sheet Sheet::select(const std::vector<Value> &wanted) const {
    Sheet chosen{.index = index, .columnsName = columnsName};
    for (const Value &name : wanted) {
        chosen.columns.push_back(column(name));
    }
    return chosen;
}

std::vector<Value> Sheet::row(std::size_t at) const {
    std::vector<Value> values(columns.size());
    std::ranges::transform(columns, values.begin(), [&](const Vector &each) { return each.values[at]; });
    return values;
}

void Sheet::put(Vector given) {
    given.isRange = false;
    if (const Vector *there = find(given.name)) {
        columns[there - columns.data()] = std::move(given);
    } else {
        columns.push_back(std::move(given));
    }
}

bool SheetObject::setAttribute(const Value &name, const Value &value) {
    if (name.asString() == "columns" && value.isBound()) {
        const Vector labels = labelsFor(value, sheet.columns.size());
        for (std::size_t at = 0; at < labels.size(); ++at) {
            sheet.columns[at].name = labels.values[at];
        }
        sheet.columnsName = labels.name;
    } else if (name.asString() == "index" && value.isBound()) {
        sheet.index = labelsFor(value, sheet.rowCount());
    } else if (sheet.find(name) && value.isBound()) {
        python().setItem(Value(*this), name, value);
    } else {
        unsupported(fmt::format("setting DataFrame.{}", name.asString()),
                    fmt::format("To add a column, write df[{}] = ...", py::repr(name)));
    }
    return true;
}

Ref<Iterator> SheetObject::iterate() {
    return py::iterate(makeList(sheet.names().values));
}

void SheetObject::serialize(Writer &out) const {
    out.begin([](Reader &in) {
        Sheet copy{.columns = std::vector<Vector>(in.readSize())};
        std::ranges::generate(copy.columns, [&] { return Vector::read(in); });
        copy.index = Vector::read(in);
        copy.columnsName = in.read();
        return makeFrame(std::move(copy));
    });
    out.writeSize(sheet.columns.size());
    for (const Vector &each : sheet.columns) {
        each.write(out);
    }
    sheet.index.write(out);
    out.write(sheet.columnsName);
}

bool isMany(const Value &value) {
    if (value.tryAs<SparkObject>()) {
        fail("TypeError", fmt::format("a Spark {} has no values in the driver to work with", typeName(value)),
             "Bring them first, with collect(), take(n) or toPandas().");
    }
    return !value.isString() && value.isObject() && py::tryIterate(value);
}

Vector toVector(const Value &items) {
    if (const auto *own = items.tryAs<VectorObject>()) {
        return own->data;
    }
    if (items.tryAs<SheetObject>()) {
        unsupported("a whole DataFrame in place of one column", "Choose the column, as in df['count'].");
    }
    Vector vector = Vector::of(isMany(items) ? py::collect(items) : std::vector{items});
    vector.isRange = rangeOf(items).has_value();
    return vector;
}

const VectorObject *asSeries(const Value &value) {
    return py::exactly<VectorObject>(value, seriesType());
}

Sheet toSheet(const Value &seriesOrFrame) {
    const VectorObject *series = asSeries(seriesOrFrame);
    return series ? Sheet{{series->data}, series->index} : seriesOrFrame.as<SheetObject>().sheet;
}

Vector &indexOf(const Value &seriesOrFrame) {
    return asSeries(seriesOrFrame) ? seriesOrFrame.as<VectorObject>().index
                                   : seriesOrFrame.as<SheetObject>().sheet.index;
}

Vector fitted(const Value &value, const Vector &index) {
    if (!isMany(value)) {
        return Vector::of(std::vector<Value>(index.size(), value));
    }
    const VectorObject *series = asSeries(value);
    if (!series || series->index.hasSameValues(index)) {
        Vector given = toVector(value);
        checkLength(given.size(), index.size());
        return given;
    }
    const Value byLabel = makeDict(series->index.values, series->data.values);
    if (byLabel.as<Dict>().table().size() != series->index.size()) {
        fail("ValueError", "cannot reindex on an axis with duplicate labels");
    }
    std::vector<Value> aligned;
    for (const Value &label : index.values) {
        const Value *found = byLabel.as<Dict>().table().find(label);
        aligned.push_back(found ? *found : notANumber());
    }
    return series->data.with(std::move(aligned));
}

Value makeDict(const std::vector<Value> &keys, const std::vector<Value> &values) {
    const Ref<Dict> dict = make<Dict>();
    for (std::size_t at = 0; at < keys.size(); ++at) {
        dict->table()[keys[at]] = values[at];
    }
    return dict;
}

Value refuseTruth(Given &given) {
    fail("ValueError", fmt::format("The truth value of a {} is ambiguous.", typeName(given.self)),
         "Join conditions with & and |, each in its own parentheses, or use .empty, .any() or .all().");
}

} // namespace stagelight::plotting

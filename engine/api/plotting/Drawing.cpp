#include "engine/api/plotting/Drawing.h"

#include "engine/library/python/Printing.h"
#include "engine/library/python/modules/DateTimes.h"

#include <algorithm>

namespace stagelight::plotting {
namespace {

constexpr double microsInDay = 86'400e6;
constexpr std::int64_t mostSubplots = 36;
constexpr double largestInches = 100;

const py::Temporal *asMoment(const Value &value) {
    const auto *moment = value.tryAs<py::Temporal>();
    return moment && (moment->is(py::dateType()) || moment->is(py::dateTimeType())) ? moment : nullptr;
}

/// Without a time of day that is midnight.
std::string categoryText(const Value &label) {
    const std::string text = py::str(label);
    return asMoment(label) && text.ends_with(" 00:00:00") ? text.substr(0, text.find(' ')) : text;
}

/// The least and the greatest x, or y, of the marks.
std::vector<double> reachOfMarks(const AxesObject &axes, bool isX) {
    std::vector<double> all;
    for (std::size_t index = 0; const trace::Series &series : axes.axes.series) {
        if (axes.rules.contains(index++)) {
            continue;
        }
        const bool isAcross = isX != (series.kind == MarkKind::HorizontalBars);
        const bool standsOnZero = !isAcross && (series.thickness || series.kind == MarkKind::Histogram);
        const double half = isAcross ? series.thickness.value_or(0) / 2 : 0;
        for (std::size_t at = 0; const double place : isAcross ? series.positions : series.values) {
            const double base =
                isAcross || series.bases.empty() ? 0 : series.bases[at++ % series.bases.size()];
            all.insert(all.end(), {standsOnZero ? base : place - half, base + place + half});
        }
    }
    std::erase_if(all, [](double place) { return !std::isfinite(place); });
    return all.empty() ? std::vector{0.0, 1.0} : std::vector{std::ranges::min(all), std::ranges::max(all)};
}

} // namespace

std::vector<double> Scale::place(const Vector &values) {
    const bool hasText = std::ranges::any_of(values.values, &Value::isString);
    std::vector<double> positions;
    positions.reserve(values.size());
    for (const Value &value : values.values) {
        if (isMissing(value)) {
            positions.push_back(std::nan(""));
        } else if (hasText) {
            Value &known = categories[py::strValue(value)];
            if (!known.isBound()) {
                known = py::sizeValue(axis.categories.size());
                axis.categories.push_back(py::str(value));
            }
            positions.push_back(known.asNumber());
        } else if (const py::Temporal *moment = asMoment(value)) {
            dates[positions.emplace_back(static_cast<double>(moment->instant()) / microsInDay)] =
                categoryText(value);
        } else if (isMany(value)) {
            unsupported("drawing values that are themselves tuples or lists",
                        "Take the fields apart first, as in words, counts = zip(*pairs).");
        } else {
            positions.push_back(toNumber(value, "each value to draw"));
        }
    }
    return positions;
}

void Scale::nameInOrder(const std::vector<Value> &labels) {
    categories.clear();
    axis.categories.clear();
    for (const Value &label : labels) {
        categories[Value::string(categoryText(label))] = py::sizeValue(axis.categories.size());
        axis.categories.push_back(categoryText(label));
    }
}

void Scale::setTicks(const Value &positions, const Value &labels) {
    const std::vector<double> places = place(toVector(positions));
    const std::vector<Value> given = labels.isBound() ? toVector(labels).values : std::vector<Value>();
    if (!given.empty() && given.size() != places.size()) {
        fail(
            "ValueError",
            fmt::format("The number of FixedLocator locations ({}) does not match the number of labels ({}).",
                        places.size(), given.size()));
    }
    axis.ticks.emplace();
    for (std::size_t at = 0; at < places.size(); ++at) {
        const double position = places[at];
        std::string label = dates.contains(position) ? dates[position] : "";
        if (labels.isBound()) {
            // An empty label would show the position.
            label = given.empty() || py::str(given[at]).empty() ? " " : categoryText(given[at]);
        } else if (position >= 0 && position < static_cast<double>(axis.categories.size()) &&
                   position == std::floor(position)) {
            label = axis.categories[static_cast<std::size_t>(position)];
        }
        axis.ticks->push_back({position, label});
    }
}

void Scale::setLimits(const Value &low, const Value &high) {
    for (const auto &[given, limit] : {std::pair(&low, &axis.minimum), {&high, &axis.maximum}}) {
        if (given->isBound() && !given->isNone() &&
            !std::isfinite(limit->emplace(place(Vector{{*given}})[0]))) {
            fail("ValueError", "Axis limits cannot be NaN or Inf");
        }
    }
    if (axis.minimum && axis.maximum) {
        axis.reversed = *axis.minimum > *axis.maximum;
        std::tie(axis.minimum, axis.maximum) = std::minmax({*axis.minimum, *axis.maximum});
    }
}

trace::Axis Scale::finished() const {

    trace::Axis result = axis;
    if (!dates.empty() && !result.ticks) {
        result.ticks.emplace();
        for (const auto &[position, label] : dates) {
            result.ticks->push_back({position, label});
        }
    }
    return result;
}

AxesObject::AxesObject(Value figure) : figure(std::move(figure)) {
    axes.legend = false;
    axes.palette = Easel::current().palette;
}

Value AxesObject::add(trace::Series series) {
    if (!axes.series.empty() && (series.kind == MarkKind::Pie || axes.series[0].kind == MarkKind::Pie)) {
        unsupported("a pie on axes that hold something else",
                    "Call plt.show() or plt.figure() between the two charts.");
    }
    if (auto &whole = figure.as<FigureObject>(); whole.isBlank()) {
        whole.figure.span = Runtime::current().at;
    }
    axes.series.push_back(std::move(series));
    return makeArtist(*this, axes.series.size() - 1);
}

trace::Axes AxesObject::finished() const {
    trace::Axes result = axes;
    result.x = x.finished();
    result.y = y.finished();
    for (const auto &[index, isLevel] : rules) {
        (isLevel ? result.series[index].positions : result.series[index].values) =
            reachOfMarks(*this, isLevel);
    }
    return result;
}

AxesObject &FigureObject::subplot(std::int64_t rows, std::int64_t columns, std::int64_t cell) {
    if (rows < 1 || columns < 1) {
        fail("ValueError", "Number of rows and of columns must be positive integers");
    }
    if (rows > mostSubplots || columns > mostSubplots || rows * columns > mostSubplots) {
        unsupported(fmt::format("more than {} subplots in a figure", mostSubplots));
    }
    if (cell < 1 || cell > rows * columns) {
        fail("ValueError",
             fmt::format("num must be an integer with 1 <= num <= {}, not {}", rows * columns, cell));
    }
    if (rows != figure.rows || columns != figure.columns) {
        if (!isBlank()) {
            unsupported("subplots on different grids in one figure", "Use one grid, or a figure for each.");
        }
        axes.clear();
        figure.rows = static_cast<int>(rows);
        figure.columns = static_cast<int>(columns);
    }
    const auto row = static_cast<int>((cell - 1) / columns);
    const auto column = static_cast<int>((cell - 1) % columns);
    const auto found = std::ranges::find_if(
        axes, [&](const auto &each) { return each->axes.row == row && each->axes.column == column; });
    current = found != axes.end() ? *found : axes.emplace_back(make<AxesObject>(Value(*this)));
    current->axes.row = row;
    current->axes.column = column;
    return *current;
}

void FigureObject::resize(const Value &size) {
    if (!size.isBound()) {
        return;
    }
    const std::vector<double> inches = toVector(size).numbers();
    if (inches.size() != 2 || !(inches[0] > 0) || !(inches[1] > 0)) {
        fail("ValueError", "figure size must be two positive numbers, not " + py::repr(size));
    }
    if (std::max(inches[0], inches[1]) > largestInches) {
        unsupported(fmt::format("a figure larger than {} inches", largestInches),
                    "figsize is in inches, not pixels.");
    }
    figure.width = inches[0];
    figure.height = inches[1];
}

bool FigureObject::isBlank() const {
    return std::ranges::all_of(axes, [](const auto &each) { return each->axes.series.empty(); });
}

trace::Figure FigureObject::snapshot() const {
    trace::Figure result = figure;
    for (const Ref<AxesObject> &each : axes) {
        // The spare cells of a grid stay empty.
        if (!each->axes.series.empty() || !each->axes.title.empty() || axes.size() == 1) {
            result.axes.push_back(each->finished());
        }
    }
    return result;
}

Value currentAxes() {
    return Value(Easel::current().currentFigure().currentAxes());
}

AxesObject &axesArgument(Given &given) {
    const Value axes = given.has("ax") ? given["ax"] : currentAxes();
    if (!axes.tryAs<AxesObject>()) {
        fail("TypeError", fmt::format("ax must be an Axes, not {}", typeName(axes)),
             "subplots gives an array of them: pass one, as in ax=axes[0].");
    }
    return axes.as<AxesObject>();
}

void checkSameSize(std::size_t xCount, std::size_t yCount) {
    if (xCount != yCount) {
        fail("ValueError",
             fmt::format("x and y must have same first dimension, but have shapes ({},) and ({},)", xCount,
                         yCount));
    }
}

} // namespace stagelight::plotting

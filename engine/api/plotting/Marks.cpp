// The methods of Axes that draw: bars, lines, points, pies and histograms.

#include "engine/api/plotting/Drawing.h"
#include "engine/library/python/Containers.h"
#include "engine/library/python/Printing.h"
#include "engine/trace/Bins.h"

#include <algorithm>
#include <numeric>

namespace stagelight::plotting {
namespace {

using Marker = trace::Series::Marker;
using Stroke = trace::Series::Stroke;

constexpr double usualBarWidth = 0.8;
constexpr double mostBins = 10'000;

std::optional<Marker> markerNamed(std::string_view name) {
    constexpr auto markers =
        std::to_array<std::pair<std::string_view, Marker>>({{"o . , h H p 8", Marker::Circle},
                                                            {"s", Marker::Square},
                                                            {"^ v < >", Marker::Triangle},
                                                            {"D d", Marker::Diamond},
                                                            {"x X", Marker::Cross},
                                                            {"+ P | _", Marker::Plus},
                                                            {"*", Marker::Star},
                                                            {"None none", Marker::None}});
    const auto *found =
        std::ranges::find_if(markers, [&](const auto &each) { return py::isAmong(name, each.first); });
    return found == markers.end() ? std::nullopt : std::optional(found->second);
}

void applyStroke(trace::Series &series, std::string_view name) {
    series.stroke = py::isAmong(name, "-- dashed")    ? Stroke::Dashed
                    : py::isAmong(name, ": dotted")   ? Stroke::Dotted
                    : py::isAmong(name, "-. dashdot") ? Stroke::DashDotted
                                                      : Stroke::Solid;
    if (series.kind == MarkKind::Line) {
        series.kind = name.empty() || py::isAmong(name, "None none") ? MarkKind::Scatter : MarkKind::Line;
    }
}

/// With `data=`, a string names one of its columns.
Value dataArgument(Given &given, const Value &value) {
    return given.has("data") && value.isString() ? py::getItem(given["data"], value) : value;
}

Vector vectorArgument(Given &given, std::string_view name) {
    return toVector(dataArgument(given, given.required(name)));
}

Value drawBars(Given &given) {
    const bool isHorizontal = given.function == "barh";
    AxesObject &axes = ownAxes(given);
    trace::Series bars{.kind = isHorizontal ? MarkKind::HorizontalBars : MarkKind::Bars};
    const Vector places = vectorArgument(given, isHorizontal ? "y" : "x");
    bars.positions = axes.positionScale(bars.kind).place(places);
    const Vector lengths = vectorArgument(given, isHorizontal ? "width" : "height");
    bars.values = axes.valueScale(bars.kind).place(lengths);
    if (bars.values.size() == 1) {
        bars.values.resize(bars.positions.size(), double{bars.values[0]});
    }
    if (const Value bases = given[isHorizontal ? "left" : "bottom"]; bases.isBound()) {
        bars.bases = toVector(bases).numbers();
    }
    if (bars.values.size() != bars.positions.size() ||
        (bars.bases.size() > 1 && bars.bases.size() != bars.values.size())) {
        fail("ValueError", "shape mismatch: objects cannot be broadcast to a single shape.",
             fmt::format("There are {} positions and {} values.", bars.positions.size(), bars.values.size()));
    }
    const char *thickness = isHorizontal ? "height" : "width";
    if (isMany(given[thickness])) {
        given.refuse(thickness, "Give one number for all the bars.");
    }
    bars.thickness = given.number(thickness).value_or(usualBarWidth);
    if (given.has("tick_label")) {
        axes.positionScale(bars.kind).setTicks(makeArray(places), given["tick_label"]);
    }
    if (given.choice("align", "center edge") == "edge") {
        std::ranges::for_each(bars.positions, [&](double &position) { position += *bars.thickness / 2; });
    }
    bars.thickness = std::abs(*bars.thickness);
    axes.valueScale(bars.kind).axis.logarithmic |= given.flag("log");
    applyStyle(bars, given);
    if (lengths.isWhole()) {
        axes.wholeSeries.insert(axes.axes.series.size());
    }
    return axes.add(std::move(bars));
}

/// Its arguments come in groups of [x], y, [format].
Value drawLines(Given &given) {
    AxesObject &axes = ownAxes(given);
    std::vector<Value> rest = given.takeRest();
    for (std::size_t at = 0; at < std::min<std::size_t>(2, rest.size()); ++at) {
        rest[at] = dataArgument(given, rest[at]);
    }
    std::vector<Value> lines;
    for (std::size_t at = 0; at < rest.size();) {
        const Value &first = rest[at++];
        const bool hasX = at < rest.size() && !rest[at].isString();
        const Vector ys = toVector(hasX ? rest[at++] : first);
        const Vector xs = hasX              ? toVector(first)
                          : asSeries(first) ? indexOf(first)
                                            : Vector::counting(ys.size());
        checkSameSize(xs.size(), ys.size());
        trace::Series line{.kind = MarkKind::Line, .positions = axes.x.place(xs), .values = axes.y.place(ys)};
        if (at < rest.size() && rest[at].isString()) {
            applyFormat(line, rest[at++].asString());
        }
        applyStyle(line, given);
        lines.push_back(axes.add(std::move(line)));
    }
    axes.x.axis.logarithmic |= py::isAmong(given.function, "loglog semilogx");
    axes.y.axis.logarithmic |= py::isAmong(given.function, "loglog semilogy");
    return makeList(std::move(lines));
}

Value drawRule(Given &given) {
    AxesObject &axes = ownAxes(given);
    const bool isLevel = given.function == "axhline";
    const Value at = given.has("x y") ? given["x y"] : Value::integer(0);
    const std::vector<double> ends = (isLevel ? axes.y : axes.x).place(Vector{{at, at}});
    trace::Series line{.kind = MarkKind::Line, .positions = ends, .values = ends, .marker = Marker::None};
    applyStyle(line, given);
    Value artist = axes.add(std::move(line));
    axes.rules[axes.axes.series.size() - 1] = isLevel;
    return artist;
}

Value drawScatter(Given &given) {
    const Vector xs = vectorArgument(given, "x");
    const Vector ys = vectorArgument(given, "y");
    return addScatter(ownAxes(given), given, xs, ys, given["c"], dataArgument(given, given["s"]));
}

Value drawHistogram(Given &given) {
    const Vector values = vectorArgument(given, "x");
    if (!values.isNumeric() && !values.present().empty() &&
        (values.dtype == Dtype::Text || isMany(values.values[0]))) {
        unsupported("a histogram of anything but one list of numbers",
                    "For words, count them and use bar().");
    }
    given.choice("histtype", "bar step stepfilled barstacked");
    given.choice("align", "mid");
    const std::vector<double> edges = binEdges(given, finiteNumbers(values), Value::integer(10));
    const Value bars = addHistogram(ownAxes(given), given, values, edges);
    return makeTuple(makeArray(Vector::ofNumbers(seriesOfArtist(bars)->values)),
                     makeArray(Vector::ofNumbers(edges)), bars);
}

/// matplotlib gives the wedges and their texts; here the texts are only decoration.
Value drawPie(Given &given) {
    const Value wedges =
        addPie(ownAxes(given), given, vectorArgument(given, "x"), dataArgument(given, given["labels"]));
    const Value texts = makeList(std::vector(seriesOfArtist(wedges)->values.size(), makeOrnament()));
    return given.has("autopct") ? makeTuple(wedges, texts, texts) : makeTuple(wedges, texts);
}

/// How many bins NumPy's "auto" makes: the more of Sturges' rule and of Freedman and Diaconis'.
double automaticBinCount(std::vector<double> values) {
    std::ranges::sort(values);
    if (values.empty() || values.front() == values.back()) {
        return 1;
    }
    const auto count = static_cast<double>(values.size());
    const double span = values.back() - values.front();
    const double bySpread = 2 * (quantileOf(values, 0.75) - quantileOf(values, 0.25)) / std::cbrt(count);
    const double width =
        std::min(std::max(bySpread, span / std::sqrt(count) / 2), span / (std::log2(count) + 1));
    return std::ceil(span / width);
}

int percentDecimals(Given &given) {
    const std::string format = given["autopct"].isString() ? given.text("autopct") : "";
    const std::size_t point = format.find('.');
    if (!format.starts_with('%')) {
        given.refuse("autopct", "Give a format, such as '%1.1f%%'.");
    }
    return point != std::string::npos ? std::clamp(std::atoi(format.c_str() + point + 1), 0, 6) : 0;
}

} // namespace

void applyStyle(trace::Series &series, Given &given) {
    if (const Value colours = given[series.kind == MarkKind::Line ? "color c" : "color colors facecolor"];
        colours.isBound() && !colours.is(Kind::Dict)) {
        series.colours = coloursOf(colours);
    }
    if (const Value edge = given["edgecolor edgecolors ec"]; edge.isString() && edge.asString() != "face") {
        series.edgeColour = colourOf(edge);
    }
    series.name = given.text("label", series.name);
    series.name.resize(series.name.starts_with('_') ? 0 : series.name.size());
    series.opacity = std::clamp(given.number("alpha").value_or(1), 0.0, 1.0);
    series.strokeWidth = given.number("linewidth lw");
    if (const std::optional<double> size = given.number("markersize ms")) {
        series.sizes = {*size * *size};
    }
    series.marker = markerNamed(given.text("marker")).value_or(series.marker);
    if (given.has("linestyle ls")) {
        applyStroke(series, given.text("linestyle ls"));
    }
}

void standBeside(trace::Series &bars, std::size_t index, std::size_t count, Given &given) {
    const double room = given.number("width").value_or(usualBarWidth);
    bars.thickness = room / static_cast<double>(count);
    for (double &position : bars.positions) {
        position += (*bars.thickness * (static_cast<double>(index) + 0.5)) - (room / 2);
    }
}

void applyFormat(trace::Series &series, std::string_view format) {
    if (format.size() > 2 && format.find_first_of("-:") == std::string_view::npos &&
        format.find_first_not_of("bgrcmykw.o") != std::string_view::npos) {
        series.colours = {colourOf(Value::string(format))};
        return;
    }
    std::string stroke;
    for (std::string_view rest = format; !rest.empty();) {
        const std::size_t length =
            rest.starts_with("--") || rest.starts_with("-.") || rest.starts_with('C') ? 2 : 1;
        const std::string_view part = rest.substr(0, length);
        if (py::isAmong(part, "- -- -. :")) {
            stroke = part;
        } else if (const std::optional<Marker> marker = markerNamed(part)) {
            series.marker = *marker;
        } else if (part.starts_with('C') || py::isAmong(part, "b g r c m y k w")) {
            series.colours = {colourOf(Value::string(part))};
        } else {
            fail("ValueError", fmt::format("'{}' is not a valid format string", format));
        }
        rest.remove_prefix(part.size());
    }
    if (!stroke.empty() || series.marker != Marker::Automatic) {
        applyStroke(series, stroke);
    }
}

std::vector<double> finiteNumbers(const Vector &values) {
    std::vector<double> numbers = values.numbers();
    std::erase_if(numbers, [](double number) { return !std::isfinite(number); });
    return numbers;
}

std::vector<double> binEdges(Given &given, const std::vector<double> &values, const Value &rule) {
    const Value bins = given.has("bins") ? given["bins"] : rule;
    const Value range = given["range binrange"];
    if (isMany(bins)) {
        std::vector<double> edges = finiteNumbers(toVector(bins));
        if (edges.size() < 2 || !std::ranges::is_sorted(edges)) {
            fail("ValueError", "`bins` must increase monotonically, when an array");
        }
        return edges;
    }
    if (bins.isString() && (bins.asString() != "auto" || range.isBound())) {
        given.refuse("bins", "Give the number of bins, or their edges.");
    }
    const double count = bins.isString() ? automaticBinCount(values) : static_cast<double>(py::toIndex(bins));
    if (count < 1) {
        fail("ValueError", "`bins` must be positive, when an integer");
    }
    if (!(count <= mostBins)) {
        unsupported(fmt::format("a histogram of more than {} bins", mostBins));
    }
    return trace::evenBinEdges(range.isBound() ? finiteNumbers(toVector(range)) : values,
                               static_cast<int>(count));
}

Value addHistogram(AxesObject &axes, Given &given, const Vector &values, const std::vector<double> &edges) {
    trace::Series bars{.kind = MarkKind::Histogram,
                       .positions = edges,
                       .values = trace::countsInBins(finiteNumbers(values), edges)};
    if (given.has("weights")) {
        const std::vector<double> numbers = values.numbers();
        const std::vector<double> weights = toVector(given["weights"]).numbers();
        checkSameSize(numbers.size(), weights.size());
        std::ranges::fill(bars.values, 0);
        for (std::size_t at = 0; at < numbers.size(); ++at) {
            if (numbers[at] >= edges.front() && numbers[at] <= edges.back()) {
                bars.values[std::upper_bound(edges.begin(), edges.end() - 1, numbers[at]) - edges.begin() -
                            1] += weights[at];
            }
        }
    }
    const double total = std::accumulate(bars.values.begin(), bars.values.end(), 0.0);
    for (std::size_t bin = 0; given.flag("density") && bin < bars.values.size(); ++bin) {
        bars.values[bin] /= total * (edges[bin + 1] - edges[bin]);
    }
    axes.y.axis.logarithmic |= given.flag("log");
    applyStyle(bars, given);
    return axes.add(std::move(bars));
}

Value addScatter(AxesObject &axes, Given &given, const Vector &xs, const Vector &ys, const Value &colours,
                 const Value &sizes) {
    if (xs.size() != ys.size()) {
        fail("ValueError", "x and y must be the same size");
    }
    trace::Series points{
        .kind = MarkKind::Scatter, .positions = axes.x.place(xs), .values = axes.y.place(ys)};
    if (isMany(colours) && toVector(colours).isNumeric() && toVector(colours).size() == xs.size()) {
        points.shades = toVector(colours).numbers();
        axes.axes.palette = "viridis";
    } else if (colours.isBound()) {
        points.colours = coloursOf(colours);
    }
    if (given.has("cmap colormap")) {
        axes.axes.palette = paletteOf(given["cmap colormap"]);
    }
    points.sizes = sizes.isBound() ? toVector(sizes).numbers() : std::vector<double>();
    if (points.sizes.size() > 1 && points.sizes.size() != xs.size()) {
        fail("ValueError", "s must be a scalar, or float array-like with the same size as x and y");
    }
    applyStyle(points, given);
    return axes.add(std::move(points));
}

Value addPie(AxesObject &axes, Given &given, const Vector &values, const Value &labels) {
    trace::Series pie{.kind = MarkKind::Pie, .values = values.numbers()};
    if (!std::ranges::all_of(pie.values, [](double value) { return value >= 0; })) {
        fail("ValueError", "Wedge sizes 'x' must be non negative values");
    }
    for (const auto &[name, each] : {std::pair("labels", labels), {"explode", given["explode"]}}) {
        if (each.isBound() && toVector(each).size() != values.size()) {
            fail("ValueError", fmt::format("'{}' must be of length 'x'", name));
        }
    }
    pie.offsets = given.has("explode") ? toVector(given["explode"]).numbers() : std::vector<double>();
    applyStyle(pie, given);
    axes.x.nameInOrder(labels.isBound() ? toVector(labels).values
                                        : std::vector(values.size(), Value::string("")));
    axes.axes.percentDecimals = given.has("autopct") ? std::optional(percentDecimals(given)) : std::nullopt;
    const double start = given.number("startangle").value_or(0);
    axes.axes.startAngle = given.flag("counterclock", true) ? std::optional(start) : std::nullopt;
    return axes.add(std::move(pie));
}

void addMarkMethods(Type &type) {
    addRoutines(type,
                {
                    {"bar", "x height width bottom", drawBars},
                    {"barh", "y width height left", drawBars},
                    {"plot loglog semilogx semilogy", "", drawLines},
                    {"axhline axvline", "y", drawRule},
                    {"scatter", "x y s c marker", drawScatter},
                    {"hist", "x bins range density weights", drawHistogram},
                    {"pie", "x explode labels colors autopct", drawPie},
                },
                cosmeticArguments);
}

} // namespace stagelight::plotting

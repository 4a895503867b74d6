// `plot` of a DataFrame or a Series.

#include "engine/api/plotting/Drawing.h"
#include "engine/api/plotting/Methods.h"
#include "engine/library/python/Containers.h"
#include "engine/library/python/Holder.h"
#include "engine/library/python/Printing.h"

#include <algorithm>

namespace stagelight::plotting {
namespace {

constexpr std::string_view plotKinds = "line bar barh hist scatter pie";

/// One call of `plot`.
class FramePlot {
public:
    FramePlot(Given &given, const Value &data, std::string kind)
        : given(given), isSeries(asSeries(data)), whole(toSheet(data)), kind(std::move(kind)),
          axes(isSeries || given.has("ax") ? axesArgument(given)
                                           : Easel::current().newFigure().currentAxes()) {}

    Value draw() {
        axes.figure.as<FigureObject>().resize(given["figsize"]);
        if (kind == "scatter") {
            drawPoints();
        } else {
            chooseColumns();
            kind == "pie" ? drawSlices() : kind == "hist" ? drawBins() : drawSeries();
        }
        applySettings();
        return Value(axes);
    }

private:
    /// By name, or else by position.
    const Vector &columnAt(const Value &key) const {
        return key.isInteger() && !whole.find(key)
                   ? whole.columns[py::positionIn(key, whole.columns.size(), "column")]
                   : whole.column(key);
    }

    void chooseColumns() {
        places = given.has("x") && !isSeries ? columnAt(given["x"]) : whole.index;
        if (given.has("y") && !isSeries) {
            for (const Value &key : oneOrMany(given["y"])) {
                drawn.push_back(columnAt(key));
            }
        } else {
            drawn = whole.columns;
            std::erase_if(drawn, [&](const Vector &column) {
                return !isSeries && given.has("x") && equals(column.name, places.name);
            });
        }
        std::erase_if(drawn, [](const Vector &column) {
            const Vector inferred = column.with(column.values);
            return column.size() > 0 && !inferred.isWhole() && !inferred.isReal();
        });
        if (drawn.empty()) {
            fail("TypeError", "no numeric data to plot",
                 "Convert the column first, as in df['n'] = df['n'].astype(float).");
        }
        axes.axes.legendTitle = nameOf(whole.columnsName);
    }

    static std::string nameOf(const Value &name) { return name.isNone() ? "" : py::str(name); }

    /// With several columns, a list has a colour or a label for each.
    void styleColumn(trace::Series &series, std::size_t index) const {
        const Value colours = given["color"];
        const Value own = colours.is(Kind::Dict) ? py::getItem(colours, drawn[index].name) : colours;
        series.colours = own.isBound() ? coloursOf(own) : series.colours;
        if (series.colours.size() > 1 && (drawn.size() > 1 || kind == "line")) {
            series.colours = {std::string(series.colours[index % series.colours.size()])};
        }
        const std::vector<Value> labels =
            given.has("label") ? oneOrMany(given["label"]) : std::vector<Value>();
        series.name = nameOf(labels.size() == drawn.size() ? labels[index] : drawn[index].name);
    }

    void drawSeries() {
        const MarkKind marks = kind == "line"  ? MarkKind::Line
                               : kind == "bar" ? MarkKind::Bars
                                               : MarkKind::HorizontalBars;
        Scale &across = axes.positionScale(marks);
        const bool isNamed = marks != MarkKind::Line || places.dtype == Dtype::Text;
        if (isNamed) {
            across.nameInOrder(places.values);
        }
        across.axis.label = nameOf(places.name);
        const std::vector<double> positions =
            isNamed ? Vector::counting(places.size()).numbers() : across.place(places);
        const bool isStacked = marks != MarkKind::Line && given.flag("stacked");
        std::vector<std::array<double, 2>> stacks(positions.size());
        for (std::size_t index = 0; index < drawn.size(); ++index) {
            trace::Series series{.kind = marks, .positions = positions, .values = drawn[index].numbers()};
            if (marks == MarkKind::Line) {
                applyFormat(series, given["style"].isString() ? given.text("style") : "");
            } else {
                standBeside(series, isStacked ? 0 : index, isStacked ? 1 : drawn.size(), given);
            }
            // Negative values have a stack of their own.
            for (std::size_t at = 0; isStacked && at < positions.size(); ++at) {
                double &top = stacks[at][series.values[at] < 0];
                series.bases.push_back(
                    std::exchange(top, top + (std::isnan(series.values[at]) ? 0 : series.values[at])));
            }
            applyStyle(series, given);
            styleColumn(series, index);
            if (drawn[index].isWhole()) {
                axes.wholeSeries.insert(axes.axes.series.size());
            }
            axes.add(std::move(series));
        }
    }

    void drawBins() {
        std::vector<double> all;
        for (const Vector &column : drawn) {
            std::ranges::copy(finiteNumbers(column), std::back_inserter(all));
        }
        const std::vector<double> edges = binEdges(given, all, Value::integer(10));
        for (std::size_t index = 0; index < drawn.size(); ++index) {
            styleColumn(*seriesOfArtist(addHistogram(axes, given, drawn[index], edges)), index);
        }
        axes.y.axis.label = "Frequency";
    }

    void drawSlices() {
        if (drawn.size() > 1 || (!isSeries && !given.has("y"))) {
            fail("ValueError", "pie requires either y column or 'subplots=True'");
        }
        const Value labels = given.has("labels") ? given["labels"] : makeArray(whole.index);
        addPie(axes, given, filled(drawn[0], Value::integer(0)), labels);
    }

    void drawPoints() {
        if (isSeries || !given.has("x") || !given.has("y")) {
            fail("ValueError", "scatter requires a DataFrame with an x and a y column");
        }
        const auto resolved = [&](const Value &value) {
            return value.isString() && whole.find(value) ? makeArray(whole.column(value)) : value;
        };
        const Vector &xs = columnAt(given["x"]);
        const Vector &ys = columnAt(given["y"]);
        addScatter(axes, given, xs, ys, resolved(given["c"]), resolved(given["s"]));
        axes.x.axis.label = nameOf(xs.name);
        axes.y.axis.label = nameOf(ys.name);
    }

    void applySettings() {
        const Value self(axes);
        for (const std::string_view name : py::wordsOf("title xlabel ylabel xlim ylim xticks yticks")) {
            if (given.has(name)) {
                py::invoke(fmt::format("set_{}", name), {self, given[name]});
            }
        }
        if (given.has("grid")) {
            py::invoke("grid", {self, given["grid"]});
        }
        if (given.has("colormap cmap")) {
            axes.axes.palette = paletteOf(given["colormap cmap"]);
        }
        // A pie's slices are named beside them.
        if (given.flag("legend", !isSeries && kind != "pie" && (kind != "scatter" || given.has("label")))) {
            axes.axes.legend = true;
        }
        (kind == "barh" ? axes.y : axes.x).axis.rotation = given.number("rot");
        axes.x.axis.logarithmic |= given.flag("logx loglog");
        axes.y.axis.logarithmic |= given.flag("logy loglog");
    }

    Given &given;
    const bool isSeries;
    const Sheet whole;
    const std::string kind;
    AxesObject &axes;
    Vector places;
    std::vector<Vector> drawn;
};

const Type &plotterType();

/// `df.plot`, which can be called or asked for one kind.
class Plotter final : public py::Holder<Plotter, 1> {
public:
    const Type *type() const override { return &plotterType(); }
    bool isCallable() const override { return true; }
    Value call(Arguments arguments) override {
        Given given("plot", asSeries(held[0]) ? "kind" : "x y kind", {}, arguments);
        Value axes = FramePlot(given, held[0], given.choice("kind", plotKinds)).draw();
        given.finish(cosmeticArguments);
        return axes;
    }
};

const Type &plotterType() {
    static const Type &type = routineType(
        "pandas.plotting.PlotAccessor",
        {{plotKinds, "x y",
          [](Given &given) {
              return FramePlot(given, given.self.as<Plotter>().held[0], std::string(given.function)).draw();
          }}},
        cosmeticArguments);
    return type;
}

/// `hist` gives each column of numbers its own axes.
Value drawHistograms(Given &given) {
    Sheet sheet =
        given.has("column") ? toSheet(given.self).select(oneOrMany(given["column"])) : toSheet(given.self);
    std::erase_if(sheet.columns, [](const Vector &column) { return !column.isWhole() && !column.isReal(); });
    if (sheet.columns.empty()) {
        fail("ValueError", "hist method requires numerical or datetime columns, nothing to plot.");
    }
    const bool hasOwnFigure = !asSeries(given.self) && (!given.has("ax") || sheet.columns.size() != 1);
    FigureObject &figure =
        hasOwnFigure ? Easel::current().newFigure() : axesArgument(given).figure.as<FigureObject>();
    figure.resize(given["figsize"]);
    const std::int64_t count = std::ssize(sheet.columns);
    const auto across = static_cast<std::int64_t>(std::ceil(std::sqrt(count)));
    Vector all;
    for (const Vector &column : sheet.columns) {
        AxesObject &axes =
            hasOwnFigure ? figure.subplot((count + across - 1) / across, across, std::ssize(all.values) + 1)
                         : axesArgument(given);
        addHistogram(axes, given, column, binEdges(given, finiteNumbers(column), Value::integer(10)));
        axes.axes.title = asSeries(given.self) ? axes.axes.title : py::str(column.name);
        axes.y.axis.grid = given.flag("grid", true);
        all.values.emplace_back(axes);
    }
    return asSeries(given.self) ? all.values[0] : makeArray(std::move(all));
}

} // namespace

void addPlotMethods(Type &type) {
    addRoutines(type,
                {{"plot", Routine::attribute, [](Given &given) { return Plotter::of({given.self}); }},
                 {"hist", "column", drawHistograms}},
                cosmeticArguments);
}

} // namespace stagelight::plotting

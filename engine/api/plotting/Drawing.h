#pragma once

#include "engine/api/plotting/Data.h"
#include "engine/api/plotting/Easel.h"

#include <set>

/// matplotlib's figures and axes, which pandas and seaborn draw on too.
namespace stagelight::plotting {

using MarkKind = trace::Series::Kind;

const Type &figureType();
const Type &axesType();

/// One of the two axes of a plot, with what it takes to place values on it.
struct Scale {
    /// Numbers as they are, strings as categories in order of appearance, and dates as days.
    std::vector<double> place(const Vector &values);
    /// Gives each label a place of its own, from 0 on, even one that repeats.
    void nameInOrder(const std::vector<Value> &labels);
    /// `labels` may be Unbound.
    void setTicks(const Value &positions, const Value &labels);
    /// Either may be Unbound.
    void setLimits(const Value &low, const Value &high);
    /// With ticks for its dates.
    trace::Axis finished() const;

    trace::Axis axis;
    KeyTable categories;
    std::map<double, std::string> dates;
};

class AxesObject final : public Object {
public:
    explicit AxesObject(Value figure);
    const Type *type() const override { return &axesType(); }
    std::optional<std::string> repr() const override { return "<Axes: >"; }

    /// Where the marks of this kind stand, and what measures them.
    Scale &positionScale(MarkKind kind) { return kind == MarkKind::HorizontalBars ? y : x; }
    Scale &valueScale(MarkKind kind) { return kind == MarkKind::HorizontalBars ? x : y; }
    /// Returns its Artist.
    Value add(trace::Series series);
    trace::Axes finished() const;

    Value figure;
    trace::Axes axes; ///< Its x and y are unused.
    Scale x;
    Scale y;
    /// Lines that reach across all else, and whether each is level. Their ends are known only at the end.
    std::map<std::size_t, bool> rules;
    std::set<std::size_t> wholeSeries; ///< Bars of whole numbers, which report their heights as such.
};

class FigureObject final : public Object {
public:
    const Type *type() const override { return &figureType(); }
    std::optional<std::string> repr() const override {
        return fmt::format("<Figure with {} Axes>", axes.size());
    }
    void dropReferences() override {
        axes.clear();
        current = {};
    }

    /// The axes in one cell of a grid, counted from 1. They become the current ones.
    AxesObject &subplot(std::int64_t rows, std::int64_t columns, std::int64_t cell);
    AxesObject &currentAxes() { return current ? *current : subplot(1, 1, 1); }
    /// From (width, height) in inches, unless that is Unbound.
    void resize(const Value &size);
    bool isBlank() const;
    trace::Figure snapshot() const;

    trace::Figure figure; ///< Without its axes.
    std::vector<Ref<AxesObject>> axes;
    Ref<AxesObject> current;
    Value number;
    int serial = 0;
    bool isSaved = false;
};

inline AxesObject &ownAxes(const Given &given) {
    return given.self.as<AxesObject>();
}
Value currentAxes();
/// The argument `ax`, or else the current axes.
AxesObject &axesArgument(Given &given);
/// Raises a ValueError unless there are as many of each.
void checkSameSize(std::size_t xCount, std::size_t yCount);

// Marks.cpp
/// `bar`, `plot` and the other methods that draw.
void addMarkMethods(Type &type);
/// Reads colours, opacity, the label, and the line's and markers' shapes.
void applyStyle(trace::Series &series, Given &given);
/// Gives bars their place among `count` series, which share the argument `width`.
void standBeside(trace::Series &bars, std::size_t index, std::size_t count, Given &given);
/// Reads a string such as "ro--".
void applyFormat(trace::Series &series, std::string_view format);
/// Reads `bins` and `range`. `rule` is the library's default for `bins`.
std::vector<double> binEdges(Given &given, const std::vector<double> &values, const Value &rule);
/// Those that are not NaN.
std::vector<double> finiteNumbers(const Vector &values);
/// These read the arguments that matplotlib and pandas share.
Value addHistogram(AxesObject &axes, Given &given, const Vector &values, const std::vector<double> &edges);
Value addScatter(AxesObject &axes, Given &given, const Vector &xs, const Vector &ys, const Value &colours,
                 const Value &sizes);
Value addPie(AxesObject &axes, Given &given, const Vector &values, const Value &labels);

// Artists.cpp
/// What stands for one series of the axes.
Value makeArtist(AxesObject &axes, std::size_t series);
/// Null unless the value is one, or one of its bars.
trace::Series *seriesOfArtist(const Value &value);
/// `bar_label`, `patches`, tick labels and the parts that are only decoration.
void addArtistMethods(Type &type);
/// Stands for a part of a figure, such as a spine, whose look Stagelight decides.
Value makeOrnament();
/// Whether these are what get_xticklabels gave.
bool areTickLabels(const std::vector<Value> &labels);
/// `plt.setp`.
Value setProperties(Given &given);

// Colours.cpp
/// From any of matplotlib's ways to write one.
std::string colourOf(const Value &colour);
/// From one colour, or several.
std::vector<std::string> coloursOf(const Value &colours);
/// The name of a palette that Stagelight has, from a name or a colormap. For any other, a notice and the
/// default.
std::string paletteOf(const Value &palette);
/// Whether it is a name or a colormap, and not a list of colours.
bool namesPalette(const Value &palette);
/// As (red, green, blue) tuples.
Value paletteList(const std::string &name, std::size_t count);
Value makeColourMap(std::string_view name);

} // namespace stagelight::plotting

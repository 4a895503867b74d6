#pragma once

#include "engine/syntax/SourceFile.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

/// A chart as plain data: what plotting code draws, and what a result becomes under its chart settings.
/// All text is shown as it is. A colour is `#rrggbb` or one of CSS's names.
namespace stagelight::trace {

/// One set of marks. A mark has a position, along x, and a value, along y; horizontal bars swap the two.
struct Series {
    enum class Kind : std::uint8_t { Bars, HorizontalBars, Line, Scatter, Pie, Histogram };
    enum class Stroke : std::uint8_t { Solid, Dashed, Dotted, DashDotted };
    enum class Marker : std::uint8_t {
        Automatic,
        None,
        Circle,
        Square,
        Triangle,
        Diamond,
        Cross,
        Plus,
        Star
    };

    Kind kind = Kind::Bars;
    std::string name; ///< For the legend, which leaves out a series without one.
    /// One per value, or empty for 0, 1, 2... A histogram has its bins' edges here, one more than values.
    std::vector<double> positions;
    std::vector<double> values; ///< NaN leaves a gap.
    /// Where bars start: one for all, or one each. Empty for zero.
    std::vector<double> bases;
    /// Of a bar, in positions. Without it, bar series stand side by side and share the room between
    /// positions.
    std::optional<double> thickness;
    /// Taken in turn by the marks. Empty leaves them to the palette.
    std::vector<std::string> colours;
    /// A scatter's numbers, one per point, which run through the palette in place of `colours`.
    std::vector<double> shades;
    /// Markers' areas in square points, as matplotlib's `s`: one for all, or one each.
    std::vector<double> sizes;
    /// How far each slice of a pie stands out, as a share of the radius.
    std::vector<double> offsets;
    std::string edgeColour;
    double opacity = 1;
    Stroke stroke = Stroke::Solid;
    std::optional<double> strokeWidth; ///< In points.
    Marker marker = Marker::Automatic;
    bool valueLabels = false; ///< Each mark says its value.
};

struct Axis {
    struct Tick {
        double position = 0;
        std::string label; ///< Empty shows the position.
    };

    std::string label;
    /// Names for the positions 0, 1, 2..., which may repeat. Empty on an axis of numbers.
    std::vector<std::string> categories;
    /// In place of the automatic ticks, or the categories'. Empty hides them all.
    std::optional<std::vector<Tick>> ticks;
    std::optional<double> rotation; ///< Of tick labels, in degrees anticlockwise. Without it, as they fit.
    std::optional<double> minimum;
    std::optional<double> maximum;
    bool logarithmic = false;
    bool reversed = false;    ///< From the right, or from the top.
    std::optional<bool> grid; ///< Without it, an axis of values has lines.
};

/// One pair of axes and what is drawn on them. A pie is alone on its axes; x's categories name its slices.
struct Axes {
    /// Text at a place in the data.
    struct Annotation {
        double x = 0;
        double y = 0;
        std::string text;
        bool centred = false; ///< Else it starts at x.
    };

    std::string title;
    Axis x;
    Axis y;
    std::vector<Series> series; ///< Later ones are drawn over earlier ones.
    std::vector<Annotation> annotations;
    std::string palette;        ///< One that Palettes.h knows; empty for the default.
    bool coloursByMark = false; ///< Each bar takes its own colour from the palette, not each series.
    bool stacked = false;       ///< Each series' bars start where those before it end.
    std::optional<bool> legend; ///< Without it, there is one for two or more named series.
    std::string legendTitle;
    std::optional<int> percentDecimals; ///< A pie's slices say their share, to so many places.
    std::optional<double>
        startAngle; ///< A pie goes anticlockwise from here, 0 being east; else clockwise from north.
    int row = 0;    ///< Its cell in the figure.
    int column = 0;
};

struct Figure {
    Span span; ///< The call that drew it.
    std::string title;
    std::string note; ///< Small print under it: what was left out.
    double width = 0; ///< In inches; 0 leaves the size to what is drawn.
    double height = 0;
    int rows = 1;
    int columns = 1;
    std::vector<Axes> axes;
};

} // namespace stagelight::trace

// The methods of Axes that label and frame what is drawn.

#include "engine/api/plotting/Drawing.h"
#include "engine/library/python/Holder.h"
#include "engine/library/python/Printing.h"

#include <algorithm>

namespace stagelight::plotting {
namespace {

/// The one that a method such as set_xlim or invert_yaxis names.
Scale &namedScale(const Given &given) {
    return given.function[given.function.find('_') + 1] == 'x' ? ownAxes(given).x : ownAxes(given).y;
}

/// Those that the argument `axis` names.
std::vector<Scale *> chosenScales(Given &given) {
    const std::string which = given.choice("axis", "both x y");
    AxesObject &axes = ownAxes(given);
    return which == "both" ? std::vector{&axes.x, &axes.y} : std::vector{which == "x" ? &axes.x : &axes.y};
}

void applyRotation(Scale &scale, Given &given) {
    if (const Value angle = given["rotation labelrotation"]; angle.isBound()) {
        scale.axis.rotation = !angle.isString()                ? toNumber(angle, "rotation")
                              : angle.asString() == "vertical" ? 90
                              : angle.asString() == "horizontal"
                                  ? 0
                                  : callWith(Value(py::floatType()), angle).asReal();
    }
}

Value setTicks(Given &given) {
    if (given.has("ticks")) {
        namedScale(given).setTicks(given["ticks"], given["labels"]);
    }
    applyRotation(namedScale(given), given);
    return {};
}

Value setTickLabels(Given &given) {
    Scale &scale = namedScale(given);
    applyRotation(scale, given);
    const std::vector<Value> labels = toVector(given.required("labels")).values;
    if (areTickLabels(labels)) {
        return {};
    }
    if (!scale.axis.ticks && scale.axis.categories.empty() && !labels.empty()) {
        unsupported("labels for ticks whose places are automatic", "Call set_xticks or set_yticks first.");
    }
    std::vector<double> places = Vector::counting(scale.axis.categories.size()).numbers();
    if (scale.axis.ticks) {
        places.resize(scale.axis.ticks->size());
        std::ranges::transform(*scale.axis.ticks, places.begin(), &trace::Axis::Tick::position);
    }
    scale.setTicks(makeArray(Vector::ofNumbers(places)), makeList(labels));
    return {};
}

Value setLimits(Given &given) {
    const Value low = given["left bottom xmin ymin"];
    const Value high = given["right top xmax ymax"];
    const std::vector<Value> limits = isMany(low) ? py::collect(low) : std::vector{low, high};
    if (!low.isBound() && !high.isBound()) {
        unsupported("reading the limits of an axis", "Work them out from the data, with min() and max().");
    }
    if (limits.size() != 2) {
        fail("ValueError", fmt::format("an axis has two limits, not {}", limits.size()));
    }
    namedScale(given).setLimits(limits[0], limits[1]);
    return {};
}

Value setAxisOption(Given &given) {
    const Value option = given.required("option");
    AxesObject &axes = ownAxes(given);
    if (isMany(option) && py::lengthOf(option) == 4) {
        const std::vector<Value> limits = py::collect(option);
        axes.x.setLimits(limits[0], limits[1]);
        axes.y.setLimits(limits[2], limits[3]);
    } else if (py::isAmong(given.choice("option", "on True equal tight auto scaled square off False"),
                           "off False")) {
        axes.x.axis.ticks = axes.y.axis.ticks = std::vector<trace::Axis::Tick>();
    }
    return {};
}

Value showGrid(Given &given) {
    given.choice("which", "major both minor");
    for (Scale *scale : chosenScales(given)) {
        scale->axis.grid = given.flag("visible b", true);
    }
    return {};
}

Value styleTicks(Given &given) {
    for (Scale *scale : chosenScales(given)) {
        applyRotation(*scale, given);
    }
    return passOver(given);
}

const Type &legendType();

class LegendObject final : public py::Holder<LegendObject, 1> {
public:
    const Type *type() const override { return &legendType(); }
    std::optional<std::string> repr() const override { return "<Legend>"; }
};

Value changeLegend(Given &given) {
    trace::Axes &axes = given.self.as<LegendObject>().held[0].as<AxesObject>().axes;
    if (given.function == "set_title") {
        axes.legendTitle = given.text("value");
    } else {
        axes.legend = given.flag("value");
    }
    return {};
}

const Type &legendType() {
    static const Type &type = routineType(
        "matplotlib.legend.Legend",
        {{"remove set_visible set_title", "value", changeLegend}, {"set_bbox_to_anchor", "", passOver}},
        cosmeticArguments);
    return type;
}

const Type &oneAxisType();

/// `ax.xaxis` or `ax.yaxis`: the axes, and "x" or "y".
class OneAxis final : public py::Holder<OneAxis, 2> {
public:
    const Type *type() const override { return &oneAxisType(); }
};

/// Each is a method of the axes under another name.
Value callForOneAxis(Given &given) {
    const auto &[axes, letter] = given.self.as<OneAxis>().held;
    const std::vector<Value> rest = given.takeRest();
    std::vector<Keyword> keywords = given.takeKeywords();
    std::string method = given.function == "grid" ? "grid" : "tick_params";
    if (py::isAmong(given.function, "grid set_tick_params")) {
        keywords.push_back({Value::string("axis"), letter});
    } else {
        method = fmt::format("set_{}{}", letter.asString(),
                             given.function == "set_label_text" ? "label" : given.function.substr(4));
    }
    return callValue(py::attributeOf(axes, method), {rest, keywords});
}

const Type &oneAxisType() {
    static const Type &type =
        routineType("matplotlib.axis.Axis",
                    {{"grid set_tick_params set_label_text set_ticks set_ticklabels", "", callForOneAxis},
                     {"set_major_locator set_ticks_position tick_bottom tick_left", "", passOver}});
    return type;
}

/// legend(), legend(labels) or legend(handles, labels).
Value showLegend(Given &given) {
    AxesObject &axes = ownAxes(given);
    std::vector<Value> rest = given.takeRest();
    const Value labels = given.has("labels") || rest.empty() ? given["labels"] : rest.back();
    const Value handles = rest.size() > 1 ? rest[0] : given["handles"];
    const std::vector<Value> names = labels.isBound() ? py::collect(labels) : std::vector<Value>();
    if (!axes.axes.series.empty() && axes.axes.series[0].kind == MarkKind::Pie) {
        if (names.size() == axes.x.axis.categories.size()) {
            axes.x.nameInOrder(names);
        }
    } else if (handles.isBound()) {
        for (std::size_t at = 0; const Value &handle : py::collect(handles)) {
            if (!seriesOfArtist(handle)) {
                given.refuse("handles", "Give each series a label, and call legend() without them.");
            }
            seriesOfArtist(handle)->name =
                at < names.size() ? py::str(names[at]) : seriesOfArtist(handle)->name;
            ++at;
        }
    } else {
        for (std::size_t at = 0; at < std::min(names.size(), axes.axes.series.size()); ++at) {
            axes.axes.series[at].name = py::str(names[at]);
        }
    }
    axes.axes.legend = true;
    axes.axes.legendTitle = given.text("title", axes.axes.legendTitle);
    return LegendObject::of({given.self});
}

void addText(Given &given, const Value &x, const Value &y, const Value &text) {
    AxesObject &axes = ownAxes(given);
    axes.axes.annotations.push_back({.x = axes.x.place(Vector{{x}})[0],
                                     .y = axes.y.place(Vector{{y}})[0],
                                     .text = py::str(text),
                                     .centred = given.text("ha horizontalalignment") == "center"});
}

Value annotatePoint(Given &given) {
    const std::vector<Value> point = py::collect(given.required("xy"));
    if (point.size() != 2) {
        fail("ValueError", "xy must be a pair of numbers");
    }
    // The text stands at its point, wherever an offset or an arrow would have put it.
    given.raw("xytext textcoords");
    addText(given, point[0], point[1], given.required("text s"));
    return {};
}

/// set(title=..., xlabel=...)
Value setSeveral(Given &given) {
    for (const auto &[name, value] : given.takeKeywords()) {
        py::invoke(fmt::format("set_{}", name.asString()), {given.self, value});
    }
    return {};
}

} // namespace

const Type &axesType() {
    static const Type &defined = []() -> const Type & {
        Type &type = routineType("matplotlib.axes.Axes");
        addMarkMethods(type);
        addArtistMethods(type);
        addRoutines(type,
                    {
                        {"set_title", "label fontdict",
                         [](Given &given) {
                             given.raw("y");
                             ownAxes(given).axes.title = given.text("label");
                             return Value();
                         }},
                        {"set_xlabel set_ylabel", "label fontdict",
                         [](Given &given) {
                             namedScale(given).axis.label = given.text("label xlabel ylabel");
                             return Value();
                         }},
                        {"set_xticks set_yticks", "ticks labels", setTicks},
                        {"set_xticklabels set_yticklabels", "labels", setTickLabels},
                        {"set_xlim set_ylim", "left right", setLimits},
                        {"set_xscale set_yscale", "value",
                         [](Given &given) {
                             namedScale(given).axis.logarithmic =
                                 given.choice("value", "linear log") == "log";
                             return Value();
                         }},
                        {"invert_xaxis invert_yaxis", "",
                         [](Given &given) {
                             namedScale(given).axis.reversed ^= true;
                             return Value();
                         }},
                        {"axis", "option", setAxisOption},
                        {"grid", "visible which axis", showGrid},
                        {"tick_params", "axis", styleTicks},
                        {"legend", "", showLegend},
                        {"get_legend", "", [](Given &given) { return LegendObject::of({given.self}); }},
                        {"xaxis yaxis", Routine::attribute,
                         [](Given &given) {
                             return OneAxis::of({given.self, Value::string(given.function.substr(0, 1))});
                         }},
                        {"text", "x y s fontdict",
                         [](Given &given) {
                             addText(given, given.required("x"), given.required("y"), given.required("s"));
                             return Value();
                         }},
                        {"annotate", "text xy xytext", annotatePoint},
                        {"set", "", setSeveral},
                        {"figure", Routine::attribute, [](Given &given) { return ownAxes(given).figure; }},
                        {"get_figure", "", [](Given &given) { return ownAxes(given).figure; }},
                        {"margins minorticks_on minorticks_off set_aspect set_axisbelow set_facecolor "
                         "ticklabel_format",
                         "", passOver},
                    },
                    cosmeticArguments);
        return type;
    }();
    return defined;
}

} // namespace stagelight::plotting

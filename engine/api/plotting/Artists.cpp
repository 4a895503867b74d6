// What drawing calls give back: series, their bars, tick labels and decoration.

#include "engine/api/plotting/Drawing.h"
#include "engine/library/python/Containers.h"
#include "engine/library/python/Formatting.h"
#include "engine/library/python/Holder.h"
#include "engine/library/python/Printing.h"

#include <algorithm>

namespace stagelight::plotting {
namespace {

constexpr std::string_view cosmeticSetters =
    "set_alpha set_color set_edgecolor set_facecolor set_fontsize set_fontweight set_ha set_hatch "
    "set_horizontalalignment set_linestyle set_linewidth set_position set_size set_va set_weight";

const Type &artistType();
const Type &patchType();
const Type &tickLabelType();

/// A series, or with a `mark` one of its bars.
class Artist final : public Object {
public:
    Artist(Ref<AxesObject> axes, std::size_t index, std::optional<std::size_t> mark = {})
        : axes(std::move(axes)), index(index), mark(mark) {}

    trace::Series &series() const { return axes->axes.series[index]; }
    std::vector<Value> patches() const {
        std::vector<Value> all;
        all.reserve(series().values.size());
        for (std::size_t at = 0; at < series().values.size(); ++at) {
            all.emplace_back(make<Artist>(axes, index, at));
        }
        return all;
    }
    const Type *type() const override { return mark ? &patchType() : &artistType(); }
    std::optional<std::string> repr() const override { return fmt::format("<{}>", type()->name()); }

    const Ref<AxesObject> axes;
    const std::size_t index;
    const std::optional<std::size_t> mark;
};

bool hasBars(const trace::Series &series) {
    return series.kind == MarkKind::Bars || series.kind == MarkKind::HorizontalBars ||
           series.kind == MarkKind::Histogram;
}

/// A bar along its own axes, whichever way it lies.
struct BarShape {
    double start = 0;
    double thickness = 0;
    double base = 0;
    double value = 0;
};

BarShape shapeOfBar(const Artist &bar, std::size_t mark) {
    const trace::Series &series = bar.series();
    if (!hasBars(series)) {
        unsupported("the shape of anything but a bar");
    }
    const double base = series.bases.empty() ? 0 : series.bases[std::min(mark, series.bases.size() - 1)];
    if (series.kind == MarkKind::Histogram) {
        return {series.positions[mark], series.positions[mark + 1] - series.positions[mark], base,
                series.values[mark]};
    }
    const double thickness = series.thickness.value_or(0);
    return {series.positions[mark] - (thickness / 2), thickness, base, series.values[mark]};
}

Value measureBar(Given &given) {
    const auto &bar = given.self.as<Artist>();
    const BarShape shape = shapeOfBar(bar, bar.mark.value_or(0));
    const bool isAcross =
        py::isAmong(given.function, "get_x get_width") != (bar.series().kind == MarkKind::HorizontalBars);
    if (py::isAmong(given.function, "get_x get_y")) {
        return Value::real(isAcross ? shape.start : shape.base);
    }
    const bool isWhole = !isAcross && bar.axes->wholeSeries.contains(bar.index);
    return isWhole ? Value::integer(std::llround(shape.value))
                   : Value::real(isAcross ? shape.thickness : shape.value);
}

Value colourMark(Given &given) {
    const auto &artist = given.self.as<Artist>();
    trace::Series &series = artist.series();
    const std::string colour = colourOf(given.required("color"));
    if (!artist.mark) {
        series.colours = {colour};
        return {};
    }
    const std::vector<std::string> cycle =
        series.colours.empty() ? std::vector{colourOf(Value::string(fmt::format("C{}", artist.index % 10)))}
                               : series.colours;
    for (std::size_t at = series.colours.size(); at < series.values.size(); ++at) {
        series.colours.push_back(cycle[at % cycle.size()]);
    }
    series.colours[*artist.mark] = colour;
    return {};
}

const Type &artistType() {
    static const Type &type = routineType(
        "matplotlib.artist.Artist",
        {
            {cosmeticSetters, "", passOver},
            {"set_color set_facecolor", "color", colourMark},
            {"set_label", "s",
             [](Given &given) {
                 given.self.as<Artist>().series().name = given.text("s");
                 return Value();
             }},
            {"__len__", "",
             [](Given &given) { return py::sizeValue(given.self.as<Artist>().series().values.size()); }},
            {"__iter__", "",
             [](Given &given) -> Value { return py::iterate(makeList(given.self.as<Artist>().patches())); }},
            {"__getitem__", "key",
             [](Given &given) {
                 return py::getItem(makeList(given.self.as<Artist>().patches()), given.required("key"));
             }},
        });
    return type;
}

const Type &patchType() {
    static const Type &type =
        routineType("matplotlib.patches.Rectangle", {{cosmeticSetters, "", passOver},
                                                     {"set_color set_facecolor", "color", colourMark},
                                                     {"get_x get_y get_width get_height", "", measureBar}});
    return type;
}

Value labelBars(Given &given) {
    const Value container = given.required("container");
    const auto *bars = container.tryAs<Artist>();
    if (!bars || bars->mark || !hasBars(bars->series())) {
        fail("TypeError", "bar_label() needs what bar() returned, or one of ax.containers");
    }
    const bool isCentred = given.choice("label_type", "edge center") == "center";
    const Value format = given.has("fmt") ? given["fmt"] : Value::string("%g");
    const std::vector<Value> labels =
        given.has("labels") ? toVector(given["labels"]).values : std::vector<Value>();
    trace::Series &series = bars->series();
    if (!given.has("labels") && !given.has("fmt") && !isCentred && series.bases.empty()) {
        series.valueLabels = true;
        return makeList();
    }
    for (std::size_t at = 0;
         at < (given.has("labels") ? std::min(labels.size(), series.values.size()) : series.values.size());
         ++at) {
        const BarShape shape = shapeOfBar(*bars, at);
        const Value shown = Value::real(isCentred ? shape.value : shape.base + shape.value);
        if (isMissing(shown)) {
            continue;
        }
        const std::string text = given.has("labels")  ? py::str(labels[at])
                                 : !format.isString() ? py::str(callWith(format, shown))
                                 : format.asString().find('{') != std::string::npos
                                     ? py::braceFormat(format.asString(), {{&shown, 1}})
                                     : py::percentFormat(format.asString(), shown);
        const double across = shape.start + (shape.thickness / 2);
        const double along = shape.base + (shape.value / (isCentred ? 2 : 1));
        bars->axes->axes.annotations.push_back(
            series.kind == MarkKind::HorizontalBars
                ? trace::Axes::Annotation{along, across, " " + text, isCentred}
                : trace::Axes::Annotation{across, along, text, true});
    }
    return makeList();
}

Value barContainers(Given &given) {
    std::vector<Value> found;
    for (std::size_t index = 0; index < ownAxes(given).axes.series.size(); ++index) {
        const auto bars = make<Artist>(Ref(ownAxes(given)), index);
        if (hasBars(bars->series())) {
            std::ranges::copy(given.function == "patches" ? bars->patches() : std::vector<Value>{bars},
                              std::back_inserter(found));
        }
    }
    return makeList(std::move(found));
}

/// Its axes, whether it is on x, and its text, which is None where Stagelight chooses the ticks.
class TickLabel final : public py::Holder<TickLabel, 3> {
public:
    const Type *type() const override { return &tickLabelType(); }
};

Value rotateTickLabel(Given &given) {
    const auto &[axes, isOnX, text] = given.self.as<TickLabel>().held;
    const std::array arguments{axes, Value::string(isOnX.asBool() ? "x" : "y")};
    const Keyword rotation{Value::string("rotation"), given.required("s")};
    return callValue(py::attributeOf(Value(axesType()), "tick_params"), {arguments, {&rotation, 1}});
}

const Type &tickLabelType() {
    static const Type &type =
        routineType("matplotlib.text.Text", {{cosmeticSetters, "", passOver},
                                             {"set_rotation", "s", rotateTickLabel},
                                             {"get_text", "", [](Given &given) {
                                                  if (given.self.as<TickLabel>().held[2].isNone()) {
                                                      unsupported("reading the labels of automatic ticks");
                                                  }
                                                  return given.self.as<TickLabel>().held[2];
                                              }}});
    return type;
}

Value tickLabels(Given &given) {
    const bool isOnX = given.function == "get_xticklabels";
    const trace::Axis &axis = (isOnX ? ownAxes(given).x : ownAxes(given).y).axis;
    std::vector<Value> labels;
    const auto add = [&](Value text) {
        labels.push_back(TickLabel::of({given.self, Value::boolean(isOnX), std::move(text)}));
    };
    if (axis.ticks) {
        for (const trace::Axis::Tick &tick : *axis.ticks) {
            add(tick.label.empty() ? Value::none() : Value::string(tick.label));
        }
    } else if (axis.categories.empty()) {
        add(Value::none());
    } else {
        std::ranges::for_each(axis.categories, [&](const std::string &name) { add(Value::string(name)); });
    }
    return makeList(std::move(labels));
}

const Type &ornamentType() {
    static const Type &type = routineType(
        "matplotlib.Decoration", {{cosmeticSetters, "", passOver},
                                  {"set_visible set_rotation", "", passOver},
                                  {"__getitem__", "key",
                                   [](Given &given) {
                                       given.raw("key");
                                       return given.self;
                                   }},
                                  {"values", "", [](Given &given) { return makeList({given.self}); }}});
    return type;
}

class Ornament final : public Object {
public:
    const Type *type() const override { return &ornamentType(); }
    std::optional<std::string> repr() const override { return "<Artist>"; }
};

} // namespace

Value makeArtist(AxesObject &axes, std::size_t series) {
    return make<Artist>(Ref(axes), series);
}

trace::Series *seriesOfArtist(const Value &value) {
    const auto *artist = value.tryAs<Artist>();
    return artist ? &artist->series() : nullptr;
}

Value makeOrnament() {
    return make<Ornament>();
}

bool areTickLabels(const std::vector<Value> &labels) {
    return !labels.empty() && std::ranges::all_of(labels, [](const Value &label) {
        return label.tryAs<TickLabel>() != nullptr;
    });
}

Value setProperties(Given &given) {
    const Value target = given.required("obj");
    const std::vector<Value> targets = target.tryAs<Artist>() ? std::vector{target} : oneOrMany(target);
    for (const auto &[name, value] : given.takeKeywords()) {
        for (const Value &each : targets) {
            if (name.asString() != "rotation_mode") {
                py::invoke(fmt::format("set_{}", name.asString()), {each, value});
            }
        }
    }
    return {};
}

void addArtistMethods(Type &type) {
    addRoutines(type,
                {{"bar_label", "container labels", labelBars},
                 {"containers patches", Routine::attribute, barContainers},
                 {"get_xticklabels get_yticklabels", "", tickLabels},
                 {"spines patch", Routine::attribute, [](Given &) { return makeOrnament(); }}},
                cosmeticArguments);
}

} // namespace stagelight::plotting

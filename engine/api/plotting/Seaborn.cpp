// seaborn's plots of columns, and its calls that set a look.

#include "engine/api/plotting/Drawing.h"
#include "engine/api/plotting/Modules.h"
#include "engine/library/python/Containers.h"
#include "engine/library/python/Printing.h"
#include "engine/trace/Palettes.h"

#include <algorithm>

namespace stagelight::plotting {
namespace {

constexpr std::size_t mostHues = 100;

/// The columns that one call names.
struct Variables {
    explicit Variables(Given &given);

    std::optional<Vector> x;
    std::optional<Vector> y;
    std::optional<Vector> hue;
    std::size_t rowCount = 0;
};

Variables::Variables(Given &given) {
    // Course code still passes x and y by position, as seaborn allowed before 0.12.
    std::vector<Value> rest = given.takeRest();
    Value data = given["data"];
    if (!data.isBound() && !rest.empty() && (rest[0].tryAs<SheetObject>() || given.has("x"))) {
        data = rest[0];
        rest.erase(rest.begin());
    }
    if (data.isBound() && isMany(data) && !data.tryAs<SheetObject>() && !data.is(Kind::Dict)) {
        rest.insert(rest.begin(), std::exchange(data, {}));
    }
    // These are columns here, where matplotlib's are looks.
    for (const char *role : {"size", "style"}) {
        if (given.has(role)) {
            given.refuse(role, "Use hue.");
        }
    }
    rest.resize(3);
    const std::array roles{std::pair("x", &x), std::pair("y", &y), std::pair("hue", &hue)};
    for (std::size_t at = 0; const auto &[role, variable] : roles) {
        const Value named = given.has(role) ? given[role] : rest[at];
        ++at;
        if (!named.isBound()) {
            continue;
        }
        const Sheet *sheet = data.tryAs<SheetObject>() ? &data.as<SheetObject>().sheet : nullptr;
        if (isMany(named)) {
            *variable = toVector(named);
        } else if (sheet && (sheet->find(named) || equals(sheet->index.name, named))) {
            *variable = sheet->find(named) ? sheet->column(named) : sheet->index;
        } else if (data.is(Kind::Dict)) {
            variable->emplace(toVector(py::getItem(data, named))).name = named;
        } else {
            fail("ValueError", fmt::format("Could not interpret value `{}` for `{}`.", py::str(named), role),
                 sheet ? fmt::format("The columns are {}.", py::reprList(sheet->names().values))
                       : "Pass the DataFrame as data=...");
        }
        **variable = (*variable)->with((*variable)->values);
        if (rowCount > 0 && (*variable)->size() != rowCount) {
            fail("ValueError", "All arrays must be of the same length");
        }
        rowCount = (*variable)->size();
    }
    const bool needsBoth = !py::isAmong(given.function, "countplot histplot");
    if (needsBoth ? !x || !y : x.has_value() == y.has_value()) {
        unsupported(fmt::format("{}() without {}", given.function,
                                needsBoth ? "both x and y" : "exactly one of x and y"),
                    "Name the columns, as in x='word', y='count', data=df.");
    }
}

bool isQuantity(const Vector &values) {
    return values.isNumeric() || values.size() == 0 ||
           (values.dtype == Dtype::Other && std::ranges::all_of(values.present(), [](const Value &value) {
                return py::findSpecial(value, "__float__");
            }));
}

/// In the given order, or else numbers ascending and the rest as they appear.
Grouping levelsOf(const Vector &values, const Value &order) {
    Grouping levels(values.values);
    if (order.isBound()) {
        const Value placeOf = makeDict(levels.keys, Vector::counting(levels.keys.size()).values);
        const std::vector<Picks> members = std::exchange(levels.members, {});
        levels.keys = py::collect(order);
        for (const Value &key : levels.keys) {
            const Value *place = placeOf.as<Dict>().table().find(key);
            levels.members.push_back(place ? members[place->asInteger()] : Picks());
        }
    } else if (values.isNumeric()) {
        levels.sort();
    }
    return levels;
}

/// The rows of each series: one for all, unless there is a hue.
Grouping huesOf(const Variables &variables, Given &given, AxesObject &axes) {
    if (!variables.hue) {
        Grouping all({});
        all.keys = {Value::string(given.text("label"))};
        all.members = {allPicks(variables.rowCount)};
        axes.axes.legend = given.flag("legend", true) && given.has("label") ? true : axes.axes.legend;
        return all;
    }
    Grouping hues = levelsOf(*variables.hue, given["hue_order"]);
    if (hues.keys.size() > mostHues) {
        unsupported(fmt::format("a hue with more than {} values", mostHues));
    }
    axes.axes.legend = given.flag("legend", true);
    axes.axes.legendTitle = variables.hue->name.isNone() ? "" : py::str(variables.hue->name);
    return hues;
}

/// A colour for each level, or none where the axes' palette gives them.
std::vector<std::string> levelColours(Given &given, AxesObject &axes, const std::vector<Value> &levels) {
    const Value palette = given["palette"];
    std::vector<std::string> colours;
    if (namesPalette(palette)) {
        axes.axes.palette = paletteOf(palette);
    } else if (palette.is(Kind::Dict)) {
        std::ranges::transform(levels, std::back_inserter(colours),
                               [&](const Value &level) { return colourOf(py::getItem(palette, level)); });
    } else if (palette.isBound()) {
        colours = coloursOf(palette);
    }
    return colours;
}

void addForHue(AxesObject &axes, Given &given, trace::Series series, const Grouping &hues, std::size_t index,
               bool takesPalette = true) {
    applyStyle(series, given);
    series.name = py::str(hues.keys[index]);
    if (const auto colours = takesPalette ? levelColours(given, axes, hues.keys) : std::vector<std::string>();
        !colours.empty()) {
        series.colours = {colours[index % colours.size()]};
    }
    axes.add(std::move(series));
}

Value labelled(AxesObject &axes, const Variables &variables, std::string_view otherwise = {}) {
    for (const auto &[scale, variable] : {std::pair(&axes.x, &variables.x), {&axes.y, &variables.y}}) {
        if (scale->axis.label.empty()) {
            scale->axis.label = !*variable                   ? std::string(otherwise)
                                : (*variable)->name.isNone() ? ""
                                                             : py::str((*variable)->name);
        }
    }
    return Value(axes);
}

/// What a level's values come to. seaborn also draws how sure their mean is, which the figure then says it
/// lacks.
double estimate(Given &given, AxesObject &axes, const Vector &values) {
    const Value how = given.has("estimator") ? given["estimator"] : Value::string("mean");
    const Value interval = given.raw("errorbar ci");
    const Vector present = values.with(values.present());
    if (present.size() > 1 && (!interval.isBound() || py::truth(interval))) {
        axes.figure.as<FigureObject>().figure.note = "Error bars are left out.";
    }
    return present.size() == 0 ? std::nan("")
                               : toNumber(how.isString() ? reduce(present, how.asString())
                                                         : callWith(how, makeArray(present)),
                                          "an estimate");
}

bool liesFlat(const Variables &variables, Given &given) {
    if (!variables.x || !variables.y) {
        return !variables.x;
    }
    if (!isQuantity(*variables.x) && !isQuantity(*variables.y)) {
        fail("TypeError", "Neither the `x` nor `y` variable appears to be numeric.");
    }
    return given.has("orient")
               ? py::isAmong(given.choice("orient", "v x h y vertical horizontal"), "h y horizontal")
               : !isQuantity(*variables.y);
}

Value drawCategoryBars(Given &given) {
    Variables variables(given);
    AxesObject &axes = axesArgument(given);
    const bool isFlat = liesFlat(variables, given);
    const MarkKind kind = isFlat ? MarkKind::HorizontalBars : MarkKind::Bars;
    const Vector &names = isFlat ? *variables.y : *variables.x;
    const std::optional<Vector> &measured = isFlat ? variables.x : variables.y;
    const Grouping levels = levelsOf(names, given["order"]);
    axes.positionScale(kind).nameInOrder(levels.keys);
    axes.y.axis.reversed = isFlat;
    // A hue that repeats the categories only colours them.
    const bool coloursByLevel = variables.hue ? variables.hue->hasSameValues(names) : given.has("palette");
    if (coloursByLevel) {
        variables.hue.reset();
    }
    const Grouping hues = huesOf(variables, given, axes);
    const bool dodges = given.flag("dodge", true);
    for (std::size_t hue = 0; hue < hues.keys.size(); ++hue) {
        trace::Series bars{.kind = kind, .positions = Vector::counting(levels.keys.size()).numbers()};
        for (Picks rows : levels.members) {
            std::erase_if(
                rows, [&](std::uint32_t row) { return !std::ranges::binary_search(hues.members[hue], row); });
            bars.values.push_back(measured ? estimate(given, axes, measured->pick(rows))
                                           : static_cast<double>(rows.size()));
        }
        standBeside(bars, dodges ? hue : 0, dodges ? hues.keys.size() : 1, given);
        addForHue(axes, given, std::move(bars), hues, hue, !coloursByLevel);
    }
    given.raw("estimator errorbar ci");
    if (coloursByLevel) {
        axes.axes.coloursByMark = true;
        axes.axes.series.back().colours = levelColours(given, axes, levels.keys);
    }
    return labelled(axes, variables, "count");
}

Value drawEstimatedLines(Given &given) {
    const Variables variables(given);
    AxesObject &axes = axesArgument(given);
    const Vector places = Vector::ofNumbers(axes.x.place(*variables.x));
    const Grouping hues = huesOf(variables, given, axes);
    for (std::size_t hue = 0; hue < hues.keys.size(); ++hue) {
        const Vector values = variables.y->pick(hues.members[hue]);
        const Grouping levels = levelsOf(places.pick(hues.members[hue]), {});
        trace::Series line{.kind = MarkKind::Line, .positions = Vector{levels.keys}.numbers()};
        for (const Picks &rows : levels.members) {
            line.values.push_back(estimate(given, axes, values.pick(rows)));
        }
        addForHue(axes, given, std::move(line), hues, hue);
    }
    given.raw("estimator errorbar ci markers");
    return labelled(axes, variables);
}

Value drawHuedPoints(Given &given) {
    const Variables variables(given);
    AxesObject &axes = axesArgument(given);
    if (variables.hue && variables.hue->isReal()) {
        addScatter(axes, given, *variables.x, *variables.y, makeArray(*variables.hue), given["s"]);
        levelColours(given, axes, {});
        return labelled(axes, variables);
    }
    const Vector xs = Vector::ofNumbers(axes.x.place(*variables.x));
    const Vector ys = Vector::ofNumbers(axes.y.place(*variables.y));
    const Grouping hues = huesOf(variables, given, axes);
    for (std::size_t hue = 0; hue < hues.keys.size(); ++hue) {
        trace::Series points{.kind = MarkKind::Scatter,
                             .positions = xs.pick(hues.members[hue]).numbers(),
                             .values = ys.pick(hues.members[hue]).numbers()};
        if (const std::optional<double> size = given.number("s")) {
            points.sizes = {*size};
        }
        addForHue(axes, given, std::move(points), hues, hue);
    }
    return labelled(axes, variables);
}

Value drawDistribution(Given &given) {
    const Variables variables(given);
    if (!variables.x || variables.hue || !isQuantity(*variables.x)) {
        unsupported("histplot() of anything but one x of numbers", "For words, use countplot().");
    }
    if (given.flag("kde")) {
        given.refuse("kde");
    }
    AxesObject &axes = axesArgument(given);
    addHistogram(axes, given, *variables.x,
                 binEdges(given, finiteNumbers(*variables.x), Value::string("auto")));
    return labelled(axes, variables, "Count");
}

/// Of a theme, the palette and the size of figures count.
Value setTheme(Given &given) {
    if (namesPalette(given["palette"])) {
        Easel::current().palette = paletteOf(given["palette"]);
    }
    if (given.has("rc")) {
        py::invoke("update", {py::attributeOf(plottingModule("matplotlib"), "rcParams"), given["rc"]});
    }
    return passOver(given);
}

Value listPalette(Given &given) {
    const Value palette = given["palette"];
    if (palette.isBound() && !namesPalette(palette)) {
        return makeList(py::collect(palette));
    }
    if (given.flag("as_cmap")) {
        return makeColourMap(given.text("palette"));
    }
    const std::string name = palette.isBound() ? paletteOf(palette) : Easel::current().palette;
    return paletteList(name,
                       std::max<std::int64_t>(0, given.integer("n_colors", trace::isRamp(name) ? 6 : 10)));
}

} // namespace

ModulesByName defineSeaborn() {
    Module &seaborn = Module::define("seaborn");
    addRoutines(
        seaborn.members,
        {
            {"barplot countplot", "", drawCategoryBars},
            {"lineplot", "", drawEstimatedLines},
            {"scatterplot", "", drawHuedPoints},
            {"histplot", "", drawDistribution},
            {"set set_theme", "context style palette", setTheme},
            {"set_palette", "palette", setTheme},
            {"color_palette", "palette n_colors", listPalette},
            {"despine move_legend reset_defaults set_color_codes set_context set_style", "", passOver},
        },
        cosmeticArguments);
    return byName({&seaborn});
}

} // namespace stagelight::plotting

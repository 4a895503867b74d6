// matplotlib's Figure, and the pyplot functions that act on the current one.

#include "engine/api/plotting/Drawing.h"
#include "engine/api/plotting/Modules.h"
#include "engine/library/python/Streams.h"

#include <boost/algorithm/string/case_conv.hpp>

#include <algorithm>

namespace stagelight::plotting {
namespace {

constexpr double usualDotsPerInch = 100;
constexpr double mostPixels = 64e6;

FigureObject &ownFigure(const Given &given) {
    return given.self.as<FigureObject>();
}

Value currentFigure() {
    return Value(Easel::current().currentFigure());
}

Value addSubplot(Given &given) {
    const std::int64_t first = given.integer("nrows", 111);
    if (given.has("ncols")) {
        return Value(
            ownFigure(given).subplot(first, given.integer("ncols", 1), py::toIndex(given.required("index"))));
    }
    return Value(ownFigure(given).subplot(first / 100, first / 10 % 10, first % 10));
}

Value addSubplots(Given &given) {
    const std::int64_t rows = given.integer("nrows", 1);
    const std::int64_t columns = given.integer("ncols", 1);
    ownFigure(given).subplot(rows, columns, 1);
    Vector grid;
    for (std::int64_t row = 0; row < rows; ++row) {
        Vector cells;
        for (std::int64_t column = 1; column <= columns; ++column) {
            cells.values.emplace_back(ownFigure(given).subplot(rows, columns, (row * columns) + column));
        }
        grid.values.push_back(makeArray(std::move(cells)));
    }
    if (!given.flag("squeeze", true) || (rows > 1 && columns > 1)) {
        return makeArray(std::move(grid));
    }
    return rows * columns == 1 ? Value(*ownFigure(given).current)
                               : py::invoke("flatten", {makeArray(std::move(grid))});
}

Value saveFigure(Given &given) {
    FigureObject &figure = ownFigure(given);
    std::string path = py::pathOf(given.required("fname"));
    const std::string ending = std::filesystem::path(path).extension().string();
    const std::string format =
        boost::to_lower_copy(given.text("format", ending.size() > 1 ? ending.substr(1) : "png"));
    if (!py::isAmong(format, "png svg pdf")) {
        unsupported(fmt::format("saving a figure as '{}'", format), "Use .png, .svg or .pdf.");
    }
    path += ending.empty() && !given.has("format") ? ".png" : "";
    const double dots =
        given.text("dpi") == "figure" ? usualDotsPerInch : given.number("dpi").value_or(usualDotsPerInch);
    const double area = figure.figure.width > 0 ? figure.figure.width * figure.figure.height : 50;
    if (!(dots >= 1) || (format == "png" && area * dots * dots > mostPixels)) {
        unsupported(fmt::format("a picture of this size at {} dots per inch", dots),
                    "The limit is 64 million pixels. Lower dpi, or save as .svg.");
    }
    given.finish(cosmeticArguments);
    if (figure.isBlank()) {
        Runtime::current().settings.notice(
            Runtime::current().at,
            "The figure that is saved here is empty. Call savefig before show, which closes it.");
    }
    py::writeFile(path, Easel::current().fileOf(figure, format, dots));
    return {};
}

Value clearFigure(Given &given) {
    FigureObject &figure = ownFigure(given);
    Easel::current().close(figure);
    figure.dropReferences();
    figure.figure = {.width = figure.figure.width, .height = figure.figure.height};
    Easel::current().makeCurrent(figure);
    return {};
}

Value resizeFigure(Given &given) {
    ownFigure(given).resize(given.has("h") ? makeTuple(given.required("w"), given["h"])
                                           : given.required("w"));
    return {};
}

/// One that is open under this number or name becomes the current one again.
Value openFigure(Given &given) {
    Easel &easel = Easel::current();
    const Value number = given["num"];
    const auto known = std::ranges::find_if(easel.open, [&](const Value &each) {
        return number.isBound() &&
               (each.isIdentical(number) || equals(each.as<FigureObject>().number, number));
    });
    FigureObject &figure = known != easel.open.end() ? known->as<FigureObject>() : easel.newFigure(number);
    easel.makeCurrent(figure);
    figure.resize(given["figsize"]);
    return Value(figure);
}

Value closeFigures(Given &given) {
    Easel &easel = Easel::current();
    const Value which = given.has("fig") || easel.open.empty() ? given["fig"] : easel.open.back();
    for (const Value &each : std::vector(easel.open)) {
        if (each.isIdentical(which) || equals(each.as<FigureObject>().number, which) ||
            equals(which, Value::string("all"))) {
            easel.close(each.as<FigureObject>());
        }
    }
    return {};
}

Value setCurrentAxes(Given &given) {
    AxesObject &axes = axesArgument(given);
    axes.figure.as<FigureObject>().current = Ref(axes);
    Easel::current().makeCurrent(axes.figure.as<FigureObject>());
    return {};
}

/// A module that has `rcParams`, which each run has its own of. Only `figure.figsize` in it has an effect.
class SettingsModule final : public Module {
public:
    using Module::Module;
    Value attribute(const Value &member) override {
        if (member.asString() != "rcParams") {
            return Module::attribute(member);
        }
        Value &settings = Easel::current().settings;
        return settings.isBound() ? settings : settings = make<Dict>();
    }
};

/// `plt.cm`, in which any name is a colormap.
class ColourMapModule final : public Module {
public:
    using Module::Module;
    Value attribute(const Value &member) override {
        const Value own = Module::attribute(member);
        return own.isBound() || member.asString() == "ScalarMappable" ? own
                                                                      : makeColourMap(member.asString());
    }
};

} // namespace

const Type &figureType() {
    static const Type &type =
        routineType("matplotlib.figure.Figure",
                    {
                        {"add_subplot", "nrows ncols index", addSubplot},
                        {"add_axes", "rect",
                         [](Given &given) {
                             if (given.required("rect"); !ownFigure(given).axes.empty()) {
                                 unsupported("add_axes on a figure that has axes", "Use subplots.");
                             }
                             return Value(ownFigure(given).currentAxes());
                         }},
                        {"subplots", "nrows ncols", addSubplots},
                        {"gca", "", [](Given &given) { return Value(ownFigure(given).currentAxes()); }},
                        {"axes", Routine::attribute,
                         [](Given &given) {
                             return makeList({ownFigure(given).axes.begin(), ownFigure(given).axes.end()});
                         }},
                        {"patch", Routine::attribute, [](Given &) { return makeOrnament(); }},
                        {"suptitle", "t",
                         [](Given &given) {
                             given.raw("x y");
                             ownFigure(given).figure.title = given.text("t");
                             return Value();
                         }},
                        {"set_size_inches", "w h", resizeFigure},
                        {"savefig", "fname", saveFigure},
                        {"show", "",
                         [](Given &given) {
                             Easel::current().show(ownFigure(given));
                             return Value();
                         }},
                        {"clf clear", "", clearFigure},
                        {"autofmt_xdate set_dpi set_facecolor subplots_adjust tight_layout", "", passOver},
                    },
                    cosmeticArguments);
    return type;
}

ModulesByName defineMatplotlib() {
    auto &pyplot = forever(make<SettingsModule>("matplotlib.pyplot")).as<Module>();
    for (const std::string_view name :
         py::wordsOf("annotate axhline axis axvline bar bar_label barh grid hist legend loglog margins "
                     "minorticks_off minorticks_on "
                     "pie plot scatter semilogx semilogy text tick_params ticklabel_format")) {
        pyplot.add(name, asFunctionOf(axesType(), name, currentAxes));
    }
    for (const std::string_view name :
         py::wordsOf("title xlabel xlim xscale xticks ylabel ylim yscale yticks")) {
        pyplot.add(name, asFunctionOf(axesType(), fmt::format("set_{}", name), currentAxes));
    }
    for (const std::string_view name : py::wordsOf("clf gca savefig suptitle")) {
        pyplot.add(name, asFunctionOf(figureType(), name, currentFigure));
    }
    pyplot.add("subplot", asFunctionOf(figureType(), "add_subplot", currentFigure));
    const Routine colourMap{"get_cmap", "name",
                            [](Given &given) { return makeColourMap(given.text("name", "viridis")); }};
    addRoutines(
        pyplot.members,
        {
            {"figure", "num figsize dpi", openFigure},
            {"subplots", "nrows ncols",
             [](Given &given) {
                 given.self = openFigure(given);
                 return makeTuple(given.self, addSubplots(given));
             }},
            {"gcf", "", [](Given &) { return currentFigure(); }},
            {"axes", "", [](Given &) { return currentAxes(); }},
            {"sca", "ax", setCurrentAxes},
            {"show", "",
             [](Given &given) {
                 given.raw("block");
                 Easel::current().showAll();
                 return Value();
             }},
            {"close", "fig", closeFigures},
            {"setp", "obj", setProperties},
            {"box draw ioff ion rc rcdefaults subplots_adjust switch_backend tight_layout", "", passOver},
            colourMap,
        },
        cosmeticArguments);

    Module &style = Module::define("matplotlib.style");
    addRoutines(style.members, {{"use", "", passOver}});
    auto &maps = forever(make<ColourMapModule>("matplotlib.cm")).as<Module>();
    addRoutines(maps.members, {colourMap});
    Module &ticker = Module::define("matplotlib.ticker");
    addRoutines(ticker.members, {{"MaxNLocator MultipleLocator", "", passOver}});
    auto &package = forever(make<SettingsModule>("matplotlib")).as<Module>();
    addRoutines(package.members, {{"use rc", "", passOver}});
    package.add("ticker", Value(ticker));
    package.add("pyplot", Value(pyplot));
    for (Module *module : {&package, &pyplot}) {
        module->add("style", Value(style));
        module->add("cm", Value(maps));
    }
    return byName({&package, &pyplot, &style, &maps, &ticker});
}

} // namespace stagelight::plotting

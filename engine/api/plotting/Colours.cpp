// Colours, palettes and colormaps.

#include "engine/api/plotting/Drawing.h"
#include "engine/library/python/Holder.h"
#include "engine/library/python/Printing.h"
#include "engine/trace/Cells.h"
#include "engine/trace/Palettes.h"

#include <boost/algorithm/string/case_conv.hpp>

#include <algorithm>

namespace stagelight::plotting {
namespace {

constexpr std::size_t coloursInCycle = 10;

[[noreturn]] void failOnColour(const Value &colour) {
    fail("ValueError", py::repr(colour) + " is not a valid color value.");
}

std::string hexOfShares(const std::vector<double> &shares, const Value &colour) {
    if (shares.size() < 3 || shares.size() > 4 ||
        !std::ranges::all_of(shares, [](double share) { return share >= 0 && share <= 1; })) {
        failOnColour(colour);
    }
    return fmt::format("#{:02x}{:02x}{:02x}", std::lround(shares[0] * 255), std::lround(shares[1] * 255),
                       std::lround(shares[2] * 255));
}

std::string cycleColour(std::string_view palette, std::size_t index) {
    return fmt::format("#{:06x}", trace::paletteColours(palette, coloursInCycle).at(index));
}

Value tupleOfColour(trace::Rgb colour) {
    const auto share = [&](int shift) { return Value::real((colour >> shift & 0xff) / 255.0); };
    return makeTuple(share(16), share(8), share(0));
}

const Type &colourMapType();

class ColourMap final : public py::Holder<ColourMap, 1> {
public:
    const Type *type() const override { return &colourMapType(); }
    bool isCallable() const override { return true; }
    Value call(Arguments arguments) override {
        Given given("Colormap", "X", {}, arguments);
        const Value at = given.required("X");
        given.finish();
        std::vector<Value> colours = oneOrMany(at);
        std::ranges::transform(colours, colours.begin(),
                               [this](const Value &each) { return colourAt(each); });
        return isMany(at) ? makeList(colours) : colours[0];
    }

private:
    /// A whole number counts colours, of which a ramp has 256.
    Value colourAt(const Value &at) const {
        const std::string name = paletteOf(held[0]);
        const double number = std::isnan(toNumber(at, "X")) ? 0 : toNumber(at, "X");
        if (at.isInteger() && !trace::isRamp(name)) {
            const auto index = static_cast<std::size_t>(std::clamp(number, 0.0, 255.0));
            return tupleOfColour(trace::paletteColours(name, index + 1)[index]);
        }
        return tupleOfColour(
            trace::paletteColourAt(name, std::clamp(at.isInteger() ? number / 255 : number, 0.0, 1.0)));
    }
};

const Type &colourMapType() {
    static const Type &type = routineType("matplotlib.colors.Colormap",
                                          {{"colors", Routine::attribute, [](Given &given) {
                                                return paletteList(paletteOf(given.self), coloursInCycle);
                                            }}});
    return type;
}

} // namespace

std::string colourOf(const Value &colour) {
    if (!colour.isString()) {
        return hexOfShares(isMany(colour) && toVector(colour).isNumeric() ? toVector(colour).numbers()
                                                                          : std::vector<double>(),
                           colour);
    }
    static const std::map<std::string_view, std::string_view> letters{
        {"b", "blue"},    {"g", "green"}, {"r", "red"},   {"c", "#00bfbf"}, {"m", "#bf00bf"},
        {"y", "#bfbf00"}, {"k", "black"}, {"w", "white"}, {"none", ""}};
    std::string name = boost::to_lower_copy(py::str(colour));
    if (letters.contains(name)) {
        return std::string(letters.at(name));
    }
    if (name.size() == 2 && name[0] == 'c' && name[1] >= '0' && name[1] <= '9') {
        return cycleColour(Easel::current().palette, name[1] - '0');
    }
    static const auto tableau = py::wordsOf(
        "tab:blue tab:orange tab:green tab:red tab:purple tab:brown tab:pink tab:gray tab:olive tab:cyan");
    if (const auto found = std::ranges::find(tableau, name == "tab:grey" ? "tab:gray" : name);
        found != tableau.end()) {
        return cycleColour("tab10", found - tableau.begin());
    }
    if (const std::optional<double> grey = trace::numberIn(name)) {
        return hexOfShares({*grey, *grey, *grey}, colour);
    }
    if (name.starts_with('#') && name.find_first_not_of("0123456789abcdef", 1) == std::string::npos) {
        if (name.size() == 4 || name.size() == 5) {
            return fmt::format("#{0}{0}{1}{1}{2}{2}", name[1], name[2], name[3]);
        }
        if (name.size() == 7 || name.size() == 9) {
            return name.substr(0, 7);
        }
    }
    if (name.starts_with("xkcd:")) {
        unsupported("the xkcd colours", "Write the colour as #rrggbb.");
    }
    if (name.size() < 3 || name.find_first_not_of("abcdefghijklmnopqrstuvwxyz") != std::string::npos) {
        failOnColour(colour);
    }
    return name;
}

std::vector<std::string> coloursOf(const Value &colours) {
    std::vector<std::string> all;
    for (const Value &colour : isMany(colours) && !toVector(colours).isNumeric() ? toVector(colours).values
                                                                                 : std::vector{colours}) {
        all.push_back(colourOf(colour));
    }
    std::erase(all, "");
    return all;
}

bool namesPalette(const Value &palette) {
    return palette.isString() || palette.tryAs<ColourMap>();
}

std::string paletteOf(const Value &palette) {
    std::string name = py::str(palette.tryAs<ColourMap>() ? palette.as<ColourMap>().held[0] : palette);
    // seaborn's darker variants.
    name.resize(name.size() - (name.ends_with("_d") ? 2 : 0));
    if (trace::isPalette(name)) {
        return name;
    }
    Runtime &runtime = Runtime::current();
    runtime.settings.notice(runtime.at,
                            fmt::format("Stagelight has no palette '{}', and uses its own colours.", name));
    return {};
}

Value paletteList(const std::string &name, std::size_t count) {
    checkAllocation(static_cast<double>(count) * 100);
    std::vector<Value> colours(count);
    std::ranges::transform(trace::paletteColours(name, count), colours.begin(), tupleOfColour);
    return makeList(std::move(colours));
}

Value makeColourMap(std::string_view name) {
    return ColourMap::of({Value::string(name)});
}

} // namespace stagelight::plotting

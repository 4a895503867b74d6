#include "engine/trace/Palettes.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace stagelight::trace {
namespace {

enum class PaletteKind : std::uint8_t { Ramp, Distinct };

struct NamedPalette {
    std::string_view name;
    PaletteKind kind;
    std::string_view colours; ///< Six hexadecimal digits each.
};

// The default is Okabe and Ito's. The README credits the others.
constexpr auto namedPalettes = std::to_array<NamedPalette>({
    {"default", PaletteKind::Distinct, "0072b2e69f00009e73cc79a756b4e9d55e00d9c8228c8c8c"},
    {"viridis", PaletteKind::Ramp, "440154472d7b3b528b2c728e21918c28ae805ec962addc30fde725"},
    {"YlOrBr", PaletteKind::Ramp, "ffffe5fff7bcfee390fec34ffe9829eb6f14cb4b02983404662506"},
    {"YlOrRd", PaletteKind::Ramp, "ffffccffeda0fed976feb24cfd8c3cfc4d2ae2191cbb0026800026"},
    {"YlGn", PaletteKind::Ramp, "ffffe5f7fcb9d9f0a3acdd8e77c67940aa5c228343006737004529"},
    {"YlGnBu", PaletteKind::Ramp, "ffffd9edf8b1c6e9b47ecdbb40b5c41d90c0225da8243392081d58"},
    {"Blues", PaletteKind::Ramp, "f7fbffdeebf7c6dbef9dcae16aaed64191c62070b408509b08306b"},
    {"Greens", PaletteKind::Ramp, "f7fcf5e5f5e0c7e9c0a0d99b73c47640aa5d228a44006c2c00441b"},
    {"Reds", PaletteKind::Ramp, "fff5f0fee0d2fcbba1fc9272fb694aee3a2cca181da30f1567000d"},
    {"Oranges", PaletteKind::Ramp, "fff5ebfee6cefdd0a2fdae6afd8c3bf16813d84801a536037f2704"},
    {"Purples", PaletteKind::Ramp, "fcfbfdefedf5dadaebbcbddc9e9ac8807cba6950a353268f3f007d"},
    {"Greys", PaletteKind::Ramp, "fffffff0f0f0d9d9d9bdbdbd959595727272515151242424000000"},
    {"BuGn", PaletteKind::Ramp, "f7fcfde5f5f9ccece698d8c965c2a340ad75228a44006c2c00441b"},
    {"BuPu", PaletteKind::Ramp, "f7fcfde0ecf4bfd3e69ebcda8c95c68c6ab188409c800f7b4d004b"},
    {"GnBu", PaletteKind::Ramp, "f7fcf0e0f3dbccebc5a7ddb57accc44db2d32a8bbe0867ab084081"},
    {"OrRd", PaletteKind::Ramp, "fff7ecfee8c8fdd49efdba83fc8c59ef6447d62f1eb200007f0000"},
    {"PuBu", PaletteKind::Ramp, "fff7fbece7f2d0d1e6a5bddb73a9cf358fc0056faf04598c023858"},
    {"PuRd", PaletteKind::Ramp, "f7f4f9e7e1efd4b9dac993c7df64afe72989cd125697004267001f"},
    {"RdPu", PaletteKind::Ramp, "fff7f3fde0ddfcc5c0fa9eb5f767a1dc3397ad017e79017749006a"},
    {"plasma", PaletteKind::Ramp, "0d08874c02a17e03a8aa2395cc4778e66c5cf89540fdc527f0f921"},
    {"magma", PaletteKind::Ramp, "0000041d114751127c832681b73779e75263fc8961fec488fcfdbf"},
    {"inferno", PaletteKind::Ramp, "000004210c4a57106e8a226abc3754e45a31f98e09f9cb35fcffa4"},
    {"cividis", PaletteKind::Ramp, "00224e1a386f434e6c61656f7d7c789b9476bcae6cdec958fee838"},
    {"rocket", PaletteKind::Ramp, "03051a30173a611f53971c5bcb1b4fec4c3ef58860f6bc99faebdd"},
    {"mako", PaletteKind::Ramp, "0b04052b1c353e356b3b5698357ba3359fab4bc2ad99ddb6def5e5"},
    {"flare", PaletteKind::Ramp, "edb081ea916ee5715ed9535dc14168a3386f863071672a6b4b2362"},
    {"crest", PaletteKind::Ramp, "a5cd9081bc9161aa9048988f33858d20728b1e5d8627477d2c3172"},
    {"coolwarm", PaletteKind::Ramp, "3b4cc06282ea8db0feb9d0f9dddcdcf5c4acf4987add5f4bb40426"},
    {"RdBu", PaletteKind::Ramp, "67001fbb2a34e58368fbceb7f6f7f7c0dceb68abd02870b1053061"},
    {"RdYlGn", PaletteKind::Ramp, "a50026de402ef98e52fed481feffbecbe98284ca662aa054006837"},
    {"RdYlBu", PaletteKind::Ramp, "a50026de402ef98e52fed485feffc0d1ecf48ec2dc4f81ba313695"},
    {"Spectral", PaletteKind::Ramp, "9e0142dd4a4cf98e52fed481ffffbed6ee9b86cfa53d95b85e4fa2"},
    {"colorblind", PaletteKind::Distinct, "0173b2de8f05029e73d55e00cc78bcca9161fbafe4949494ece13356b4e9"},
    {"deep", PaletteKind::Distinct, "4c72b0dd845255a868c44e528172b3937860da8bc38c8c8cccb97464b5cd"},
    {"muted", PaletteKind::Distinct, "4878d0ee854a6acc64d65f5f956cb48c613cdc7ec0797979d5bb6782c6e2"},
    {"pastel", PaletteKind::Distinct, "a1c9f4ffb4828de5a1ff9f9bd0bbffdebb9bfab0e4cfcfcffffea3b9f2f0"},
    {"bright", PaletteKind::Distinct, "023effff7c001ac938e8000b8b2be29f4800f14cc1a3a3a3ffc40000d7ff"},
    {"dark", PaletteKind::Distinct, "001c7fb1400d12711c8c0800591e71592f0da235823c3c3cb8850a006374"},
    {"tab10", PaletteKind::Distinct, "1f77b4ff7f0e2ca02cd627289467bd8c564be377c27f7f7fbcbd2217becf"},
    {"Set1", PaletteKind::Distinct, "e41a1c377eb84daf4a984ea3ff7f00ffff33a65628f781bf999999"},
    {"Set2", PaletteKind::Distinct, "66c2a5fc8d628da0cbe78ac3a6d854ffd92fe5c494b3b3b3"},
    {"Set3", PaletteKind::Distinct,
     "8dd3c7ffffb3bebadafb807280b1d3fdb462b3de69fccde5d9d9d9bc80bdccebc5ffed6f"},
    {"Paired", PaletteKind::Distinct,
     "a6cee31f78b4b2df8a33a02cfb9a99e31a1cfdbf6fff7f00cab2d66a3d9affff99b15928"},
    {"Dark2", PaletteKind::Distinct, "1b9e77d95f027570b3e7298a66a61ee6ab02a6761d666666"},
    {"Pastel1", PaletteKind::Distinct, "fbb4aeb3cde3ccebc5decbe4fed9a6ffffcce5d8bdfddaecf2f2f2"},
    {"Accent", PaletteKind::Distinct, "7fc97fbeaed4fdc086ffff99386cb0f0027fbf5b17666666"},
});

const NamedPalette *findPalette(std::string_view name) {
    name.remove_suffix(name.ends_with("_r") ? 2 : 0);
    const auto found = std::ranges::find(namedPalettes, name.empty() ? "default" : name, &NamedPalette::name);
    return found == namedPalettes.end() ? nullptr : &*found;
}

std::vector<Rgb> paletteStops(std::string_view name) {
    constexpr std::size_t digits = 6;
    const NamedPalette *palette = findPalette(name);
    const std::string_view text = (palette ? *palette : namedPalettes.front()).colours;
    std::vector<Rgb> stops(text.size() / digits);
    for (std::size_t index = 0; index < stops.size(); ++index) {
        std::from_chars(text.data() + index * digits, text.data() + (index + 1) * digits, stops[index], 16);
    }
    if (name.ends_with("_r")) {
        std::ranges::reverse(stops);
    }
    return stops;
}

Rgb colourBetweenStops(const std::vector<Rgb> &stops, double share) {
    const double place = (share > 0 ? std::min(share, 1.0) : 0) * static_cast<double>(stops.size() - 1);
    const std::size_t before = std::min(static_cast<std::size_t>(place), stops.size() - 2);
    Rgb mixed = 0;
    for (const unsigned shift : {16U, 8U, 0U}) {
        const double channel = std::lerp(static_cast<double>(stops[before] >> shift & 0xffU),
                                         static_cast<double>(stops[before + 1] >> shift & 0xffU),
                                         place - static_cast<double>(before));
        mixed |= static_cast<Rgb>(std::lround(channel)) << shift;
    }
    return mixed;
}

} // namespace

std::vector<std::string_view> paletteNames() {
    std::vector<std::string_view> names(namedPalettes.size());
    std::ranges::transform(namedPalettes, names.begin(), &NamedPalette::name);
    return names;
}

bool isPalette(std::string_view name) {
    return findPalette(name) != nullptr;
}

bool isRamp(std::string_view name) {
    const NamedPalette *palette = findPalette(name);
    return palette != nullptr && palette->kind == PaletteKind::Ramp;
}

std::vector<Rgb> paletteColours(std::string_view name, std::size_t count) {
    const std::vector<Rgb> stops = paletteStops(name);
    const bool isBlended = isRamp(name);
    std::vector<Rgb> colours(count);
    for (std::size_t index = 0; index < count; ++index) {
        const double share = static_cast<double>(index + 1) / static_cast<double>(count + 1);
        colours[index] = isBlended ? colourBetweenStops(stops, share) : stops[index % stops.size()];
    }
    return colours;
}

Rgb paletteColourAt(std::string_view name, double share) {
    return colourBetweenStops(paletteStops(name), share);
}

} // namespace stagelight::trace

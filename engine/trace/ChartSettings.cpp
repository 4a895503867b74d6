#include "engine/trace/ChartSettings.h"

#include "engine/trace/Palettes.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <charconv>

namespace stagelight::trace {
namespace {

/// What is wrong with one setting, as the end of a sentence.
struct BadSetting : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// The length of the text up to the first of `stops` that is outside quotes.
std::size_t lengthUntil(std::string_view text, std::string_view stops) {
    bool isQuoted = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (isQuoted && text[at] == '\\') {
            ++at;
        } else if (text[at] == '"') {
            isQuoted = !isQuoted;
        } else if (!isQuoted && stops.find(text[at]) != std::string_view::npos) {
            return at;
        }
    }
    return text.size();
}

std::string settingText(std::string_view value) {
    if (value.find('"') == std::string_view::npos) {
        return std::string(value);
    }
    const auto parsed = nlohmann::json::parse(value, nullptr, false);
    if (!parsed.is_string()) {
        throw BadSetting(R"(text goes between double quotes, with \" for a quote and \\ for a backslash)");
    }
    return parsed.get<std::string>();
}

std::optional<int> wholeSetting(std::string_view value) {
    int number = 0;
    const auto [stop, error] = std::from_chars(value.data(), value.data() + value.size(), number);
    return error == std::errc() && stop == value.data() + value.size() && number >= 0 ? std::optional(number)
                                                                                      : std::nullopt;
}

int countSetting(std::string_view value, int most, std::string_view wordForZero) {
    const std::optional<int> number = wholeSetting(value);
    if (!wordForZero.empty() && value == wordForZero) {
        return 0;
    }
    if (!number || *number < 1 || *number > most) {
        throw BadSetting(fmt::format("it must be a whole number from 1 to {}{}{}", most,
                                     wordForZero.empty() ? "" : ", or ", wordForZero));
    }
    return *number;
}

template <class Choice, std::size_t Count>
Choice choiceSetting(std::string_view value, const std::array<std::string_view, Count> &names) {
    const auto found = std::ranges::find(names, value);
    if (found == names.end()) {
        throw BadSetting(fmt::format("it must be one of {}", fmt::join(names, ", ")));
    }
    return static_cast<Choice>(found - names.begin());
}

ChartColumn columnSetting(std::string_view value) {
    const std::optional<int> number = wholeSetting(value);
    ChartColumn column = number ? ChartColumn{.number = *number} : ChartColumn{.name = settingText(value)};
    if (!number && column.name.empty()) {
        throw BadSetting("it needs a column's name or number");
    }
    return column;
}

std::vector<ChartColumn> columnsSetting(std::string_view value) {
    std::vector<ChartColumn> columns;
    for (std::size_t at = 0; at <= value.size();) {
        const std::size_t length = lengthUntil(value.substr(at), ",");
        columns.push_back(columnSetting(value.substr(at, length)));
        at += length + 1;
    }
    return columns;
}

std::string paletteSetting(std::string_view value) {
    std::string name = settingText(value);
    if (!isPalette(name)) {
        throw BadSetting("there is no such palette; try default, viridis, YlOrBr or Blues");
    }
    return name;
}

using SettingReader = void (*)(ChartSettings &, std::string_view);
constexpr auto settingReaders = std::to_array<std::pair<std::string_view, SettingReader>>({
    {"x", [](ChartSettings &to, std::string_view value) { to.x = columnSetting(value); }},
    {"y", [](ChartSettings &to, std::string_view value) { to.y = columnsSetting(value); }},
    {"group", [](ChartSettings &to, std::string_view value) { to.group = columnSetting(value); }},
    {"top",
     [](ChartSettings &to, std::string_view value) { to.top = countSetting(value, 1'000'000, "all"); }},
    {"order", [](ChartSettings &to,
                 std::string_view value) { to.order = choiceSetting<ChartOrder>(value, chartOrderNames); }},
    {"bins",
     [](ChartSettings &to, std::string_view value) { to.bins = countSetting(value, mostChartBins, "auto"); }},
    {"title", [](ChartSettings &to, std::string_view value) { to.title = settingText(value); }},
    {"xlabel", [](ChartSettings &to, std::string_view value) { to.xLabel = settingText(value); }},
    {"ylabel", [](ChartSettings &to, std::string_view value) { to.yLabel = settingText(value); }},
    {"values", [](ChartSettings &to,
                  std::string_view value) { to.valueLabels = choiceSetting<bool, 2>(value, {"off", "on"}); }},
    {"palette", [](ChartSettings &to, std::string_view value) { to.palette = paletteSetting(value); }},
    {"action", [](ChartSettings &to, std::string_view value) { to.action = countSetting(value, 1000, {}); }},
});

void readSetting(ChartSettings &settings, std::string_view word) {
    const std::size_t equals = lengthUntil(word, "=");
    if (equals == word.size()) {
        settings.kind = choiceSetting<ChartKind>(word, chartKindNames);
        return;
    }
    std::vector<std::string_view> keys;
    for (const auto &[key, read] : settingReaders) {
        if (key == word.substr(0, equals)) {
            read(settings, word.substr(equals + 1));
            return;
        }
        keys.push_back(key);
    }
    throw BadSetting(fmt::format("the settings are {}", fmt::join(keys, ", ")));
}

std::string quotedSetting(const std::string &text) {
    std::string quoted = nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
    // Editors break lines at the first three, and Python reads the others as naming the file's encoding.
    constexpr auto escapes =
        std::to_array<std::pair<std::string_view, std::string_view>>({{"\xC2\x85", R"(\u0085)"},
                                                                      {"\xE2\x80\xA8", R"(\u2028)"},
                                                                      {"\xE2\x80\xA9", R"(\u2029)"},
                                                                      {"coding:", R"(coding\u003a)"},
                                                                      {"coding=", R"(coding\u003d)"}});
    for (const auto &[plain, escaped] : escapes) {
        for (std::size_t at = quoted.find(plain); at != std::string::npos; at = quoted.find(plain, at)) {
            quoted.replace(at, plain.size(), escaped);
        }
    }
    return quoted;
}

std::string writtenColumn(const ChartColumn &column) {
    if (column.name.empty()) {
        return std::to_string(column.number);
    }
    const auto isPlain = [](unsigned char each) { return std::isalnum(each) != 0 || each == '_'; };
    return std::ranges::all_of(column.name, isPlain) && !wholeSetting(column.name)
               ? column.name
               : quotedSetting(column.name);
}

} // namespace

ReadSettings readChartSettings(std::string_view text) {
    constexpr std::size_t longestQuotation = 40;
    ReadSettings read;
    for (std::size_t at = text.find_first_not_of(" \t"); at < text.size();
         at = text.find_first_not_of(" \t", at)) {
        const std::string_view word = text.substr(at, lengthUntil(text.substr(at), " \t"));
        try {
            readSetting(read.settings, word);
        } catch (const BadSetting &bad) {
            const std::string_view named =
                word.size() <= longestQuotation ? word : word.substr(0, word.find('='));
            read.error = read.error.value_or(Diagnostic{
                .span = {static_cast<std::uint32_t>(at), static_cast<std::uint32_t>(at + word.size())},
                .message = fmt::format("the chart setting “{}” cannot be read: {}", named, bad.what())});
        }
        at += word.size();
    }
    return read;
}

std::string writeChartSettings(const ChartSettings &settings) {
    std::vector<std::string> words;
    if (settings.kind) {
        words.emplace_back(chartKindNames.at(static_cast<std::size_t>(*settings.kind)));
    }
    const auto add = [&](std::string_view key, const auto &value, const auto &spell) {
        if (value) {
            words.push_back(fmt::format("{}={}", key, spell(*value)));
        }
    };
    const auto countOr = [](const char *zero) {
        return [zero](int count) { return count == 0 ? zero : std::to_string(count); };
    };
    add("x", settings.x, writtenColumn);
    if (!settings.y.empty()) {
        std::vector<std::string> columns(settings.y.size());
        std::ranges::transform(settings.y, columns.begin(), writtenColumn);
        words.push_back(fmt::format("y={}", fmt::join(columns, ",")));
    }
    add("group", settings.group, writtenColumn);
    add("top", settings.top, countOr("all"));
    add("order", settings.order,
        [](ChartOrder order) { return chartOrderNames.at(static_cast<std::size_t>(order)); });
    add("bins", settings.bins, countOr("auto"));
    add("title", settings.title, quotedSetting);
    add("xlabel", settings.xLabel, quotedSetting);
    add("ylabel", settings.yLabel, quotedSetting);
    add("values", settings.valueLabels, [](bool isOn) { return isOn ? "on" : "off"; });
    add("palette", settings.palette, std::identity());
    if (settings.action > 1) {
        words.push_back(fmt::format("action={}", settings.action));
    }
    return fmt::format("{}", fmt::join(words, " "));
}

} // namespace stagelight::trace

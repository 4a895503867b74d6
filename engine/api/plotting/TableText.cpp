// DataFrames and Series, laid out in columns.

#include "engine/api/plotting/Printing.h"
#include "engine/library/Unicode.h"
#include "engine/library/python/Printing.h"
#include "engine/value/Text.h"

#include <fmt/format.h>

#include <algorithm>

namespace stagelight::plotting {
namespace {

/// The lines of one printed column, from its heading down.
struct Strip {
    std::size_t width() const { return widestText(lines); }
    void padTo(std::size_t wanted, bool isFlushRight) {
        for (std::string &line : lines) {
            line.insert(isFlushRight ? 0 : line.size(), wanted - std::min(wanted, countCodePoints(line)),
                        ' ');
        }
    }
    /// Gives all lines one width, cutting those that pass the limit.
    void fit(std::size_t least, const PrintOptions &options, bool isFlushRight) {
        const std::size_t limit = options.maxColumnWidth.value_or(SIZE_MAX);
        for (std::string &line : lines) {
            if (limit > 3 && countCodePoints(line) > limit) {
                line = line.substr(0, offsetOfCodePoint(line, limit - 3)) + "...";
            }
        }
        padTo(std::min(limit, std::max(least, width())), isFlushRight);
    }
    void insertAt(std::size_t at, std::string line) {
        lines.insert(lines.begin() + static_cast<std::ptrdiff_t>(at), std::move(line));
    }

    std::vector<std::string> lines;
};

using Strips = std::vector<Strip>;

std::string adjoin(Strips strips, std::size_t gap) {
    std::vector<std::string> lines(strips.front().lines.size());
    for (Strip &strip : strips) {
        strip.padTo(strip.width() + (&strip == &strips.back() ? 0 : gap), false);
        for (std::size_t at = 0; at < lines.size(); ++at) {
            lines[at] += strip.lines[at];
        }
    }
    return fmt::format("{}", fmt::join(lines, "\n"));
}

/// The positions that are shown of `count`: all, or as many from each end as fit in `shown`.
Picks endsOf(std::size_t count, std::size_t shown) {
    Picks picks = allPicks(count);
    if (shown < count) {
        const auto half = static_cast<std::ptrdiff_t>(shown / 2);
        picks.erase(picks.begin() + std::max<std::ptrdiff_t>(half, 1), picks.end() - half);
    }
    return picks;
}

Picks shownRows(std::size_t count, const PrintOptions &options) {
    const std::size_t most = options.maxRows.value_or(count);
    return endsOf(count, count > most ? std::min(most, options.minRows.value_or(most)) : count);
}

std::string nameText(const Value &name) {
    return name.isNone() ? "" : plainText(name);
}

Strip indexStrip(const Sheet &sheet, const PrintOptions &options) {
    Strip strip{formatLabels(sheet.index, options)};
    if (!sheet.index.name.isNone()) {
        strip.insertAt(0, nameText(sheet.index.name));
    }
    strip.fit(0, options, false);
    strip.insertAt(0, nameText(sheet.columnsName));
    return strip;
}

Strips layOut(const Sheet &whole, const PrintOptions &options, std::size_t columnCount) {
    const Picks rows = shownRows(whole.rowCount(), options);
    Sheet sheet{.index = whole.index.pick(rows), .columnsName = whole.columnsName};
    for (const std::uint32_t at : endsOf(whole.columns.size(), columnCount)) {
        sheet.columns.push_back(whole.columns[at].pick(rows));
    }
    const bool hasNameLine = options.showsIndex && !sheet.index.name.isNone();
    Strips strips;
    if (options.showsIndex) {
        strips.push_back(indexStrip(sheet, options));
    }
    Vector names = sheet.names();
    names.isRange = false;
    const std::vector<std::string> headings = formatLabels(names, options);
    for (std::size_t at = 0; at < headings.size(); ++at) {
        // pandas looks at the column that stood here before any were left out.
        const std::string heading = (whole.columns[at].isNumeric() ? " " : "") + headings[at];
        Strip &strip =
            strips.emplace_back(Strip{formatValues(sheet.columns[at], options, options.showsIndex)});
        strip.fit(countCodePoints(heading), options, true);
        Strip head{hasNameLine ? std::vector<std::string>{heading, ""} : std::vector{heading}};
        head.padTo(std::max(head.width(), strip.width()), true);
        strip.lines.insert(strip.lines.begin(), head.lines.begin(), head.lines.end());
    }
    if (sheet.columns.size() < whole.columns.size()) {
        strips.insert(strips.begin() + (std::ssize(sheet.columns) + 1) / 2 + options.showsIndex,
                      {std::vector<std::string>(strips[0].lines.size(), " ...")});
    }
    const std::size_t upper = (rows.size() + 1) / 2;
    for (std::size_t at = 0; rows.size() < whole.rowCount() && at < strips.size(); ++at) {
        const std::size_t width = countCodePoints(strips[at].lines[upper]);
        Strip dots{{width > 3 ? "..." : ".."}};
        dots.padTo(width, at > 0 || !options.showsIndex);
        strips[at].insertAt(upper + 1 + hasNameLine, dots.lines[0]);
    }
    return strips;
}

/// How many columns are left once the middle ones have gone that would pass the terminal's edge.
std::size_t columnsThatFit(Strips strips) {
    constexpr std::int64_t terminalWidth = 80;
    std::int64_t excess = -terminalWidth;
    for (const Strip &strip : strips) {
        excess += static_cast<std::int64_t>(strip.width()) + 1;
    }
    while (excess > 0 && strips.size() > 1) {
        const auto middle = strips.begin() + std::lrint(static_cast<double>(strips.size()) / 2);
        excess -= static_cast<std::int64_t>(middle->width()) + 1;
        strips.erase(middle);
    }
    return std::max<std::size_t>(strips.size() - 1, 2);
}

/// In blocks of as many columns as fit, each with the index.
std::string wrapColumns(const Strips &strips, std::size_t lineWidth) {
    std::vector<Strips> blocks;
    std::size_t used = 0;
    for (std::size_t at = 1; at < strips.size(); ++at) {
        used += strips[at].width() + 1;
        if (at == 1 || used + (at + 1 == strips.size() ? 1 : 2) > lineWidth) {
            blocks.push_back({strips[0]});
            used = strips[0].width() + strips[at].width() + 2;
        }
        blocks.back().push_back(strips[at]);
    }
    std::vector<std::string> texts;
    for (Strips &block : blocks) {
        if (blocks.size() > 1) {
            block.push_back({std::vector<std::string>(block[0].lines.size(), " ")});
            block.back().lines[0] = &block == &blocks.back() ? " " : " \\";
        }
        texts.push_back(adjoin(block, 1));
    }
    return fmt::format("{}", fmt::join(texts, "\n\n"));
}

} // namespace

std::string frameText(const Sheet &sheet, const PrintOptions &options) {
    const std::size_t count = sheet.columns.size();
    std::size_t shown = options.maxColumns.value_or(0) > 0 ? *options.maxColumns : count;
    std::string text;
    if (count == 0 || sheet.rowCount() == 0) {
        text =
            fmt::format("Empty DataFrame\nColumns: {}\nIndex: {}", plainText(makeList(sheet.names().values)),
                        plainText(makeList(sheet.index.values)));
    } else if (options.maxColumns == 0) {
        constexpr std::size_t mostTried = 80;
        shown = columnsThatFit(layOut(sheet, options, mostTried));
        text = adjoin(layOut(sheet, options, shown), 1);
    } else {
        const Strips strips = layOut(sheet, options, shown);
        text = options.width ? wrapColumns(strips, *options.width) : adjoin(strips, 1);
    }
    const bool isCut = shown < count || sheet.rowCount() > options.maxRows.value_or(SIZE_MAX);
    return isCut ? fmt::format("{}\n\n[{} rows x {} columns]", text, sheet.rowCount(), count) : text;
}

std::string seriesText(const VectorObject &series, const PrintOptions &options, bool hasFooter) {
    const Vector &data = series.data;
    const Picks rows = shownRows(data.size(), options);
    const bool isCut = rows.size() < data.size();
    const std::string footer =
        !hasFooter
            ? ""
            : fmt::format("{}{}dtype: {}", data.name.isNone() ? "" : "Name: " + nameText(data.name) + ", ",
                          isCut ? fmt::format("Length: {}, ", data.size()) : "", data.dtypeName());
    if (data.size() == 0) {
        return fmt::format("Series([], {})", footer);
    }
    Strip labels{formatLabels(series.index.pick(rows), options)};
    Strip values{formatValues(data.pick(rows), options, options.showsIndex)};
    values.fit(0, options, true);
    if (isCut) {
        const std::size_t width = values.width();
        const std::string dots = width > 3 ? "..." : "..";
        // As str.center, which puts an odd space on the left when the width is odd.
        const std::size_t spare = width - std::min(width, dots.size());
        values.insertAt((rows.size() + 1) / 2, std::string((spare / 2) + (spare & width & 1), ' ') + dots);
        labels.insertAt((rows.size() + 1) / 2, "");
    }
    const bool hasHeading = options.showsIndex && !series.index.name.isNone();
    return fmt::format("{}{}{}{}", hasHeading ? nameText(series.index.name) + '\n' : "",
                       adjoin(options.showsIndex ? Strips{labels, values} : Strips{values}, 3),
                       hasFooter ? "\n" : "", footer);
}

} // namespace stagelight::plotting

#include "ui/chart/drawing/AxisScale.h"

#include "engine/trace/Bins.h"
#include "ui/chart/drawing/ChartStyle.h"

#include <algorithm>
#include <array>

namespace stagelight {
namespace {

/// In the unit that suits the largest number on the axis.
QString tickLabel(double value, double largest) {
    constexpr std::array<std::pair<double, const char *>, 3> units{{{1e12, "T"}, {1e9, "B"}, {1e6, "M"}}};
    if (largest < 1e15 && value != 0) {
        for (const auto &[size, letter] : units) {
            if (largest >= 2 * size && fullNumber(value / size).size() <= 6) {
                return fullNumber(value / size) + letter;
            }
        }
    }
    return fullNumber(value);
}

std::vector<AxisScale::Tick> roundTicks(double low, double high, double count, bool isWhole) {
    const double step = std::max(trace::roundStep((high - low) / count), isWhole ? 1.0 : 0.0);
    const double first = std::ceil(low / step - 1e-9);
    std::vector<AxisScale::Tick> ticks;
    for (int index = 0; index <= 2 * count && first + index <= high / step + 1e-9; ++index) {
        const double value = (first + index) * step;
        ticks.push_back({value, low > 1000 && high < 3000 ? positionNumber(value)
                                                          : tickLabel(value, std::max(-low, high))});
    }
    return ticks;
}

} // namespace

void AxisExtent::add(double number) {
    if (std::isfinite(number)) {
        low = std::min(low, number);
        high = std::max(high, number);
    }
}

AxisScale::AxisScale(const trace::Axis &axis, AxisExtent extent, double margin)
    : axis(&axis), isWhole(extent.isWhole) {
    if (axis.ticks) {
        for (const trace::Axis::Tick &tick : *axis.ticks) {
            extent.add(std::isnan(straightened(tick.position)) ? NAN : tick.position);
        }
    }
    if (extent.low <= extent.high) {
        low = straightened(extent.low);
        high = straightened(extent.high);
    }
    const auto isPoint = [this] { return !(high - low > std::max(std::abs(low) * 1e-12, 1e-300)); };
    const auto widen = [this] { return std::max(std::abs(low) * 0.05, isWhole || low == 0 ? 1.0 : 1e-300); };
    if (isPoint() && low == 0 && extent.holdsBars) {
        high = 1;
    } else if (isPoint()) {
        const double reach = widen();
        low -= reach;
        high += reach;
    }
    const bool stands = extent.holdsBars && !axis.logarithmic;
    const bool padsLow = !stands || low != 0;
    const bool padsHigh = !stands || high != 0;
    const double pad =
        extent.isTight ? 0 : (high - low) * margin / (1 - margin * (padsLow && padsHigh ? 2 : 1));
    // A bar on a logarithmic axis has no zero to stand on, and the least one must still show.
    low = extent.holdsBars && axis.logarithmic ? std::floor(low - 0.1) : low - (padsLow ? pad : 0);
    high += padsHigh ? pad : 0;

    const auto limit = [this](const std::optional<double> &given, double &end) {
        if (given && std::isfinite(straightened(*given))) {
            end = straightened(*given);
        }
    };
    limit(axis.minimum, low);
    limit(axis.maximum, high);
    if (isPoint()) {
        high = low + widen();
    }
}

double AxisScale::straightened(double value) const {
    constexpr double largest = 1e300; // So that differences stay finite.
    if (axis->logarithmic) {
        return value > 0 ? std::log10(value) : NAN;
    }
    return std::clamp(value, -largest, largest);
}

double AxisScale::shareOf(double value) const {
    const double share = (straightened(value) - low) / (high - low);
    return axis->reversed ? 1 - share : share;
}

bool AxisScale::holds(double value) const {
    return std::abs(shareOf(value) - 0.5) <= 0.5 + 1e-9;
}

std::size_t AxisScale::namedTickCount() const {
    return axis->ticks ? axis->ticks->size() : axis->categories.size();
}

std::vector<AxisScale::Tick> AxisScale::ticks(double count) const {
    if (isNamed()) {
        return namedTicks(std::max(count, 1.0));
    }
    count = std::clamp(count, 2.0, 14.0);
    if (!axis->logarithmic) {
        return roundTicks(low, high, count, isWhole);
    }
    return high - low >= 1 ? powerTicks(count)
                           : roundTicks(std::pow(10, low), std::pow(10, high), count, isWhole);
}

std::vector<AxisScale::Tick> AxisScale::namedTicks(double count) const {
    const auto positionOf = [this](std::size_t index) {
        return axis->ticks ? (*axis->ticks)[index].position : static_cast<double>(index);
    };
    std::vector<std::size_t> shown;
    for (std::size_t index = 0; index < namedTickCount(); ++index) {
        if (holds(positionOf(index))) {
            shown.push_back(index);
        }
    }
    std::ranges::stable_sort(shown, {}, positionOf);
    std::vector<Tick> ticks;
    for (const std::size_t index : shown) {
        if (!ticks.empty() &&
            std::abs(shareOf(positionOf(index)) - shareOf(ticks.back().value)) * count < 1 - 1e-6) {
            continue;
        }
        const QString label =
            axis->ticks ? chartText((*axis->ticks)[index].label) : categoryText(axis->categories[index]);
        ticks.push_back({positionOf(index), label.isEmpty() ? positionNumber(positionOf(index)) : label});
    }
    return ticks;
}

std::vector<AxisScale::Tick> AxisScale::powerTicks(double count) const {
    const auto stride = static_cast<int>(std::ceil((high - low) / count));
    const auto multiples = (high - low) * 3 <= count ? std::vector{1, 2, 5} : std::vector{1};
    std::vector<Tick> ticks;
    for (int power = static_cast<int>(std::floor(low / stride)) * stride; power <= high; power += stride) {
        for (const int multiple : multiples) {
            if (const double value = multiple * std::pow(10, power); holds(value)) {
                ticks.push_back({value, tickLabel(value, 2 * value)});
            }
        }
    }
    return ticks;
}

} // namespace stagelight

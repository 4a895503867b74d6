#include "engine/trace/Bins.h"

#include <algorithm>
#include <cmath>

namespace stagelight::trace {
namespace {

std::vector<double> sortedFinite(std::vector<double> values) {
    std::erase_if(values, [](double value) { return !std::isfinite(value); });
    std::ranges::sort(values);
    return values;
}

std::vector<double> edgesBetween(double low, double high, int count) {
    std::vector<double> edges;
    for (int index = 0; index <= count; ++index) {
        edges.push_back(index == count ? high : low + index * (high / count - low / count));
    }
    return edges;
}

} // namespace

double roundStep(double least) {
    const double power = std::pow(10, std::floor(std::log10(least)));
    const double digit = least / power * (1 - 1e-9);
    return power * (digit <= 1 ? 1 : digit <= 2 ? 2 : digit <= 5 ? 5 : 10);
}

std::vector<double> evenBinEdges(const std::vector<double> &values, int count) {
    const std::vector<double> sorted = sortedFinite(values);
    if (sorted.empty()) {
        return edgesBetween(0, 1, count);
    }
    const double room = sorted.front() == sorted.back() ? 0.5 : 0;
    return edgesBetween(sorted.front() - room, sorted.back() + room, count);
}

std::vector<double> roundBinEdges(const std::vector<double> &values) {
    const std::vector<double> sorted = sortedFinite(values);
    const double range = sorted.empty() ? 0 : sorted.back() - sorted.front();
    if (range < 1e-290 || range > 1e290 || range < std::abs(sorted.front()) * 1e-9) {
        return evenBinEdges(values, range > 1e290 ? 10 : 1);
    }
    const bool areWhole =
        std::ranges::all_of(sorted, [](double value) { return value == std::floor(value); });
    if (areWhole && range <= 24) {
        return edgesBetween(sorted.front() - 0.5, sorted.back() + 0.5, static_cast<int>(range) + 1);
    }
    // Rice's rule, a little raised since rounding the step up can halve the count.
    const double wanted = std::clamp(3 * std::cbrt(static_cast<double>(sorted.size())), 6.0, 70.0);
    const double step = std::max(roundStep(range / wanted), areWhole ? 1.0 : 0.0);
    // Dividing by a whole number gives exactly 0.3 where multiplying by 0.1 does not.
    const auto edgeAt = [step](double steps) {
        return step < 1 ? steps / std::round(1 / step) : steps * step;
    };
    double steps = std::floor(sorted.front() / step) + 1;
    while (edgeAt(steps) > sorted.front()) {
        --steps;
    }
    std::vector<double> edges{edgeAt(steps)};
    while (edges.back() < sorted.back() + (areWhole ? 0.5 : 0)) {
        edges.push_back(edgeAt(++steps));
    }
    return edges;
}

std::vector<double> countsInBins(const std::vector<double> &values, const std::vector<double> &edges) {
    std::vector<double> counts(std::max<std::size_t>(edges.size(), 1) - 1);
    for (const double value : values) {
        if (!counts.empty() && value >= edges.front() && value <= edges.back()) {
            ++counts[std::upper_bound(edges.begin(), edges.end() - 1, value) - edges.begin() - 1];
        }
    }
    return counts;
}

} // namespace stagelight::trace

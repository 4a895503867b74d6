#pragma once

#include "engine/trace/Figure.h"

#include <QString>

#include <cmath>

namespace stagelight {

/// The numbers that an axis has to hold.
struct AxisExtent {
    double low = HUGE_VAL;
    double high = -HUGE_VAL;
    bool isWhole = true;    ///< So ticks between whole numbers would mean nothing.
    bool holdsBars = false; ///< They stand on zero, with no margin under them.
    bool isTight = false;   ///< The marks bring their own margins.

    void add(double number);
};

/// Which numbers an axis spans, where each falls on it, and which get ticks.
class AxisScale {
public:
    struct Tick {
        double value = 0;
        QString label;
    };

    /// `margin` is the share of the length to keep free beyond the outermost marks.
    AxisScale(const trace::Axis &axis, AxisExtent extent, double margin);

    /// 0 at the left or bottom and 1 at the other end. NaN for a number that has no place on it.
    double shareOf(double value) const;
    bool holds(double value) const;
    /// Its ticks are the program's or the categories, and not round numbers.
    bool isNamed() const { return axis->ticks || !axis->categories.empty(); }
    /// Round numbers, about `count` of them at most, or those of the named ticks that are as far apart.
    std::vector<Tick> ticks(double count) const;
    std::size_t namedTickCount() const;

private:
    double straightened(double value) const;
    std::vector<Tick> namedTicks(double count) const;
    std::vector<Tick> powerTicks(double count) const;

    const trace::Axis *axis;
    double low = 0; ///< Straightened, as is `high`.
    double high = 1;
    bool isWhole;
};

} // namespace stagelight

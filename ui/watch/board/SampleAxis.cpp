#include "ui/watch/board/SampleAxis.h"

#include "engine/trace/Totals.h"
#include "ui/theme/Painting.h"
#include "ui/watch/drawing/Words.h"

#include <QPainter>

#include <cmath>

namespace stagelight {
namespace {

constexpr qreal dotRadius = 5;

/// Equal sampled keys, which stand on one another.
struct KeyStack {
    int first = 0;
    int count = 0;
    qreal x = 0;
};

/// Numbers lie where their size puts them, unless that would crowd them; then, like text, they go by rank.
std::vector<KeyStack> stackKeys(const std::vector<trace::SortPlan::Key> &keys, qreal left, qreal width) {
    std::vector<KeyStack> stacks;
    for (int index = 0; index < std::ssize(keys); ++index) {
        if (index == 0 || keys[index].label != keys[index - 1].label) {
            stacks.push_back({.first = index});
        }
        ++stacks.back().count;
    }
    const qreal lowest = keys.front().number.value_or(NAN);
    const qreal range = keys.back().number.value_or(NAN) - lowest;
    bool bySize = std::isfinite(range) && range > 0;
    for (std::size_t index = 0; bySize && index < stacks.size(); ++index) {
        stacks[index].x = left + (keys[stacks[index].first].number.value_or(NAN) - lowest) / range * width;
        bySize = index == 0 || stacks[index].x - stacks[index - 1].x >= 7 * dotRadius;
    }
    for (std::size_t index = 0; !bySize && index < stacks.size(); ++index) {
        stacks[index].x = left + (index + 0.5) / stacks.size() * width;
    }
    return stacks;
}

void paintStacks(const DrawingFrame &frame, const std::vector<trace::SortPlan::Key> &keys,
                 const std::vector<KeyStack> &stacks, qreal axisY) {
    constexpr int tallest = 3;
    const QFont font = uiFont(11);
    qreal labelled = 0;
    qreal dotted = 0;
    for (const KeyStack &stack : stacks) {
        if (stack.x < dotted + 2) {
            continue;
        }
        dotted = stack.x;
        for (int level = 0; level < std::min(stack.count, tallest); ++level) {
            const trace::SortPlan::Key &key = keys[stack.first + level];
            const qreal radius = dotRadius + (frame.followed == key.subject ? 2 : 0);
            const QRectF dot(stack.x - radius, axisY - level * (2 * dotRadius + 1) - radius, 2 * radius,
                             2 * radius);
            paintBox(frame.painter, dot, radius, frame.colours.of(key.subject, frame.theme).ink);
            frame.mark({.box = dot,
                        .tip = words("key {0}, sampled {1}", key.label,
                                     trace::plural(stack.count, "once", "{0} times")),
                        .subject = key.subject});
        }
        const std::string key = trace::shortened(keys[stack.first].label, 14);
        const QString label =
            stack.count > tallest ? words("{0} (×{1})", key, stack.count) : QString::fromStdString(key);
        const qreal width = textWidth(label, font);
        if (stack.x - width / 2 > labelled + 8) {
            paintText(frame.painter, {stack.x - width / 2, axisY + 9, width, 16}, label, font,
                      frame.theme.muted);
            labelled = stack.x + width / 2;
        }
    }
}

void paintBounds(const DrawingFrame &frame, const trace::SortPlan &plan, const std::vector<KeyStack> &stacks,
                 int partitions, bool startsAtBound, const QRectF &axis) {
    const QFont font = uiFont(11, QFont::DemiBold);
    const auto paintRange = [&](int range, qreal from, qreal to) {
        const int partition = plan.ascending ? range : partitions - 1 - range;
        const QString name = partitionName(partition);
        const QString full =
            name + ":  " +
            QString::fromStdString(trace::keyRange(plan, partition, partitions, startsAtBound));
        const QString &text = textWidth(full, font) + 12 < to - from ? full : name;
        if (textWidth(text, font) + 6 < to - from) {
            paintText(frame.painter, {from, axis.top(), to - from, 14}, text, font, frame.theme.wide,
                      Qt::AlignHCenter);
        }
    };
    qreal from = axis.left();
    std::size_t at = 0;
    for (int range = 0; range < std::ssize(plan.bounds); ++range) {
        while (at < stacks.size() && plan.samples[stacks[at].first].label != plan.bounds[range].label) {
            ++at;
        }
        if (at == stacks.size()) {
            return;
        }
        const qreal next = at + 1 < stacks.size() ? stacks[at + 1].x : axis.right();
        const qreal previous = at > 0 ? stacks[at - 1].x : axis.left();
        const qreal x =
            stacks[at].x + std::clamp(((startsAtBound ? previous : next) - stacks[at].x) / 2, -18.0, 18.0);
        const QRectF line(x - 1, axis.top(), 2, axis.height());
        paintBox(frame.painter, line, 1, frame.theme.wide);
        frame.mark({.box = line.adjusted(-3, 0, 3, 0), .tip = words("bound {0}", plan.bounds[range].label)});
        paintRange(range, from, x);
        from = x;
    }
    paintRange(static_cast<int>(plan.bounds.size()), from, axis.right());
}

bool hasSampled(const trace::Instant &instant, int sortOp) {
    const trace::Trace &trace = instant.trace();
    return std::ranges::any_of(instant.replay().jobsOf(sortOp), [&](int job) {
        if (trace.jobs[job].stages.empty()) {
            return false;
        }
        const int stage = trace.jobs[job].stages.back();
        const int step = trace::findStep(trace.stages[stage], trace::Step::Role::Sample);
        return step >= 0 && instant.stepPhase(stage, step) != trace::Phase::Ahead;
    });
}

} // namespace

void paintSampleAxis(const DrawingFrame &frame, const trace::Instant &instant, int sortOp,
                     const QRectF &box) {
    constexpr qreal labelWidth = 112;
    const QRectF axis(box.left() + labelWidth, box.top(), box.width() - labelWidth - 8, 49);
    const qreal axisY = axis.top() + 41;
    paintText(frame.painter, {box.left() + 8, axisY - 10, labelWidth, 20}, words("Sampled keys"),
              uiFont(13, QFont::DemiBold), frame.theme.muted);
    paintBox(frame.painter, {axis.left(), axisY - 1, axis.width(), 2}, 1, frame.theme.track);

    const auto sort = instant.trace().sorts.find(sortOp);
    if (sort == instant.trace().sorts.end() || sort->second.samples.empty() || !hasSampled(instant, sortOp)) {
        const bool needsNone = instant.trace().operators[sortOp].partitions == 1;
        paintText(frame.painter, axis.adjusted(0, 8, 0, -8),
                  needsNone ? words("One partition needs no sample and no bounds.")
                            : words("No key has been sampled yet."),
                  uiFont(12), frame.theme.muted, Qt::AlignHCenter);
        return;
    }
    const trace::SortPlan &plan = sort->second;
    const std::vector<KeyStack> stacks = stackKeys(plan.samples, axis.left() + 40, axis.width() - 110);
    if (instant.hasBounds(sortOp) && !plan.bounds.empty()) {
        paintBounds(frame, plan, stacks, instant.trace().operators[sortOp].partitions,
                    trace::rangesStartAtBounds(instant.trace(), sortOp), axis);
    }
    paintStacks(frame, plan.samples, stacks, axisY);
}

} // namespace stagelight

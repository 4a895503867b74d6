#include "ui/watch/follow/JourneyDrawing.h"

#include "engine/trace/Narration.h"
#include "engine/trace/Placement.h"
#include "engine/trace/Totals.h"
#include "ui/theme/Chip.h"
#include "ui/theme/Painting.h"
#include "ui/watch/drawing/Words.h"

#include <QPainter>
#include <QStringList>

#include <set>

namespace stagelight {
namespace {

class JourneyDrawing final : public Drawing {
public:
    JourneyDrawing(const trace::Instant &instant, const trace::Family &family, const Room &room)
        : now(instant), trace(now.trace()), head(*family.head()), width(room.size.width()) {
        qreal top = 0;
        for (const trace::Family::Generation &generation : family.generations()) {
            const trace::Stage &stage = trace.stages[generation.stage];
            const bool isAside = stage.steps[generation.step].role == trace::Step::Role::Result &&
                                 trace.jobs[stage.job].purpose != trace::Job::Purpose::Action;
            if (isAside) {
                continue;
            }
            const QString note = noteOf(generation);
            const qreal noteHeight =
                note.isEmpty() ? 0 : paragraphSize(note, uiFont(12), width - indent).height() + 3;
            rows.push_back({&generation, note, {0, top, width, headingHeight + chipHeight + noteHeight + 8}});
            top = rows.back().box.bottom();
        }
    }

    QSizeF size() const override { return {width, rows.empty() ? 0 : rows.back().box.bottom()}; }

    QRectF focus() const override {
        const auto current = std::ranges::find_if(rows, [&](const Row &row) { return isCurrent(row); });
        return current == rows.end() ? QRectF() : current->box.adjusted(16, 16, -16, -16);
    }

    void paint(const DrawingFrame &frame) const override {
        if (!rows.empty()) {
            frame.painter.fillRect(QRectF(4, headingHeight / 2, 2, rows.back().box.top()), frame.theme.track);
        }
        for (const Row &row : rows) {
            if (row.box.intersects(frame.visible)) {
                paintRow(frame, row);
            }
        }
    }

private:
    static constexpr qreal indent = 18;
    static constexpr qreal headingHeight = 20;

    struct Row {
        const trace::Family::Generation *generation;
        QString note;
        QRectF box;
    };

    bool isCurrent(const Row &row) const {
        return row.generation->stage == now.moment().stage && row.generation->step == now.moment().step;
    }

    /// The lines that its records were read from, or the rule that sent the first of them over a shuffle.
    QString noteOf(const trace::Family::Generation &generation) const {
        constexpr std::size_t mostLines = 3;
        if (const std::optional<trace::Phrase> route =
                trace::explainRoute(trace, generation.records.front())) {
            return words(*route);
        }
        QStringList lines;
        for (const trace::RecordId id :
             std::span(generation.records).first(std::min(mostLines, generation.records.size()))) {
            if (const std::optional<trace::Phrase> line = trace::describeInputLine(trace, id)) {
                lines << words(*line);
            }
        }
        if (!lines.isEmpty() && generation.records.size() > mostLines) {
            lines << words("and {0} more", generation.records.size() - mostLines);
        }
        return lines.join('\n');
    }

    QString partitionsOf(const trace::Family::Generation &generation) const {
        constexpr std::size_t mostNamed = 4;
        std::set<int> partitions;
        for (const trace::RecordId id : generation.records) {
            partitions.insert(trace.tasks[id.task].partition);
        }
        if (partitions.size() > mostNamed) {
            return words(trace::partitionCount(std::ssize(partitions)));
        }
        QStringList names;
        std::ranges::transform(partitions, std::back_inserter(names), partitionName);
        return names.join(' ');
    }

    void paintRow(const DrawingFrame &frame, const Row &row) const {
        const trace::Family::Generation &generation = *row.generation;
        const trace::Step &step = trace.stages[generation.stage].steps[generation.step];
        const bool crosses = step.role == trace::Step::Role::Receive;
        const QColor ink = isCurrent(row) ? frame.theme.accent
                           : crosses      ? frame.theme.wide
                                          : frame.theme.muted;
        paintBox(frame.painter, {0, row.box.top() + headingHeight / 2 - 5, 10, 10}, 5,
                 isCurrent(row) ? ink : frame.theme.card, ink, 2);
        const QRectF heading(indent, row.box.top(), width - indent, headingHeight);
        const QString partitions = partitionsOf(generation);
        const QString name = words(trace::stepName(trace, step));
        paintText(frame.painter, heading, partitions, uiFont(11, QFont::DemiBold), frame.theme.muted,
                  Qt::AlignRight);
        paintText(frame.painter,
                  heading.adjusted(0, 0, -textWidth(partitions, uiFont(11, QFont::DemiBold)) - 8, 0), name,
                  uiFont(12, QFont::DemiBold), ink);
        frame.mark({.box = heading,
                    .tip = words("Go to {0}", name.toStdString()),
                    .position = now.replay().positionOf(generation.stage, generation.step)});
        paintChips(frame, generation.records, {indent, heading.bottom(), width - indent, chipHeight});
        paintParagraph(frame.painter, row.box.adjusted(indent, headingHeight + chipHeight + 3, 0, 0),
                       row.note, uiFont(12), frame.theme.text);
    }

    void paintChips(const DrawingFrame &frame, const std::vector<trace::RecordId> &records,
                    QRectF line) const {
        constexpr qreal moreWidth = 40;
        for (std::size_t index = 0; index < records.size(); ++index) {
            const qreal room = line.width() - (index + 1 < records.size() ? moreWidth : 0);
            const QString label = QString::fromStdString(trace.record(records[index]).label);
            const QRectF chip(line.topLeft(),
                              QSizeF(chipWidth(label, index == 0 ? room : width), chipHeight));
            if (chip.width() > room) {
                paintText(frame.painter, line, words("+{0}", records.size() - index),
                          uiFont(12, QFont::DemiBold), frame.theme.muted);
                return;
            }
            const trace::Record &record = trace.record(records[index]);
            paintChip(frame.painter, chip, label, frame.colourOf(record),
                      records[index] == head ? ChipState::Followed : ChipState::Ordinary);
            frame.mark({.box = chip, .tip = QString::fromStdString(record.text), .record = records[index]});
            line.setLeft(chip.right() + 4);
        }
    }

    trace::Instant now;
    const trace::Trace &trace;
    trace::RecordId head;
    qreal width;
    std::vector<Row> rows;
};

} // namespace

DrawingPtr drawJourney(const trace::Instant &instant, const trace::Family &family, const Room &room) {
    return std::make_unique<JourneyDrawing>(instant, family, room);
}

} // namespace stagelight

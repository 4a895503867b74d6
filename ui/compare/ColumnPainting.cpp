#include "ui/compare/ColumnPainting.h"

#include "engine/trace/Quantities.h"
#include "engine/trace/Totals.h"
#include "ui/compare/CodePainting.h"
#include "ui/compare/KeyCode.h"
#include "ui/compare/OutlinePainting.h"
#include "ui/theme/Chip.h"
#include "ui/theme/Painting.h"
#include "ui/watch/drawing/Drawing.h"
#include "ui/watch/drawing/Words.h"

#include <QPainter>

#include <cmath>
#include <set>

namespace stagelight {
namespace {

constexpr qreal resultPitch = chipHeight + 5;

struct ResultChip {
    QString label;
    std::string subject;
};

class ColumnPainter {
public:
    ColumnPainter(QPainter &painter, const Theme &theme, const CompareSheet &sheet, int index,
                  const ColumnLook &look)
        : painter(painter), theme(theme), sheet(sheet), index(index), column(sheet.columns[index]),
          stop(look.stop ? CompareSheet::stopOf(column, *look.stop) : std::nullopt) {}

    void paint(const QRectF &card, const ColumnLayout &layout) const {
        const bool standsOut = column.hasFailed || column.result.differs;
        paintBox(painter, card, 10, theme.card, standsOut ? theme.error : theme.border, standsOut ? 1.5 : 1);
        paintHeading(layout, card.width());
        if (!layout.keyCode.isNull()) {
            paintKeyCode(layout.keyCode, codeFont(card.width() < 220 ? 11 : 12));
        }
        if (!layout.code.isNull()) {
            paintComparedCode(painter, theme, layout.code, column);
        }
        if (!layout.outline.isNull() && column.outline.stages.empty()) {
            paintBox(painter, layout.outline, 8, theme.well, theme.border, 1, Qt::DashLine);
            paintText(painter, layout.outline, column.trace ? words("No job ran") : column.state, uiFont(12),
                      theme.muted, Qt::AlignHCenter);
        } else if (!layout.outline.isNull()) {
            paintOutline(painter, theme, layout.outline, sheet, index, stop);
        }
        paintMeasures(layout.measures);
        if (stop) {
            paintRecords(layout.result);
        } else if (column.trace) {
            paintResult(layout.result);
        }
    }

private:
    void paintHeading(const ColumnLayout &layout, qreal width) const {
        const bool isCramped = width < 150;
        const int titleSize = width < 180 ? 14 : 15;
        paintText(painter, layout.title, QString("%1  %2").arg(QString::number(index + 1), column.title),
                  uiFont(isCramped ? 12 : titleSize, QFont::Bold), theme.text);
        const QFont font = uiFont(isCramped ? 11 : 12);
        const bool hasRoomForLanguage = !isCramped && textWidth(column.kind, font) <= layout.kind.width();
        paintText(painter, layout.kind, hasRoomForLanguage ? column.kind : column.kind.section(" · ", 0, 0),
                  font, theme.muted);
    }

    void paintKeyCode(const QRectF &box, const QFont &font) const {
        paintBox(painter, box, 7, theme.well);
        const QRectF line = box.adjusted(6, 0, -2, 0);
        const QStringList forms = excerptsOf(column.trace ? column.keyCode : QString(), column.language);
        const auto fitting = std::find_if(forms.begin(), forms.end() - 1, [&](const QString &form) {
            return textWidth(form, font) <= line.width();
        });
        paintText(painter, line, *fitting, font, theme.text);
    }

    /// While stepping, what has been done up to the stop.
    trace::Measures shownMeasures() const {
        if (!stop || (stop->stage + 1 == std::ssize(column.outline.stages) && !column.hasFailed)) {
            return column.measures;
        }
        trace::Measures sum;
        std::set<int> jobs;
        for (int stage = 0; stage <= stop->stage; ++stage) {
            for (const int id : column.outline.stages[stage].stages) {
                trace::Measures own = trace::measure(*column.trace, column.trace->stages[id]);
                if (stage == stop->stage && !stop->isShuffle) {
                    own.recordsShuffled = own.bytesShuffled = 0;
                }
                sum += own;
                jobs.insert(column.trace->stages[id].job);
            }
        }
        sum.jobs = std::ssize(jobs);
        sum.time = column.measures.time;
        return sum;
    }

    void paintMeasures(const QRectF &area) const {
        using Measure = std::int64_t trace::Measures::*;
        const trace::Measures own = shownMeasures();
        const qreal pitch = area.height() / 4.3;
        const qreal bar = pitch < 34 ? 5 : 8;
        const KeyColours none;
        const DrawingFrame frame{.painter = painter, .theme = theme, .colours = none};
        const QFont figure = uiFont(pitch < 34 ? 13 : 14, QFont::Bold);
        const auto paintShare = [&](const QRectF &box, Measure measure, const QColor &colour) {
            const auto most = static_cast<qreal>(std::max<std::int64_t>(sheet.most.*measure, 1));
            paintBar(frame, {box.left(), box.bottom() - bar, box.width(), bar},
                     static_cast<qreal>(own.*measure) / most, colour);
        };
        const auto shown = [&](const QString &text) { return column.trace ? text : QString("–"); };

        const std::array<std::pair<QString, Measure>, 3> counts{{{words("Jobs"), &trace::Measures::jobs},
                                                                 {words("Stages"), &trace::Measures::stages},
                                                                 {words("Tasks"), &trace::Measures::tasks}}};
        constexpr qreal gap = 8;
        QRectF cell(area.topLeft(), QSizeF((area.width() - 2 * gap) / 3, 1.3 * pitch));
        const bool isCramped = textWidth(counts[1].first, uiFont(12)) > cell.width() + gap / 2;
        for (const auto &[name, measure] : counts) {
            const qreal line = (cell.height() - bar - 1) / 2;
            paintText(painter, {cell.left(), cell.top(), cell.width() + gap, line}, name,
                      uiFont(isCramped ? 10 : 12), theme.muted);
            paintText(painter, {cell.left(), cell.top() + line, cell.width() + gap, line},
                      shown(words(own.*measure)), figure, theme.text);
            paintShare(cell, measure, theme.accent);
            cell.translate(cell.width() + gap, 0);
        }
        QRectF row(area.left(), cell.bottom(), area.width(), pitch);
        const auto paintRow = [&](const QString &name, const QString &brief, const QString &value,
                                  Measure measure, const QColor &colour, const QString &widest) {
            const QRectF line(row.left(), row.bottom() - bar - 20, row.width(), 18);
            const bool hasRoom = textWidth(name, uiFont(12)) + textWidth(widest, figure) + 4 <= line.width();
            paintText(painter, line, hasRoom ? name : brief, uiFont(12), theme.muted);
            paintText(painter, line, shown(value), figure, theme.text, Qt::AlignRight);
            paintShare(row, measure, colour);
            row.translate(0, pitch);
        };
        paintRow(words("Records shuffled"), words("Shuffled"), words(own.recordsShuffled),
                 &trace::Measures::recordsShuffled, theme.wide, words(sheet.most.recordsShuffled));
        paintRow(words("Bytes shuffled"), words("Size"), words(trace::byteCount(own.bytesShuffled)),
                 &trace::Measures::bytesShuffled, theme.wide,
                 words(trace::byteCount(sheet.most.bytesShuffled < 1000 ? 888 : 88'800'000)));
        paintRow(words("Time"), words("Time"), words(trace::timeSpan(own.time)), &trace::Measures::time,
                 theme.muted, {});
    }

    /// A subject has one colour in every column: results' first, in order of appearance.
    KeyColour colourOf(const std::string &subject) const {
        std::vector<std::string_view> seen;
        for (const CompareSheet::Column &each : sheet.columns) {
            for (const trace::Row &row : each.result.leadingRows) {
                if (!row.empty() && std::ranges::count(seen, row.front().text) == 0) {
                    seen.push_back(row.front().text);
                }
            }
        }
        const auto found = std::ranges::find(seen, subject);
        return found == seen.end() ? theme.plainKey : theme.keys[(found - seen.begin()) % theme.keys.size()];
    }

    /// As many as fit, and how many more there are of `total`.
    void paintChips(const QRectF &area, const std::vector<ResultChip> &chips, std::int64_t total) const {
        std::vector<QRectF> boxes;
        QPointF at = area.topLeft();
        for (const ResultChip &chip : chips) {
            const qreal width = chipWidth(chip.label, area.width());
            if (at.x() + width > area.right() + 0.5) {
                at = {area.left(), at.y() + resultPitch};
            }
            if (at.y() + chipHeight > area.bottom() + 0.5) {
                break;
            }
            boxes.emplace_back(at, QSizeF(width, chipHeight));
            at.rx() += width + 5;
        }
        const auto more = [&] { return words("+{0}", total - std::ssize(boxes)); };
        const auto hasRoomBelow = [&] {
            return boxes.back().top() + resultPitch + chipHeight <= area.bottom() + 0.5;
        };
        const auto hasRoomBeside = [&] {
            return boxes.back().right() + 5 + textWidth(more(), uiFont(12)) <= area.right() + 4;
        };
        while (boxes.size() > 1 && std::ssize(boxes) < total && !hasRoomBeside() && !hasRoomBelow()) {
            boxes.pop_back();
        }
        for (std::size_t place = 0; place < boxes.size(); ++place) {
            paintChip(painter, boxes[place], chips[place].label, colourOf(chips[place].subject));
        }
        if (!boxes.empty() && std::ssize(boxes) < total) {
            const QPointF place = hasRoomBeside() ? boxes.back().topRight() + QPointF(5, 0)
                                                  : QPointF(area.left(), boxes.back().top() + resultPitch);
            paintText(painter, {place, QSizeF(area.right() + 6 - place.x(), chipHeight)}, more(), uiFont(12),
                      theme.muted);
        } else if (boxes.empty()) {
            paintNote(area, total == 0 ? words("No rows") : words(trace::recordCount(total)), theme.muted);
        }
    }

    void paintNote(const QRectF &area, const QString &note, const QColor &colour) const {
        const QFontMetricsF metrics(uiFont(12));
        const qreal lines = std::floor(area.height() / metrics.lineSpacing());
        painter.setFont(uiFont(12));
        painter.setPen(colour);
        painter.drawText(area, Qt::TextWordWrap,
                         metrics.elidedText(note, Qt::ElideRight, 0.75 * lines * area.width()));
    }

    void paintResult(const QRectF &area) const {
        if (!column.result.isJudged) {
            paintNote(area, column.state, column.hasFailed ? theme.error : theme.muted);
            return;
        }
        std::vector<ResultChip> chips;
        chips.reserve(column.result.leadingRows.size());
        for (const trace::Row &row : column.result.leadingRows) {
            chips.push_back({QString::fromStdString(trace::rowLabel(row)),
                             row.empty() ? std::string() : row.front().text});
        }
        paintChips(area, chips, column.result.rowCount);
    }

    void paintRecords(const QRectF &area) const {
        constexpr std::size_t mostChips = 40;
        const RunOutline::Place &place = CompareSheet::placeOf(column, *stop);
        if (column.trace->log && !stop->isShuffle) {
            paintNote(area, words("Spark's log has no records."), theme.muted);
            return;
        }
        std::vector<ResultChip> chips;
        for (const int stage : column.outline.stages[stop->stage].stages) {
            for (const int task : column.trace->stages[stage].tasks) {
                const trace::StepOutput *output =
                    place.step < 0 ? nullptr : trace::outputOf(column.trace->tasks[task], place.step);
                for (std::size_t at = 0; output && at < output->records.size() && chips.size() < mostChips;
                     ++at) {
                    chips.push_back(
                        {QString::fromStdString(output->records[at].label), output->records[at].subject});
                }
            }
        }
        paintChips(area, chips, place.records);
    }

    QPainter &painter;
    const Theme &theme;
    const CompareSheet &sheet;
    const int index;
    const CompareSheet::Column &column;
    const std::optional<CompareSheet::Stop> stop;
};

constexpr qreal roomyHeader = 104;
constexpr qreal roomyFooter = 270;

} // namespace

ColumnLayout::ColumnLayout(const CompareSheet &sheet, const QRectF &card, bool showsCode) {
    // From a projector's 720 lines to a laptop's 900.
    const qreal ease = std::clamp((card.height() - 490) / 180, 0.0, 1.0);
    const auto eased = [ease](qreal tight, qreal roomy) { return std::round(std::lerp(tight, roomy, ease)); };
    const qreal margin = card.width() < 180 ? 11 : 14;
    const QRectF text = card.adjusted(margin, eased(7, 11), -margin, -eased(9, 13));
    const QRectF boxes = text.adjusted(-4, 0, 4, 0);
    title = {text.left(), text.top(), text.width() - 12, 22};
    kind = {text.left(), title.bottom() - eased(2, 0), text.width() - 38, 18};
    qreal top = kind.bottom() + eased(4, 8);
    const bool hasBoth = card.width() >= widthForCode && !showsCode;
    if (!hasBoth && !showsCode) {
        keyCode = {boxes.left(), top, boxes.width(), eased(24, 30)};
        top = keyCode.bottom() + eased(7, 11);
    }
    const qreal gap = eased(8, 14);
    const qreal measuresHeight = eased(126, 172);
    const qreal resultRows = card.width() < 260 ? 2 : 1 + std::round(ease);
    qreal height = text.bottom() - top - measuresHeight - 2 * gap - (resultRows * resultPitch - 5);
    if (!hasBoth && !showsCode) {
        height = std::min(height, std::max(roomyOutlineHeight(sheet), 0.6 * height));
    }
    const QRectF middle(boxes.left(), top, boxes.width(), height);
    if (hasBoth) {
        outline = {QPointF(middle.right() - 220, top), QPointF(middle.right(), text.bottom())};
        code = middle.adjusted(0, 0, -outline.width() - 16, 0);
    } else {
        (showsCode ? code : outline) = middle;
    }
    measures = {text.left(), middle.bottom() + gap, hasBoth ? code.width() - 8 : text.width(),
                measuresHeight};
    result = {measures.bottomLeft() + QPointF(0, gap), QPointF(measures.right(), text.bottom())};
}

qreal ColumnLayout::roomyHeight(const CompareSheet &sheet) {
    return std::clamp(roomyHeader + roomyOutlineHeight(sheet) + (sheet.columns.size() > 2 ? roomyFooter : 0),
                      670.0, 2400.0);
}

void paintColumn(QPainter &painter, const Theme &theme, const QRectF &card, const CompareSheet &sheet,
                 int column, const ColumnLook &look) {
    ColumnPainter(painter, theme, sheet, column, look).paint(card, ColumnLayout(sheet, card, look.showsCode));
}

KeyColour verdictColour(CompareSheet::Tone tone, const Theme &theme) {
    switch (tone) {
    case CompareSheet::Tone::Good:
        return {blend(theme.isDark ? theme.window : theme.card, theme.success, 0.14),
                blend(theme.success, theme.text, 0.3)};
    case CompareSheet::Tone::Doubtful: return {theme.warningSoft, blend(theme.warning, theme.text, 0.3)};
    case CompareSheet::Tone::Bad: return {theme.errorSoft, blend(theme.error, theme.text, 0.15)};
    case CompareSheet::Tone::Neutral: break;
    }
    return {theme.accentSoft, theme.text};
}

} // namespace stagelight

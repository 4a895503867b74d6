#include "ui/compare/CodePainting.h"

#include "ui/document/Highlighting.h"
#include "ui/theme/Painting.h"

#include <QPainter>
#include <QTextLayout>

#include <map>

namespace stagelight {
namespace {

constexpr qreal codeInset = 6;

/// One line of the program, coloured and wrapped.
class WrappedLine {
public:
    WrappedLine(const CompareSheet::Column &column, int index, const std::vector<ColouredSpan> &colours,
                qreal width)
        : isOwn(column.code[index].isOwn) {
        constexpr std::uint32_t longestLine = 400;
        Span span = column.code[index].span;
        span.end = std::min(span.end, span.begin + longestLine);
        const auto upTo = [&](std::uint32_t end) {
            return QString::fromUtf8(column.text.data() + span.begin,
                                     std::clamp(end, span.begin, span.end) - span.begin);
        };
        QList<QTextLayout::FormatRange> formats;
        for (auto part = std::ranges::upper_bound(colours, span.begin, {},
                                                  [](const ColouredSpan &each) { return each.span.end; });
             part != colours.end() && part->span.begin < span.end; ++part) {
            const int start = static_cast<int>(upTo(part->span.begin).size());
            formats.push_back({start, static_cast<int>(upTo(part->span.end).size()) - start, {}});
            formats.back().format.setForeground(part->colour);
        }
        QTextOption option;
        option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
        option.setTabStopDistance(16);
        layout.setText(upTo(span.end));
        layout.setFont(codeFont(width < 200 ? 10 : 12));
        layout.setTextOption(option);
        layout.setFormats(formats);
        layout.beginLayout();
        for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine()) {
            const qreal indent = height > 0 ? (width < 200 ? 12 : 36) : 0;
            line.setLineWidth(width - indent);
            line.setPosition({indent, height + 1});
            height += line.height() + (width < 200 ? 0 : 2);
        }
        layout.endLayout();
        height += 2;
    }

    QTextLayout layout;
    qreal height = 0;
    bool isOwn;
};

} // namespace

void paintComparedCode(QPainter &painter, const Theme &theme, const QRectF &area,
                       const CompareSheet::Column &column) {
    paintBox(painter, area, 8, theme.well);
    if (column.code.empty()) {
        return;
    }
    const QRectF inside = area.adjusted(codeInset, codeInset, -codeInset / 2, -codeInset);
    const std::vector<ColouredSpan> colours = highlight(column.text, column.language, theme);
    const int count = static_cast<int>(column.code.size());
    std::map<int, WrappedLine> lines;
    qreal room = inside.height() - 10; // Leaves a place for the dots.
    const auto fits = [&](int index) {
        const auto line = lines.try_emplace(index, column, index, colours, inside.width()).first;
        if (line->second.height > room && lines.size() > 1) {
            lines.erase(line);
            return false;
        }
        room -= line->second.height;
        return true;
    };
    fits(column.keyLine);
    for (bool growsUp = true, growsDown = true; growsUp || growsDown;) {
        growsUp = growsUp && lines.begin()->first > 0 && fits(lines.begin()->first - 1);
        growsDown = growsDown && lines.rbegin()->first + 1 < count && fits(lines.rbegin()->first + 1);
    }
    const int first = lines.begin()->first;
    painter.save();
    painter.setClipRect(area, Qt::IntersectClip);
    qreal top = inside.top() + (first > 0 ? 6 : 0);
    const auto dots = [&](qreal y) {
        paintText(painter, {inside.left(), y, 30, 12}, "···", uiFont(12), theme.muted);
    };
    if (first > 0) {
        dots(area.top());
    }
    for (const auto &[index, line] : lines) {
        if (line.isOwn) {
            painter.fillRect(QRectF(area.left(), top, area.width(), line.height), theme.accentSoft);
        }
        painter.setPen(theme.text);
        line.layout.draw(&painter, {inside.left(), top});
        top += line.height;
    }
    if (lines.rbegin()->first + 1 < count) {
        dots(top - 1);
    }
    painter.restore();
}

} // namespace stagelight

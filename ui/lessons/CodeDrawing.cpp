#include "ui/lessons/CodeDrawing.h"

#include "ui/document/TextMap.h"
#include "ui/theme/Painting.h"

#include <QPainter>

namespace stagelight {
namespace {

constexpr qsizetype mostPrintedRows = 8;
constexpr int wrappedRowIndent = 4;

QFont listingFont() {
    return codeFont(12);
}

/// What the driver has printed by that instant, by the last line of the call that printed it.
std::map<int, QString> printsByLine(const teaching::Listing &listing, const trace::Instant &instant) {
    constexpr std::size_t enough = 2000;
    std::map<int, std::string> bytes;
    for (int index = 0; index <= instant.moment().event; ++index) {
        if (const trace::DriverEvent &event = instant.trace().driver[index];
            event.kind == trace::DriverEvent::Kind::Printed) {
            std::string &text = bytes[listing.linesOf(event.span).second - 1];
            text += std::string_view(event.text).substr(0, enough - text.size());
        }
    }
    std::map<int, QString> prints;
    for (const auto &[line, text] : bytes) {
        prints[line] = QString::fromStdString(text);
    }
    return prints;
}

/// Where a row that starts at `from` ends: after the last space or opening bracket that fits, if there is
/// one.
qsizetype endOfRow(const QString &line, qsizetype from, int columns) {
    if (line.size() - from <= columns) {
        return line.size();
    }
    const qsizetype last = from + columns - 1;
    const qsizetype gap = std::max(line.lastIndexOf(u' ', last), line.lastIndexOf(u'(', last));
    return (gap > from + columns / 3 ? gap : last) + 1;
}

class CodeDrawing : public Drawing {
public:
    CodeDrawing(std::shared_ptr<const ColouredListing> listed, const trace::Instant &instant,
                const Room &room, std::optional<Span> marked)
        : code(std::move(listed)), width(room.size.width()),
          advance(QFontMetricsF(listingFont()).horizontalAdvance(u'0')),
          gutter(advance * QString::number(instant.trace().source.lineCount()).size() + 14),
          columns(std::max(16, static_cast<int>((width - gutter - 4) / advance))) {
        const std::optional<Span> span = marked ? marked : instant.span();
        const auto [firstLit, endLit] = span ? code->listing.linesOf(*span) : std::pair(0, 0);
        const std::map<int, QString> prints = printsByLine(code->listing, instant);
        for (int line = 0; line < std::ssize(code->lines); ++line) {
            const qreal top = height();
            addCode(line);
            if (line >= firstLit && line < endLit) {
                lit |= QRectF(0, top, width, height() - top);
            }
            if (const auto printed = prints.find(line); printed != prints.end()) {
                addPrint(printed->second);
            }
            if (line == endLit - 1 && !lit.isNull()) {
                wanted = lit.adjusted(0, -2 * codeRowPitch, 0, height() - lit.bottom() + 2 * codeRowPitch);
            }
        }
    }

    QSizeF size() const override { return {width, height()}; }
    QRectF focus() const override { return wanted.isNull() ? QRectF() : wanted & QRectF({}, size()); }

    void paint(const DrawingFrame &frame) const override {
        if (!lit.isNull()) {
            paintBox(frame.painter, lit, 5, frame.theme.accentSoft);
        }
        const int first = std::max(0, static_cast<int>(frame.visible.top() / codeRowPitch));
        for (int index = first; index < std::ssize(rows) && index * codeRowPitch < frame.visible.bottom();
             ++index) {
            const Row &row = rows[index];
            const QRectF box(gutter, index * codeRowPitch, width - gutter, codeRowPitch);
            if (row.line >= 0) {
                paintCode(frame, row, box);
            } else {
                frame.painter.fillRect(QRectF(box.left(), box.top(), 2, box.height()), frame.theme.success);
                paintText(frame.painter, box.adjusted(advance, 0, 2, 0), row.printed, listingFont(),
                          frame.theme.success);
            }
        }
    }

private:
    struct Row {
        int line = -1; ///< None for printed text.
        qsizetype from = 0;
        qsizetype end = 0;
        QString printed;
    };

    qreal height() const { return static_cast<qreal>(rows.size()) * codeRowPitch; }

    void addCode(int line) {
        const QString &text = code->lines[line].text;
        rows.push_back({.line = line, .end = endOfRow(text, 0, columns)});
        while (rows.back().end < text.size()) {
            const qsizetype from = rows.back().end;
            rows.push_back(
                {.line = line, .from = from, .end = endOfRow(text, from, columns - wrappedRowIndent)});
        }
    }

    void addPrint(const QString &text) {
        QStringList shown;
        for (const QString &line : text.split(u'\n', Qt::SkipEmptyParts)) {
            for (qsizetype from = 0; from < line.size();) {
                shown << line.mid(from, endOfRow(line, from, columns - 1) - from);
                from += shown.back().size();
            }
        }
        if (shown.size() > mostPrintedRows) {
            shown = shown.first(mostPrintedRows - 1) << QStringLiteral("…");
        }
        for (const QString &row : std::as_const(shown)) {
            rows.push_back({.printed = row});
        }
    }

    void paintCode(const DrawingFrame &frame, const Row &row, QRectF box) const {
        if (row.from == 0) {
            paintText(frame.painter, {0, box.top(), gutter - 9, box.height()},
                      QString::number(code->listing.lineNumbers()[row.line]), codeFont(11), frame.theme.faint,
                      Qt::AlignRight);
        } else {
            box.setLeft(box.left() + wrappedRowIndent * advance);
        }
        const ColouredListing::Line &line = code->lines[row.line];
        for (qsizetype from = row.from, to = from; from < row.end; from = to) {
            const QColor &colour = line.colours[from];
            while (to < row.end && line.colours[to] == colour) {
                ++to;
            }
            const QString piece = line.text.mid(from, to - from);
            paintText(frame.painter, box.adjusted(0, 0, advance, 0), piece, listingFont(),
                      colour.isValid() ? colour : frame.theme.text);
            box.setLeft(box.left() + QFontMetricsF(listingFont()).horizontalAdvance(piece));
        }
    }

    std::shared_ptr<const ColouredListing> code;
    qreal width;
    qreal advance;
    qreal gutter;
    int columns;
    std::vector<Row> rows;
    QRectF lit;
    QRectF wanted;
};

} // namespace

ColouredListing::ColouredListing(const SourceFile &source, SourceLanguage language, const Theme &theme)
    : listing(source, language) {
    const TextMap map(listing.text());
    std::vector<QColor> colours(map.text().size());
    for (const ColouredSpan &each : highlight(listing.text(), language, theme)) {
        std::fill(colours.begin() + map.positionAt(each.span.begin),
                  colours.begin() + map.positionAt(each.span.end), each.colour);
    }
    lines.resize(listing.lineNumbers().empty() ? 0 : 1);
    for (qsizetype at = 0; at < map.text().size(); ++at) {
        if (const QChar character = map.text()[at]; character == u'\n') {
            lines.emplace_back();
        } else {
            lines.back().text += character == u'\t' ? QStringLiteral("    ") : QString(character);
            lines.back().colours.resize(lines.back().text.size(), colours[at]);
        }
    }
}

DrawingPtr drawCode(std::shared_ptr<const ColouredListing> code, const trace::Instant &instant,
                    const Room &room, std::optional<Span> marked) {
    return std::make_unique<CodeDrawing>(std::move(code), instant, room, marked);
}

} // namespace stagelight

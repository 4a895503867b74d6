#include "ui/compare/Reports.h"

#include "engine/trace/Cells.h"
#include "engine/trace/Quantities.h"
#include "ui/theme/Painting.h"
#include "ui/watch/drawing/Words.h"

#include <QFileInfo>
#include <QPainter>

namespace stagelight {

QString comparisonText(const CompareSheet &sheet) {
    std::vector<QStringList> rows{{words("Program"), words("Jobs"), words("Stages"), words("Tasks"),
                                   words("Records shuffled"), words("Bytes shuffled"), words("Time"),
                                   words("Result")}};
    QString outlines;
    for (const CompareSheet::Column &column : sheet.columns) {
        const trace::Measures &own = column.measures;
        const QString number = QString::number(rows.size());
        rows.push_back({number + u' ' + column.title, words(own.jobs), words(own.stages), words(own.tasks),
                        words(own.recordsShuffled), words(own.bytesShuffled),
                        words(trace::timeSpan(own.time)), resultText(column, 3)});
        outlines += QString("%1 %2 (%3)\n  %4\n")
                        .arg(number, column.path, column.kind,
                             column.outline.stages.empty() ? words("No job ran") : column.outline.text());
    }
    const qsizetype padded = rows.front().size() - 1;
    for (qsizetype place = 0; place < padded; ++place) {
        const qsizetype width =
            std::ranges::max(rows, {}, [&](const QStringList &row) { return row[place].size(); })[place]
                .size();
        for (QStringList &row : rows) {
            row[place] = place == 0 ? row[place].leftJustified(width) : row[place].rightJustified(width);
        }
    }
    QString text = outlines + u'\n';
    for (const QStringList &row : rows) {
        text += row.join("  ") + u'\n';
    }
    return text + u'\n' + sheet.headline + u'\n' +
           (sheet.findings.isEmpty() ? QString() : sheet.findings + u'\n');
}

trace::Table comparisonTable(const CompareSheet &sheet) {
    trace::Table table{.columns = {"program", "file", "kind", "jobs", "stages", "tasks", "records shuffled",
                                   "bytes shuffled", "milliseconds", "result rows", "result", "agrees",
                                   "verdict"},
                       .rowCount = std::ssize(sheet.columns)};
    const auto text = [](const QString &each) { return trace::cellOfText(each.toStdString()); };
    const auto number = [](std::int64_t each) { return trace::parsedCell(std::to_string(each)); };
    for (const CompareSheet::Column &column : sheet.columns) {
        const trace::Measures &own = column.measures;
        const trace::Verdict::Entry &result = column.result;
        const bool isJudged = result.isJudged && sheet.isDecided;
        table.rows.push_back({text(column.title), text(QFileInfo(column.path).fileName()), text(column.kind),
                              number(own.jobs), number(own.stages), number(own.tasks),
                              number(own.recordsShuffled), number(own.bytesShuffled),
                              trace::cellOfNumber(static_cast<double>(own.time) / 1000),
                              result.isJudged ? number(result.rowCount) : trace::Cell(),
                              text(resultText(column, result.leadingRows.size())),
                              isJudged ? text(result.differs ? "no" : "yes") : trace::Cell(),
                              text((sheet.headline + u' ' + sheet.findings).trimmed())});
    }
    return table;
}

Picture comparisonPicture(const CompareSheet &sheet, const ColumnLook &look) {
    constexpr qreal margin = 16;
    constexpr qreal gap = 8;
    constexpr qreal width = 1440;
    const QFont headlineFont = uiFont(16, QFont::DemiBold);
    const auto heightOf = [](const QString &text, const QFont &font) {
        return QFontMetricsF(font)
            .boundingRect(QRectF(0, 0, width - 2 * margin - 40, 1e4), Qt::TextWordWrap, text)
            .height();
    };
    const QRectF headline(margin + 20, margin + 12, width - 2 * margin - 40,
                          heightOf(sheet.headline, headlineFont));
    const QRectF findings(headline.left(), headline.bottom() + 3, headline.width(),
                          heightOf(sheet.findings, uiFont(14)));
    const QRectF banner(QPointF(margin, margin), QPointF(width - margin, findings.bottom() + 12));
    const auto count = static_cast<qreal>(sheet.columns.size());
    const QRectF first(margin, banner.bottom() + 12, (banner.width() - (count - 1) * gap) / count,
                       ColumnLayout::roomyHeight(sheet));
    return {{width, first.bottom() + margin}, [=](QPainter &painter) {
                const KeyColour colour = verdictColour(sheet.tone, lightTheme());
                paintBox(painter, banner, 10, colour.fill);
                painter.setPen(colour.ink);
                painter.setFont(headlineFont);
                painter.drawText(headline, Qt::TextWordWrap | Qt::TextDontClip, sheet.headline);
                painter.setFont(uiFont(14));
                painter.drawText(findings, Qt::TextWordWrap | Qt::TextDontClip, sheet.findings);
                for (int column = 0; column < std::ssize(sheet.columns); ++column) {
                    paintColumn(painter, lightTheme(), first.translated(column * (first.width() + gap), 0),
                                sheet, column, look);
                }
            }};
}

} // namespace stagelight

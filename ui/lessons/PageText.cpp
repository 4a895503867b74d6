#include "ui/lessons/PageText.h"

#include "engine/syntax/Gist.h"
#include "engine/trace/Phrase.h"

#include <QCoreApplication>

namespace stagelight {
namespace {

struct PageWords {
    Q_DECLARE_TR_FUNCTIONS(PageWords)
};

constexpr auto paragraphStart = "<p style='margin-top:0; margin-bottom:10px; line-height:112%'>";

QString codeFamilies() {
    return codeFont().families().join("','");
}

QString escaped(const std::string &text) {
    return QString::fromStdString(text).toHtmlEscaped();
}

QString coloured(const QString &html, const QColor &colour, bool isBold) {
    return QStringLiteral("<span style='color:%1%2'>%3</span>")
        .arg(colour.name(), isBold ? "; font-weight:600" : "", html);
}

QString paragraph(const QString &html) {
    return html.isEmpty() ? html : paragraphStart + html + "</p>";
}

QString runsHtml(const teaching::Prose &prose, const Theme &theme) {
    constexpr std::size_t longestUnbroken = 28;
    using Style = teaching::Run::Style;
    QString html;
    for (const teaching::Run &run : prose) {
        switch (run.style) {
        case Style::Words: html += escaped(run.text); break;
        case Style::Value: html += "<span style='font-weight:600'>" + escaped(run.text) + "</span>"; break;
        case Style::Code:
            html += QStringLiteral("<span style=\"font-family:'%1'; color:%2; white-space:%3\">%4</span>")
                        .arg(codeFamilies(), theme.codeCall.name(),
                             run.text.size() <= longestUnbroken ? "pre" : "pre-wrap", escaped(run.text));
            break;
        case Style::ParagraphBreak: html += QStringLiteral("</p>") + paragraphStart; break;
        }
    }
    return html;
}

QString codeHtml(const QString &code, const QString &style = {}) {
    return QStringLiteral("<p style=\"white-space:pre-wrap; font-family:'%1'; %2\">%3</p>")
        .arg(codeFamilies(), style, code.toHtmlEscaped());
}

QString answerHtml(const std::string &answer, const QString &prediction, const Theme &theme) {
    const QString shown = QString::fromStdString(answer);
    if (prediction.isEmpty()) {
        return paragraphHtml(PageWords::tr("The answer is %1.").arg(shown), theme.success, true);
    }
    return teaching::predicts(prediction.toStdString(), answer)
               ? paragraphHtml(PageWords::tr("Right: the answer is %1.").arg(shown), theme.success, true)
               : paragraphHtml(PageWords::tr("You said %1. The answer is %2.").arg(prediction, shown),
                               theme.warning, true);
}

} // namespace

QString proseHtml(const teaching::Prose &prose, const Theme &theme) {
    return paragraph(runsHtml(prose, theme));
}

QString paragraphHtml(const QString &text, const QColor &colour, bool isBold) {
    return text.isEmpty() ? text : paragraph(coloured(text.toHtmlEscaped(), colour, isBold));
}

QString solutionHtml(const teaching::Task &task, int pixels) {
    const QString indent = u'\n' + QString::fromStdString(task.indent);
    const QString code =
        QString::fromStdString('\n' + task.solution.value_or("")).replace(indent, "\n").trimmed();
    return codeHtml(code, QStringLiteral("font-size:%1px").arg(pixels));
}

QString pageHtml(const teaching::Page &page, const SourceFile &source, const Theme &theme,
                 const QString &prediction) {
    if (page.mistake) {
        const LineColumn place = source.locate(page.mistake->span.begin);
        return paragraphHtml(PageWords::tr("Line %1, column %2: %3")
                                 .arg(QString::number(place.line), QString::number(place.column),
                                      QString::fromStdString(gistOf(*page.mistake))),
                             theme.error, true) +
               // The program on show has none of the lesson's comments.
               codeHtml(QString::fromStdString(trace::shortened(source.text(source.line(place.line)), 200))) +
               paragraphHtml(QString::fromStdString(page.mistake->hint), theme.muted);
    }
    QString html = page.answer.empty() ? QString() : answerHtml(page.answer, prediction, theme);
    html += proseHtml(page.text, theme);
    if (!page.question.empty()) {
        html += paragraph(coloured(runsHtml(page.question, theme), theme.accent, true));
    }
    return html;
}

} // namespace stagelight

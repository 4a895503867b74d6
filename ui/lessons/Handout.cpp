#include "ui/lessons/Handout.h"

#include "engine/teaching/Outline.h"
#include "engine/trace/Narration.h"
#include "ui/lessons/CodeDrawing.h"
#include "ui/lessons/PageText.h"
#include "ui/lessons/Views.h"
#include "ui/theme/Painting.h"
#include "ui/watch/CentreViews.h"
#include "ui/watch/WatchPictures.h"
#include "ui/watch/drawing/Words.h"

#include <QAbstractTextDocumentLayout>
#include <QBuffer>
#include <QCoreApplication>
#include <QPainter>
#include <QPdfWriter>
#include <QTextDocument>

namespace stagelight {
namespace {

struct HandoutWords {
    Q_DECLARE_TR_FUNCTIONS(HandoutWords)
};

constexpr std::size_t mostHandoutPages = 80;
/// A4 on its side, at 96 dots per inch, within its margins.
constexpr QRectF printable(44, 36, 1035, 722);
constexpr qreal pictureHeight = 410;
constexpr qreal codeWidth = 430;

struct HandoutPage {
    trace::Position position;
    teaching::View view = teaching::View::Following;
    std::optional<std::string> followed;
    std::optional<Span> marked;
    bool isLeftToSketch = false; ///< Its picture would give an answer away.
    QString html;
};

std::vector<HandoutPage> pagesOfRun(const trace::Replay &replay) {
    const Theme &theme = lightTheme();
    std::vector<teaching::OutlineStep> steps = teaching::outlineOf(replay);
    const auto leftOut = std::ssize(steps) - static_cast<std::ptrdiff_t>(mostHandoutPages);
    if (leftOut > 0) {
        steps.erase(steps.end() - 1 - leftOut, steps.end() - 1);
    }
    std::vector<HandoutPage> pages;
    for (const teaching::OutlineStep &step : steps) {
        const trace::Instant instant(replay, step.position);
        const bool growsLineage = instant.event(trace::DriverEvent::Kind::Created) != nullptr ||
                                  instant.moment().kind == trace::Moment::Kind::JobStart ||
                                  instant.moment().kind == trace::Moment::Kind::StageSkipped;
        HandoutPage &page = pages.emplace_back(step.position, growsLineage ? teaching::View::Lineage
                                                                           : teaching::View::Following);
        page.html = paragraphHtml(words(trace::narrate(instant)), theme.text);
        if (step.rounds > 1) {
            page.html += paragraphHtml(
                HandoutWords::tr("This step happens %L1 times. The first is shown.").arg(step.rounds),
                theme.muted);
        }
    }
    if (leftOut > 0) {
        pages.back().html.prepend(paragraphHtml(
            HandoutWords::tr("A handout has at most %1 pages. Steps left out before this one: %L2.")
                .arg(mostHandoutPages)
                .arg(leftOut),
            theme.warning, true));
    }
    return pages;
}

std::vector<HandoutPage> pagesOfLesson(const teaching::Lesson &lesson, const trace::Replay &replay,
                                       Answers answers) {
    const Theme &theme = lightTheme();
    const SourceFile &source = replay.trace().source;
    const std::vector<teaching::Page> whole = teaching::pagesOf(lesson, replay);
    std::vector<HandoutPage> pages;
    QString asked;
    for (const teaching::Page &page :
         answers == Answers::LeftOut ? teaching::withoutAnswers(whole, replay) : whole) {
        if (page.mistake) {
            throw std::runtime_error(page.mistake->describe(source));
        }
        const bool isLeftToSketch = page.view != whole[pages.size()].view;
        HandoutPage &printed =
            pages.emplace_back(page.position, page.view, page.followed, page.code, isLeftToSketch);
        // On paper the question is a page back.
        printed.html = paragraphHtml(page.answer.empty() ? QString() : asked, theme.muted) +
                       pageHtml(page, source, theme);
        asked = QString::fromStdString(teaching::plainText(page.question));
        if (page.task >= 0) {
            const teaching::Task &task = *lesson.tasks()[page.task];
            printed.html += answers == Answers::Included ? solutionHtml(task, 14) : QString();
        } else if (page.question.empty()) {
            printed.html += paragraphHtml(narrationOf(page, replay), theme.muted);
        } else if (answers == Answers::LeftOut) {
            printed.html +=
                paragraphHtml(HandoutWords::tr("Your prediction:") + u' ' + QString(30, u'_'), theme.muted);
        }
    }
    return pages;
}

class HandoutPrinter {
public:
    HandoutPrinter(QPainter &painter, const Recording &recording, SourceLanguage language, bool showsPrints)
        : painter(painter), recording(recording), showsPrints(showsPrints),
          code(std::make_shared<ColouredListing>(recording.trace->source, language, theme)) {}

    void print(const HandoutPage &page, const QString &title, const QString &number) const {
        const QRectF head(printable.topLeft(), QSizeF(printable.width(), 26));
        paintText(painter, head.adjusted(0, 0, -120, 0), title, uiFont(18, QFont::Bold), theme.text);
        paintText(painter, head, number, uiFont(13), theme.muted, Qt::AlignRight);
        painter.fillRect(QRectF(head.left(), head.bottom() + 6, head.width(), 1), theme.border);

        const trace::Instant instant(recording.replay, page.position);
        const std::optional<WatchView> view = watchViewOf(page.view, instant);
        const Picture picture = view ? pictureOf(*view, instant, page.followed) : Picture();
        QRectF rest = printable.adjusted(0, 44, 0, 0);
        if (page.isLeftToSketch) {
            rest.setTop(rest.top() + printSketchingRoom(rest) + 14);
        } else if (!picture.size.isEmpty()) {
            rest.setTop(rest.top() +
                        printPicture(picture, {rest.topLeft(), QSizeF(rest.width(), pictureHeight)}) + 14);
        }
        printCode(page, instant, {rest.topLeft(), QSizeF(codeWidth, rest.height())});
        printWords(page.html, rest.adjusted(codeWidth + 28, 6, 0, 0));
    }

private:
    Picture pictureOf(WatchView view, const trace::Instant &instant,
                      const std::optional<std::string> &followed) const {
        if (view == WatchView::Lineage) {
            return watchPicture(view, recording.trace, instant.position());
        }
        const QSizeF room = QSizeF(printable.width(), pictureHeight) / 0.9;
        const std::shared_ptr<const Drawing> drawing = drawCentre(view, instant, {room});
        return {drawing->size(), [this, drawing, followed](QPainter &target) {
                    drawing->paint({.painter = target,
                                    .theme = theme,
                                    .colours = recording.colours,
                                    .visible = {{}, drawing->size()},
                                    .followed = followed});
                }};
    }

    /// Returns the height that it took.
    qreal printPicture(const Picture &picture, const QRectF &area) const {
        const qreal scale =
            std::min({1.15, area.width() / picture.size.width(), area.height() / picture.size.height()});
        painter.save();
        painter.translate(area.center().x() - picture.size.width() * scale / 2, area.top());
        painter.scale(scale, scale);
        picture.paint(painter);
        painter.restore();
        return picture.size.height() * scale;
    }

    /// Returns the height that it took.
    qreal printSketchingRoom(QRectF area) const {
        area.setHeight(pictureHeight * 3 / 4);
        paintBox(painter, area, 8, theme.card, theme.faint, 1, Qt::DashLine);
        paintText(painter, {area.left() + 14, area.top() + 10, area.width() - 28, 20},
                  HandoutWords::tr("Sketch what happens at this step."), uiFont(14), theme.muted);
        return area.height();
    }

    /// As many whole rows as fit, around the call at work.
    void printCode(const HandoutPage &page, const trace::Instant &instant, const QRectF &area) const {
        const QRectF inner = area.adjusted(6, 8, -6, -8);
        const DrawingPtr drawing =
            drawCode(code, showsPrints ? instant : trace::Instant(recording.replay, {}), {inner.size()},
                     page.marked ? page.marked : instant.span());
        const qreal height =
            std::min(drawing->size().height(), std::floor(inner.height() / codeRowPitch) * codeRowPitch);
        const qreal wanted = std::min(drawing->focus().top(), drawing->focus().center().y() - height / 2);
        const qreal top = std::clamp(std::round(wanted / codeRowPitch) * codeRowPitch, 0.0,
                                     drawing->size().height() - height);
        paintBox(painter, {area.topLeft(), QSizeF(area.width(), height + 16)}, 8, theme.card, theme.border);
        const QRectF visible(0, top, inner.width(), height);
        painter.save();
        painter.translate(inner.left(), inner.top() - top);
        painter.setClipRect(visible);
        drawing->paint(
            {.painter = painter, .theme = theme, .colours = recording.colours, .visible = visible});
        painter.restore();
    }

    /// A long text is set smaller rather than cut.
    void printWords(const QString &html, const QRectF &area) const {
        QTextDocument text;
        text.setDocumentMargin(0);
        text.setUseDesignMetrics(true);
        text.setDefaultFont(uiFont(17));
        text.setHtml(html);
        qreal scale = 1;
        for (text.setTextWidth(area.width()); text.size().height() * scale > area.height();) {
            scale *= 0.92;
            text.setTextWidth(area.width() / scale);
        }
        QAbstractTextDocumentLayout::PaintContext context;
        context.palette.setColor(QPalette::Text, theme.text);
        painter.save();
        painter.translate(area.topLeft());
        painter.scale(scale, scale);
        text.documentLayout()->draw(&painter, context);
        painter.restore();
    }

    const Theme &theme = lightTheme();
    QPainter &painter;
    const Recording &recording;
    bool showsPrints; ///< What a lesson has printed may be an answer.
    std::shared_ptr<const ColouredListing> code;
};

} // namespace

QByteArray handoutPdf(std::shared_ptr<const trace::Trace> trace, SourceLanguage language, Answers answers) {
    const Recording recording(std::move(trace));
    const SourceFile &source = recording.trace->source;
    const std::optional<teaching::Lesson> lesson =
        recording.trace->log ? std::nullopt : teaching::readLesson(source, language);
    const std::vector<HandoutPage> pages =
        lesson ? pagesOfLesson(*lesson, recording.replay, answers) : pagesOfRun(recording.replay);
    const QString title = lesson ? QString::fromStdString(lesson->title)
                                 : QString::fromStdString(source.name()).section(u'/', -1);

    QBuffer bytes;
    bytes.open(QIODevice::WriteOnly);
    QPdfWriter pdf(&bytes);
    pdf.setTitle(title);
    pdf.setCreator(QCoreApplication::applicationName());
    pdf.setResolution(96);
    pdf.setPageLayout(QPageLayout(QPageSize(QPageSize::A4), QPageLayout::Landscape, {}));
    QPainter painter(&pdf);
    painter.setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing);
    const HandoutPrinter printer(painter, recording, language, !lesson || answers == Answers::Included);
    for (std::size_t index = 0; index < pages.size(); ++index) {
        if (index > 0) {
            pdf.newPage();
        }
        printer.print(pages[index], title, HandoutWords::tr("%1 of %2").arg(index + 1).arg(pages.size()));
    }
    painter.end();
    return bytes.data();
}

} // namespace stagelight
